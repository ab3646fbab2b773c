"""What a player sees: the table's words, with names for seats and cards in colour."""

import re
from collections import Counter
from itertools import groupby
from string import digits

import msgspec
from rich.console import Console
from rich.text import Text

from emptyseat.api.seat import Said, Update
from emptyseat.api.tables import SeatInfo, TableInfo
from emptyseat.bots.registry import usual_name
from emptyseat.errors import plain
from emptyseat.games import NO_SEAT, find_game
from emptyseat.tools.terminal.colours import coloured
from emptyseat.tools.terminal.shorthand import moves_by_card

_SEAT = re.compile(r"\b[Ss]eat (\d+)\b")
_RULE_WIDTH = 60


class Screen:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._names: dict[int, Text] = {}
        self.at_prompt = False

    def learn_names(self, update: Update) -> None:
        """Notes the seats' names. One is remembered after its seat is freed, to say who left."""
        for seat, name in seat_names(update.table).items():
            self._names[seat] = Text(name, style="bold cyan" if seat == update.seat else "")

    def say(self, line: str = "", style: str = "") -> None:
        """Prints a line, with a name for each "seat N" and the cards in colour."""
        text = Text(style=style)
        for place, part in enumerate(_SEAT.split(plain(line))):
            text += (
                self._names.get(int(part), Text(f"seat {part}")) if place % 2 else coloured(part)
            )
        self._print(text)

    def quote(self, line: str, style: str = "") -> None:
        """Prints a line exactly as it is, and unbroken, so that it can be copied."""
        self._print(Text(plain(line), style=style), soft_wrap=True)

    def chat(self, said: Said) -> None:
        name = self._names.get(said.seat, Text(f"Seat {said.seat}"))
        self._print(Text.assemble(name, " says: ", (plain(said.text), "italic")))

    def connection(self, connected: bool) -> None:
        lost = "The connection is lost. Trying again, until you press Ctrl-C."
        self.say("The connection is back." if connected else lost, "yellow")

    def show_table(self, update: Update) -> None:
        game = find_game(update.table.game)
        seat = NO_SEAT if update.view["seat"] is None else update.view["seat"]
        view = msgspec.convert(update.view | {"seat": seat}, game.view_type)
        self.say()
        own_turn = view.to_move == view.seat
        heading = "── Your turn " if own_turn else ""
        self.say(heading.ljust(min(_RULE_WIDTH, self._console.width), "─"), "dim")
        for line in game.sketch(view):
            self.say(line)
        hand = sorted(getattr(view, "hand", ()), key=game.deck.index)
        by_card = {card: move for card, move in moves_by_card(view.legal).items() if card in hand}
        self._show_hand(hand, playable=set(by_card))
        if verbs := {move.split()[0] for card, move in by_card.items() if move != card}:
            self.say(f"Choose a card in brackets to {' or '.join(sorted(verbs))}.")
        if spoken := [move for move in view.legal if move not in by_card.values()]:
            self.say("You may say: " + ", ".join(spoken))
        if own_turn and not view.legal:
            self.say(f"Type {game.move_help}.")

    def prompt(self, words: str) -> None:
        self._print(Text(f"{words}> ", style="bold"), end="")
        self.at_prompt = True

    def answered(self, line: str, *, echoed: bool) -> None:
        self.at_prompt = False
        if not echoed:
            self.quote(line)

    def end_prompt(self) -> None:
        if self.at_prompt:
            self._console.print()
            self.at_prompt = False

    def _show_hand(self, hand: list[str], playable: set[str]) -> None:
        """Prints a row a suit. Brackets mark what may be played, even where there is no colour."""
        for row, (_, suit) in enumerate(groupby(hand, key=lambda card: card.rstrip(digits)[-1:])):
            text = Text("           " if row else "Your hand: ")
            for card in suit:
                shown = coloured(f"[{card}]" if card in playable else f" {card} ")
                if playable and card not in playable:
                    shown.stylize("dim not bold")
                text += shown
            text.rstrip()
            self._print(text)

    def _print(self, text: Text, end: str = "\n", *, soft_wrap: bool = False) -> None:
        self.end_prompt()
        self._console.print(text, end=end, soft_wrap=soft_wrap or not self._console.is_terminal)


def seat_names(table: TableInfo) -> dict[int, str]:
    """What to call each seat. People who share a name are told apart by their seat's number."""
    names = {number: _name(seat, number) for number, seat in enumerate(table.seats) if seat}
    uses = Counter(names.values())
    return {n: f"{name} {n}" if uses[name] > 1 else name for n, name in names.items()}


def _name(seat: SeatInfo, number: int) -> str:
    """A seat's name. A bot goes by its seat's number, unless it was given a name."""
    name = plain(seat.name.strip()) or "Guest"
    if seat.bot is None:
        return name
    usual = usual_name(seat.bot)
    return f"{usual} {number}" if name.rstrip("0123456789 ") == usual else f"{name} (bot)"
