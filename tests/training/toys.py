"""Small games that the learner was not written for, and games that can't be learned."""

from itertools import combinations, count

import msgspec

from emptyseat.games import Chance, Game, Options, State, View


class Toy(State):
    def __init__(self, seats):
        self.to_move, self.chance, self.seats, self.points = 0, None, seats, [0] * seats

    def shuffled(self, order):
        raise NotImplementedError

    def events(self):
        return []

    def scores(self):
        return list(self.points)

    def facts(self, seat):
        legal = self.legal() if seat == self.to_move else ()
        return {"seat": seat, "to_move": self.to_move, "legal": legal}

    def pass_on(self):
        self.to_move = (self.to_move + 1) % self.seats

    def win(self):
        self.points[self.to_move], self.to_move = 1, None


def game_of(state, view, seats=(2,), **more):
    """A game named after its state's class."""
    return type(state.__name__, (Game,), {
        "name": state.__name__.lower(), "seat_counts": seats, "usual_seats": seats[0],
        "options_type": Options, "view_type": view, "check_view": lambda self, view: None,
        "sketch": None, "start": lambda self, seats, options: state(seats), **more,
    })()  # fmt: skip


_PAGES = count()


class NimView(View, frozen=True, kw_only=True):
    heap: int
    diary: str
    photo: bytes


class Nim(Toy):
    """No cards and no chance: take up to three from 14, and the last one wins."""

    heap = 14

    def legal(self):
        return tuple(f"take {n}" for n in range(1, min(self.heap, 3) + 1))

    def play(self, move):
        self.heap -= int(move[-1])
        self.pass_on() if self.heap else self.win()

    def view(self, seat):
        diary = "".join(chr(ord("a") + int(digit)) for digit in str(next(_PAGES)))
        return NimView(**self.facts(seat), heap=self.heap, diary=diary * self.heap, photo=b"")


class Purse(msgspec.Struct, frozen=True):
    rolls: tuple[int, ...]


class DiceView(View, frozen=True, kw_only=True):
    dice: tuple[int, int, int]
    purses: tuple[Purse, ...]


class Golf(Toy):
    """Dice, at several numbers of seats: keep one of three, and the lowest total wins."""

    def __init__(self, seats):
        super().__init__(seats)
        self.to_move, self.chance, self.dice = None, Chance(6, new_round=False), (0, 0, 0)
        self.kept = [()] * seats

    def shuffled(self, order):
        self.to_move, self.chance = sum(map(len, self.kept)) % self.seats, None
        self.dice = tuple(face + 1 for face in order[:3])

    def legal(self):
        return ("keep 0", "keep 1", "keep 2")

    def play(self, move):
        self.kept[self.to_move] += (self.dice[int(move[-1])],)
        self.points, self.to_move = [*map(sum, self.kept)], None
        self.chance = None if len(self.kept[-1]) == 2 else Chance(6, new_round=False)

    def view(self, seat):
        return DiceView(**self.facts(seat), dice=self.dice, purses=tuple(map(Purse, self.kept)))


def lowest_wins(game, scores):
    return Game.verdicts(game, [-score for score in scores])


COLOURS = tuple(f"{colour}{number}" for colour in "RGB" for number in range(1, 6))


class PairsView(View, frozen=True, kw_only=True):
    mine: tuple[str, ...]
    shown: tuple[tuple[str, ...], ...]


class Pairs(Toy):
    """A deck of its own and moves of two cards: show two of five, and a pair scores."""

    def __init__(self, seats):
        super().__init__(seats)
        self.to_move, self.chance, self.deals = None, Chance(len(COLOURS), new_round=True), 0
        self.hands = self.shown = [()] * seats

    def shuffled(self, order):
        self.hands = [tuple(COLOURS[n] for n in sorted(order[seat:10:2])) for seat in (0, 1)]
        self.to_move, self.chance, self.shown, self.deals = 0, None, [(), ()], self.deals + 1

    def legal(self):
        return tuple(f"show {a} {b}" for a, b in combinations(self.hands[self.to_move], 2))

    def play(self, move):
        a, b = self.shown[self.to_move] = tuple(move.split()[1:])
        self.points[self.to_move] += a[1] == b[1]
        self.to_move = None if self.to_move else 1
        if self.to_move is None and self.deals < 3:
            self.chance = Chance(len(COLOURS), new_round=True)

    def view(self, seat):
        return PairsView(**self.facts(seat), mine=self.hands[seat], shown=tuple(self.shown))


class StakeView(View, frozen=True, kw_only=True):
    totals: tuple[int, int]


class Chase(Toy):
    """One round, from 3 behind: a sure point is worth more on average, but only a gamble wins."""

    def __init__(self, seats):
        super().__init__(seats)
        self.points = [0, 3]

    def legal(self):
        return ("bank", "gamble")

    def play(self, move):
        self.to_move, self.points[0] = None, 1
        self.chance = Chance(2, new_round=False) if move == "gamble" else None

    def shuffled(self, order):
        self.chance, self.points[0] = None, 4 if order[0] else -4

    def view(self, seat):
        return StakeView(**self.facts(seat), totals=tuple(self.points))


class WireView(View, frozen=True, kw_only=True):
    steps: int


class Tightrope(Toy):
    """Bid for nothing, or cross: that scores a point if every step is right, and else costs one."""

    steps = -1

    def legal(self):
        if self.steps < 0:
            return (*(f"bid {n}" for n in range(13)), "cross")
        return ("step 0", "step 1", "step 2")

    def play(self, move):
        if self.steps >= 0:
            self.points[0] = min(self.points[0], 1 if move == f"step {self.steps % 3}" else -1)
        elif move == "cross":
            self.points[0] = 1
        self.steps += 1
        if move.startswith("bid") or self.steps == 3:
            self.to_move = None

    def view(self, seat):
        return WireView(**self.facts(seat), steps=self.steps)


class ContractView(View, frozen=True, kw_only=True):
    die: int
    passes: int


DEAL = Chance(42, new_round=True)


class Contract(Toy):
    """Each seat takes on its own die, or passes. Even a six makes only 6 contracts in 14."""

    def __init__(self, seats):
        super().__init__(seats)
        self.to_move, self.chance, self.dice, self.needed = None, DEAL, (0, 0), 0

    def shuffled(self, order):
        self.to_move, self.chance = 0, None
        self.dice, self.needed = (order[0] % 6 + 1, order[1] % 6 + 1), order[2] % 14 + 1

    def legal(self):
        return ("pass", "take")

    def play(self, move):
        if move == "take":
            made = self.dice[self.to_move] >= self.needed
            self.points[self.to_move], self.to_move = 1 if made else -1, None
        elif self.to_move:
            self.to_move, self.chance = None, DEAL
        else:
            self.pass_on()

    def view(self, seat):
        return ContractView(**self.facts(seat), die=self.dice[seat], passes=self.to_move or 0)


class Sniper(Contract):
    """Taking pays only for the second seat with a six. A match is ten deals, taken or not."""

    deals = 10

    def play(self, move):
        if move == "take":
            self.points[self.to_move] += 1 if (self.to_move, self.dice[1]) == (1, 6) else -1
        if self.to_move:
            self.deals -= 1
            self.to_move, self.chance = None, DEAL if self.deals else None
        else:
            self.pass_on()


class Endless(Toy):
    def legal(self):
        return ("wait", "dither")

    def play(self, move):
        self.pass_on()

    def view(self, seat):
        return View(**self.facts(seat))


class Pointless(Endless):
    def play(self, move):
        self.to_move = None


class Forced(Pointless):
    def legal(self):
        return ("wait",)


NIM = game_of(Nim, NimView)
GOLF = game_of(Golf, DiceView, seats=(2, 3, 4), verdicts=lowest_wins)
ALONE = game_of(Golf, DiceView, seats=(1,), name="alone")
PAIRS = game_of(Pairs, PairsView, deck=COLOURS)
CHASE = game_of(Chase, StakeView)
TIGHTROPE = game_of(Tightrope, WireView)
CONTRACT = game_of(Contract, ContractView)
SNIPER = game_of(Sniper, ContractView)
UNLEARNABLE = [game_of(state, View) for state in (Endless, Pointless, Forced)]
TOYS = [NIM, GOLF, ALONE, PAIRS, CHASE, TIGHTROPE, CONTRACT, SNIPER, *UNLEARNABLE]
