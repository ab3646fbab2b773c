"""Who sits where, and the play of one round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from time import perf_counter
from typing import Any, Self

from emptyseat.arena.results import Tally
from emptyseat.bots import Ask, Bot, find_bot
from emptyseat.bots.bot import mix
from emptyseat.errors import BadInput, IllegalMove, UnreadableMove, quoted
from emptyseat.games.game import AnyGame, Options
from emptyseat.games.match import Match, seeded


@dataclass(frozen=True)
class Player:
    bot: Bot
    character: str | None = None

    @classmethod
    def named(cls, game: str, name: str) -> Self:
        return cls(*find_bot(game, name))

    @property
    def name(self) -> str:
        return self.bot.level if self.character is None else f"{self.bot.level}:{self.character}"


@dataclass(frozen=True)
class Arena:
    """A contest with one player a seat. Raises BadInput if the game can't be set up so."""

    game: AnyGame
    players: Sequence[Player]
    rounds: int
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    budget_ms: float | None = None

    def __post_init__(self) -> None:
        if self.rounds < 1:
            raise BadInput("an arena needs at least one round")
        seats = self.game.read_seats(len(self.players))
        self.game.start(seats, self.game.read_options(self.options))

    @property
    def replays(self) -> int:
        """How often a deal is played, everyone a seat further on each time: twice for two sides."""
        return 2 if self.game.two_sides else len(self.players)

    @property
    def deals(self) -> int:
        return -(-self.rounds // self.replays)

    def play(self, deals: range) -> list[Tally]:
        """Each player's tally over these deals, with their replays."""
        options = self.game.read_options(self.options)
        tallies = [Tally() for _ in self.players]
        for deal in deals:
            replays = min(self.replays, self.rounds - deal * self.replays)
            rounds = [self._play_round(options, deal, shift, tallies) for shift in range(replays)]
            for tally, scores in zip(tallies, zip(*rounds, strict=True), strict=True):
                tally.add_deal(scores)
        return tallies

    def _play_round(
        self, options: Options, deal: int, shift: int, tallies: Sequence[Tally]
    ) -> list[int]:
        """Each player's score, when player 0 has seat `shift`."""
        seats = len(self.players)
        state = self.game.start(seats, options)
        match = Match(self.game, seats, state)
        shuffler = seeded(sha256(f"arena {self.seed} {deal}".encode()).digest(), [b""] * seats)
        entropy = [mix(self.seed, deal, shift, seat) for seat in range(seats)]
        before = state.scores()
        while True:
            if (seat := state.to_move) is not None:
                index = (seat - shift) % seats
                self._take_turn(match, seat, self.players[index], entropy[seat], tallies[index])
            elif state.chance is None or (state.chance.new_round and match.rounds):
                break
            else:
                match.shuffled(shuffler(len(match.shuffles), state.chance.size))
        scores = [now - then for now, then in zip(state.scores(), before, strict=True)]
        for seat, verdict in enumerate(self.game.verdicts(scores)):
            tallies[seat - shift].verdicts[verdict] += 1
        if self.game.side(0) is not None:
            rivals = (self.game.opponents(seat, seats)[0] for seat in range(seats))
            scores = [score - scores[rival] for score, rival in zip(scores, rivals, strict=True)]
        return scores[shift:] + scores[:shift]

    def _take_turn(
        self, match: Match, seat: int, player: Player, entropy: int, tally: Tally
    ) -> None:
        legal = match.state.legal()
        if len(legal) == 1:
            match.play(legal[0])
            return
        view = match.state.view(seat)
        ask = Ask(
            entropy=entropy,
            turn=len(match.moves),
            budget_ms=self.budget_ms,
            character=player.character,
        )
        start = perf_counter()
        move = player.bot.choose(view, ask).move
        tally.add_thought(perf_counter() - start)
        try:
            match.play(move)
        except (IllegalMove, UnreadableMove) as error:
            raise BadInput(f"the bot {player.name} played {quoted(move)}: {error}") from None
