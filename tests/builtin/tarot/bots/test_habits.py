"""A position for each habit. Seat 0 has the first bid and the first lead."""

from itertools import chain

import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.easy import EASY
from emptyseat.builtin.tarot.bots.hard import HARD
from emptyseat.builtin.tarot.bots.medium import MEDIUM
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.testing.playthrough import new_match, shuffler_for
from tests.builtin.tarot.tables import spelled_out, tarot

GARDE = "garde pass pass pass"
SEAT_0_TAKES = "garde-contre no-slam"
SEAT_1_TAKES = "pass garde-contre no-slam"
SHAPELY = "2-6T 21T EX KH 2H KS 2S 1-7C"


def at(after, *hands, seats=4, **more):
    return tarot(*hands, *[""] * (seats - len(hands)), after=after, **more)


def two_tricks_left():
    table = at(SEAT_0_TAKES, "5-21T EX", "1-4T")
    return table.play("handful 5-14T").play_by_default(until=lambda view: len(view.hand) == 2)


def hearts_ruffed_by_the_taker():
    table = at(SEAT_1_TAKES, "1-3H 1-7S 20T 21T", "-H 8S 2-6T", "4H ...", "5H ...")
    return table.play("1H 2T 4H 5H 3T").play_by_default(lambda view: view.seat == 0).play("21T")


def petit_outlasted_by_a_foe():
    table = at(GARDE, "1-10T 1-4H 1-4S", "11-20T 5-8H 5-8S", "21T 9H 9S ...", chien="1-6C")
    table.play(" ".join(f"discard {rank}C" for rank in range(1, 7)))
    return table.play_by_default(until=lambda view: view.seat == 0 and len(view.hand) == 2)


def all_the_high_hearts_gone():
    table = at(f"{SEAT_0_TAKES} handful 12-21T", "1H 10H NH QH KH 9-21T", "1-3T JH", "4-6T", "7-8T")
    for card in ("21T", "20T", "19T", "KH", "QH", "NH"):
        table.play(card).play_by_default(until=lambda view: not view.trick)
    return table


EASY_POSITIONS = [
    ("bid_by_counting_trumps", "pass", at("", "2-8T KH KS KD KC 1-7C")),
    ("bid_by_counting_trumps", "petite", at("", "2-7T EX")),
    ("bid_by_counting_trumps", "garde", at("", "1-6T 21T")),
    ("bid_by_counting_trumps", "garde-sans", at("", "1T 6-21T EX")),
    ("bid_by_counting_trumps", "pass", at("petite", "", "2-7T EX")),
    ("bid_by_counting_trumps", "pass", at("", "2-7T EX", seats=3)),
    ("bid_by_counting_trumps", "petite", at("", "2-9T EX", seats=3)),
    ("call_a_missing_king", "call KH", at("garde-contre", "KC KD KS 1H ...", seats=5)),
    ("discard_the_cheapest", "discard 1H", at(GARDE, "2-10C 1H 2-9T", chien="5-10S")),
    ("announce_no_slam", "no-slam", at("garde-contre", "4-21T")),
    ("lead_the_top_card", "3T", at(SEAT_0_TAKES, "2T 3T KH")),
    ("leave_it_to_partner", "2H", at(f"{SEAT_1_TAKES} KH 1H", "KH", "1H", "2H QH")),
    ("take_with_the_least", "1T", at(f"{SEAT_0_TAKES} KH", "KH", "-H 1T 9T")),
    ("play_the_excuse", "EX", at(f"{SEAT_0_TAKES} KH", "KH", "2H EX")),
    ("play_the_bottom_card", "1T", at(f"{SEAT_0_TAKES} 21T", "21T EX", "1T 9T")),
]
MEDIUM_POSITIONS = [
    ("bid_on_the_whole_hand", "garde", at("", SHAPELY)),
    ("bid_on_the_whole_hand", "pass", at("", "2-9T 1-3H 1-3S 1C 2C 1D 2D")),
    ("call_the_best_suit", "call KD", at("garde-contre", "1C QD ND 1H 1S 2-11T", seats=5)),
    ("make_a_void", "discard QD", at(GARDE, SHAPELY, chien="QD 2D 3-6S")),
    ("bank_points", "discard QC", at(GARDE, SHAPELY, chien="QC 3-7S")),
    ("shorten_a_suit", "discard 2H", at(GARDE, SHAPELY, chien="KC 3-7S")),
    ("show_a_handful", " ".join(spelled_out("handful 2-14T")), at(SEAT_0_TAKES, "2-15T")),
    ("show_a_handful", " ".join(spelled_out("handful 2-11T")), at(SEAT_0_TAKES, "1-11T")),
    ("show_a_handful", " ".join(spelled_out("handful 1-9T EX")), at(SEAT_0_TAKES, "1-9T EX")),
    ("show_a_handful", " ".join(spelled_out("handful 1-10T")), at(SEAT_0_TAKES, "1-10T EX")),
    ("spend_the_excuse_in_time", "EX", two_tricks_left()),
    ("cash_a_king", "KH", at(SEAT_0_TAKES, SHAPELY)),
    ("lead_a_long_suit", "1C", at(SEAT_0_TAKES, "1-7C 1-3D 1-3H 2-6T")),
    ("save_the_petit", "1T", at(f"{SEAT_1_TAKES} 21T 2T", "21T", "2T ...", "1T 9T")),
    ("guard_the_petit", "9T", at(f"{SEAT_0_TAKES} 21T", "21T EX", "1T 9T")),
    ("feed_partner", "QH", at(f"{SEAT_1_TAKES} KH 1H", "KH", "1H", "2H QH")),
    ("win_with_an_honour", "KH", at(f"{SEAT_0_TAKES} 1H", "1H", "2H KH")),
    ("take_the_trick", "9T", at(f"{SEAT_1_TAKES} KH", "KH", "-H 1T 9T 12T")),
    ("excuse_a_costly_card", "EX", at(f"{SEAT_0_TAKES} KH", "KH", "QH EX")),
    ("play_low", "2H", at(f"{SEAT_0_TAKES} KH", "KH", "2H QH EX")),
]
HARD_POSITIONS = [
    ("announce_a_sure_slam", "slam", at("garde-contre", "8-21T KH QH KS KD")),
    ("announce_no_slam", "no-slam", at("garde-contre", "8-21T KH NH KS KD")),
    ("run_the_slam", "21T", at("garde-contre slam handful 8-17T", "8-21T KH QH KS KD")),
    ("hunt_the_petit", "17T", at(SEAT_0_TAKES, "17-21T 2T")),
    ("draw_trumps", "2T", at(f"{SEAT_0_TAKES} handful 1-10T", "1-13T")),
    ("cash_a_master", "KH", at(SEAT_0_TAKES, SHAPELY)),
    ("run_a_long_suit", "10H", all_the_high_hearts_gone()),
    ("give_up_a_doomed_petit", "1T", petit_outlasted_by_a_foe()),
    ("keep_honours_guarded", "5S", at(f"{SEAT_0_TAKES} 21T", "21T", "QC 1-9C KH 1H 5-10S")),
    ("force_a_ruff", "2H", hearts_ruffed_by_the_taker()),
    ("keep_the_petit_for_last", "2T", at(f"{SEAT_1_TAKES} KH handful 1-10T", "KH", "-H 1-13T")),
    ("excuse_a_cheap_trick", "EX", at(f"{SEAT_1_TAKES} 1H", "1H", "-H 5T 9T EX")),
    ("trump_low_on_a_cheap_trick", "5T", at(f"{SEAT_0_TAKES} 2T", "2T EX", "5T 21T")),
]
POSITIONS = {"easy": EASY_POSITIONS, "medium": MEDIUM_POSITIONS, "hard": HARD_POSITIONS}


@pytest.mark.parametrize(
    ("level", "reason", "move", "table"),
    [(level, *position) for level, positions in POSITIONS.items() for position in positions],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_habit_makes_its_move(level, reason, move, table):
    decision = bots_of("tarot")[level].choose(table.view, Ask())
    assert (decision.move, decision.reason) == (move, reason)


def test_every_habit_has_a_position():
    habits = {
        habit.__name__
        for style in (EASY, MEDIUM, HARD)
        for habit in chain(
            style.bid, style.call, style.discard, style.slam, style.lead, style.follow
        )
    }
    assert habits == {reason for positions in POSITIONS.values() for reason, _, _ in positions}


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_an_announced_slam_ends_with_the_petit_and_then_the_excuse(level):
    table = at("garde-contre", "1T 9-21T EX KH QH KS")
    while table.state.to_move is not None:
        table.play(
            bots_of("tarot")[level if table.view.seat == 0 else "hard"]
            .choose(table.view, Ask())
            .move
        )
    [sheet] = table.state.view(0).sheets
    assert (sheet.slam_bonus, sheet.petit_bonus, sheet.oudlers) == (400, 60, 3)


@pytest.mark.parametrize(("before", "bid"), [("", "garde"), ("garde", "garde-sans")])
def test_at_five_a_fair_hand_goes_to_garde_sans_only_to_top_a_garde(before, bid):
    hand = "2-5T 21T EX KH 1H 2H 1S 2S 1C 2C 1D 2D"
    hands = ["", hand] if before else [hand]
    assert HARD.choose(at(before, *hands, seats=5).view, Ask()).move == bid


def test_hard_trusts_the_petit_to_a_master_trump_that_medium_has_not_counted():
    table = at("pass pass pass garde-contre no-slam", "17-21T", "1T 4T 5T", "2T 3T", "6-16T")
    table.play("17T 4T 2T 6T 18T")
    assert HARD.choose(table.view, Ask()).move == "1T"
    assert MEDIUM.choose(table.view, Ask()).move == "5T"


def test_hard_ruffs_with_the_petit_ahead_of_a_seat_that_has_shown_it_has_no_trumps():
    hands = ("21T 1H", "2T 2H ...", "-H 1T 3T 9T", "-T 1S ...")
    table = at("pass pass garde-contre no-slam 21T 2T 3T 1S 1H 2H", *hands)
    assert HARD.choose(table.view, Ask()).move == "1T"
    assert MEDIUM.choose(table.view, Ask()).move == "9T"


def test_hard_knows_the_ceiling_of_a_seat_that_failed_to_over_trump():
    table = at(
        f"{SEAT_0_TAKES} 15T 2T 3T 4T",
        "15-19T",
        "2T 5-9T",
        "1T 3T",
        "4T 10-14T",
        chien="20T 21T 1-4C",
    )
    assert CountedPosition(table.view).foes_trumps < PACK.mask(["15T"])


def test_hard_takes_a_seat_that_feeds_the_taker_for_its_partner():
    hands = ("KS 1H", "1S ...", "QS 2S KH", "3S ...", "4S ...")
    table = at("garde-contre call KH no-slam KS 1S QS 3S 4S", *hands, seats=5)
    assert CountedPosition(table.view).friends == {0, 2}
    assert CountedPosition(table.state.view(4)).friends == {1, 3, 4}


@pytest.mark.parametrize("seats", GAME.seat_counts)
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_a_table_of_one_level_finishes_a_match(level, seats):
    bot = bots_of("tarot")[level]
    match = new_match(GAME, seats, {})
    shuffler = shuffler_for(0, seats)
    match.settle(shuffler)
    while (seat := match.state.to_move) is not None and match.rounds < 20:
        match.play(
            bot.choose(match.state.view(seat), Ask(turn=len(match.moves), budget_ms=0.5)).move
        )
        match.settle(shuffler)
    assert match.state.finished
