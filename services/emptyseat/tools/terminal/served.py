"""The prompts of a served table: its lobby, its chat, its salt, and the check of its record."""

import asyncio
import secrets
from contextlib import suppress
from typing import ClassVar

from emptyseat.api.problems import Refused
from emptyseat.api.seat import MESSAGES_A_SECOND, Update
from emptyseat.api.tables import TableInfo
from emptyseat.client import Fairness, Seat
from emptyseat.errors import BadInput, quoted
from emptyseat.games import Record
from emptyseat.games.verify import mismatches
from emptyseat.tools.terminal import commentary
from emptyseat.tools.terminal.keyboard import Keyboard
from emptyseat.tools.terminal.prompt_loop import PromptLoop
from emptyseat.tools.terminal.screen import Screen

_SALT_BYTES = 16
_PIPE_WAITS_SECONDS = 60


class ServedPromptLoop(PromptLoop):
    _commands: ClassVar[dict[str, str]] = {
        "say TEXT": "talk to the table",
        "sit N": "before play: move to that place",
        "swap N M": "before play, as host: have two places change over",
        "remove N": "before play, as host: empty that place",
        **PromptLoop._commands,
    }

    def __init__(self, seat: Seat, screen: Screen, keyboard: Keyboard, bot: str) -> None:
        super().__init__(seat, screen, keyboard)
        self.latest = seat.latest
        self._seat = seat
        self._bot = bot
        self._commitment = seat.latest.table.commitment
        self._salt: bytes | None = None
        self._bots_expected = 0

    async def run(self) -> None:
        self._screen.quote(f"The dealer's commitment: {self._commitment}", "dim")
        if self._seat.latest.table.stage == "lobby":
            await self._give_salt()
            await self._seat.ready()
        chat = asyncio.create_task(self._show_chat())
        try:
            await super().run()
        finally:
            chat.cancel()

    def mismatches(self, record: Record) -> list[str]:
        """Checks a record against the commitment and the cards that we saw, and our salt."""
        seat = self.latest.seat  # The salt has moved with us.
        salts = {seat: self._salt} if self._salt and seat is not None else {}
        try:
            found = mismatches(record, bytes.fromhex(self._commitment), salts)
        except BadInput as error:
            return [str(error)]
        seen = self._seat.verify().problems
        return found or [f"{each[0].lower()}{each[1:-1]}" for each in seen]

    def fairness(self) -> Fairness:
        return self._seat.verify()

    async def _give_salt(self) -> None:
        salt = secrets.token_bytes(_SALT_BYTES)
        try:
            await self._seat.salt(salt)
        except Refused as refused:
            self._screen.say(f"You gave no salt: {refused}.", "yellow")
        else:
            self._salt = salt
            self._screen.quote(f"Your salt: {salt.hex()}", "dim")

    async def _show_chat(self) -> None:
        async for said in self._seat.chat():
            self._screen.chat(said)
            self._prompt()

    async def _follow_up(self) -> None:
        """Says `ready` again, after a change of seat has taken it back."""
        if self.latest.table.stage == "lobby" and not self._own.ready and not self.left:
            with suppress(Refused):
                await self._seat.ready()

    @property
    def _seats_to_fill(self) -> int:
        """How many empty seats this person may give to bots, which only the host may do."""
        table = self.latest.table
        hosting = table.stage == "lobby" and table.host == self.latest.seat
        caught_up = _count_bots(table) >= self._bots_expected
        return table.seats.count(None) if hosting and caught_up else 0

    def _greet(self, update: Update) -> None:
        table = update.table
        if table.stage != "lobby":
            super()._greet(update)
            return
        for line in commentary.line_up(update):
            self._screen.say(line)
        if table.code:
            self._screen.say("Type sit and a number to change places, or help for more.", "dim")
        if table.starts_at:
            wait = commentary.duration(table.starts_at.timestamp() - self._seat.now())
            self._screen.say(f"Play starts in {wait}, at {table.starts_at.astimezone():%c}.")
        elif (table.rematch_of or table.host is None) and None not in table.seats:
            self._screen.say("Waiting for everyone to agree…", "dim")
        elif table.host == update.seat:
            self._screen.say(
                f"Wait for friends, type a level to add one bot, or press Enter to fill the "
                f"table with {self._bot} bots."
            )
        elif None in table.seats:
            self._screen.say("Waiting for the table to fill…", "dim")

    def _question(self) -> str | None:
        if empty := self._seats_to_fill:
            return f"{empty} empty seat{'s' * (empty > 1)}"
        return super()._question()

    def _should_listen(self) -> bool:
        """Also reads a pipe before a distant start, so that its end doesn't go unseen for days."""
        table = self.latest.table
        start = table.starts_at if table.stage == "lobby" and not self.left else None
        distant = start is not None and start.timestamp() - self._seat.now() > _PIPE_WAITS_SECONDS
        return distant or super()._should_listen()

    async def _reply(self, line: str) -> None:
        if not self._keyboard.is_terminal:
            await asyncio.sleep(1 / MESSAGES_A_SECOND)  # A pipe could be taken for a flood.
        match line.lower().split():
            case ["say", _, *_]:
                await self._seat.say(line.split(maxsplit=1)[1])
            case ["sit", number]:
                await self._seat.sit(_place(number))
            case ["swap", first, second]:
                await self._seat.swap(_place(first), _place(second))
            case ["remove", number]:
                self._bots_expected = 0
                await self._seat.remove(_place(number))
            case ["say" | "sit" | "swap" | "remove" as word, *_]:
                [usage] = (each for each in self._commands if each.startswith(word))
                raise BadInput(f"type it as {usage}")
            case ["show"]:
                self._greet(self.latest)
            case _ if self._seats_to_fill:
                await self._add_bots(line)
            case _:
                await super()._reply(line)

    async def _add_bots(self, line: str) -> None:
        for bot in [line.lower()] if line else [self._bot] * self._seats_to_fill:
            await self._seat.add_bot(bot)
            self._bots_expected = max(self._bots_expected, _count_bots(self.latest.table)) + 1


def _place(word: str) -> int:
    if not (word.isdecimal() and len(word) < 3):
        raise BadInput(f"{quoted(word)} is not the number of a place")
    return int(word)


def _count_bots(table: TableInfo) -> int:
    return sum(1 for seat in table.seats if seat and seat.bot)
