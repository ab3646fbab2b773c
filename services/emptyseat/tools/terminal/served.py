"""The prompts of a served table: its lobby, its salt, and the check of its record."""

import asyncio
import secrets

from emptyseat.api.problems import Refused
from emptyseat.api.seat import MESSAGES_A_SECOND, Update
from emptyseat.api.tables import TableInfo
from emptyseat.client import Seat
from emptyseat.errors import BadInput
from emptyseat.games import Record
from emptyseat.games.verify import mismatches
from emptyseat.tools.terminal.keyboard import Keyboard
from emptyseat.tools.terminal.prompt_loop import PromptLoop
from emptyseat.tools.terminal.screen import Screen

_SALT_BYTES = 16


class ServedPromptLoop(PromptLoop):
    def __init__(self, seat: Seat, screen: Screen, keyboard: Keyboard, bot: str) -> None:
        super().__init__(seat, screen, keyboard)
        self._seat = seat
        self._bot = bot
        self._commitment = seat.latest.table.commitment
        self._salts: dict[int, bytes] = {}
        self._bots_expected = 0

    async def run(self) -> None:
        self._screen.quote(f"The dealer's commitment: {self._commitment}", "dim")
        if self._seat.latest.table.stage == "lobby":
            await self._give_salt()
            await self._seat.ready()
        await super().run()

    def mismatches(self, record: Record) -> list[str]:
        """Checks a record against the commitment that we saw, and the salt that we gave."""
        try:
            return mismatches(record, bytes.fromhex(self._commitment), self._salts)
        except BadInput as error:
            return [str(error)]

    async def _give_salt(self) -> None:
        salt = secrets.token_bytes(_SALT_BYTES)
        try:
            await self._seat.salt(salt)
        except Refused as refused:
            self._screen.say(f"You gave no salt: {refused}.", "yellow")
        else:
            self._salts[self._seat.latest.seat] = salt
            self._screen.quote(f"Your salt: {salt.hex()}", "dim")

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
        here = ", ".join(f"seat {number}" for number, seat in enumerate(table.seats) if seat)
        self._screen.say(f"{table.game.capitalize()} for {len(table.seats)}. Here so far: {here}.")
        if table.host == update.seat:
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

    async def _reply(self, line: str) -> None:
        if not self._keyboard.is_terminal:
            await asyncio.sleep(1 / MESSAGES_A_SECOND)  # A pipe could be taken for a flood.
        if not self._seats_to_fill:
            await super()._reply(line)
            return
        for bot in [line.lower()] if line else [self._bot] * self._seats_to_fill:
            await self._seat.add_bot(bot)
            self._bots_expected = max(self._bots_expected, _count_bots(self.latest.table)) + 1


def _count_bots(table: TableInfo) -> int:
    return sum(1 for seat in table.seats if seat and seat.bot)
