"""What a quick match may ask for, and the table that it gets if no waiting one will do."""

import msgspec

from emptyseat.api.tables import NewTable, QuickMatch
from emptyseat.bus.requests import CreateMatch
from emptyseat.bus.subjects import key_for
from emptyseat.coordinator.players.searches import SEARCH_VERSION, Search, checksums
from emptyseat.coordinator.table.lobby.creation import digest, normal_order
from emptyseat.errors import BadInput
from emptyseat.games import find_game


def search_for(asked: QuickMatch, key: str) -> Search:
    """The search that a request asks for. Raises BadInput."""
    order, players = normal_order(asked), asked.players
    check_terms(asked, order.seats or 0)
    party = key_for(*sorted(player.id for player in players))
    company = None if _meets_strangers(asked) else party
    terms = digest(order), asked.pool, asked.rated_bots, asked.min_people, company
    return Search(
        SEARCH_VERSION,
        key=key,
        terms=key_for(*map(repr, terms)),
        party=party,
        rating=sum(player.rating for player in players) / len(players),
        window=asked.rating_window,
        avoided=checksums(asked.avoid),
    )


def check_terms(asked: QuickMatch, seats: int) -> None:
    """Raises BadInput for a window or a party that no table could have."""
    at_once, at_last = asked.rating_window
    if at_last < at_once:
        raise BadInput(f"rating_window: it can't narrow, as from {at_once} to {at_last}")
    ids = [player.id for player in asked.players]
    if len(set(ids)) < len(ids):
        raise BadInput("party: a player is there twice, counting `player`")
    if asked.min_people > seats:
        raise BadInput(f"min_people: {asked.min_people} is more than the table's {seats} seats")
    if len(ids) > seats:
        raise BadInput(f"party: {len(ids)} players are too many for the table's {seats} seats")
    if find_game(asked.game).two_sides and len(ids) > (side := (seats + 1) // 2):
        raise BadInput(
            f"party: {len(ids)} players are too many to be partners, since a side has {side} of "
            f"the table's {seats} seats"
        )


def _meets_strangers(asked: QuickMatch) -> bool:
    """A party could collude against strangers, unless the game makes its players one side."""
    return not asked.party or find_game(asked.game).two_sides


def own_table(asked: QuickMatch) -> CreateMatch:
    table = NewTable(**msgspec.structs.asdict(normal_order(asked)), host=asked.player)
    table.fresh_id = asked.fresh_id
    return CreateMatch(
        table,
        bots_after=asked.wait_seconds if _meets_strangers(asked) else 0,
        pool=asked.pool,
        party=asked.party,
        bot_names=asked.bot_names,
        rated_bots=asked.rated_bots,
        min_people=asked.min_people if asked.min_people > 1 else msgspec.UNSET,
    )
