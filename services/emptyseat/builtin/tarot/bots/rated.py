"""Tarot's ladder of ratings."""

from collections.abc import Iterable

from emptyseat.bots import Bot
from emptyseat.bots.rated import rated_bot
from emptyseat.builtin.tarot.cards import PACK, PETIT
from emptyseat.builtin.tarot.view import TarotView

RUNGS = {800: "easy", 1200: "medium", 1400: "hard", 1600: "master"}
"""Medium stands high, since its lead over easy is the widest. docs/ratings.md has the figures."""


def petit_or_slam_at_stake(view: TarotView) -> bool:
    return view.slam or PACK.names[PETIT] in view.legal


def rated(levels: Iterable[Bot]) -> Bot:
    return rated_bot(levels, RUNGS, petit_or_slam_at_stake, depends_on=[__name__])
