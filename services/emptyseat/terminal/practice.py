"""A table in this process alone, which answers as a served seat does."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping
from typing import Any

import msgspec

from emptyseat import dealing
from emptyseat.api.problems import Refused
from emptyseat.api.seat import Hint, LastMove, Update
from emptyseat.api.tables import SeatInfo, Stage, TableInfo
from emptyseat.bots import Ask, find_bot
from emptyseat.bots.bot import Decision, mix
from emptyseat.coordinator.table.levels import stand_in
from emptyseat.games import Record
from emptyseat.games.game import AnyGame
from emptyseat.games.match import Match, seeded
from emptyseat.games.record import RECORD_VERSION

OWN_SEAT = 0
_LEFT = "everyone_left"


class Practice:
    """One person against bots. Raises BadInput if the game can't be set as asked."""

    def __init__(
        self,
        game: AnyGame,
        seats: int,
        options: Mapping[str, Any],
        bot: str,
        name: str,
        pace: float,
    ) -> None:
        read_options = game.read_options(options)
        self._match = Match(game, seats, game.start(seats, read_options))
        self._options = msgspec.to_builtins(read_options)
        self._bot = bot
        self._seats = [
            _seat_info(name, None),
            *[_seat_info(_bot_name(game, bot), bot)] * (seats - 1),
        ]
        self._pace = pace
        self._seed = dealing.new_seed()
        self._entropy = secrets.randbits(63)
        self._stage: Stage = "playing"
        self._closed: str | None = None
        self._forfeits: list[int] = []
        self._last_move: LastMove | None = None
        self._revision = 0
        self._acted = asyncio.Event()

    async def __aiter__(self) -> AsyncIterator[Update]:
        match, shuffler = self._match, seeded(self._seed, [b""] * len(self._seats))
        while not match.state.finished and not self._closed:
            chance, mover = match.state.chance, match.state.to_move
            if mover == OWN_SEAT or self._stage == "between_hands":
                await self._acted.wait()
                self._acted.clear()
            elif chance:
                match.shuffled(shuffler(len(match.shuffles), chance.size))
                self._last_move = None
            else:
                await asyncio.sleep(self._pace)
                self._play(self._decide(self._bot).move)
            if not self._closed:
                yield self._update()
        self._stage = "finished"
        yield self._update()

    async def move(self, turn: int, move: str) -> None:
        """Raises UnreadableMove or IllegalMove."""
        self._check_turn()
        self._play(move)
        self._acted.set()

    async def ready(self) -> None:
        self._stage = "playing"
        self._acted.set()

    async def hint(self) -> Hint:
        self._check_turn()
        decision = self._decide(stand_in(self._match.game.name, None))
        return Hint(
            id=None, turn=len(self._match.moves), move=decision.move, reason=decision.reason
        )

    async def leave(self) -> None:
        self._closed = _LEFT
        self._acted.set()

    async def give_up(self) -> None:
        self._forfeits = [OWN_SEAT]
        await self.leave()

    def _check_turn(self) -> None:
        if self._match.state.to_move != OWN_SEAT:
            raise Refused("not_your_turn", "it isn't your turn")

    def _decide(self, name: str) -> Decision:
        """The bot gets the mover's view, and entropy that has nothing to do with the seed."""
        match, seat = self._match, self._match.state.to_move
        assert seat is not None
        bot, character = find_bot(match.game.name, name)
        entropy = mix(self._entropy, seat, match.rounds)
        ask = Ask(entropy=entropy, turn=len(match.moves), character=character)
        return bot.choose(match.state.view(seat), ask)

    def _play(self, move: str) -> None:
        match, seat = self._match, self._match.state.to_move
        assert seat is not None
        self._last_move = LastMove(seat, match.game.public_move(match.play(move)), forced=False)
        if match.state.chance and match.state.chance.new_round:
            self._stage = "between_hands"

    def _update(self) -> Update:
        match, finished = self._match, self._stage == "finished"
        self._revision += 1
        table = TableInfo(
            id="practice",
            game=match.game.name,
            stage=self._stage,
            turn=len(match.moves),
            seats=list(self._seats),
            host=None,
            code=None,
            commitment=dealing.commitment(self._seed).hex(),
            hints=True,
            scores=match.state.scores(),
            closed=self._closed,
        )
        return Update(
            version=1,
            revision=self._revision,
            connection=None,
            seat=OWN_SEAT,
            table=table,
            view=msgspec.to_builtins(match.state.view(OWN_SEAT)),
            last_move=None if finished else self._last_move,
            events=[] if finished else match.state.events(),
            deadline=None,
            record=self.record() if finished else None,
        )

    def record(self) -> Record:
        return Record(
            version=RECORD_VERSION,
            game=self._match.game.name,
            seats=self._match.seats,
            options=self._options,
            seed=self._seed.hex(),
            commitment=dealing.commitment(self._seed).hex(),
            moves=self._match.moves,
            forfeits=self._forfeits,
            closed=None if self._match.state.finished else _LEFT,
        )


def _bot_name(game: AnyGame, name: str) -> str:
    bot, character = find_bot(game.name, name)
    return (character or f"{bot.level} bot").capitalize()


def _seat_info(name: str, bot: str | None) -> SeatInfo:
    player_id = None if bot else name
    return SeatInfo(
        name=name, player_id=player_id, bot=bot, rating=None, status="present", ready=bool(bot)
    )
