"""Habits of playing to a trick. Each gives a card, or None if it doesn't apply."""

from emptyseat.builtin.euchre.bots.position import Position
from emptyseat.games.cards.pack import each, mask_of


def make_sure_of_the_third_trick(position: Position) -> int | None:
    """With no march to play for, nothing else counts, so it will even ruff partner's winner."""
    if position.taken != 2 or position.may_march:
        return None
    assert position.best is not None
    theirs, beaters = position.might_hold(position.to_come), position.ranking.beaters
    if position.partner_is_winning and not beaters[position.best] & theirs:
        return None
    sure = mask_of(card for card in each(position.winners()) if not beaters[card] & theirs)
    return position.ranking.bottom(sure) if sure else None


def ruff_high(position: Position) -> int | None:
    """Just too high to be over-ruffed, with two such trumps to choose from."""
    if position.hand & position.led or position.partner_is_winning:
        return None
    ruffs = position.winners()
    safe = position.bosses(ruffs, position.to_come)
    return position.ranking.bottom(safe) if safe != ruffs and safe.bit_count() > 1 else None


def leave_the_trick_to_partner(position: Position) -> int | None:
    """A defender's lone boss trump wins whenever it likes, so partner gets a try at this trick."""
    if position.makers or not (position.partner_to_come and _may_ruff_or_throw(position)):
        return None
    if position.trumps.bit_count() > 1 or not position.boss_trumps:
        return None
    if position.needs_every_trick and position.side_winners:
        return None  # It must win the lead, to cash that winner.
    return throw_the_least_useful_card(position)


def keep_the_guard(position: Position) -> int | None:
    """A defender with two tricks in doesn't risk a sure third on a ruff that may be topped."""
    if position.makers or position.taken != 2 or not _may_ruff_or_throw(position):
        return None
    after_ruffing = position.trumps ^ 1 << position.ranking.bottom(position.winners())
    if position.sure_tricks(position.trumps) and not position.sure_tricks(after_ruffing):
        return throw_the_least_useful_card(position)
    return None


def keep_a_stopper_for_the_loner(position: Position) -> int | None:
    """One trick stops a loner, so keep the card that tops the most that it may have."""
    if not position.against_a_loner or position.hand & (position.led | position.trumps):
        return None
    ranking, theirs = position.ranking, position.might_hold(position.opponents)

    def use(card: int) -> tuple[int, int]:
        tops = theirs & ranking.suit_with[card] & ~ranking.above[card]
        return 0 if position.hand & ranking.above[card] else tops.bit_count(), ranking.power[card]

    return min(each(position.playable), key=use)


def let_partner_win(position: Position) -> int | None:
    """Unless partner's card may yet be topped, and we can do better than to equal it."""
    if not position.partner_is_winning:
        return None
    assert position.best is not None
    ranking = position.ranking
    threats = position.might_hold(position.to_come) & ranking.above[position.best]
    ruffs = 0 if ranking.trumps >> position.best & 1 else position.winners() & ranking.trumps
    if threats and (ruffs or position.bosses(position.winners(), position.to_come)):
        return None
    return throw_the_least_useful_card(position)


def duck_a_known_right(position: Position) -> int | None:
    """The left bower is the boss once the right has gone, so it isn't put up to be caught."""
    left = 1 << position.ranking.left_bower
    if position.winners() == left and position.known_right_against_us():
        trump_was_led = position.led == position.ranking.trumps
        return position.ranking.bottom(position.playable ^ left) if trump_was_led else None
    return None


def win_with_the_cheapest_card(position: Position) -> int | None:
    """In the suit led, the cheapest that will stand up if there is one. A ruff can be low."""
    winners = position.winners()
    following = winners & position.led
    cards = position.bosses(following, position.to_come) or winners
    return position.ranking.bottom(cards) if cards else None


def throw_the_least_useful_card(position: Position) -> int:
    """Trumps and winners are kept longest, and a hand with trumps gets rid of a singleton."""
    winners = position.side_winners

    def use(card: int) -> tuple[int, int, bool, int]:
        frees_a_ruff = bool(position.trumps) and position.length(card) == 1
        power = position.ranking.power[card]
        return position.trumps >> card & 1, winners >> card & 1, not frees_a_ruff, power

    return min(each(position.playable), key=use)


def _may_ruff_or_throw(position: Position) -> bool:
    can_throw = position.playable & position.side_cards
    return bool(can_throw and position.winners()) and not position.hand & position.led
