"""What every game must do. Each check raises AssertionError with the seed that shows a fault."""

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import msgspec

from emptyseat.bots import Ask, Bot
from emptyseat.bots.free import can_sample
from emptyseat.errors import BadInput, BadView, IllegalMove, UnreadableMove
from emptyseat.games.game import NO_SEAT, AnyGame, AnyState, View
from emptyseat.games.match import Match
from emptyseat.testing.dealing import witness_the_match
from emptyseat.testing.playthrough import new_match, positions, steps
from emptyseat.testing.sampled_states import sample_states
from emptyseat.testing.secrets import compare_with_other_deals
from emptyseat.testing.spectators import watch_other_deals
from emptyseat.testing.together import choose_together

_RUBBISH = ("", " ", "nonsense", "ZZ", "\x1b[2J", "AS AS AS", "1e999", "x" * 500)


@dataclass(frozen=True)
class Setup:
    """A way to set the table, and how hard to try it."""

    game: AnyGame
    seats: int
    options: Mapping[str, Any] = field(default_factory=dict)
    matches: int = 3
    samples: int = 10
    """How many positions of each match get the costly checks."""

    def __str__(self) -> str:
        options = (f"{name}={value}" for name, value in self.options.items())
        return "-".join([self.game.name, str(self.seats), *options])

    def finished(self, seed: int) -> Match:
        *_, match = positions(self.game, seed, self.seats, self.options)
        return match

    def sampled(self) -> Iterator[tuple[int, Match]]:
        """Seeds with positions from their matches, each with a seat to move."""
        for seed in range(self.matches):
            length = len(self.finished(seed).moves)
            turns = {0, *random.Random(seed).sample(range(length), min(length, self.samples))}
            for match in positions(self.game, seed, self.seats, self.options):
                if len(match.moves) in turns and not match.state.finished:
                    yield seed, match


def random_play_ends(setup: Setup) -> None:
    for seed in range(setup.matches):
        state = setup.finished(seed).state
        assert not state.legal(), f"seed {seed}: a finished match still lists moves"
        assert len(state.scores()) == setup.seats, f"seed {seed}: not one score a seat"


def each_listed_move_applies(setup: Setup) -> None:
    for seed, match in setup.sampled():
        for move in (*match.state.legal(), match.state.default_move()):
            spelled = deepcopy(match.state).play(move)
            assert spelled == move, f"seed {seed}: {move!r} came back as {spelled!r}"


def a_refused_move_changes_nothing(setup: Setup) -> None:
    elsewhere = sorted({*setup.finished(0).moves, *setup.game.deck})
    broken: set[str | None] = set()
    for seed, match in setup.sampled():
        state, refused = deepcopy(match.state), 0
        legal = state.legal()
        for move in (*_RUBBISH, *(move for move in elsewhere if legal and move not in legal)):
            try:
                state.play(move)
            except UnreadableMove:
                refused += 1
            except IllegalMove as error:
                refused += 1
                broken.add(error.rule)
            else:
                assert move not in _RUBBISH, f"seed {seed}: {move!r} was accepted"
                state = deepcopy(match.state)  # `legal` may list one move of a kind.
        same = _outward(state, setup.seats) == _outward(match.state, setup.seats)
        assert same, f"seed {seed}: one of {refused} refused moves changed the match"
    if declared := set(setup.game.rule_ids):
        assert broken <= declared, f"moves broke {broken - declared}, which `rule_ids` lacks"


def the_moves_replay_to_the_same_end(setup: Setup) -> None:
    for seed in range(setup.matches):
        played = setup.finished(seed)
        *_, (again, _) = steps(played, setup.options, seed)
        assert len(again.moves) == len(played.moves), f"seed {seed}: the replay ended sooner"
        same = _outward(again.state, setup.seats) == _outward(played.state, setup.seats)
        assert same, f"seed {seed}: the replay ended otherwise"


def a_checkpoint_restores_the_match(setup: Setup) -> None:
    options = setup.game.read_options(setup.options)
    for seed, match in setup.sampled():
        if (checkpoint := match.state.checkpoint()) is None:
            return
        stored = msgspec.json.decode(msgspec.json.encode(checkpoint))
        states = setup.game.restore(setup.seats, options, stored), deepcopy(match.state)
        for state in states:
            state.play(match.state.default_move())
        restored, original = (_outward(state, setup.seats) for state in states)
        assert restored == original, f"seed {seed}: the restored match played on differently"


def real_views_pass_the_check(setup: Setup) -> None:
    for seed in range(setup.matches):
        for match in positions(setup.game, seed, setup.seats, setup.options):
            for seat in range(setup.seats):
                view = match.state.view(seat)
                assert setup.game.sketch(view), f"seed {seed}: an empty sketch"
                if seat == match.state.to_move:
                    assert view.legal == match.state.legal(), f"seed {seed}: `legal` differs"
                    read = setup.game.read_view(msgspec.json.encode(view))
                    assert read == view, f"seed {seed}: the view changed on its way through JSON"
                else:
                    assert not view.legal, f"seed {seed}: seat {seat} sees another's legal moves"


def events_are_as_declared(setup: Setup) -> None:
    if not (kinds := setup.game.event_kinds):
        return
    for seed in range(setup.matches):
        played = steps(setup.finished(seed), setup.options, seed)
        for event in (event for match, _ in played for event in match.state.events()):
            assert event.kind in kinds, f"seed {seed}: `event_kinds` lacks {event.kind!r}"
            fits = _is_exactly(kinds[event.kind], event.detail)
            assert fits, f"seed {seed}: the detail of {event.kind!r} is not of its declared type"


def hidden_cards_never_change_a_view(setup: Setup) -> None:
    compared = sum(
        compare_with_other_deals(match, setup.options, seed) for seed, match in setup.sampled()
    )
    assert compared or not setup.game.deck, "no two deals could be compared: see `State.unseen`"


def hidden_cards_never_show_to_a_spectator(setup: Setup) -> None:
    for seed, match in setup.sampled():
        if (view := match.state.public_view()) is not None:
            assert view.seat == NO_SEAT, f"seed {seed}: the public view has a seat"
            assert not view.legal, f"seed {seed}: the public view lists legal moves"
            assert setup.game.sketch(view), f"seed {seed}: an empty sketch of the public view"
    if setup.game.deck:
        compared = sum(
            watch_other_deals(setup.finished(seed), setup.options, seed, setup.samples)
            for seed in range(setup.matches)
        )
        assert compared, "no two deals could be compared: see `State.unseen`"


def a_sampled_state_fits_its_view(setup: Setup) -> None:
    if not can_sample(setup.game):
        return
    hides = varies = False
    for seed, match in setup.sampled():
        varies |= sample_states(setup.game, match.state, setup.seats, seed)
        hides |= any(match.state.unseen(seat) for seat in range(setup.seats))
    assert varies or not hides, "`sample_state` deals the unseen cards in only one way"


def moves_at_the_same_time_are_sealed(setup: Setup) -> None:
    for seed in range(setup.matches):
        played = positions(setup.game, seed, setup.seats, setup.options)
        for match in islice((each for each in played if each.state.together()), 2 * setup.samples):
            choose_together(match, seed)


def chance_is_as_declared(setup: Setup) -> None:
    try:
        declared = setup.game.read_dealing(setup.seats, setup.game.read_options(setup.options))
    except ValueError as error:
        raise AssertionError(str(error)) from None
    for seed in range(setup.matches if declared else 0):
        witness_the_match(setup.finished(seed), setup.options, seed)


def any_seat_can_be_first(setup: Setup) -> None:
    if (name := setup.game.first_seat_option) is None:
        return
    named = name in setup.game.options_type.__struct_fields__
    assert named, f"`first_seat_option` is {name!r}, and the game has no such option"
    for seat in range(setup.seats):
        try:
            new_match(setup.game, setup.seats, options := {**setup.options, name: seat})
        except BadInput as error:
            raise AssertionError(
                f"a rematch couldn't move `{name}` on to {seat}: {error}"
            ) from None
        if seat == 1:  # One match is enough to show a `dealing` that ignores the option.
            chance_is_as_declared(replace(setup, options=options, matches=1))


CHECKS: tuple[Callable[[Setup], None], ...] = (
    random_play_ends,
    each_listed_move_applies,
    a_refused_move_changes_nothing,
    the_moves_replay_to_the_same_end,
    a_checkpoint_restores_the_match,
    real_views_pass_the_check,
    events_are_as_declared,
    hidden_cards_never_change_a_view,
    hidden_cards_never_show_to_a_spectator,
    a_sampled_state_fits_its_view,
    moves_at_the_same_time_are_sealed,
    chance_is_as_declared,
    any_seat_can_be_first,
)


def check_bot(bot: Bot, setup: Setup) -> None:
    """The bot moves legally, says why, and repeats itself when it has no clock to watch."""
    for seed, match in setup.sampled():
        assert match.state.to_move is not None
        view = match.state.view(match.state.to_move)
        ask = Ask(entropy=seed, turn=len(match.moves))
        decision = bot.choose(view, ask)
        deepcopy(match.state).play(decision.move)
        assert decision.reason, f"seed {seed}: {decision.move!r} came with no reason"
        assert bot.choose(view, ask) == decision, f"seed {seed}: it answered differently twice"


def check_partial_legal(bot: Bot, setup: Setup) -> None:
    """The bot keeps to any part of `legal`, as a server with rules of its own may send."""
    game = setup.game
    for seed, match in setup.sampled():
        assert match.state.to_move is not None
        view = match.state.view(match.state.to_move)
        if not view.legal:
            continue
        ask, chance = Ask(entropy=seed, turn=len(match.moves)), random.Random(len(match.moves))
        liked = bot.choose(view, ask).move
        others = [move for move in view.legal if not game.is_listed(liked, [move])]
        some = chance.sample(view.legal, chance.randint(1, len(view.legal)))
        for part in filter(None, (others, others[-1:], some)):
            move = bot.choose(_with_legal(game, view, part), ask).move
            assert game.is_listed(move, part), f"seed {seed}: {move!r} is not one of {part}"
            deepcopy(match.state).play(move)
        for wrong in ([], [*view.legal, "nonsense"]):
            with suppress(BadView):
                _with_legal(game, view, wrong)
                raise AssertionError(f"seed {seed}: a `legal` of {wrong} passed the check")


def _with_legal(game: AnyGame, view: View, legal: list[str]) -> Any:
    return game.read_view(msgspec.json.encode(msgspec.structs.replace(view, legal=legal)))


def _is_exactly(declared: Any, value: object) -> bool:
    """Whether the value's JSON reads as that type, with no key left over."""
    sent = msgspec.json.encode(value)
    try:
        read = msgspec.json.decode(sent, type=declared)
    except msgspec.ValidationError:
        return False
    return bool(msgspec.json.decode(msgspec.json.encode(read)) == msgspec.json.decode(sent))


def _outward(state: AnyState, seats: int) -> bytes:
    views = [state.view(seat) for seat in range(seats)]
    return msgspec.json.encode([views, state.events(), state.scores(), state.report()])
