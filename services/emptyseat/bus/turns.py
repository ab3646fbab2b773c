"""The bucket in which coordinators leave `table.turn` webhooks for the archivers."""

from emptyseat.api.problems import Versioned
from emptyseat.api.tables import DAY
from emptyseat.api.webhooks import TableTurn
from emptyseat.bus import subjects

TURNS = "turns"
TURNS_SECONDS = 14 * DAY
"""The longest turn. Only with no archiver running does a key stay that long."""
TURN_VERSION = 1


class StoredTurn(Versioned):
    id: str
    """Names the webhook's post, and so any repeat of it."""
    event: TableTurn


def turn_key(player_id: str, webhook_id: str = "*") -> str:
    """It begins with the player, so that an erasure can find all of theirs."""
    return f"{subjects.key_for('player', player_id)}.{webhook_id}"
