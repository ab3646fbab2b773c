"""One person at a table: its updates go to the screen, and their lines go to the table."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any, ClassVar, Protocol

from emptyseat.api.problems import Refused
from emptyseat.api.seat import Hint, Update
from emptyseat.api.tables import SeatInfo
from emptyseat.errors import BadInput
from emptyseat.games import find_game
from emptyseat.games.game import AnyGame
from emptyseat.tools.terminal import commentary
from emptyseat.tools.terminal.keyboard import Keyboard
from emptyseat.tools.terminal.screen import Screen
from emptyseat.tools.terminal.shorthand import meant_move

_COMMANDS = {
    "hint": "what a bot would play, and why",
    "show": "the table again",
    "give up": "forfeit the match",
    "quit": "leave the table for good",
    "help": "this list",
}


class OwnSeat(Protocol):
    """A served seat, or a practice table."""

    def __aiter__(self) -> AsyncIterator[Update]: ...
    async def move(self, turn: int, move: str) -> None: ...
    async def ready(self) -> None: ...
    async def hint(self) -> Hint: ...
    async def leave(self) -> None: ...
    async def give_up(self) -> None: ...


class PromptLoop:
    latest: Update
    _commands: ClassVar[dict[str, str]] = _COMMANDS

    def __init__(self, own_seat: OwnSeat, screen: Screen, keyboard: Keyboard) -> None:
        self.left = False
        """Whether the person has left for good."""
        self._own_seat = own_seat
        self._screen = screen
        self._keyboard = keyboard
        self._hint: Hint | None = None
        self._heard_at = time.monotonic()
        self._answered = False
        """The table has had its answer, though its update may not be here yet."""
        self._played: int | None = None
        """The turn of our latest move, until an update no longer asks for it."""

    async def run(self) -> None:
        """Plays until the table is finished, the person leaves, or the input ends."""
        updates = aiter(self._own_seat)
        first = await anext(updates)
        self._screen.learn_names(first)
        self._greet(first)
        self._hear(first, None)
        coming = asyncio.ensure_future(anext(updates, None))
        try:
            while self.latest.table.stage != "finished" and not self._has_gone():
                sources: list[asyncio.Future[Any]] = [coming]
                if self._should_listen():
                    sources.append(self._keyboard.listen())
                await asyncio.wait(sources, return_when=asyncio.FIRST_COMPLETED)
                if coming.done():
                    if (update := coming.result()) is None:
                        return
                    self._hear(update, self.latest)
                    await self._follow_up()
                    coming = asyncio.ensure_future(anext(updates, None))
                elif (line := self._keyboard.take()) is None:
                    return
                else:
                    await self._answer(line)
        finally:
            coming.cancel()
            await asyncio.gather(coming, return_exceptions=True)
            self._screen.end_prompt()

    def _has_gone(self) -> bool:
        """Whether to stop now. The last to leave stays for the record, which comes at once."""
        seats = self.latest.table.seats
        others = (seat for n, seat in enumerate(seats) if seat and n != self.latest.seat)
        return self.left and any(
            not s.bot and s.status not in ("left", "forfeited") for s in others
        )

    @property
    def _game(self) -> AnyGame:
        return find_game(self.latest.table.game)

    # What the table wants.

    @property
    def _my_turn(self) -> bool:
        update = self.latest
        playing = update.table.stage == "playing" and update.view is not None
        mine = playing and not self._own.watching and update.view["to_move"] == update.seat
        return mine and self._own.status != "away" and _next_turn(update) != self._played

    @property
    def _own(self) -> SeatInfo:
        assert self.latest.own is not None
        return self.latest.own

    @property
    def _awaits_my_word(self) -> bool:
        between_hands = self.latest.table.stage == "between_hands"
        return self._own.status == "away" or (between_hands and not self._own.ready)

    def _question(self) -> str | None:
        if self._own.status == "away":
            return "Press Enter to take your seat back"
        if self._my_turn:
            move = self._default_move()
            notes = [f"Enter plays {self._game.as_typed(move)}"] if move else []
            if (left_ms := self.latest.time_left_ms) is not None:
                left = left_ms / 1000 - (time.monotonic() - self._heard_at)
                notes.append(f"{commentary.duration(left)} left")
            return f"Your move ({'; '.join(notes)})" if notes else "Your move"
        return "Press Enter for the next round" if self._awaits_my_word else None

    def _default_move(self) -> str | None:
        legal = self.latest.view["legal"]
        if self._hint and self._hint.turn == _next_turn(self.latest):
            return self._hint.move
        return legal[0] if len(legal) == 1 else None

    def _should_listen(self) -> bool:
        """Whether to read a line now. While bots move, anything typed waits for the next prompt."""
        if self.left or self._answered:
            return False
        waiting_for_people = self.latest.deadline is not None or self.latest.table.stage == "lobby"
        return bool(self._question()) or (waiting_for_people and self._keyboard.is_terminal)

    # The table's side.

    def _greet(self, update: Update) -> None:
        for line in commentary.line_up(update):
            self._screen.say(line)
        if update.own and update.own.watching:
            self._screen.say("You watch until the next deal, and then take over from the bot.")
        self._screen.say("Type help at any prompt.", "dim")
        self._screen.say()

    def _hear(self, update: Update, before: Update | None) -> None:
        self.latest, self._heard_at, screen = update, time.monotonic(), self._screen
        screen.learn_names(update)
        if _next_turn(update) != self._played:
            self._played = None
        if before is not None:
            for line in commentary.comings_and_goings(before.table, update.table):
                screen.say(line, "yellow")
            begins = before.table.stage == "lobby" and update.table.stage == "playing"
            if begins or before.table.seating != update.table.seating:
                screen.say()
                self._greet(update)
        if stepped := commentary.stepped(before, update):
            for line, style in commentary.latest_step(update):
                screen.say(line, style)
        if before is None or _standing(before) != _standing(update):
            changed = True
        else:  # Others' moves change nothing for someone who chooses ahead of them.
            changed = stepped and (update.turn is None or _choice(before) != _choice(update))
        if changed:
            self._answered = False
            self._show()
        if not screen.at_prompt:
            self._prompt()

    async def _follow_up(self) -> None:
        """Sends whatever the latest update calls for that the person needn't type."""

    def _show(self) -> None:
        update = self.latest
        if self._my_turn and not self.left:
            self._screen.show_table(update)
        elif update.table.stage == "playing" and update.deadline is not None and not self.left:
            self._screen.say(f"Waiting for seat {update.table.to_move}…", "dim")

    def _prompt(self) -> None:
        if self._should_listen() and (question := self._question()):
            self._keyboard.listen()
            self._screen.prompt(question)

    # The person's side.

    async def _answer(self, line: str) -> None:
        self._screen.answered(line, echoed=self._keyboard.echoed)
        try:
            await self._obey(line)
        except (BadInput, Refused) as slip:
            self._screen.quote(_sentence(str(slip)), "yellow")
        self._prompt()

    async def _obey(self, line: str) -> None:
        match " ".join(line.lower().split()):
            case "help" | "?":
                self._help()
            case "quit" | "q" | "exit" | "leave":
                await self._own_seat.leave()
                self.left = True
            case "give up" | "giveup" | "resign":
                await self._own_seat.give_up()
                self.left = True
            case "show" if self.latest.view is not None:
                self._screen.show_table(self.latest)
            case _:
                await self._reply(line)

    async def _reply(self, line: str) -> None:
        """Takes a line as the answer to whatever the table is asking."""
        if self._awaits_my_word:
            await self._own_seat.ready()
            self._answered = True
        elif not self._my_turn:
            self._screen.say("It isn't your turn.", "yellow")
        elif line.lower() == "hint":
            self._hint = hint = await self._own_seat.hint()
            typed = self._game.as_typed(hint.move)
            self._screen.say(f"Hint: {typed} ({hint.reason.replace('_', ' ')})")
        elif move := line or self._default_move():
            move = meant_move(self._game, self.latest.view["legal"], move)
            await self._own_seat.move(turn := _next_turn(self.latest), move)
            self._answered, self._played = True, turn
        else:
            self._screen.say("Type a move, or hint, or help.", "yellow")

    def _help(self) -> None:
        self._screen.say(f"A move is {self._game.move_help}.")
        for command, meaning in self._commands.items():
            self._screen.say(f"  {command:<10}{meaning}")


def _standing(update: Update) -> object:
    """What changes the question that the person is asked, besides a move."""
    return update.table.stage, update.own and update.own.status


def _next_turn(update: Update) -> int:
    """The number that a move of this seat's would have."""
    return update.table.turn if update.turn is None else update.turn


def _choice(update: Update) -> object:
    return update.turn, update.view


def _sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."
