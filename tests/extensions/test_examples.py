"""What holds for every example game, and OpenSpiel's word on Spades and Gin rummy."""

import random
from collections import Counter

import msgspec
import pyspiel
import pytest
from gin_rummy.game import GAME as GIN
from gin_rummy.melds import PACK as GIN_PACK
from gin_rummy.melds import arrange
from hearts.game import GAME as HEARTS
from ludo.game import GAME as LUDO
from spades.game import GAME as SPADES
from spades.view import BIDS

from benchmarks.habit_bots import HABITS
from emptyseat.bots import Ask
from emptyseat.bots.free import free_bots
from emptyseat.games import BadInput
from emptyseat.testing import Setup, check_bot, positions
from tests.support import ROOT

EXAMPLES = pytest.mark.parametrize("game", [HEARTS, SPADES, GIN, LUDO], ids=lambda game: game.name)


@EXAMPLES
def test_a_game_takes_under_300_lines(game):
    files = (ROOT / "examples" / game.name / game.name.replace("-", "_")).glob("*.py")
    assert 0 < sum(len(file.read_text().splitlines()) for file in files) < 300


@pytest.mark.parametrize("game", [SPADES, GIN, LUDO], ids=lambda game: game.name)
def test_an_option_says_who_moves_first(game):
    for seat in range(game.usual_seats):
        matches = positions(game, 0, game.usual_seats, {game.first_seat_option: seat})
        assert next(m.state.to_move for m in matches if m.state.to_move is not None) == seat


@EXAMPLES
def test_a_bot_can_move_from_any_tampered_view_that_passes(game):
    views = [msgspec.to_builtins(m.state.view(m.state.to_move or 0)) for m in positions(game, 0)]
    chance, passed, easy = random.Random(0), 0, free_bots(game)[1]
    while passed < 100:
        place = chance.randrange(len(views))
        other = views[place - chance.choice([1, 4, chance.randrange(len(views))])]
        changes = {field: other[field] for field in chance.sample(sorted(other), 2)}
        try:
            view = game.read_view(msgspec.json.encode(views[place] | changes))
        except BadInput:
            continue
        passed += 1
        assert all(isinstance(note, str) for move in view.legal for note in game.notes(view, move))
        assert easy.choose(view, Ask(budget_ms=0.01)).move in view.legal


@pytest.mark.parametrize("game", [SPADES, GIN, LUDO], ids=lambda game: game.name)
def test_the_bots_of_habits_move_legally(game):
    check_bot(HABITS[game.name], Setup(game, game.usual_seats, matches=1, samples=100))


def test_open_spiel_agrees_at_every_step_of_300_hands_of_spades():
    """But that there, spades are never broken."""
    referee, actions, scored = pyspiel.load_game("spades"), [*SPADES.deck, *BIDS], Counter()
    for seed in range(300):
        chance, ours = random.Random(seed), SPADES.start(4, SPADES.read_options({}))
        theirs, order, bags = referee.new_initial_state(), chance.sample(range(52), 52), seed % 10
        ours.bags = (bags,) * 4
        theirs.set_current_scores([bags] * 2)  # It keeps the bags in a score's last digit.
        ours.shuffled(order)
        for card in order:
            theirs.apply_action(card)
        while legal := ours.legal():
            assert ours.to_move == theirs.current_player(), seed
            allowed = tuple(actions[action] for action in theirs.legal_actions())
            broken = any(card[-1] == "S" for trick in ours.tricks for _, card in trick)
            if broken and not ours.trick:
                assert legal == ours.view(ours.to_move).hand, seed
                legal = tuple(card for card in legal if card[-1] != "S") or legal
            assert legal == allowed, seed
            move = ours.play(chance.choice(legal[:5] if "nil" in legal and seed % 3 else legal))
            theirs.apply_action(actions.index(move))
        assert ours.scores() == theirs.returns(), seed
        scored.update(nil=0 in ours.bids, tenth_bag=ours.bags[0] < bags)
    assert min(scored.values()) > 10


GIN_CARDS = [rank + suit for suit in "SCDH" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]
"""By OpenSpiel's action."""
TAKE, DRAW, PASS, KNOCK = range(52, 56)
GIN_WORDS = {TAKE: "take", DRAW: "draw", PASS: "pass"}


def gin_moves(theirs):
    """OpenSpiel's legal moves in our words. There a knock and its discard are two moves."""
    for action in theirs.legal_actions():
        if action == KNOCK:
            yield from (f"knock {GIN_CARDS[card]}" for card in theirs.child(KNOCK).legal_actions())
        else:
            yield GIN_WORDS.get(action) or f"discard {GIN_CARDS[action]}"


def endings(theirs, seat):
    """OpenSpiel's state after each way for the seat to meld and lay off."""
    if theirs.current_player() != seat:
        yield theirs
        return
    for action in theirs.legal_actions():
        if action <= PASS or action > theirs.history()[-1]:  # The melds' order doesn't matter.
            yield from endings(theirs.child(action), seat)


def test_open_spiel_agrees_at_every_step_of_200_hands_of_gin_rummy():
    """But for three rules of its own: a card may be thrown back, the last discard may be taken to
    knock, and a tie is no undercut."""
    referee, ends = pyspiel.load_game("gin_rummy"), Counter()
    for seed in range(200):
        chance, ours = random.Random(seed), GIN.start(2, GIN.read_options({}))
        theirs, deck = referee.new_initial_state(), chance.sample(GIN_CARDS, 52)
        ours.shuffled([GIN_PACK.index[card] for card in deck])
        for card in (*deck[:20:2], *deck[1:20:2], deck[20]):
            theirs.apply_action(GIN_CARDS.index(card))
        stock = iter(deck[21:])
        while (seat := ours.to_move) is not None:
            view = ours.view(seat)
            allowed = {move for move in gin_moves(theirs) if move.split()[-1] != view.just_taken}
            assert (seat, set(view.legal)) == (theirs.current_player(), allowed), seed
            habit = HABITS["gin-rummy"].choose(view, Ask()).move
            move = ours.play(habit if chance.random() < 0.8 else chance.choice(view.legal))
            verb, _, card = move.partition(" ")
            if verb != "discard":
                theirs.apply_action({"take": TAKE, "draw": DRAW, "pass": PASS}.get(verb, KNOCK))
            if card or verb == "draw":
                theirs.apply_action(GIN_CARDS.index(card or next(stock)))
            knocker = seat
        if verb != "knock":
            assert theirs.current_phase() == pyspiel.gin_rummy.Phase.WALL, seed
            ends["void"] += 1
            continue
        least, _, loose = arrange(ours.hands[knocker])
        melded = list(endings(theirs, knocker))
        assert least == min(each.deadwood()[knocker] for each in melded), seed
        same = (s for s in melded if gin_mask(s.hands()[knocker]) == loose)
        worths = {min(end.returns()[knocker] for end in endings(s, 1 - knocker)) for s in same}
        lead = ours.scores()[knocker] - ours.scores()[1 - knocker]
        assert (0 if lead == -25 else lead) in worths, seed
        ends[ours.events()[-1].detail["how"]] += 1
    assert set(ends) == {"void", "knock", "undercut", "gin"}


def gin_mask(actions):
    return GIN_PACK.mask(GIN_CARDS[action] for action in actions)
