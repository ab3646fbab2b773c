import asyncio
import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from hearts.game import GAME as HEARTS

from emptyseat.client import NewBot, NewPlayer, NewTable, Player, QuickMatch, TableSettings
from emptyseat.games import find_game, registry
from tests.gateway.people import friends, my_turn, play_on, token, until
from tests.rig import API_KEY, eventually
from tests.support import run_beside, run_json

FOLLOW_THE_HINTS = "hint\n\n" * 200


async def play(rig, *flags, typed, game="euchre"):
    flags = [game, "--connect", rig.gateway_urls[0], "--api-key", API_KEY, *flags]
    return await run_beside("play", *flags, "--pace-ms", 0, stdin=typed)


@pytest.fixture
def quick_pipe(monkeypatch):
    """Piped lines aren't spaced out, for a match that is too short to be taken for a flood."""
    monkeypatch.setattr("emptyseat.tools.terminal.served.MESSAGES_A_SECOND", 1000)


async def test_a_host_adds_bots_plays_and_checks_the_record(rig, tmp_path):
    await rig.everything(["euchre"])
    saved, typed = tmp_path / "game.json", "wizard\neasy\n\n" + FOLLOW_THE_HINTS
    result = await play(rig, "--option", "points=1", "--save", saved, typed=typed)
    assert result.exit_code == 0
    for words in ("Invite code:", "level 'wizard'", "Easy bot 1, Medium bot 2", "Fair: the seed"):
        assert words in result.stdout
    [salt] = re.findall(r"Your salt: (\w+)", result.stdout)
    assert run_json("verify", saved, "--seat-salt", f"0={salt}")["fair"]


async def test_a_guest_steps_away_and_comes_back_and_sees_names_as_plain_text(rig):
    client = await rig.everything(["euchre"])
    order = friends(bots=2, host="\x1b[2J[red]", options={"points": 1}, turn_seconds=600)
    seated = await client.create_table(order)
    flags = ["--code", seated.table.code.lower(), "--name", "Bob"]
    async with client.seat(token(seated)) as host:
        hosting = asyncio.create_task(play_on(host))
        first = await play(rig, *flags, typed="")
        second = await play(rig, *flags, typed=FOLLOW_THE_HINTS)
        await hosting
    assert "To take it back" in first.stdout
    assert r"Euchre: \x1b[2J[red], Bob (you)" in second.stdout
    assert "Fair: the seed" in second.stdout


async def test_a_salt_that_was_not_used_fails_the_check(rig, monkeypatch):
    await rig.everything(["euchre"])
    drops_salts = SimpleNamespace(read_seat_salt=lambda *_: b"")
    monkeypatch.setattr("emptyseat.coordinator.table.lobby.rules.dealing", drops_salts)
    result = await play(rig, typed="\nquit\n")
    assert result.exit_code == 1
    assert "Not fair: the cards weren't shuffled with the salt that seat 0 gave." in result.stdout


async def test_the_end_of_input_in_a_lobby_frees_the_seat(rig):
    await rig.everything(games=())
    result = await play(rig, typed="")
    [code] = re.findall(r"Invite code: (\w+)", result.stdout)
    refused = await play(rig, "--code", code, typed="")
    assert (refused.exit_code, "the table is over" in refused.stderr) == (2, True)


async def test_a_host_changes_seat_chats_and_plays_again(rig):
    await rig.everything(["euchre"])
    lobby = "sit 9\nsit two\nswap 2 1\nsay \x1b[2J [red]seat 0\neasy\nremove 0\n\n"
    flags = ["--option", "points=1", "--name", "Ann"]
    first = await play(rig, *flags, "--seat", 2, typed=lobby + FOLLOW_THE_HINTS)
    for words in (
        "There is no seat 9",
        "'two' is not the number of a place",
        r"Ann says: \x1b[2J [red]seat 0",
        "Euchre: Medium bot 0, Ann (you), Medium bot 2, Medium bot 3.",
        "Fair: the seed",
    ):
        assert words in first.stdout
    [table] = re.findall(r"--rematch (\w+) --name Ann", first.stdout)
    stranger = await play(rig, "--rematch", table, "--name", "Eve", typed="")
    assert (stranger.exit_code, "'Eve' has no seat there" in stranger.stderr) == (2, True)
    second = await play(rig, "--rematch", table, "--name", "Ann", typed=FOLLOW_THE_HINTS)
    assert "Medium bot 0, Ann (you)" in second.stdout
    assert "Fair: the seed" in second.stdout


@pytest.mark.parametrize("game", ["thulla", "euchre", "tarot", "carrom"])
async def test_a_spectator_is_shown_the_table_and_no_hand_and_bots_names_as_plain_text(rig, game):
    client = await rig.everything(games=())
    order = friends(game, seats=4, turn_seconds=600)
    order.bots = [NewBot(bot="easy", name="\x1b[2J[red]"), "easy", "easy"]
    seated = await client.create_table(order)
    async with client.seat(token(seated)) as host:
        await play_on(host, stop=my_turn)
        watching = asyncio.create_task(play(rig, "--watch", seated.table.id, typed=""))
        revision = host.latest.revision
        await until(host, lambda update: update.revision > revision)
        await client.close_table(seated.table.id)
        printed = (await watching).stdout
    assert r"ann, \x1b[2J[red] (bot), Easy bot 2, Easy bot 3." in printed
    assert "The table closed early" in printed
    assert ("────" in printed, "Your hand" in printed) == (True, False)


async def test_a_seated_player_is_told_the_start_and_keeps_the_seat_until_then(rig):
    client, start = await rig.everything(games=()), datetime.now(UTC) + timedelta(days=3)
    order = NewTable(
        game="euchre", players=[NewPlayer(id="Ann")], bots=["easy"] * 3, starts_at=start
    )
    table_id = (await client.create_table(order)).table.id
    printed = (await play(rig, "--table", table_id, "--name", "Ann", typed="")).stdout
    assert "Play starts in 3 days" in printed
    assert f"--table {table_id} --name Ann" in printed.partition("Your seat is kept")[2]
    assert (await client.table(table_id)).seats[0].status != "left"


async def test_a_match_by_correspondence_has_days_on_the_clock_and_takes_several_visits(rig):
    await rig.everything(["euchre"])
    flags = ["--correspondence", "--turn-seconds", 259200, "--option", "points=1", "--name", "Ann"]
    first = (await play(rig, *flags, typed="\nhint\n\n")).stdout
    assert "3 days left" in first
    [table] = re.findall(r"--table (\w+) --name Ann", first)
    second = await play(rig, "--table", table, "--name", "Ann", typed=FOLLOW_THE_HINTS)
    assert (second.exit_code, "Game over." in second.stdout) == (0, True)


@pytest.mark.usefixtures("quick_pipe")
async def test_someone_who_drops_in_watches_until_the_next_deal_and_hears_what_is_unchecked(rig):
    client = await rig.everything(["euchre"])
    seated = await client.create_table(friends(bots=3, options={"points": 5}, drop_in=True))
    async with client.seat(token(seated)) as host:
        await play_on(host, stop=my_turn)
        flags = ["--code", seated.table.code, "--name", "Bob"]
        playing = asyncio.create_task(play(rig, *flags, typed=FOLLOW_THE_HINTS))
        await until(host, lambda update: any(seat.watching for seat in update.table.seats))
        await eventually(lambda: rig.readings().total("emptyseat_gateway_connections") == 2)
        await play_on(host)
    watching, _, dealt_in = (await playing).stdout.partition("Bob is dealt in")
    assert "You watch until the next deal" in watching
    assert ("Your hand" in watching, "Your hand" in dealt_in) == (False, True)
    assert ("Not checked:" in dealt_in, "Verified" in dealt_in) == (True, False)


@pytest.mark.usefixtures("quick_pipe")
async def test_a_search_says_why_it_ended_or_that_the_seats_are_shuffled(rig):
    client = await rig.everything(["euchre"])
    same = TableSettings(hints=True, pace_ms=0, turn_seconds=90, idle_turns=2, chat=True)

    async def search(flags, **terms):
        """The first to search sets the wait."""
        host = Player(id="host")
        order = QuickMatch(game="euchre", player=host, settings=same, wait_seconds=3, **terms)
        async with client.seat(token(await client.quick_match(order))) as seat:
            hosting = asyncio.create_task(play_on(seat))
            result = await play(rig, "--quick-match", *flags, typed=FOLLOW_THE_HINTS)
            await hosting
        assert result.exit_code == 0
        return result.stdout

    assert "too few people were looking" in await search(["--min-people", 3], min_people=3)
    printed = await search(["--option", "points=1"], options={"points": 1})
    assert ("The seats are shuffled" in printed, "Verified" in printed) == (True, True)


async def test_cards_are_passed_while_an_earlier_seat_is_still_choosing(rig, monkeypatch, request):
    monkeypatch.setattr(registry, "_plugged_in", lambda: {"hearts": HEARTS})
    request.addfinalizer(find_game.cache_clear)
    client = await rig.everything(["hearts"])
    seated = await client.create_table(friends("hearts", bots=2, options={}, stand_in="random"))
    async with client.seat(token(seated)) as host:
        await host.ready()
        flags, typed = ["--code", seated.table.code], "hint\n\n" * 3
        playing = asyncio.create_task(play(rig, *flags, typed=typed, game="hearts"))
        await eventually(lambda: rig.readings().total("emptyseat_people_moves_total") == 3)
        assert host.latest.table.turn == 0
        await client.close_table(seated.table.id)
        assert (await playing).stdout.count("── Your turn") == 3


async def test_a_search_passes_over_the_table_of_someone_whom_it_avoids(rig):
    client = await rig.everything(games=())
    same = TableSettings(hints=True, pace_ms=0, turn_seconds=90, idle_turns=2, chat=True)
    order = QuickMatch(game="euchre", player=Player(id="Eve"), settings=same, wait_seconds=600)

    async def other_tables():
        return [t.id for t in (await client.live_tables()).tables if t.id != seated.table.id]

    async with client.seat(token(seated := await client.quick_match(order))):
        playing = asyncio.create_task(play(rig, "--quick-match", "--avoid", "Eve", typed=""))
        [table] = await eventually(other_tables)
        await client.close_table(table)
        assert f"--watch {table}" in (await playing).stdout
