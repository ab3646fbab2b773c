"""A studio's program, which runs on every release's package and on today's.

`store FOLDER` leaves tables of every game at each stage, and notes what it saw of them.
`finish FOLDER` finds them as they were, and plays them to the end.
"""

import asyncio
import json
import os
import sys
from pathlib import Path

import msgspec

from emptyseat.client import BotRequest, Client, EndNote, NewTable, Player, TableSettings

# Short matches, though euchre's always has a second hand.
OPTIONS = {"euchre": {"points": 5}, "tarot": {"hands": 1}}
FEED = "studio"
SETTINGS = TableSettings(
    pace_ms=0, turn_seconds=3600, ready_seconds=3600, hold_seconds=3600, hints=True, feed=FEED
)
HOST, GUEST = Player(id="u-1", name="Åsa"), Player(id="u-2", name="Guest")
SALT = b"lucky"
SECONDS_A_MESSAGE = 0.05  # A socket's limit is 20 a second.
STOP_WHEN = {
    "live": lambda update: update.table.turn >= 2 and its_turn(update),
    "between_hands": lambda update: update.table.stage == "between_hands",
    "finished": lambda update: update.table.stage == "finished",
}


def its_turn(update):
    to_move = update.view and update.view["to_move"]
    return update.table.stage == "playing" and to_move == update.seat


def order(game, seats, stage):
    """A lobby has a seat to spare."""
    bots = ["easy"] * (seats - (2 if stage == "lobby" else 1))
    return NewTable(
        game=game,
        host=HOST,
        bots=bots,
        options=OPTIONS.get(game, {}),
        settings=SETTINGS,
        request_id=f"{game}-{stage}",
    )


async def play(client, seat, until=STOP_WHEN["finished"]):
    answered = None
    async for update in seat:
        if until(update):
            return update
        table = update.table
        if answered == (table.stage, table.turn):
            continue
        if its_turn(update):
            request = BotRequest(version=1, view=msgspec.Raw(msgspec.json.encode(update.view)))
            await seat.move(table.turn, (await client.bot_move(table.game, "easy", request)).move)
        elif table.stage in ("lobby", "between_hands") and not table.seats[update.seat].ready:
            await seat.ready()
        else:
            continue
        answered = table.stage, table.turn
        await asyncio.sleep(SECONDS_A_MESSAGE)
    raise AssertionError(f"the {update.table.game} table ended too soon: {update.table}")


def plain(value):
    return json.loads(msgspec.json.encode(value))


def seen_in(update):
    """All that must outlast an upgrade. Who is connected needn't, nor a format's version."""
    seen = plain(update)
    for seat in filter(None, seen["table"]["seats"]):
        del seat["status"]
    if seen["record"]:
        del seen["record"]["version"]
    return {key: seen[key] for key in ("seat", "table", "view", "record")}


def check_kept(before, now, where):
    """A later build may add keys."""
    if isinstance(before, dict) and isinstance(now, dict):
        for key, value in before.items():
            assert key in now, f"{where}.{key} is gone"
            check_kept(value, now[key], f"{where}.{key}")
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        for index, pair in enumerate(zip(before, now, strict=True)):
            check_kept(*pair, f"{where}[{index}]")
    else:
        assert before == now, f"{where} was {before!r}, and is {now!r}"


async def store_table(client, game, seats, stage):
    token = (await client.create_table(order(game, seats, stage))).tickets[0].token
    async with client.seat(token) as seat:
        await seat.salt(SALT)
        update = seat.latest if stage == "lobby" else await play(client, seat, STOP_WHEN[stage])
    return {"game": game, "seats": seats, "stage": stage, "token": token, "seen": seen_in(update)}


async def finish_table(client, game, seats, stage, token, seen):
    table = seen["table"]
    again = await client.create_table(order(game, seats, stage))
    assert again.table.id == table["id"], "a repeated request_id made another table"
    async with client.seat(token) as seat:
        check_kept(seen, seen_in(seat.latest), f"{game} {stage}")
        if stage == "live":
            assert (await seat.hint()).move
        if stage == "lobby":
            joined = await client.join(table["code"], GUEST)
            async with client.seat(joined.tickets[0].token) as guest:
                await asyncio.gather(play(client, seat), play(client, guest))
        else:
            await play(client, seat)
    record = await client.record(table["id"])
    assert record.closed is None, f"{game} {stage} was closed as {record.closed}"
    assert not record.forced, f"moves were made for a person at {game} {stage}"


async def forms(client, games):
    return {game: await client.form(HOST.id, game) for game in games}


async def results(client, count, after=None):
    """The page of results, once the archive has this many."""
    while len((page := await client.results(after)).results) < count:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return page


async def archive(client, count):
    """What the archive says, or nothing on a release that has none."""
    if not hasattr(client, "results"):
        return {}
    page, history = await results(client, count), await client.player_tables(HOST.id)
    return {"results": plain(page.results), "history": plain(history.results), "next": page.next}


async def store(client, notes):
    seats = {game.name: game.usual_seats for game in await client.games()}
    wanted = [(game, stage) for game in seats for stage in ("lobby", "live", "finished")]
    wanted.append(("euchre", "between_hands"))
    tables = await asyncio.gather(*(store_table(client, g, seats[g], s) for g, s in wanted))
    stored = {"salt": SALT.hex(), "tables": tables, "archive": await archive(client, len(seats))}
    notes.write_text(json.dumps(stored | {"forms": await forms(client, seats)}))


async def finish(client, notes):
    stored = json.loads(notes.read_text())
    ids = {table["seen"]["table"]["id"]: table["stage"] for table in stored["tables"]}
    unfinished = {table for table, stage in ids.items() if stage != "finished"}
    archived = await archive(client, len(ids) - len(unfinished))
    assert {result["table"] for result in archived["results"]} == ids.keys() - unfinished
    cursor = stored["archive"].pop("next", archived["next"])
    check_kept(stored["archive"], archived, "archive")
    check_kept(stored["forms"], await forms(client, stored["forms"]), "forms")

    async with client.feed(FEED) as feed:
        await asyncio.gather(*(finish_table(client, **table) for table in stored["tables"]))
        await hear_the_ends(feed, set(unfinished))
    new = [result.table for result in (await results(client, len(unfinished), cursor)).results]
    assert sorted(new) == sorted(unfinished), "a kept cursor skipped or repeated results"


async def hear_the_ends(feed, tables):
    async for batch in feed:
        for note in batch:
            if isinstance(note, EndNote):
                tables.discard(note.table)
            else:
                assert note.fallback is None, f"a bot didn't answer: {note}"
        if not tables:
            return
    raise AssertionError("the feed ended before the tables did")


async def main(step, folder):
    address, key = os.environ["EMPTYSEAT_CONNECT"], os.environ["EMPTYSEAT_API_KEY"]
    async with asyncio.timeout(120), Client(address, key, patience=60) as client:
        await {"store": store, "finish": finish}[step](client, Path(folder) / "studio.json")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
