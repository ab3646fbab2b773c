"""What a bot is, and the parts that bots share. docs/bots.md says how to add your own."""

from emptyseat.bots.bot import Ask, Bot, Candidate, Decision
from emptyseat.bots.habits import first_habit
from emptyseat.bots.registry import bots_of, find_bot
from emptyseat.bots.sampling import sample_hands
from emptyseat.bots.search import search_moves

__all__ = [
    "Ask",
    "Bot",
    "Candidate",
    "Decision",
    "bots_of",
    "find_bot",
    "first_habit",
    "sample_hands",
    "search_moves",
]
