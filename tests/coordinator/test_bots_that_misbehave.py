"""Whatever the workers do, every table ends, and the counters say why."""

import json

import msgspec
import pytest

from emptyseat.coordinator.table.levels import Levels
from emptyseat.games import replay
from emptyseat.games.verify import mismatches
from tests.rig import bot_table, eventually, finished_record

FALLBACKS = "emptyseat_fallback_moves_total"
DROPPED = "emptyseat_dropped_answers_total"
IMPATIENT = Levels(deadlines_ms={("thulla", "easy"): 15})
PATIENT = Levels(deadlines_ms={("thulla", "easy"): 10_000})


def first_legal(request):
    return json.dumps({"version": 1, "move": json.loads(request.data)["view"]["legal"][0]}).encode()


def turn_of(request):
    return json.loads(request.data)["turn"]


async def play_against(rig, worker, levels):
    client = await rig.everything(games=(), levels=levels)
    if worker:
        await (await rig.bus()).serve("bots.thulla.easy", worker)
    table = (await client.create_table(bot_table("easy", "easy"))).table
    record = await finished_record(client, table.id)
    assert record.closed is None
    assert mismatches(record, bytes.fromhex(table.commitment)) == []
    return record


async def test_with_no_worker_the_table_plays_default_moves(rig):
    record = await play_against(rig, None, PATIENT)
    assert rig.readings().total(FALLBACKS, cause="no_worker") == len(record.forced) > 0


async def test_a_late_answer_is_dropped(rig):
    unanswered = {}

    async def a_turn_behind(request):
        for turn in [turn for turn in unanswered if turn != turn_of(request)]:
            old = unanswered.pop(turn)
            await old.respond(first_legal(old))
        unanswered[turn_of(request)] = request

    record = await play_against(rig, a_turn_behind, IMPATIENT)
    assert rig.readings().total(FALLBACKS, cause="deadline") == len(record.forced) > 0
    assert rig.readings().total(DROPPED, cause="late") > 0


async def test_a_second_answer_is_dropped(rig):
    asked = []

    async def twice(request):
        asked.append(request)
        await request.respond(first_legal(request))
        await request.respond(first_legal(request))

    record = await play_against(rig, twice, PATIENT)
    assert record.forced == []
    await eventually(lambda: rig.readings().total(DROPPED, cause="repeated") == len(asked))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b'{"version": 1, "move": "accept"}', "illegal"),
        (b'{"version": 1, "move": "\\u001b[2J"}', "illegal"),
        (b"\xff\x00 rubbish", "rubbish"),
        (b"", "rubbish"),
        (b'{"version": 1}', "rubbish"),
        (b'{"version": 1, "error": {"code": "failed", "message": "oops"}}', "error"),
    ],
)
async def test_a_bad_answer_is_asked_again_once_and_then_replaced(rig, answer, cause):
    async def wrong(request):
        await request.respond(answer)

    record = await play_against(rig, wrong, PATIENT)
    assert rig.readings().total(FALLBACKS, cause=cause) == len(record.forced) > 0
    assert rig.readings().total(DROPPED, cause=cause) == 2 * len(record.forced)


async def test_a_busy_worker_is_asked_again_with_another_reply_subject(rig):
    refused, replies = set(), []

    async def busy_at_first(request):
        replies.append(request.reply)
        if turn_of(request) in refused:
            await request.respond(first_legal(request))
        else:
            refused.add(turn_of(request))
            await request.respond(b'{"version": 1, "error": {"code": "busy", "message": ""}}')

    record = await play_against(rig, busy_at_first, PATIENT)
    assert record.forced == []
    assert rig.readings().total(DROPPED, cause="busy") == len(refused) > 0
    assert len(set(replies)) == len(replies)


async def test_a_bot_is_sent_its_own_view_and_nothing_else_of_the_deal(rig):
    requests = []

    async def eavesdrop(request):
        requests.append(request.data)
        await request.respond(first_legal(request))

    record = await play_against(rig, eavesdrop, PATIENT)
    views = {}

    def note(match):
        if (seat := match.state.to_move) is not None:
            views[len(match.moves)] = json.loads(msgspec.json.encode(match.state.view(seat)))

    replay(record, note)
    entropies = set()
    for request in map(json.loads, requests):
        assert request.keys() == {
            "version",
            "view",
            "turn",
            "entropy",
            "budget_ms",
            "deadline",
            "time_left_ms",
            "table",
            "form",
        }
        assert request["view"] == views[request["turn"]]
        assert len(request["view"]["legal"]) > 1, "a forced move needs no worker"
        entropies.add((request["view"]["seat"], request["entropy"]))
    assert len(entropies) == len({entropy for _, entropy in entropies}) == 2
