"""One run of `play` from start to finish: finding a seat, playing, and saying how it went."""

import asyncio
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.seat import Update
from emptyseat.client import Client, NewTable, Player, QuickMatch, Seat, Seated, TableSettings
from emptyseat.errors import BadInput, Unavailable, plain
from emptyseat.games import Record
from emptyseat.games.game import AnyGame
from emptyseat.tools.terminal import commentary
from emptyseat.tools.terminal.keyboard import Keyboard
from emptyseat.tools.terminal.practice import Practice
from emptyseat.tools.terminal.prompt_loop import PromptLoop
from emptyseat.tools.terminal.screen import Screen
from emptyseat.tools.terminal.served import ServedPromptLoop

_PRACTICE_PACE_MS = 600
_GOODBYE_SECONDS = 2
_PATIENCE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class PlaySession:
    game: AnyGame
    seats: int
    options: Mapping[str, Any]
    bot: str
    name: str
    pace_ms: int | None
    turn_seconds: float
    save: Path | None
    screen: Screen

    async def practise(self) -> None:
        keyboard = Keyboard()
        usual_ms = _PRACTICE_PACE_MS if keyboard.is_terminal else 0
        pace_ms = usual_ms if self.pace_ms is None else self.pace_ms
        table = Practice(self.game, self.seats, self.options, self.bot, self.name, pace_ms)
        prompts = PromptLoop(table, self.screen, keyboard)
        try:
            await prompts.run()
            self._sum_up(prompts.latest)
        finally:
            self._save(table.record())

    async def play_served(self, client: Client, code: str | None, *, quick_match: bool) -> bool:
        """Plays at a gateway's table. Returns False if its record doesn't hold up."""
        seated = await self._find_seat(client, code, quick_match=quick_match)
        client.patience = _PATIENCE_SECONDS  # The address is right, so an outage is worth a wait.
        table, address = seated.table, client.addresses[0]
        code = table.code or code
        join = ["emptyseat", "play", table.game, "--connect", address, "--code", code or ""]
        way_back = shlex.join([*join, "--name", self.name]) if code else None
        if table.host == seated.tickets[0].seat and table.code:
            self.screen.quote(f"Invite code: {table.code}", "bold")
            self.screen.quote(f"Friends join with: {shlex.join(join)}")
        async with client.seat(seated.tickets[0].token) as seat:
            prompts = ServedPromptLoop(seat, self.screen, Keyboard(), self.bot)
            try:
                await prompts.run()
            except (asyncio.CancelledError, Unavailable):
                await self._step_away(seat, way_back)
                raise
            if prompts.latest.table.stage != "finished" and not prompts.left:
                await self._step_away(seat, way_back)
                return True
        self._sum_up(prompts.latest)
        return self._check(prompts, f"emptyseat export {table.id} --connect {address}")

    async def _find_seat(self, client: Client, code: str | None, *, quick_match: bool) -> Seated:
        player = Player(id=self.name, name=self.name)
        if code is not None:
            return await client.join(code, player)
        settings = TableSettings(hints=True, pace_ms=self.pace_ms, turn_seconds=self.turn_seconds)
        order: dict[str, Any] = {
            "game": self.game.name,
            "seats": self.seats,
            "options": dict(self.options),
            "settings": settings,
        }
        if quick_match:
            return await client.quick_match(QuickMatch(player=player, **order))
        return await client.create_table(NewTable(host=player, **order))

    async def _step_away(self, seat: Seat, way_back: str | None) -> None:
        """Ends play at Ctrl-C or the end of input, and keeps the seat if there is a way back."""
        self.screen.say()
        if way_back and seat.latest.table.stage != "lobby":
            self.screen.say("A bot will mind your seat. To take it back:")
            self.screen.quote(f"  {way_back}")
            return
        with suppress(Refused, Unavailable, TimeoutError):
            async with asyncio.timeout(_GOODBYE_SECONDS):
                await seat.leave()
        self.screen.say("You have left the table.")

    def _sum_up(self, update: Update) -> None:
        self.screen.say()
        if update.table.stage != "finished":
            self.screen.say("You have left the table.")
            return
        for line in commentary.result(update):
            self.screen.say(line, "bold")

    def _check(self, prompts: ServedPromptLoop, export: str) -> bool:
        if prompts.latest.table.stage != "finished":
            if prompts.latest.table.stage != "lobby":
                self.screen.quote(f"For the record, once the others finish: {export}", "dim")
            return True
        record = prompts.latest.record
        faults = prompts.mismatches(record) if record else ["the dealer revealed no seed"]
        for fault in faults:
            self.screen.quote(f"Not fair: {fault}.", "bold red")
        if not faults:
            self.screen.say("Fair: the seed matches the commitment, and the game replays.", "green")
        if record and self.save:
            self._save(record)
        elif record:
            self.screen.quote(f"To keep the record: {export} > game.json", "dim")
        return not faults

    def _save(self, record: Record) -> None:
        if self.save:
            try:
                self.save.write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")
            except OSError as error:
                raise BadInput(f"--save {plain(str(self.save))}: {error.strerror}") from None
            self.screen.quote(f"The record is in {self.save}.")
