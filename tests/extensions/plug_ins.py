"""The examples, and a game with no chance at all, as other processes find them installed."""

from gin_rummy.game import GAME as GIN
from hearts.game import GAME as HEARTS
from ludo.game import GAME as LUDO
from spades.game import GAME as SPADES

from emptyseat.games import Game, Notation, Options, State, View
from tests.support import ROOT

GAMES = (HEARTS, SPADES, GIN, LUDO)
EXAMPLES = tuple(game.name for game in GAMES)


class NimView(View, frozen=True, kw_only=True):
    sticks: int


class NimState(State):
    def __init__(self):
        self.to_move, self.chance, self.sticks, self.winner = 0, None, 7, None

    def shuffled(self, order):
        raise AssertionError("Nim asks for no shuffle")

    def legal(self):
        return ("take 1", "take 2")[: self.sticks]

    def play(self, move):
        move = Notation(self.legal()).read(move, self.legal)
        self.sticks -= int(move[-1])
        self.winner = None if self.sticks else self.to_move
        self.to_move = 1 - self.to_move if self.sticks else None
        return move

    def view(self, seat):
        legal = self.legal() if seat == self.to_move else ()
        return NimView(seat=seat, to_move=self.to_move, legal=legal, sticks=self.sticks)

    def events(self):
        return []

    def scores(self):
        return [int(seat == self.winner) for seat in range(2)]


class Nim(Game):
    name, seat_counts, usual_seats, move_help = "nim", (2,), 2, "take 1 or take 2"
    options_type, view_type = Options, NimView

    def start(self, seats, options):
        return NimState()

    def check_view(self, view):
        pass

    def sketch(self, view):
        return [f"{view.sticks} sticks"]


NIM = Nim()


def install(site):
    """The environment in which a process finds these games."""
    entries = [f"{name} = {name.replace('-', '_')}.game:GAME" for name in EXAMPLES]
    (info := site / "plug_ins-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: plug-ins\nVersion: 1\n")
    lines = ["[emptyseat.games]", *entries, f"nim = {__name__}:NIM"]
    (info / "entry_points.txt").write_text("\n".join(lines))
    paths = [site, ROOT, *(ROOT / "examples" / name for name in EXAMPLES)]
    return {"PYTHONPATH": ":".join(map(str, paths))}
