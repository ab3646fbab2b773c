"""Searches every byte that one seat receives."""

import json
import re

import msgspec
import pytest

from emptyseat.bots import bots_of
from emptyseat.bots.bot import Bot, Decision
from emptyseat.coordinator.table import updates
from emptyseat.games import Record, replay
from emptyseat.games.verify import mismatches
from tests.gateway.people import friends, token, wire

REASON = "the_secret_reason"
CARD = re.compile(r"\b(?:(?:\d{1,2}|[JNQKA])[CDHST]|EX)\b")
# A move that calls for a card says nothing of where it is, and nor does an example of a move.
NAMED_ALOUD = re.compile(r'"call [JNQK][CDHS]"|(?:such as|give|try) [^"]*')
SLIPS = [
    {"type": "move", "turn": 1 << 20, "move": "pass"},
    {"type": "salt", "salt": "00"},
    {"type": "add_bot", "bot": "easy"},
    {"type": "dance"},
]


def telltale(game):
    """The easy bot, with a reason that can be searched for."""
    easy = bots_of(game)["easy"]
    return Bot(game, "easy", lambda view, ask: Decision(easy.choose(view, ask).move, REASON))


async def overhear_a_game(rig, game, seats):
    """Seat 0 plays it all, with slips, hints and a second connection. Returns what it heard."""
    client = await rig.everything(games=())
    await rig.worker(bots=[telltale(game), bots_of(game)["medium"]])
    order = friends(game, seats - 1, seats, stand_in="medium", turn_seconds=600)
    seated, heard = await client.create_table(order), []
    for turns in (2, 1000):
        async with wire(rig.gateway_urls[0], token(seated)) as socket:
            await take_turns(socket, turns)
        heard += socket.heard
    return heard


async def take_turns(socket, turns):
    acted, slips = None, list(SLIPS)
    while turns and (update := await socket.next("update"))["table"]["stage"] != "finished":
        table, view = update["table"], update["view"]
        if table["stage"] in ("lobby", "between_hands") and not table["seats"][0]["ready"]:
            await socket.send("ready")
        elif view and view["to_move"] == 0 and acted != table["turn"]:
            acted, turns = table["turn"], turns - 1
            while slips:
                await socket.send(**slips.pop())
                await socket.send("move", turn=acted, move="discard")
            await socket.send("move", turn=acted, move=await hinted_move(socket, acted))
    if not turns:
        await socket.next("ok")


async def hinted_move(socket, id):
    """On a busy machine, a hint may have to be asked for again."""
    while True:
        await socket.send("hint", id=id)
        while (answer := await socket.next("hint", "refused"))["id"] != id:
            pass
        if "move" in answer:
            return answer["move"]


def hidden_cards(record):
    """By turn: what seat 0 must not know, by the referee's account and not the view's."""
    hidden = {}

    def watch(match):
        unseen = set(match.state.unseen(0))
        # A deal or a draw shares its turn with the move before it.
        hidden[len(match.moves)] = hidden.get(len(match.moves), unseen) & unseen

    replay(record, watch)
    return hidden


def leaks(heard):
    """The kinds of secret in what came before the table finished."""
    record = msgspec.convert(json.loads(heard[-1])["record"], Record)
    assert mismatches(record) == []
    hidden, turn, found = hidden_cards(record), 0, set()
    for frame in heard[:-1]:
        turn = json.loads(frame).get("table", {}).get("turn", turn)
        secrets = {
            "card": hidden[turn].intersection(CARD.findall(NAMED_ALOUD.sub("", frame))),
            "reason": REASON in frame,
            "seed": record.seed in frame.lower(),
        }
        found |= {kind for kind, leaked in secrets.items() if leaked}
    return found


@pytest.mark.parametrize(
    ("game", "seats"), [("thulla", 4), ("euchre", 4), ("tarot", 3), ("tarot", 5), ("carrom", 2)]
)
async def test_a_seat_receives_no_hidden_card_no_reason_and_no_live_seed(rig, game, seats):
    heard = await overhear_a_game(rig, game, seats)
    assert {json.loads(frame)["type"] for frame in heard} == {"update", "ok", "hint", "refused"}
    assert leaks(heard) == set()


async def test_the_search_finds_each_kind_of_leak(rig, monkeypatch):
    describe = updates.describe

    def indiscreet(state):
        info = describe(state)
        if state.to_move is not None:
            info.seats[1].name = " ".join(state.referee.match.state.view(1).hand[:1])
        return info

    monkeypatch.setattr(updates, "describe", indiscreet)
    heard = await overhear_a_game(rig, "euchre", 4)
    assert leaks(heard) == {"card"}
    slip = json.dumps({"error": f"{REASON} {json.loads(heard[-1])['record']['seed']}"})
    assert leaks([slip, heard[-1]]) == {"reason", "seed"}
