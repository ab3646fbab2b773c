"""Habits of playing to a trick. Each gives a card, or None if it doesn't apply."""

from emptyseat.builtin.euchre.bots.position import Position
from emptyseat.games.cards.pack import each


def ruff_high(position: Position) -> int | None:
    """Just too high to be over-ruffed, if an opponent has shown out or a high trump is spare."""
    if position.hand & position.led or position.partner_is_winning:
        return None
    ruffs = position.winners()
    safe = position.bosses(ruffs, position.to_come)
    threatened = position.led & position.ruffed_by(position.to_come)
    if safe and safe != ruffs and (threatened or safe.bit_count() > 1):
        return position.ranking.bottom(safe)
    return None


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
    winners = position.bosses(position.side_cards, position.opponents)

    def use(card: int) -> tuple[int, int, bool, int]:
        frees_a_ruff = bool(position.trumps) and position.length(card) == 1
        power = position.ranking.power[card]
        return position.trumps >> card & 1, winners >> card & 1, not frees_a_ruff, power

    return min(each(position.playable), key=use)
