"""What is the same for every table of one coordinator."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from emptyseat.coordinator.table.levels import Levels

LOBBY_SECONDS = 30 * 60


@dataclass(frozen=True)
class Policy:
    levels: Levels = field(default_factory=Levels)
    random: Random = field(default_factory=SystemRandom)
    """Draws bots' pauses, ratings and entropy, and the names of stays. Never a deal."""
    lobby_seconds: float = LOBBY_SECONDS
    """How long a lobby lasts before it is abandoned."""
    sleep_seconds: float = 120
    """A table that nobody is connected to sleeps if nothing is due for this long."""
    show_within_seconds: float = 0.25
    """How long an update with no news waits for the dealer's answer, which would outdate it."""
    most_void_deals: int = 50
    most_bytes: int = 256 << 10
    """The stored size past which a table is closed. It is ten times the longest match."""
