"""Carrom's referee: whose turn it is, and how strokes add up to boards and a match."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from emptyseat.builtin.carrom import classic, events, tal_gach
from emptyseat.builtin.carrom.board import CENTRE, STROKE_LIMIT, Board, quarter_turns, side_of
from emptyseat.builtin.carrom.opening import SHUFFLE_SIZE, classic_opening, scatter
from emptyseat.builtin.carrom.physics.measures import Point, distance
from emptyseat.builtin.carrom.physics.simulator import Aftermath, Drops, Motion, Simulator
from emptyseat.builtin.carrom.position import write_position
from emptyseat.builtin.carrom.stroke import Stroke, check_stroke, nearest_free_spot, read_stroke
from emptyseat.builtin.carrom.verdict import Result, Scores, Verdict, by_side, enforced, leader
from emptyseat.builtin.carrom.view import CarromOptions, CarromView
from emptyseat.errors import BadInput
from emptyseat.games import NO_SEAT, Chance, Event, EventLog, State
from emptyseat.games.fields import read_fields

_MODEST_WIN = 5
_OPENING = Chance(SHUFFLE_SIZE, new_round=True)
_SCATTER = Chance(SHUFFLE_SIZE, new_round=False)
_FIRM = 0.7
"""The default move's share of full power."""

Awaited = Literal["opening", "stroke", "scatter", "nothing"]


class Checkpoint(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The whole state, as it is stored. tests/builtin/carrom/version_1.json has samples."""

    version: Literal[1]
    board: Board
    boards_played: int
    won: Scores
    shooter: int
    waits_for: Awaited
    impact: Motion | None


class CarromState(State[CarromView]):
    def __init__(self, seats: int, options: CarromOptions) -> None:
        if options.first_seat >= seats:
            raise BadInput(f"options.first_seat: this table's seats are 0 to {seats - 1}")
        self.to_move = None
        self.chance = _OPENING
        self.seats = seats
        self.options = options
        self.board = Board()
        self.boards_played = 0
        self.won: Scores = (0, 0)
        """By side, the points of the boards that are over."""
        self.shooter = 0
        """The seat whose turn it is, even while its stroke waits for a scatter."""
        self.impact: Motion | None = None
        self.log = EventLog()

    @classmethod
    def restored(cls, seats: int, options: CarromOptions, stored: Any) -> "CarromState":
        saved = read_fields(stored, Checkpoint, "checkpoint")
        state = cls(seats, options)
        state.board, state.boards_played, state.won = saved.board, saved.boards_played, saved.won
        state.shooter, state.impact = saved.shooter, saved.impact
        state.to_move = saved.shooter if saved.waits_for == "stroke" else None
        state.chance = {"opening": _OPENING, "scatter": _SCATTER}.get(saved.waits_for)
        return state

    def checkpoint(self) -> Checkpoint:
        waits_for: Awaited
        if self.chance:
            waits_for = "opening" if self.chance.new_round else "scatter"
        else:
            waits_for = "nothing" if self.finished else "stroke"
        return Checkpoint(
            version=1,
            board=self.board,
            boards_played=self.boards_played,
            won=self.won,
            shooter=self.shooter,
            waits_for=waits_for,
            impact=self.impact,
        )

    def begin(self, board: Board, seat: int) -> None:
        self.board, self.chance = board, None
        self._give_turn(seat)

    def shuffled(self, order: Sequence[int]) -> None:
        physics = self.options.physics
        self.log.clear()
        if self.impact is None:
            breaker = (self.options.first_seat + self.boards_played) % self.seats
            if self.options.is_tal_gach:
                board = Board(tower=True)
            else:
                board = classic_opening(physics, order, white_side=side_of(breaker))
            self.log.defer(events.opening, breaker, board)
            self.begin(board, breaker)
        else:
            fallen = scatter(physics, self.board, self.impact, order)
            self.log.defer(events.scatter, self.shooter, physics, *fallen)
            self.board, self.impact, self.chance = fallen.board, None, None
            self._referee(Simulator(physics, self.board).play(fallen.striker, fallen.velocities))

    def legal(self) -> tuple[str, ...]:
        return ()

    def play(self, move: str) -> str:
        seat, physics = self.shooter, self.options.physics
        stroke = read_stroke(move)
        check_stroke(stroke, physics, self._discs_seen_by(seat))
        striker = stroke.motion(physics, quarter_turns(seat, self.seats))
        self.log.clear()
        self.log.defer(events.stroke, seat, stroke, physics, self.board, striker)
        outcome = Simulator(physics, self.board).play(striker)
        if outcome.impact is None:
            self._referee(outcome)
        else:
            self.impact, self.to_move, self.chance = outcome.impact, None, _SCATTER
        return str(stroke)

    def default_move(self) -> str:
        """A firm stroke at the nearest coin that the shooter may pot."""
        physics, board = self.options.physics, self.board.seen_by(self.shooter, self.seats)
        coins = self.options.rules.may_pot(board, side_of(self.shooter)) or board.queens()
        reach = physics.baseline_reach

        def way_from_baseline(coin: Point) -> float:
            return distance(coin, (max(-reach, min(coin[0], reach)), -physics.baseline))

        target = min(coins, key=way_from_baseline, default=CENTRE)
        spot = nearest_free_spot(target[0], physics, board.discs())
        assert spot is not None
        return str(Stroke.towards(physics, spot, target, _FIRM * physics.full_power))

    def view(self, seat: int) -> CarromView:
        return CarromView(
            seat=seat,
            to_move=self.to_move,
            legal=(),
            options=self.options,
            seats=self.seats,
            board=self.board,
            boards_played=self.boards_played,
            scores=self._side_scores(),
        )

    def public_view(self) -> CarromView:
        return self.view(NO_SEAT)

    def events(self) -> list[Event]:
        return self.log.read()

    def seconds_to_show(self) -> float:
        return float(sum((event.detail or {}).get("seconds", 0) for event in self.events()))

    def nearly_over(self) -> bool:
        """Whether the last board has begun, or a modest win would end the match."""
        last_board = self.boards_played + (self.chance is None) >= self.options.boards
        return last_board or max(self.won) + _MODEST_WIN >= classic.GAME_POINTS

    def scores(self) -> list[int]:
        return list(self._side_scores()) * (self.seats // 2)

    def report(self) -> dict[str, Any]:
        return {"position": write_position(self.board, self.to_move)}

    def _side_scores(self) -> Scores:
        return tal_gach.points(self.board) if self.options.is_tal_gach else self.won

    def _discs_seen_by(self, seat: int) -> tuple[Point, ...]:
        return self.board.seen_by(seat, self.seats).discs()

    def _referee(self, outcome: Aftermath) -> None:
        after = replace(outcome.board, strokes=self.board.strokes + 1)
        verdict = self._rule_on(outcome.drops, after)
        if verdict.result:
            self._end_board(verdict.result)
        elif after.strokes >= STROKE_LIMIT:
            self._end_board(self.options.rules.adjudicate(self.board))
        else:
            self._give_turn(self.shooter if verdict.keeps_turn else self.shooter + 1)

    def _rule_on(self, drops: Drops, after: Board) -> Verdict:
        side = side_of(self.shooter)
        verdict = self.options.rules.judge(self.board, side, drops, self.won)
        self.board = enforced(self.options.physics, after, side, drops, verdict)
        self.log.defer(events.ruling, self.shooter, drops, verdict)
        return verdict

    def _give_turn(self, first: int) -> None:
        """To this seat, or the next with a free spot. If none has one, the board ends."""
        for step in range(self.seats):
            self.shooter = seat = (first + step) % self.seats
            if nearest_free_spot(0, self.options.physics, self._discs_seen_by(seat)) is not None:
                self.to_move = seat
                return
            self.log.defer(events.lost_turn, seat)
            if self.board.queen_awaiting is not None:
                self._rule_on(Drops(), self.board)  # As after a miss, the queen returns.
        self._end_board(self.options.rules.adjudicate(self.board))

    def _end_board(self, result: Result) -> None:
        if result.winner is not None:
            gained = by_side(result.winner, result.points, 0)
            self.won = self.won[0] + gained[0], self.won[1] + gained[1]
        self.boards_played += 1
        self.to_move, self.chance = None, None if self._match_is_over() else _OPENING
        self.log.defer(events.board_over, self.seats, result)

    def _match_is_over(self) -> bool:
        boards = self.options.boards
        tie_break = boards > 1 and leader(self.won) is None
        return max(self.won) >= classic.GAME_POINTS or self.boards_played >= boards + tie_break
