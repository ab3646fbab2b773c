"""Medium's habits, judged by counting the cards, and the plans that counting allows."""

from emptyseat.builtin.tarot.bots import medium
from emptyseat.builtin.tarot.bots.counting import CountedPosition
from emptyseat.builtin.tarot.bots.medium import MEDIUM
from emptyseat.builtin.tarot.bots.picks import bottom, longest, richest, suits, top
from emptyseat.builtin.tarot.bots.position import THE_PETIT
from emptyseat.builtin.tarot.bots.style import Style
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import HONOURS, PACK, PETIT, PLAIN, RANKING, TRUMPS, half_points
from emptyseat.games.cards.pack import each, mask_of, names_in


def announce_a_sure_slam(p: CountedPosition) -> str | None:
    """Its top trumps draw every other, and all its suit cards are masters."""
    trumps_out = p.knowledge.unseen & TRUMPS
    draws_them = _masters(p, TRUMPS).bit_count() >= trumps_out.bit_count()
    return "slam" if draws_them and _masters(p, PLAIN) == p.hand & PLAIN else None


def run_the_slam(p: CountedPosition) -> int | None:
    """Trumps from the top, then the suits, and at the very end the petit and the Excuse."""
    if not p.view.slam or p.view.seat != p.view.taker:
        return None
    return top(p.playable & ~THE_PETIT or p.playable) if p.playable else p.excuse


def keep_the_petit_for_last(p: CountedPosition) -> int | None:
    """It plays the next one up, given the trumps and the tricks in which to draw the foes'."""
    guards, out = (p.trumps & ~THE_PETIT).bit_count(), p.foes_trumps.bit_count()
    tricks_between = p.tricks_left - 2
    outlasts = guards >= TUNING.outlast_share * out and tricks_between >= out
    return medium.guard_the_petit(p) if outlasts else None


def give_up_a_doomed_petit(p: CountedPosition) -> int | None:
    """A foe will have a trump for the last trick, where losing the petit costs the bonus too."""
    if p.tricks_left != 2 or not p.playable & THE_PETIT:
        return None
    places = range(p.view.seats + 1)
    holders = {place for place in places if p.knowledge.may_hold(place) & TRUMPS}
    doomed = holders <= {*p.foes} and p.foes_trumps.bit_count() > len(holders & {*p.later})
    return PETIT if doomed else None


def hunt_the_petit(p: CountedPosition) -> int | None:
    """It leads master trumps while a foe may have to drop the petit under one."""
    masters = _masters(p, TRUMPS)
    if not p.foes_trumps & THE_PETIT or not (p.attacking or _taker_has_the_petit(p)):
        return None
    guards = p.foes_trumps.bit_count() / len(p.foes)
    enough = masters.bit_count() >= TUNING.hunt_share * guards
    return bottom(masters & p.playable) if enough else None


def draw_trumps(p: CountedPosition) -> int | None:
    """The attack pulls the trumps that would ruff its honours."""
    out = p.foes_trumps.bit_count()
    if not p.attacking or not out or p.trumps.bit_count() < TUNING.draw_share * out:
        return None
    return bottom(_masters(p, p.playable & TRUMPS) or p.playable & TRUMPS & ~THE_PETIT)


def cash_a_master(p: CountedPosition) -> int | None:
    masters = each(_masters(p, PLAIN) & p.playable & HONOURS)
    return richest(mask_of(filter(p.will_hold, masters)))


def force_a_ruff(p: CountedPosition) -> int | None:
    """A small card in a suit that the taker lacks costs it a trump for nothing."""
    taker = p.view.taker
    if p.attacking or taker is None:
        return None
    ruffed = (s for s in PACK.suits if p.chance_to_ruff(taker, s) >= TUNING.ruff_certainty)
    return bottom(longest(p.playable & ~HONOURS & suit for suit in ruffed))


def run_a_long_suit(p: CountedPosition) -> int | None:
    """A small card that has become a master keeps the lead, where a lower one would lose it."""
    return top(mask_of(filter(p.will_hold, each(_masters(p, PLAIN) & p.playable))))


def keep_honours_guarded(p: CountedPosition) -> int | None:
    """Free to throw any card, it throws from a suit in which it has no honour."""
    if not p.led or p.playable & (p.led | TRUMPS):
        return None
    return bottom(p.playable & sum(suit for suit in suits(p.hand) if not suit & HONOURS))


def excuse_a_cheap_trick(p: CountedPosition) -> int | None:
    """The Excuse goes instead of a trump, where there is little to win."""
    return p.excuse if _must_trump_for_little(p) else None


def trump_low_on_a_cheap_trick(p: CountedPosition) -> int | None:
    return bottom(p.playable & ~THE_PETIT) if _must_trump_for_little(p) else None


def _must_trump_for_little(p: CountedPosition) -> bool:
    pot = half_points(PACK.mask(names_in(p.view.trick)))
    return not p.playable & PLAIN and pot < TUNING.pot_worth_a_trump


def _masters(p: CountedPosition, among: int) -> int:
    """This hand's cards that no unseen card of their suit can beat."""
    unseen = p.knowledge.unseen
    return sum(1 << card for card in each(p.hand & among) if not RANKING.above[card] & unseen)


def _taker_has_the_petit(p: CountedPosition) -> bool:
    holders = [s for s in range(p.view.seats) if p.knowledge.may_hold(s) & THE_PETIT]
    return holders == [p.view.taker]


HARD = Style(
    read=CountedPosition,
    bid=MEDIUM.bid,
    call=MEDIUM.call,
    discard=MEDIUM.discard,
    slam=[announce_a_sure_slam, *MEDIUM.slam],
    lead=[
        medium.show_a_handful,
        run_the_slam,
        medium.spend_the_excuse_in_time,
        give_up_a_doomed_petit,
        hunt_the_petit,
        draw_trumps,
        cash_a_master,
        force_a_ruff,
        run_a_long_suit,
        medium.lead_a_long_suit,
        medium.guard_the_petit,
        medium.play_low,
    ],
    follow=[
        medium.show_a_handful,
        medium.spend_the_excuse_in_time,
        keep_the_petit_for_last,
        medium.save_the_petit,
        give_up_a_doomed_petit,
        medium.feed_partner,
        medium.win_with_an_honour,
        excuse_a_cheap_trick,
        trump_low_on_a_cheap_trick,
        medium.take_the_trick,
        medium.excuse_a_costly_card,
        medium.guard_the_petit,
        keep_honours_guarded,
        medium.play_low,
    ],
)
