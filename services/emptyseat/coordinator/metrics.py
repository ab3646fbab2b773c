"""A coordinator's metrics. Every label comes from a fixed set, and never from a user."""

from functools import cache

from emptyseat.bus.subjects import SHARDS
from emptyseat.runtime.ops import Registry

FALLBACK_CAUSES = ("no_worker", "deadline", "busy", "illegal", "rubbish", "error")
DROPPED_ANSWERS = ("late", "repeated", "illegal", "rubbish", "error", "busy")
_LEVEL = ("game", "level")


class Metrics:
    def __init__(self, registry: Registry) -> None:
        counter, gauge, seconds = registry.counter, registry.gauge, registry.seconds
        self._levels: dict[tuple[str, str], LevelMetrics] = {}
        self.move_latency = seconds(
            "move_latency", "From a bot's turn to its stored move, less its pause.", *_LEVEL
        )
        self.move_phase = seconds(
            "move_phase", "Move latency, as waiting, thinking and storing.", *_LEVEL, "phase"
        )
        self.budget = gauge("bot_budget_seconds", "How long a level may think.", *_LEVEL)
        self.deadline = gauge("bot_deadline_seconds", "How long a table waits for it.", *_LEVEL)
        self.built_in = gauge(
            "bot_built_in", "1 if our own workers serve a level, 0 for an outside bot.", *_LEVEL
        )
        self.fallbacks = counter(
            "fallback_moves", "Default moves made in a bot's place.", *_LEVEL, "cause"
        )
        self.dropped = counter("dropped_answers", "Bots' answers not used.", *_LEVEL, "cause")
        people_moves = counter("people_moves", "Moves that people made themselves.", "game")
        self.people_moves_in = cache(people_moves.labels)
        self.tables_created = counter("tables_created", "Tables created.", "game")
        self.tables_ended = counter(
            "tables_ended", "Tables that finished, or why they closed.", "game", "reason"
        )
        self.tables_refused = counter("tables_refused", "New tables refused for lack of room.")
        self.live_tables = gauge("live_tables", "Tables in memory.")
        self.sleeping_tables = gauge("sleeping_tables", "Live tables that are not in memory.")
        self.table_limit = gauge("table_limit", "The most tables that this coordinator accepts.")
        self.backlog = gauge("backlog_seconds", "How long tables wait for their turn to work.")
        self.stalled_tables = gauge("stalled_tables", "Tables that have waited 30 s on us.")
        self.set_aside = gauge("set_aside_tables", "Stored tables that can't be read.")
        self.held_seats = gauge("held_seats", "Seats held for a person who isn't connected.")
        gauge("shards", "All the shards, whoever serves them.").set(SHARDS)
        self.shards_owned = gauge("shards_owned", "Shards that this coordinator serves.")
        self.takeovers = counter("shard_takeovers", "Shards loaded.")
        self.conflicts = counter("write_conflicts", "Writes that found another owner's first.")
        self.store_used = gauge("store_used_bytes", "What a bucket takes up.", "bucket")
        self.store_limit = gauge("store_limit_bytes", "The store's quota, or 0 if it is unknown.")
        self.store_has_room = gauge("store_has_room", "1 if the store has room for new tables.")
        self.store_synced = gauge("store_synced", "1 if every NATS server syncs each write.")
        self.dealer_up = gauge("dealer_reachable", "1 if the latest call to the dealer worked.")

    def of_level(self, game: str, level: str) -> "LevelMetrics":
        found = self._levels.get((game, level))
        return found or self._levels.setdefault((game, level), LevelMetrics(self, game, level))


class LevelMetrics:
    """One level's series, looked up once, and there from the start so that `rate` sees a rise."""

    def __init__(self, metrics: Metrics, game: str, level: str) -> None:
        self.latency = metrics.move_latency.labels(game, level)
        self.waiting = metrics.move_phase.labels(game, level, "waiting")
        self.thinking = metrics.move_phase.labels(game, level, "thinking")
        self.storing = metrics.move_phase.labels(game, level, "storing")
        self.fallbacks = {c: metrics.fallbacks.labels(game, level, c) for c in FALLBACK_CAUSES}
        self.dropped = {c: metrics.dropped.labels(game, level, c) for c in DROPPED_ANSWERS}
