"""One run of `play` from start to finish: finding a seat, playing, and saying how it went."""

import asyncio
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from emptyseat.api.problems import Refused
from emptyseat.api.seat import Update
from emptyseat.client import (
    Client,
    NewTable,
    Player,
    QuickMatch,
    Seat,
    Seated,
    TableInfo,
    TableSettings,
    Ticket,
)
from emptyseat.errors import BadInput, Unavailable, plain, quoted
from emptyseat.games import Record
from emptyseat.games.game import AnyGame
from emptyseat.tools.terminal import commentary, spectator
from emptyseat.tools.terminal.keyboard import Keyboard
from emptyseat.tools.terminal.practice import Practice
from emptyseat.tools.terminal.prompt_loop import PromptLoop
from emptyseat.tools.terminal.screen import Screen
from emptyseat.tools.terminal.served import ServedPromptLoop

_PRACTICE_PACE_MS = 600
_GOODBYE_SECONDS = 2
_PATIENCE_SECONDS = 60
_REMATCH_SECONDS = 20


@dataclass(frozen=True, kw_only=True)
class WayIn:
    """How to come by a seat at a served table. With nothing set, by hosting one."""

    code: str | None = None
    quick_match: bool = False
    rematch: str | None = None
    """The id of a finished table."""
    table: str | None = None
    """The id of a table at which the player has a seat."""
    seat: int | None = None
    min_people: int = 1
    avoid: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PlaySession:
    game: AnyGame
    seats: int
    options: Mapping[str, Any]
    bot: str
    name: str
    pace_ms: int | None
    turn_seconds: float
    correspondence: bool
    drop_in: bool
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
            if self.save:
                self._save(table.record(), self.save)

    async def play_served(self, client: Client, way_in: WayIn) -> bool:
        """Plays a match, and any rematches. False if a table's record doesn't hold up."""
        seated, keyboard, save = await self._find_seat(client, way_in), Keyboard(), self.save
        client.patience = _PATIENCE_SECONDS  # The address is right, so an outage is worth a wait.
        for next_match in count(2):
            table, ticket = seated.table, self._ticket_in(seated)
            async with client.seat(
                ticket.token, chat=True, on_connection=self.screen.connection
            ) as seat:
                prompts = await self._play_match(client, seat, keyboard, way_in)
                if prompts.latest.table.stage != "finished" and not prompts.left:
                    break
                self._sum_up(prompts.latest)
                export = f"emptyseat export {table.id} --connect {client.addresses[0]}"
                if not self._check(prompts, export, save):
                    return False
                if prompts.left or prompts.latest.table.closed:
                    break
                if not await self._wants_a_rematch(seat, keyboard):
                    again = _command(client, table, "--rematch", table.id, "--name", self.name)
                    self.screen.quote(f"To play again: {again}", "dim")
                    break
            seated, way_in = await client.rematch(table.id), WayIn(rematch=table.id)
            save = self.save and self.save.with_stem(f"{self.save.stem}-{next_match}")
        return True

    async def watch(self, client: Client, table_id: str) -> None:
        spectating = await client.spectate(table_id)
        client.patience = _PATIENCE_SECONDS
        await spectator.watch(client, spectating.token, self.screen)

    async def _find_seat(self, client: Client, way_in: WayIn) -> Seated:
        player = Player(id=self.name, name=self.name)
        if way_in.rematch is not None:
            return await client.rematch(way_in.rematch)
        if way_in.table is not None:
            return await client.ticket(way_in.table, self.name)
        if way_in.code is not None:
            return await client.join(way_in.code, player, way_in.seat)
        settings = TableSettings(
            hints=True,
            pace_ms=self.pace_ms,
            turn_seconds=self.turn_seconds,
            idle_turns=2,
            chat=True,
            correspondence=self.correspondence,
            drop_in=self.drop_in,
        )
        order: dict[str, Any] = {
            "game": self.game.name,
            "seats": self.seats,
            "options": dict(self.options),
            "settings": settings,
        }
        if way_in.quick_match:
            search = QuickMatch(
                player=player, min_people=way_in.min_people, avoid=list(way_in.avoid), **order
            )
            return await client.quick_match(search)
        if way_in.seat is not None and way_in.seat >= self.seats:
            raise BadInput(f"--seat: this table's seats are 0 to {self.seats - 1}")
        return await client.create_table(NewTable(host=player, **order))

    def _ticket_in(self, seated: Seated) -> Ticket:
        for ticket in seated.tickets:
            if ticket.player_id == self.name:
                return ticket
        raise BadInput(f"{quoted(self.name)} has no seat there: give the --name that you had")

    async def _play_match(
        self, client: Client, seat: Seat, keyboard: Keyboard, way_in: WayIn
    ) -> ServedPromptLoop:
        """Plays one match, until it is finished or the person leaves or steps away."""
        table, own = seat.latest.table, seat.latest.seat
        # Nobody is expected to sit through the wait at such a table.
        kept = table.correspondence or way_in.table is not None
        has_way_back = kept or table.rematch_of or table.host is not None or way_in.code
        back = _command(client, table, "--table", table.id, "--name", self.name)
        way_back = back if has_way_back else None
        if table.host == own and table.code and None in table.seats:
            self.screen.quote(f"Invite code: {table.code}", "bold")
            join = _command(client, table, "--code", table.code)
            self.screen.quote(f"Friends join with: {join}")
        watch = _command(client, table, "--watch", table.id)
        self.screen.quote(f"Others watch with: {watch}", "dim")
        if way_in.seat is not None and way_in.seat != own:
            await seat.sit(way_in.seat)
        prompts = ServedPromptLoop(seat, self.screen, keyboard, self.bot)
        try:
            await prompts.run()
        except asyncio.CancelledError:
            await self._step_away(seat, way_back, kept=kept)
            raise
        if prompts.latest.table.stage != "finished" and not prompts.left:
            await self._step_away(seat, way_back, kept=kept)
        return prompts

    async def _wants_a_rematch(self, seat: Seat, keyboard: Keyboard) -> bool:
        """Asks only a person, and not for long, so that no script is left waiting."""
        if not keyboard.is_terminal:
            return False
        answer, question = keyboard.listen(), f"Play again? Type yes within {_REMATCH_SECONDS} s"
        self.screen.prompt(question)
        asked = asyncio.create_task(seat.rematch())
        news: list[asyncio.Future[Any]] = [answer, asked]
        await asyncio.wait(news, timeout=_REMATCH_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not asked.cancel() and not answer.done():
            if asked.result():
                self.screen.say("Someone has asked for a rematch.", "yellow")
            self.screen.prompt(question)
            await asyncio.wait([answer], timeout=_REMATCH_SECONDS)
        if not answer.done() or (line := keyboard.take()) is None:
            return False
        self.screen.answered(line, echoed=keyboard.echoed)
        return line.lower() in ("y", "yes")

    async def _step_away(self, seat: Seat, way_back: str | None, *, kept: bool) -> None:
        """Ends play at Ctrl-C or the end of input, and keeps the seat if there is a way back."""
        self.screen.say()
        table = seat.latest.table
        if way_back and (kept or table.stage != "lobby"):
            waits = table.correspondence or table.stage == "lobby"
            words = "Your seat is kept" if waits else "A bot will mind your seat"
            self.screen.say(f"{words}. To take it back:")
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

    def _check(self, prompts: ServedPromptLoop, export: str, save: Path | None) -> bool:
        if prompts.latest.table.stage != "finished":
            if prompts.latest.table.stage != "lobby":
                self.screen.quote(f"For the record, once the others finish: {export}", "dim")
            return True
        if prompts.latest.table.scores is None:  # Play never began, as when a search found nobody.
            return True
        record = prompts.latest.record
        faults = prompts.mismatches(record) if record else ["the dealer revealed no seed"]
        for fault in faults:
            self.screen.quote(f"Not fair: {fault}.", "bold red")
        if not faults:
            self.screen.say("Fair: the seed matches the commitment, and the game replays.", "green")
            if (fairness := prompts.fairness()).fair:
                self.screen.say("Verified: your cards and dice are the seed's own.", "green")
            for gap in fairness.gaps:
                self.screen.quote(f"Not checked: {gap}", "dim")
        if record and save:
            self._save(record, save)
        elif record:
            self.screen.quote(f"To keep the record: {export} > game.json", "dim")
        return not faults

    def _save(self, record: Record, path: Path) -> None:
        try:
            path.write_bytes(msgspec.json.format(msgspec.json.encode(record)) + b"\n")
        except OSError as error:
            raise BadInput(f"--save {plain(str(path))}: {error.strerror}") from None
        self.screen.quote(f"The record is in {path}.")


def _command(client: Client, table: TableInfo, *flags: str) -> str:
    """A `play` command line for this gateway and game, to be copied."""
    return shlex.join(["emptyseat", "play", table.game, "--connect", client.addresses[0], *flags])
