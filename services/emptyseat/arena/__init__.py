"""Bots play each other with no table, through the same views that workers get.

players = [Player.named("thulla", name) for name in ("hard", "easy", "easy")]
result = run(Arena(find_game("thulla"), players, rounds=3000))
print(result.bots[0].loss_rate)

Any `Bot` can play, as `Player(bot)`. `OutsideBots` makes players of those on the bus.
"""

from emptyseat.arena.results import Result, Standing
from emptyseat.arena.rounds import Arena, Player
from emptyseat.arena.runner import run

__all__ = ["Arena", "Player", "Result", "Standing", "run"]
