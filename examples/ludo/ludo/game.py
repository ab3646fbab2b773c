"""What emptyseat needs to know to set a table."""

from emptyseat.games import BadInput, BadView, Dealing, Dice, Game
from ludo.board import (
    HOME,
    LAST_ON_TRACK,
    SAFE,
    YARD,
    LudoOptions,
    LudoView,
    as_seen_by,
    captured,
    landing,
)
from ludo.rules import PLACES, RULES, LudoState


class Ludo(Game[LudoOptions, LudoView]):
    name, seat_counts, usual_seats = "ludo", (2, 3, 4), 4
    options_type, view_type, rule_ids = LudoOptions, LudoView, tuple(RULES)
    first_seat_option = "first_seat"
    move_help = "enter, move 17 for your token that has come 17 squares, or pass"

    def start(self, seats: int, options: LudoOptions) -> LudoState:
        if options.first_seat >= seats:
            raise BadInput(f"options.first_seat: this table's seats are 0 to {seats - 1}")
        return LudoState(seats, options.first_seat)

    def dealing(self, seats: int, options: LudoOptions) -> Dealing:
        return Dealing(dice=Dice(6, event="roll", field="die"))

    def sample_state(self, view: LudoView, entropy: int) -> LudoState:
        state = LudoState(len(view.tokens), view.seat)  # Nothing is hidden.
        state.tokens, state.die, state.sixes = list(view.tokens), view.die, view.sixes
        state.begin_turn()
        return state

    def check_view(self, view: LudoView) -> None:
        if not 0 <= view.seat < len(view.tokens):
            raise BadView("seat", "has no tokens")
        if any(list(own) != sorted(own) or own[0] == HOME for own in view.tokens):
            raise BadView("tokens", "must be hindmost first, with no seat all home")
        if view.die is None or (view.die == 6) != (view.sixes > 0):
            raise BadView("die", "must be rolled, and fit with `sixes`")
        if not view.legal or not {*view.legal} <= {*self.sample_state(view, entropy=0).legal()}:
            raise BadView("legal", "must be some or all of the moves that the roll allows")

    def notes(self, view: LudoView, move: str) -> list[str]:
        if move == "pass":
            return []
        place = PLACES[move]
        to = landing(place, view.die)
        notes = [f"leaves {_shelter(view, place, 1)}", f"reaches {_shelter(view, to, 0)}"]
        notes += [f"captures at {at // 13}" for _, at in captured(view.tokens, view.seat, to)]
        ahead = sum(own > place for own in view.tokens[view.seat])
        return [*notes, f"in quarter {to // 13}", f"behind {ahead} of mine"]

    def sketch(self, view: LudoView) -> list[str]:
        names = {YARD: "yard", HOME: "home"}
        rows = (" ".join(names.get(place, str(place)) for place in own) for own in view.tokens)
        lines = [f"seat {seat}: {row}" for seat, row in enumerate(rows)]
        return [*lines, f"The die shows {view.die or 'nothing yet'}. Home is at {HOME}."]


def _shelter(view: LudoView, place: int, there_now: int) -> str:
    """How safe one of the seat's tokens is at this place."""
    if place == YARD or place > LAST_ON_TRACK:
        return "the yard" if place == YARD else "home" if place == HOME else "the column"
    if place in SAFE or view.tokens[view.seat].count(place) > there_now:
        return "safety"
    chasers = 0
    for other, own in enumerate(view.tokens):
        theirs = as_seen_by(other, view.seat, place, len(view.tokens))
        if other != view.seat and theirs <= LAST_ON_TRACK:
            chasers += sum(max(YARD, theirs - 7) < token < theirs for token in own)
    return f"{min(chasers, 2)} chasers"


GAME = Ludo()
