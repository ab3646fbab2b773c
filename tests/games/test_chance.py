"""A game's declaration of its shuffles, and the check that a player's device makes by it."""

import re

import msgspec
import pytest
from gin_rummy.game import GinRummy
from ludo.game import Ludo
from msgspec.structs import replace

from emptyseat.games import Dealing, Dice, Hands, Misdeal, Pack, Pick, Pile, Stock
from emptyseat.testing import Setup, conformance
from tests.games import cheating


def test_a_table_that_cheats_is_caught_and_a_seat_that_missed_something_accuses_nobody():
    wrong = {}
    for case in cheating.cases():
        found = cheating.verdict_on(case)
        for due, said in ((case.problem, found.problems), (case.gap, found.gaps)):
            if not (said and said[0].startswith(due) if due else not said):
                wrong[case.name] = found
    assert not wrong


def test_the_hands_that_a_seat_did_see_are_still_checked():
    cases = {case.name: case for case in cheating.cases(["hearts"])}
    whole, late = (
        cheating.verdict_on(cases[f"hearts is {x}"]) for x in ("honest", "missed at first")
    )
    assert late.shuffles_checked == whole.shuffles_checked - 1 > 0


def test_a_table_may_not_declare_less_than_the_installed_game_does():
    game, _, options, _ = cheating.TABLES["euchre"]
    case = cheating.Case("", msgspec.json.decode(cheating.honest("euchre")))
    case.updates[0]["table"] |= {"game": game.name, "options": options}
    assert cheating.verdict_on(case).gaps == []
    case.updates[0]["table"]["dealing"]["hands"]["passed"] = 5
    assert "otherwise than the rules installed here" in cheating.verdict_on(case).gaps[0]


def declaring(game, **parts):
    class Faulty(game):
        def dealing(self, seats, options):
            return replace(super().dealing(seats, options), **parts)

    return Faulty()


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"hands": None}, "dealing.hands: piles and a stock need them"),
        ({"hands": Hands(53)}, "dealing.hands.cards: goes outside the deck's 52 cards"),
        ({"hands": Hands("20")}, "dealing.hands.cards"),
        ({"hands": Hands(20, packet=0)}, "dealing.hands.packet"),
        ({"hands": Hands(20, misdeal=Misdeal((52,)))}, "dealing.hands.misdeal"),
        ({"piles": (Pile("kitty", 20),)}, "dealing.piles[0].field: the view has no `kitty`"),
        ({"stock": Stock(20, "draw")}, "dealing.stock.start: takes a card that another part"),
        ({"dice": Dice(52, "roll")}, "dealing.dice: a roll couldn't be told"),
        ({"dice": Dice(1, "roll")}, "dealing.dice.faces"),
        ({"pick": Pick("pick", "discards", but="trick")}, "dealing.pick.but"),
    ],
)
def test_a_declaration_that_cannot_fit_is_refused_by_its_part(parts, complaint):
    game = declaring(GinRummy, **parts)
    with pytest.raises(ValueError, match=re.escape(complaint)):
        game.read_dealing(2, game.read_options({}))


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (declaring(GinRummy, hands=Hands(20, first=1, moves_on=1)), "hands` .* hand at turn 0"),
        (declaring(GinRummy, hands=Hands(20, picks_up=("take",))), r"The hand at turn [1-9]"),
        (declaring(GinRummy, hands=Hands(20, moves_on=1)), "a later card .* dealt at turn 0"),
        (declaring(GinRummy, piles=(Pile("upcard", 20),)), r"piles\[0\]` .* upcard at turn 0"),
        (declaring(GinRummy, stock=Stock(22, "draw")), "stock` .* The draw at turn"),
        (declaring(GinRummy, stock=Stock(21, "drew")), "stock.event: no 'drew' was told"),
        (declaring(Ludo, dice=Dice(8, "roll")), "dice` .* The roll at turn 0"),
        (declaring(Ludo, dice=Dice(6, "move")), "The roll at turn"),
        (declaring(Ludo, dice=None), "doesn't say what its shuffle at turn 0 is for"),
    ],
)
def test_the_kit_holds_a_game_to_its_declaration(game, complaint):
    options = {"hands": 2} if game.deck else {}
    with pytest.raises(AssertionError, match=complaint):
        conformance.chance_is_as_declared(Setup(game, 2, options, matches=1))


def test_a_bare_part_is_not_taken_for_a_game_with_no_chance(monkeypatch):
    monkeypatch.setattr(Ludo, "dealing", lambda *_: Dice(6, "roll"))
    with pytest.raises(ValueError, match="must be a `Dealing`, and not a `Dice`"):
        Ludo().read_dealing(2, Ludo().read_options({}))


def test_a_deal_in_packets_goes_round_from_the_first_seat():
    hands = Hands(6, first=1, moves_on=1, packet=2)
    assert hands.deal(range(7), 3, number=1) == [{2, 3}, {4, 5}, {0, 1}]


def test_any_deck_is_published_whole():
    names = Pack("9 10", ["EX"], packs=2, jokers=2).names
    assert Dealing(Hands(4)).with_deck(names).deck() == list(names)
