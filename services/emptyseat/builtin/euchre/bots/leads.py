"""Habits of leading. Each gives a card, or None if it doesn't apply."""

from emptyseat.bots.bot import mix
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.euchre.bidding import TRICKS_TO_MAKE
from emptyseat.builtin.euchre.bots.position import Position
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import NINE, PACK, QUEEN, RANKS
from emptyseat.games.cards.pack import each, mask_of

_LONG_TRUMPS = 3


def draw_the_last_trump(position: Position) -> int | None:
    """With no trick to spare, one ruff is fatal, so the top trump goes first."""
    if not _trumps_against(position):
        return None
    if position.needs_every_trick:
        return _top(position, position.trumps)
    marching = position.may_march and position.taken >= TRICKS_TO_MAKE
    return _top(position, position.boss_trumps) if marching else None


def lead_a_side_suit_so_as_not_to_be_set(position: Position) -> int | None:
    """Alone with two tricks in, a last trump that may be topped is kept to ruff with."""
    if not (position.alone and position.taken == 2 and position.trumps.bit_count() == 1):
        return None
    if position.boss_trumps:
        return None
    return _top(position, position.side_winners or position.side_cards)


def run_the_trumps_alone(position: Position) -> int | None:
    """Trumps go before side winners, which the defenders might otherwise ruff."""
    keeps_control = position.taken >= TRICKS_TO_MAKE or position.trumps.bit_count() > 1
    return _top(position, position.trumps) if position.alone and keeps_control else None


def lead_trumps_before_the_loser(position: Position) -> int | None:
    """Makers sure of three make the defenders throw cards, perhaps the one that stops a march."""
    partner = position.partner
    if partner is not None and position.might_hold([partner]) & position.ranking.trumps:
        return None  # Partner may ruff the loser.
    sure = position.taken + position.sure_tricks(position.trumps)
    return _top(position, position.trumps) if position.makers and sure >= TRICKS_TO_MAKE else None


def lead_trumps_before_the_only_side_card(position: Position) -> int | None:
    """Makers who still need two tricks give that card its best chance by drawing trumps first."""
    if position.makers and position.taken < 2 and position.side_cards.bit_count() == 1:
        return _top(position, position.trumps)
    return None


def lead_a_bower_to_partner(position: Position) -> int | None:
    """It shows the maker where that bower is, and draws the defenders' trumps."""
    ranking = position.ranking
    if not position.partner_made_trump or position.trump_was_led:
        return None
    bowers = position.trumps & (1 << ranking.left_bower | 1 << ranking.right_bower)
    return _top(position, bowers)


def keep_the_only_ace_from_a_loner(position: Position) -> int | None:
    """Led at once it would likely be ruffed, and it may be the one card to win the last trick."""
    winners = position.side_winners
    if not position.against_a_loner or position.taken or winners.bit_count() != 1:
        return None
    its_suit = position.ranking.suit_with[position.ranking.top(winners)]
    return _top(position, position.side_cards & ~its_suit)


def lead_a_suit_that_partner_ruffs(position: Position) -> int | None:
    if position.partner is None or _has_trumps_to_draw(position):
        return None
    losers = _unruffed(position) & ~position.side_winners
    ruffed = losers & position.ruffed_by([position.partner])
    return position.ranking.bottom(ruffed) if ruffed else None


def keep_the_left_from_a_known_right(position: Position) -> int | None:
    left = 1 << position.ranking.left_bower
    if not (position.trumps & left and position.known_right_against_us()):
        return None
    if position.side_cards and not _has_trumps_to_draw(position):
        return _side_suit_lead(position)
    return position.ranking.top(position.trumps ^ left)


def leave_trumps_to_partner(position: Position) -> int | None:
    """Makers with few trumps need partner's for ruffing, and a trump lead would pull them."""
    relies_on_partner = position.makers and not position.alone and not _has_trumps_to_draw(position)
    if relies_on_partner and position.trumps and position.side_cards:
        return _side_suit_lead(position)
    return None


def draw_trumps(position: Position) -> int | None:
    return position.ranking.top(position.trumps) if _has_trumps_to_draw(position) else None


def cash_a_winner(position: Position) -> int | None:
    """The shortest suit is the least likely to be ruffed."""
    winners = position.bosses(_unruffed(position), position.opponents)
    power = position.ranking.power
    return min(each(winners), key=lambda card: (position.length(card), -power[card]), default=None)


def lead_a_singleton(position: Position) -> int | None:
    """It leaves a suit to ruff."""
    singletons = mask_of(card for card in each(_unruffed(position)) if position.length(card) == 1)
    return _top(position, singletons)


def lead_the_nine_from_queen_nine(position: Position) -> int | None:
    """The ace and king may fall on the nine, and leave the queen good."""
    if Rng(mix(position.entropy)).unit() >= TUNING.nine_from_queen:
        return None
    for suit, cards in enumerate(PACK.suits):
        nine, queen = suit * RANKS + NINE, suit * RANKS + QUEEN
        if position.side_cards & cards == 1 << nine | 1 << queen:
            return nine
    return None


def lead_the_best_side_card(position: Position) -> int | None:
    return _top(position, _unruffed(position) or position.side_cards)


def lead_from_nothing_but_trumps(position: Position) -> int:
    """The top one if it wins. Otherwise a low one, to keep the top one from being caught."""
    bosses = position.boss_trumps
    return position.ranking.top(bosses) if bosses else position.ranking.bottom(position.trumps)


SIDE_SUIT_LEADS = (
    cash_a_winner,
    lead_a_singleton,
    lead_the_nine_from_queen_nine,
    lead_the_best_side_card,
)


def _side_suit_lead(position: Position) -> int | None:
    cards = (lead(position) for lead in SIDE_SUIT_LEADS)
    return next((card for card in cards if card is not None), None)


def _has_trumps_to_draw(position: Position) -> bool:
    """The makers draw the defenders' trumps when they have the boss, or length."""
    if not (position.makers and position.trumps and _trumps_against(position)):
        return False
    return bool(position.boss_trumps) or position.trumps.bit_count() >= _LONG_TRUMPS


def _trumps_against(position: Position) -> int:
    return position.might_hold(position.opponents) & position.ranking.trumps


def _unruffed(position: Position) -> int:
    """The side cards that no opponent is known to be waiting to ruff."""
    return position.side_cards & ~position.ruffed_by(position.opponents)


def _top(position: Position, cards: int) -> int | None:
    return position.ranking.top(cards) if cards else None
