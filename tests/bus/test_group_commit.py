"""Many writes share one batch, and each still has its own revision and its own conflict."""

import asyncio

import pytest

from emptyseat.bus.bucket import ABSENT, Bucket, Conflict
from emptyseat.bus.group_commit import LEAST_IN_A_BATCH, MOST_IN_A_BATCH
from emptyseat.bus.sizes import TooLarge

KEYS = [f"k{number}" for number in range(100)]


@pytest.fixture
async def bus(rig):
    return await rig.bus()


@pytest.fixture
async def bucket(bus):
    await (bucket := Bucket(bus, "cards")).open(1)
    return bucket


def answers_asked_for(bus, monkeypatch, lose_the_first=False):
    asked, ask = [], bus.ask

    def noting(subject, data, timeout, on_answer, headers=""):
        if subject.startswith("$KV"):
            asked.append(headers)
            if lose_the_first and len(asked) == 1:
                bus.publish(subject, data, headers=headers)
                return ask("nobody.hears", b"", timeout, on_answer)
        return ask(subject, data, timeout, on_answer, headers)

    monkeypatch.setattr(bus, "ask", noting)
    return asked


async def save_all(bucket, keys=KEYS, value=str.encode):
    saves = (bucket.save(key, value(key), ABSENT) for key in keys)
    return dict(zip(keys, await asyncio.gather(*saves, return_exceptions=True), strict=True))


@pytest.mark.parametrize(
    ("writes", "answers"),
    [(1, 1), (LEAST_IN_A_BATCH - 1, LEAST_IN_A_BATCH - 1), (100, 1), (3 * MOST_IN_A_BATCH, 3)],
)
async def test_writes_that_come_together_share_an_answer(bus, bucket, monkeypatch, writes, answers):
    asked = answers_asked_for(bus, monkeypatch)
    revisions = await save_all(bucket, [f"k{number}" for number in range(writes)])
    assert len(asked) == answers
    for key, revision in revisions.items():
        assert await bucket.get(key) == (key.encode(), revision)


async def test_writes_from_successive_passes_of_the_loop_share_a_batch(bus, bucket, monkeypatch):
    asked, saves = answers_asked_for(bus, monkeypatch), []
    for key in KEYS:
        saves.append(asyncio.create_task(bucket.save(key, b"x", ABSENT)))
        await asyncio.sleep(0)
    assert await asyncio.gather(*saves) == list(range(1, len(KEYS) + 1))
    assert len(asked) == 1


async def test_a_conflict_in_a_batch_is_only_its_own_keys(bucket):
    theirs = {key: await bucket.save(key, b"theirs", ABSENT) for key in ("k7", "k80")}
    for key, outcome in (await save_all(bucket)).items():
        assert isinstance(outcome, Conflict) == (key in theirs)
        expected = (b"theirs", theirs[key]) if key in theirs else (key.encode(), outcome)
        assert await bucket.get(key) == expected


async def test_of_two_writes_to_one_key_in_a_batch_one_wins(bucket):
    saves = (bucket.save(key, b"%d" % n, ABSENT) for n, key in enumerate([*KEYS, "k3"]))
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert sum(isinstance(each, Conflict) for each in outcomes) == 1


async def test_a_batchs_lost_answer_is_settled_by_reading(bus, bucket, monkeypatch):
    answers_asked_for(bus, monkeypatch, lose_the_first=True)
    for key, revision in (await save_all(bucket)).items():
        assert await bucket.get(key) == (key.encode(), revision)
    assert (await bucket.status()).latest_revision == len(KEYS)


async def test_a_value_that_is_too_large_fails_alone(bus, bucket):
    too_large = bytes(bus.client.max_payload)
    outcomes = await save_all(bucket, value=lambda key: too_large if key == "k9" else b"x")
    assert isinstance(outcomes.pop("k9"), TooLarge)
    assert sorted(outcomes.values()) == list(range(1, len(KEYS)))
