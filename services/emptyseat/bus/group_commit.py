"""Sends a bucket's writes in rounds, so that many share one sync of the disk.

A round is whatever gathered while the last was on its way, and never waits to fill. A large one is
an atomic batch, in which NATS still checks each key's own revision.
"""

import asyncio
import secrets
from functools import partial
from typing import NamedTuple

import msgspec

from emptyseat.bus.connection import Bus
from emptyseat.bus.questions import settle
from emptyseat.bus.sizes import TooLarge
from emptyseat.errors import Unavailable

LEAST_IN_A_BATCH = 12
"""A lone server spends about as much on any batch as on this many single writes."""
MOST_IN_A_BATCH = 256
_LONGEST_ROUND_SECONDS = 0.25
"""After this the next round goes anyway, so that one lost answer holds nobody else up."""
_ROOM_FOR_HEADERS = 256
WRONG_REVISION, WRITE_IN_FLIGHT = 10071, 10164


class StoreError(msgspec.Struct):
    err_code: int = 0
    description: str = ""


class Receipt(msgspec.Struct):
    """JetStream's answer to a write."""

    seq: int = 0
    error: StoreError | None = None


class _Write(NamedTuple):
    subject: str
    value: bytes
    header: str
    receipt: asyncio.Future[Receipt]


_read_receipt = msgspec.json.Decoder(Receipt).decode


class GroupCommit:
    def __init__(self, bus: Bus, timeout: float) -> None:
        self._bus = bus
        self._timeout = timeout
        self._gathered: list[_Write] = []
        self._next_round: asyncio.Handle | None = None
        self._round = 0
        self._unanswered = 0
        """How many of the latest round's requests have had no answer yet."""

    def write(self, subject: str, value: bytes, revision: int) -> asyncio.Future[Receipt]:
        """One try at a compare-and-set. The receipt may raise Unavailable or TooLarge."""
        receipt: asyncio.Future[Receipt] = asyncio.Future()
        header = f"Nats-Expected-Last-Subject-Sequence: {revision}"
        self._gathered.append(_Write(subject, value, header, receipt))
        if self._next_round is None:
            self._next_round = asyncio.get_running_loop().call_soon(self._gather)
        return receipt

    def _gather(self, seen: int = 0) -> None:
        """Starts a round once a pass of the event loop has added nothing to it.

        Tables that are due together take several passes, and would otherwise need two batches.
        """
        if seen < (count := len(self._gathered)) < MOST_IN_A_BATCH:
            self._next_round = asyncio.get_running_loop().call_soon(self._gather, count)
        else:
            self._start_round()

    def _start_round(self) -> None:
        writes = [each for each in self._gathered[:MOST_IN_A_BATCH] if not each.receipt.done()]
        del self._gathered[:MOST_IN_A_BATCH]
        self._round, self._unanswered, self._next_round = self._round + 1, 0, None
        self._send(writes)
        if self._unanswered or self._gathered:
            seconds = _LONGEST_ROUND_SECONDS if self._unanswered else 0
            self._next_round = asyncio.get_running_loop().call_later(seconds, self._start_round)

    def _send(self, writes: list[_Write]) -> None:
        room = self._bus.client.max_payload - _ROOM_FOR_HEADERS
        if len(writes) < LEAST_IN_A_BATCH or any(len(each.value) > room for each in writes):
            for each in writes:
                self._ask([each], each.header)
            return
        batch = f"\r\nNats-Batch-Id: {secrets.token_hex(8)}\r\nNats-Batch-Sequence: "
        for number, each in enumerate(writes[:-1], start=1):
            self._bus.publish(each.subject, each.value, headers=f"{each.header}{batch}{number}")
        self._ask(writes, f"{writes[-1].header}{batch}{len(writes)}\r\nNats-Batch-Commit: 1")

    def _ask(self, writes: list[_Write], headers: str) -> None:
        """Sends the last of these writes, whose answer is theirs too."""
        last, on_answer = writes[-1], partial(self._hear, self._round, writes)
        try:
            self._bus.ask(last.subject, last.value, self._timeout, on_answer, headers)
            self._unanswered += 1
        except (Unavailable, TooLarge) as error:
            for each in writes:
                settle(each.receipt, error)

    def _hear(self, round: int, writes: list[_Write], answer: bytes | Unavailable) -> None:
        if isinstance(answer, Unavailable):
            for each in writes:
                settle(each.receipt, answer)
        elif len(writes) == 1:
            settle(writes[0].receipt, _read_receipt(answer))
        elif (receipt := _read_receipt(answer)).error is None:
            for revision, each in enumerate(writes, start=receipt.seq - len(writes) + 1):
                settle(each.receipt, Receipt(revision))
        elif receipt.error.err_code in (WRONG_REVISION, WRITE_IN_FLIGHT):
            # One write has refused them all, and NATS doesn't say which.
            self._send(writes[: len(writes) // 2])
            self._send(writes[len(writes) // 2 :])
        else:
            for each in writes:
                self._ask([each], each.header)
        if round == self._round:
            self._unanswered -= 1
            if not self._unanswered and self._next_round:
                self._next_round.cancel()
                loop = asyncio.get_running_loop()
                self._next_round = loop.call_soon(self._gather) if self._gathered else None
