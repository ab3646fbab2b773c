"""What master's networks make of a view, before any search. Each raises Unavailable."""

from itertools import chain

from emptyseat.builtin.tarot.bots.master import weights
from emptyseat.builtin.tarot.bots.master.bids_kernel import bid_scale, describe_bids
from emptyseat.builtin.tarot.bots.master.cards_kernel import CardReader
from emptyseat.builtin.tarot.bots.master.memory_kernel import Memory
from emptyseat.builtin.tarot.bots.master.network_kernel import Sheet
from emptyseat.builtin.tarot.bots.table_kernel import TarotTable
from emptyseat.builtin.tarot.cards import PACK, PETIT, PLAIN
from emptyseat.builtin.tarot.notation import BIDS
from emptyseat.builtin.tarot.view import CONTRACTS, TarotView
from emptyseat.games.cards.pack import each

_NONE = -1


def bid_values(view: TarotView) -> dict[str, float]:
    """The points that the seat can expect from the hand, after each bid that the rules allow."""
    contract = _NONE if view.contract is None else CONTRACTS.index(view.contract)
    table, sheet = _table(view, [0] * view.seats, PACK.mask(view.hand)), Sheet()
    describe_bids(sheet, table, view.seat, _NONE if view.taker is None else view.taker, contract)
    weights.shipped().bids.score(sheet)
    scores = sheet.scores()
    return {BIDS[bid + 1]: scores[bid] * bid_scale(bid, contract) for bid in scores}


def card_logits(view: TarotView, offered: int) -> dict[int, float]:
    """The policy's logits for the cards to discard or play, among those of a mask.

    A card that is as good as a lower one is left out, and so are a suit's middling small cards.
    """
    reader, sheet = CardReader(_remember(view)), Sheet()
    for card in each(offered):
        reader.offer(card)
    reader.thin_out()
    reader.describe(sheet)
    weights.shipped().cards.score(sheet)
    return sheet.scores()


def _remember(view: TarotView) -> Memory:
    """The hand so far, on a table where other seats have only the cards that they have played."""
    assert view.taker is not None
    assert view.contract is not None
    plays = [(seat, PACK.index[name]) for seat, name in chain(*view.tricks, view.trick)]
    played = [0] * view.seats
    for seat, card in plays:
        played[seat] |= 1 << card
    table = _table(view, played, PACK.mask(view.hand))
    table.call(view.taker, _NONE if view.called is None else PACK.index[view.called])
    memory = Memory(table)
    memory.begin(CONTRACTS.index(view.contract))
    for name in view.chien:
        memory.turn(PACK.index[name])
    for name in view.discards:
        memory.discard(PACK.index[name])
    if view.phase != "discard":
        memory.end_discards()
    for seat, shown in enumerate(view.handfuls):
        memory.show(seat, PACK.mask(shown) >> PETIT)
    for _, card in plays:
        memory.play(card)
    return memory


def _table(view: TarotView, played: list[int], hand: int) -> TarotTable:
    leader = view.taker if view.slam and view.taker is not None else (view.dealer + 1) % view.seats
    table = TarotTable(view.seats, leader)
    for seat, cards in enumerate(played):
        cards |= hand if seat == view.seat else 0
        table.give(seat, cards & PLAIN, cards >> PETIT)
    return table
