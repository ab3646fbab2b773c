"""Matches as one seat saw them, at honest tables and at tables that cheat in one way each.

Both clients' checks are put to these. Run as a program, it prints them for the TypeScript one.
"""

import sys
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec
from gin_rummy.game import GAME as GIN
from hearts.game import GAME as HEARTS
from ludo.game import GAME as LUDO
from spades.game import GAME as SPADES

from emptyseat.api.seat import Update
from emptyseat.client import Evidence, verify_match
from emptyseat.games import find_game
from emptyseat.testing.dealing import updates
from emptyseat.testing.playthrough import positions, random_move

THULLA, EUCHRE, TAROT = map(find_game, ("thulla", "euchre", "tarot"))
TABLES = {
    "thulla": (THULLA, 3, {"empty_lead": "draw"}, "draw"),
    "euchre": (EUCHRE, 4, {"stick_the_dealer": False, "dealer": 1, "points": 3}, "throw_in"),
    "tarot": (TAROT, 4, {"hands": 2, "dealer": 1}, "chien"),
    "void tarot": (TAROT, 5, {"hands": 1}, "bare-petit"),
    "hearts": (HEARTS, 4, {}, "pass"),
    "spades": (SPADES, 4, {}, "bid"),
    "gin-rummy": (GIN, 2, {"hands": 2}, "take"),
    "ludo": (LUDO, 2, {}, "capture"),
}
"""Each with an event that its match must have."""


class Case(NamedTuple):
    name: str
    updates: list[dict]
    problem: str = ""
    """How the first problem begins, if there must be one."""
    gap: str = ""


def mostly_passing(state, chance):
    return (
        "pass" if "pass" in state.legal() and chance.random() < 0.8 else random_move(state, chance)
    )


@cache
def honest(name) -> bytes:
    game, seats, options, kind = TABLES[name]
    for seed in range(1000):
        *_, played = positions(game, seed, seats, options, mostly_passing)
        seen = list(updates(played, options, seed, seat=1))
        if any(event.kind == kind for update in seen for event in update.events):
            return msgspec.json.encode(seen)
    raise AssertionError(f"no match of {name} has a {kind}")


def tells(update, kind, seat=None):
    return any(e["kind"] == kind and seat in (None, e.get("seat")) for e in update["events"])


def at_turn(seen, turn):
    """The last update of a turn."""
    return [update for update in seen[:-1] if update["table"]["turn"] == turn][-1]


def swap_in(update, field, deck):
    """Puts a card that doesn't belong there in place of a field's first."""
    view = update["view"]
    stray = next(card for card in deck if f'"{card}"' not in msgspec.json.encode(view).decode())
    view[field] = [stray, *view[field][1:]] if isinstance(view[field], list) else stray


def deals_another_hand(seen, deck):
    swap_in(at_turn(seen, 0), "hand", deck)


def deals_another_hand_to_a_latecomer(seen, deck):
    del seen[1:9]
    swap_in(seen[1], "hand", deck)


def turns_another_upcard(seen, deck):
    swap_in(at_turn(seen, 0), "upcard", deck)


def turns_another_chien(seen, deck):
    swap_in(next(update for update in seen if tells(update, "chien")), "chien", deck)


def gives_another_card_of_the_stock(seen, deck):
    at = next(at for at, update in enumerate(seen) if tells(update, "draw", seat=1))
    seen[at]["view"]["hand"] = [*seen[at - 1]["view"]["hand"], seen[at]["view"]["upcard"]]


def picks_another_card(seen, deck):
    update = next(update for update in seen if tells(update, "draw"))
    [event], waste = update["events"], update["view"]["waste"]
    at = next(at for at, card in enumerate(waste) if card not in str(update["view"]["last_trick"]))
    event["cards"][0], waste[at] = waste[at], event["cards"][0]


def tells_another_roll(seen, deck):
    at_turn(seen, 5)["events"][0]["detail"]["die"] += 1


def shows_another_roll(seen, deck):
    at_turn(seen, 5)["view"]["die"] += 1


def skips_a_shuffle(seen, deck):
    shuffles = seen[-1]["record"]["shuffles"]
    shuffles.insert(0, shuffles[0])


def leaves_out_its_last_shuffle(seen, deck):
    seen[-1]["record"]["shuffles"].pop()


def leaves_out_its_only_redeal(seen, deck):
    shuffles = seen[-1]["record"]["shuffles"]
    shuffles.remove(next(each for each in shuffles if shuffles.count(each) > 1))


def lists_its_shuffles_backwards(seen, deck):
    seen[-1]["record"]["shuffles"].reverse()


def declares_otherwise_afterwards(seen, deck):
    seen[0]["table"]["dealing"]["hands"]["first"] = 1


def declares_nothing(seen, deck):
    seen[0]["table"]["dealing"] = None


def claims_to_have_no_chance(seen, deck):
    seen[0]["table"]["dealing"], seen[-1]["record"]["shuffles"] = {}, []


def lists_no_shuffles(seen, deck):
    del seen[-1]["record"]["shuffles"]


def is_missed_at_first(seen, deck):
    del seen[1:30]


def is_missed_and_then_told(seen, deck):
    """The seat is back at turn 20, and its hello's answer has the moves since turn 5."""
    turns = {turn: [u for u in seen if u["table"]["turn"] == turn] for turn in range(6, 21)}
    turns[20][-1]["missed"] = [
        {"turn": turn - 1, "seat": 0, "move": "", "events": [e for u in us for e in u["events"]]}
        for turn, us in turns.items()
    ]
    seen[seen.index(turns[6][0]) : seen.index(turns[20][-1])] = []


def is_told_of_several_moves_at_once(seen, deck):
    """As when sealed moves are played."""
    first, last = seen.index(at_turn(seen, 3)), seen.index(at_turn(seen, 5))
    events = [event for update in seen[first : last + 1] for event in update["events"]]
    seen[first : last + 1] = [seen[last] | {"events": events, "events_from": 2}]


def repeats_each_update(seen, deck):
    seen[:] = [update for update in seen for _ in range(2)]


def is_restored_to_an_earlier_turn(seen, deck):
    seen[40:40] = seen[20:40]


CHANGES = [
    (deals_another_hand, "thulla euchre tarot hearts spades gin-rummy", "The hand at turn 0", ""),
    (deals_another_hand_to_a_latecomer, "spades", "The hand dealt at turn 0", "You didn't see"),
    (turns_another_upcard, "euchre gin-rummy", "The upcard at turn 0", ""),
    (turns_another_chien, "tarot", "The chien", ""),
    (gives_another_card_of_the_stock, "gin-rummy", "The draw", ""),
    (picks_another_card, "thulla", "The draw", ""),
    (tells_another_roll, "ludo", "The roll at turn 5", ""),
    (shows_another_roll, "ludo", "The roll at turn 5", ""),
    (skips_a_shuffle, "thulla euchre tarot spades", "The redeal at turn 0", ""),
    (skips_a_shuffle, "ludo", "The roll", "You didn't see a roll at turn 0"),
    (leaves_out_its_last_shuffle, "thulla euchre tarot hearts gin-rummy ludo", "The ", ""),
    (leaves_out_its_only_redeal, "void tarot", "The deal at turn", ""),
    (lists_its_shuffles_backwards, "ludo", "The record's shuffles are out of order", ""),
    (declares_otherwise_afterwards, "spades", "The hand at turn 0", ""),
    (declares_nothing, "hearts", "", "The table didn't say"),
    (claims_to_have_no_chance, "euchre", "", "The match had no shuffle"),
    (lists_no_shuffles, "hearts", "", "The record doesn't list"),
    (is_missed_at_first, "thulla hearts spades gin-rummy", "", "You didn't see the hand that was"),
    (is_missed_at_first, "ludo", "", "You didn't see a roll at turn 0"),
    (is_missed_and_then_told, "hearts gin-rummy ludo", "", ""),
    (is_told_of_several_moves_at_once, "gin-rummy", "", ""),
    (repeats_each_update, "thulla gin-rummy ludo", "", ""),
    (is_restored_to_an_earlier_turn, "spades ludo", "", ""),
]


def cases(names=TABLES) -> Iterator[Case]:
    for name in names:
        game, seen = TABLES[name][0], honest(name)
        yield Case(f"{name} is honest", msgspec.json.decode(seen))
        for change, games, problem, gap in CHANGES:
            if name == games or (name in games.split() and games not in TABLES):
                change(changed := msgspec.json.decode(seen), game.deck)
                yield Case(f"{name} {change.__name__.replace('_', ' ')}", changed, problem, gap)


def verdict_on(case):
    """The Python client's."""
    evidence, seen = Evidence(), msgspec.convert(case.updates, list[Update])
    for update in seen:
        evidence.witness(update)
    found = verify_match(seen[-1].record, evidence)
    return msgspec.structs.replace(found, gaps=[gap for gap in found.gaps if "no salt" not in gap])


if __name__ == "__main__":
    told = [(case.name, case.updates, verdict_on(case)) for case in cases()]
    sys.stdout.buffer.write(msgspec.json.encode(told))
