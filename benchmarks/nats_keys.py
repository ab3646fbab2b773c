"""Counts the keys in NATS through a long run, to show whether they level off."""

import asyncio
from collections import Counter
from statistics import median

import msgspec

from benchmarks.figures import at_most, show
from emptyseat.tools.stack.process import Process, fetch

_SECONDS_BETWEEN_COUNTS = 5
_KEPT_FOR_AN_HOUR = ("KV_invites", "KV_placements")
"""These rise for longer than a run lasts, and then expire."""
_MOST_KEYS_A_TABLE = 0.1


class KeyCounts:
    def __init__(self, nats: Process) -> None:
        self._url = f"{nats.ops_url}/jsz?accounts=true&streams=true"
        self._counts: list[Counter[str]] = []

    async def keep_counting(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)
            accounts = msgspec.json.decode(await fetch(self._url) or "{}").get(
                "account_details", []
            )
            streams = [each for account in accounts for each in account.get("stream_detail", [])]
            if streams:  # Otherwise NATS is restarting.
                self._counts.append(Counter({s["name"]: s["state"]["messages"] for s in streams}))

    def judge(self, tables_finished: int) -> None:
        """Compares the run's last third with its middle one."""
        third = len(self._counts) // 3
        if not third:
            return
        middle, last = self._counts[third:-third], self._counts[-third:]
        growth = 0.0
        for name in sorted(last[-1]):
            before, after = (median(each[name] for each in part) for part in (middle, last))
            show(f"  keys in {name}, from {before:,.0f} in the middle third", after)
            growth += 0 if name in _KEPT_FOR_AN_HOUR else after - before
        a_table = growth / max(1, tables_finished / 3)
        at_most("  lasting keys that a finished table adds", a_table, _MOST_KEYS_A_TABLE)
