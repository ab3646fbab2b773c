"""A bot's turn against the clock, with the time passed in."""

import pytest
from prometheus_client import CollectorRegistry

from emptyseat.coordinator.metrics import LevelMetrics, Metrics
from emptyseat.coordinator.table.bot_turn import BotTurn, Level

MOVE = b'{"version": 1, "move": "AS", "thought_ms": 10}'
BUSY = b'{"version": 1, "error": {"code": "busy", "message": ""}}'


def turn_with_a_pause_of(seconds):
    metrics = LevelMetrics(Metrics(CollectorRegistry()), "thulla", "expert")
    level = Level("expert", "bots.thulla.expert", "inbox", budget=0.01, deadline=1, metrics=metrics)
    turn = BotTurn(level, began=0, due=seconds, now=0, wake=lambda: None)
    assert turn.should_ask(0)
    return turn


def test_silence_well_past_the_budget_asks_again_until_the_deadline():
    turn = turn_with_a_pause_of(0)
    asked = [ms for ms in range(2000) if turn.should_ask(ms / 1000)]
    assert asked == pytest.approx([406, 812], abs=2)
    assert (turn.fallback, turn.settled_at) == ("deadline", 1)


def test_workers_that_stay_busy_are_named_as_the_cause():
    turn = turn_with_a_pause_of(0)
    turn.hear(BUSY, 0.99)
    assert not turn.should_ask(1)
    assert turn.fallback == "busy"


def test_an_early_answer_waits_for_the_pause_which_is_no_part_of_its_latency():
    turn = turn_with_a_pause_of(1.2)
    turn.hear(MOVE, 0.015)
    assert turn.next_alarm() == 1.2
    assert turn.measure(played_at=1.2, stored_at=1.202) == pytest.approx(0.017)


def test_a_pause_that_ends_late_does_count():
    turn = turn_with_a_pause_of(1.2)
    turn.hear(MOVE, 0.015)
    assert turn.measure(played_at=1.5, stored_at=1.502) == pytest.approx(0.317)
