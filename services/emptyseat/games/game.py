"""The interface that every game implements, and that everything else drives."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from emptyseat.errors import BadInput, BadView, plain
from emptyseat.games.chance import Dealing
from emptyseat.games.fields import read_fields, refuse_unknown

if TYPE_CHECKING:  # The card kit imports this module.
    from emptyseat.games.cards.tricks import Ranking


class Options(msgspec.Struct, frozen=True):
    """A game's table options. Every field has a default.

    A table or a record may name no others. A view may, since it can come from a later release.
    """


NO_SEAT = -1
"""The `seat` of the public view, which spectators get with null in its place."""


class View(msgspec.Struct, frozen=True, kw_only=True):
    """What one seat may know, as plain facts. People and bots get the same one."""

    seat: int
    to_move: int | None
    legal: tuple[str, ...]
    """Empty unless this seat is to move, and always in a game of continuous moves."""


class Event(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that just happened in front of the whole table."""

    kind: str
    text: str
    """A sentence for people, which calls the players "seat 0", "seat 1" and so on."""
    seat: int | None = None
    cards: tuple[str, ...] = ()
    detail: dict[str, Any] | None = None


class Chance(msgspec.Struct, frozen=True):
    """A request for a shuffle of `size` items."""

    size: int
    new_round: bool = False
    """True for the deal of a hand or the set-up of a board, false for a draw or a roll."""
    redeal: bool = False
    """True if the last hand was void. A served table is closed after 50 of those in a row."""


class Deal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A hand dealt by name, as a record gives it."""

    hands: list[list[str]]
    rest: list[str] = []


Verdict = Literal["won", "lost", "drawn"]
OptionsT = TypeVar("OptionsT", bound=Options)
ViewT = TypeVar("ViewT", bound=View)


class State(ABC, Generic[ViewT]):
    """One match, hidden cards and all. It has no clock, I/O or randomness of its own.

    At any moment it waits for a move (`to_move`) or a shuffle (`chance`), or it is finished.
    """

    __slots__ = ("chance", "to_move")

    to_move: int | None
    chance: Chance | None

    @property
    def finished(self) -> bool:
        return self.to_move is None and self.chance is None

    @abstractmethod
    def shuffled(self, order: Sequence[int]) -> None:
        """Take the shuffle that `chance` asked for."""

    @abstractmethod
    def legal(self) -> tuple[str, ...]:
        """The moves of the seat to move. Empty if there is none, or moves are continuous."""

    @abstractmethod
    def play(self, move: str) -> str:
        """Make a move, and return its standard spelling.

        Raises UnreadableMove or IllegalMove, and then changes nothing. The message may go to
        the mover, so it tells nothing that the mover's view doesn't.
        """

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """Built from what the seat may know, never by deleting from the state."""

    @abstractmethod
    def events(self) -> list[Event]:
        """What the latest move or shuffle did in public. Built on demand: most are never read."""

    @abstractmethod
    def scores(self) -> list[int]:
        """The match so far, by seat."""

    def together(self) -> Sequence[int]:
        """The seats of the coming moves, in order from `to_move`, if they choose at the same time.

        For a seat that chooses early, a copy of the state gets that seat as its `to_move`. No
        choice may show, or change another seat's view, until the last is played.
        """
        return ()

    def settled(self, seat: int) -> Verdict | None:
        """The seat's result, once no later move can change it. A person who goes then keeps it."""
        return None

    def nearly_over(self) -> bool:
        """Whether so little is left that a quick match should seat nobody new here."""
        return False

    def default_move(self) -> str:
        """A cheap legal move, for when nobody else gives one."""
        return self.legal()[0]

    def public_view(self) -> ViewT | None:
        """What every seat knows, for spectators: a view whose seat is `NO_SEAT`, with no hand."""
        return None

    def seconds_to_show(self) -> float:
        """How long the latest move or shuffle takes to animate. A bot's pause starts after it."""
        return 0.0

    def dealt(self, deal: Deal) -> None:
        """Take a record's deal in place of a new round's shuffle. Raises BadInput."""
        raise BadInput("this game has no deals")

    def unseen(self, seat: int) -> list[str]:
        """The cards of this round that the seat can't place. The test kit swaps them about."""
        return []

    def report(self) -> dict[str, Any]:
        """The referee's own extra keys for `replay`, such as `hands`."""
        return {}

    def checkpoint(self) -> msgspec.Struct | None:
        """The whole public state, from a game whose replay would rest on floating point."""
        return None


class Game(ABC, Generic[OptionsT, ViewT]):
    """A game's rules. One instance serves every table."""

    name: ClassVar[str]
    rules_version: ClassVar[int] = 1
    """Raise it with any change that could make the same seed and moves play out differently."""
    seat_counts: ClassVar[Sequence[int]]
    usual_seats: ClassVar[int]
    options_type: type[OptionsT]
    view_type: type[ViewT]
    move_help: ClassVar[str]
    """How to type a move, in one line."""
    deck: ClassVar[Sequence[str]] = ()
    """The sorted deck of a card game."""
    rule_ids: ClassVar[Sequence[str]] = ()
    """Every `rule` that an IllegalMove of this game can carry. Clients rely on their spelling."""
    event_kinds: ClassVar[Mapping[str, type | None]] = {}
    """Every `kind` of event, with the type of its `detail` or None, for the OpenAPI document."""
    two_sides: ClassVar[bool] = False
    """Whether even seats play against odd ones, each seat scoring its side's points."""
    first_seat_option: ClassVar[str | None] = None
    """The option that names the seat to deal or move first, if one does. A rematch moves it on.

    A value of None counts as the last seat.
    """
    quick_match_level: ClassVar[str | None] = None
    """The level of quick-match bots, where it doesn't follow their rating."""
    quick_match_pace_ms: ClassVar[tuple[int, int] | None] = None
    """The least and most that quick-match bots pause, where the usual pace won't do."""

    @abstractmethod
    def start(self, seats: int, options: OptionsT) -> State[ViewT]:
        """A new match. Raises BadInput if the options don't suit that many seats."""

    @abstractmethod
    def check_view(self, view: ViewT) -> None:
        """Raise BadView unless a bot, kernel and all, can safely move from this view."""

    @abstractmethod
    def sketch(self, view: ViewT) -> list[str]:
        """The view as lines of plain text for a terminal, less the seat's own `hand`."""

    def dealing(self, seats: int, options: OptionsT) -> Dealing | None:
        """How this table's shuffles are used. Without it, no client can call a match fair."""
        return None

    def sample_state(self, view: ViewT, entropy: int) -> State[ViewT]:
        """A new match, with this seat to move, that the seat can't tell from the one it sees.

        A game that has this gets search bots for free. What is hidden is filled in at random,
        from `entropy` alone, which is below 2**64. The view's `legal` may be only a part.
        """
        raise NotImplementedError

    def ranking(self, view: ViewT) -> "Ranking | None":
        """Which card beats which just now, if the game has tricks. It speeds up `train`."""
        return None

    def notes(self, view: ViewT, move: str) -> Sequence[str]:
        """A few short texts that a player would think about a move. `train` learns their worth."""
        return ()

    def side(self, seat: int) -> int | None:
        """The side that a seat plays for, 0 or 1. None where each plays for themselves."""
        return seat % 2 if self.two_sides else None

    def opponents(self, seat: int, seats: int) -> list[int]:
        """The seats that play against this one."""
        side = self.side(seat)
        return [n for n in range(seats) if n != seat and (side is None or self.side(n) != side)]

    def verdicts(self, scores: Sequence[int]) -> list[Verdict]:
        """Who won a match that ended on these scores, by seat.

        By default the best score wins, equal best scores draw, and the rest lose.
        """
        best, seats = max(scores), len(scores)
        leaders = {seat for seat, score in enumerate(scores) if score == best}
        shared = any(leaders.intersection(self.opponents(seat, seats)) for seat in leaders)
        top: Verdict = "drawn" if shared else "won"
        return [top if seat in leaders else "lost" for seat in range(seats)]

    def start_at(self, seats: int, options: OptionsT, position: Mapping[str, Any]) -> State[ViewT]:
        """A match from a record's `position`. Raises BadInput."""
        raise BadInput(f"a {self.name} record has no position")

    def restore(self, seats: int, options: OptionsT, checkpoint: Any) -> State[ViewT]:
        """The match whose `checkpoint()` was stored as this JSON value."""
        raise BadInput(f"{self.name} has no checkpoints")

    def public_move(self, move: str) -> str:
        """A move as the other seats see it: without the card, if that goes face down."""
        return move

    def is_listed(self, move: str, legal: Sequence[str]) -> bool:
        """Whether a view's `legal` permits a move, which it may do by listing one of its kind."""
        return move in legal

    def typed_move(self, text: str) -> str:
        """The move that a person means, where the keyboard has a shorthand for it."""
        return text

    def as_typed(self, move: str) -> str:
        """What a person would type for this move: the inverse of `typed_move`."""
        return move

    def draw_replay(self, view: ViewT, events: Sequence[Event]) -> str:
        """An SVG that plays these events, and ends at this view."""
        raise BadInput(f"{self.name} has no pictures")

    def draw_choice(self, view: ViewT, move: str, candidates: Sequence[str]) -> str:
        """An SVG of the moves that a bot weighed in this view, and the one that it made."""
        raise BadInput(f"{self.name} has no pictures")

    def read_seats(self, seats: int | None) -> int:
        if seats is None:
            return self.usual_seats
        if seats not in self.seat_counts:
            counts = ", ".join(map(str, self.seat_counts))
            raise BadInput(f"{self.name} can't be played with {seats} seats; it takes {counts}")
        return seats

    def read_options(self, options: Mapping[str, Any]) -> OptionsT:
        read = read_fields(options, self.options_type, "options")
        refuse_unknown(f"{self.name} option", options, read)
        return read

    def default_options(self) -> dict[str, Any]:
        """Every option with its default, as JSON values."""
        usual: dict[str, Any] = msgspec.to_builtins(self.read_options({}))
        return usual

    def read_dealing(self, seats: int, options: OptionsT) -> Dealing | None:
        """The `dealing` to publish. Raises ValueError, naming the part, if it can't fit."""
        declared = self.dealing(seats, options)
        if declared is None:
            return None
        if not isinstance(declared, Dealing):
            raise BadInput(f"dealing: must be a `Dealing`, and not a `{type(declared).__name__}`")
        as_json = msgspec.to_builtins(declared)
        dealing = read_fields(as_json, Dealing, "dealing").with_deck(self.deck)
        faults = list(dealing.faults(self.view_type.__struct_fields__))
        for kind, part in dealing.events().items():
            if self.event_kinds and kind not in self.event_kinds:
                faults.append((part, f"`event_kinds` lacks {kind!r}"))
        if faults:
            raise ValueError("; ".join(f"dealing.{part}: {why}" for part, why in faults))
        return dealing

    def read_view(self, data: bytes | msgspec.Raw) -> ViewT:
        """A view from JSON that nobody has vouched for, ready for a bot."""
        try:
            view = msgspec.json.decode(data, type=self.view_type)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            problem, _, field = plain(str(error)).partition(" - at `$.")
            if not field:
                raise BadInput(f"view: {problem}") from None
            raise BadView(field.rstrip("`"), problem) from None
        if view.to_move != view.seat:
            raise BadView("to_move", "a bot can only be asked for the seat to move")
        self.check_view(view)
        return view


def against_the_mean(scores: Sequence[int]) -> list[Verdict]:
    """The verdicts of a game that several can win: whoever beats the table's mean does."""
    leads = (score * len(scores) - sum(scores) for score in scores)
    return ["won" if lead > 0 else "lost" if lead < 0 else "drawn" for lead in leads]


AnyGame = Game[Any, Any]
AnyState = State[Any]
