"""What is fuzzed. A target may raise BadInput; anything else that it raises is a fault."""

from contextlib import suppress
from copy import deepcopy
from functools import cache
from types import SimpleNamespace

import msgspec

from benchmarks.examples import EXAMPLES, trained
from emptyseat.api.bots import BotRequest
from emptyseat.api.problems import decode
from emptyseat.bots import Ask, bots_of
from emptyseat.bots.learned.mind import Mind
from emptyseat.builtin.euchre.cards import PACK as EUCHRE_PACK
from emptyseat.builtin.tarot.cards import PACK as TAROT_PACK
from emptyseat.builtin.thulla.cards import PACK as THULLA_PACK
from emptyseat.errors import BadInput, IllegalMove, UnreadableMove
from emptyseat.games import Game, check_disjoint, find_game, read_record, replay
from emptyseat.games.registry import built_in_games
from emptyseat.games.verify import mismatches
from emptyseat.testing.situations import situations

PACKS = (THULLA_PACK, EUCHRE_PACK, TAROT_PACK)
BUDGET_MS = 0.2


class Question(BotRequest, kw_only=True):
    game: str


QUESTION = msgspec.json.Decoder(Question)


def cards(data):
    text = _text(data)
    for pack in PACKS:
        try:
            card = pack.read(text)
        except UnreadableMove as error:
            _must_be_printable(error)
        else:
            assert pack.read(pack.names[card]) == card
    for pack in PACKS:
        mask = check_disjoint(pack, hand=text.split())
        assert sorted(pack.show(mask)) == sorted(text.split())


def moves(data):
    for game, real, scratch in _tables():
        for move in {_text(data), _typed(game, _text(data))}:
            try:
                spelled = scratch[0].play(move)
            except (IllegalMove, UnreadableMove) as error:
                _must_be_printable(error)
            else:
                scratch[0].events()
                assert deepcopy(real).play(spelled) == spelled
                scratch[0] = deepcopy(real)


def records(data):
    record = read_record(data)
    match = replay(record, lambda match: match.state.events())
    state = match.state
    mismatches(record)
    msgspec.json.encode([state.scores(), state.report(), state.legal()])
    for seat in range(match.seats):
        match.game.sketch(state.view(seat))
    if state.to_move is not None:
        for move in (state.default_move(), *_bot_moves(match.game, state.view(state.to_move))):
            _must_be_legal(state, move)


def views(data):
    question = decode(QUESTION, data)
    game = find_game(question.game)
    view = game.read_view(question.view)
    asked = {name: getattr(question, name) for name in ("entropy", "turn", "form", "humanlike")}
    for move in _bot_moves(game, view, **asked):
        assert not view.legal or game.is_listed(move, view.legal), f"{move!r} is not in `legal`"


def learned(data):
    """The network must bear any view of the right types. Its bots get those that pass the check."""
    question = decode(QUESTION, data)
    if question.game not in EXAMPLES:
        raise BadInput("not an example")
    game = EXAMPLES[question.game]
    with suppress(msgspec.DecodeError):
        _without_hints(game).weigh(msgspec.json.decode(question.view, type=game.view_type))
    view = game.read_view(question.view)
    for level in ("easy", "master"):
        ask = Ask(entropy=question.entropy, budget_ms=BUDGET_MS)
        assert trained(game)[level].choose(view, ask).move in view.legal


TARGETS = {target.__name__: target for target in (cards, moves, records, views, learned)}


def try_on(target, data):
    """Whether the input was accepted."""
    try:
        TARGETS[target](data)
    except BadInput as error:
        _must_be_printable(error)
        return False
    return True


def _text(data):
    return data.decode(errors="replace")


def _typed(game, text):
    try:
        return game.typed_move(text)
    except UnreadableMove:
        return text


def _bot_moves(game, view, **asked):
    for bot in bots_of(game.name).values():
        try:
            decision = bot.choose(view, Ask(budget_ms=BUDGET_MS, **asked))
        except BadInput as error:
            raise AssertionError(f"{bot.level} refused a checked view") from error
        msgspec.json.encode(decision)
        yield decision.move


def _must_be_printable(error):
    assert str(error).isprintable(), ascii(error)


def _must_be_legal(state, move):
    try:
        deepcopy(state).play(move)
    except BadInput as error:
        raise AssertionError(f"{move!r} was chosen, and is illegal") from error


@cache
def _without_hints(game):
    """A game's own `ranking` and `notes` may count on a checked view."""
    bare = type("Bare", (SimpleNamespace,), {"ranking": Game.ranking, "notes": Game.notes})
    return Mind(bare(deck=game.deck), trained(game)["master"].prepare().weights)


@cache
def _tables():
    """A position of each kind, with a copy to play on."""
    games = map(find_game, built_in_games())
    kinds = {(game, s.kind): s.state for game in games for s in situations(game, 20)}
    return [(game, state, [deepcopy(state)]) for (game, _), state in kinds.items()]
