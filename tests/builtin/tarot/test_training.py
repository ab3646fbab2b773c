"""The network's arithmetic, what it may read, and its training."""

import re
from itertools import islice
from random import Random

import pytest

from benchmarks.uncompiled import uncompiled
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.master import judgement, weights
from emptyseat.builtin.tarot.bots.master.bids_kernel import BID_INPUTS, describe_bids
from emptyseat.builtin.tarot.bots.master.cards_kernel import CARD_INPUTS, CardReader
from emptyseat.builtin.tarot.bots.master.memory_kernel import Memory
from emptyseat.builtin.tarot.bots.master.network_kernel import Network, Sheet
from emptyseat.builtin.tarot.bots.table_kernel import TarotTable
from emptyseat.builtin.tarot.cards import PACK, PETIT, PLAIN
from emptyseat.builtin.tarot.training import __main__ as training
from emptyseat.builtin.tarot.view import CONTRACTS
from emptyseat.games.cards.pack import each
from emptyseat.testing.playthrough import new_match, shuffler_for
from tests.builtin.tarot.bots.test_kernels import kernel_table, plays_of
from tests.builtin.tarot.tables import tarot
from tests.support import ROOT

MAKEFILE = (ROOT / "Makefile").read_text()
MASTER = "emptyseat.builtin.tarot.bots.master"


def choices(seats, contract):
    """Positions of random play in which a card is to be discarded or played, with those offered."""
    match, rng = new_match(GAME, seats, {"hands": 1}), Random(seats)
    match.settle(shuffler_for(CONTRACTS.index(contract), seats))
    state = match.state
    while state.to_move is not None:
        if state.phase in ("discard", "play"):
            names = (move.split()[-1] for move in state.legal() if "handful" not in move)
            yield state, PACK.mask(names)
        bid = contract if contract in state.legal() else "pass"
        match.play(bid if state.phase == "bid" else rng.choice(state.legal()))


def logits_with_every_card_on_the_table(state, offered):
    """As in training, where the kernel's table has all the hands."""
    memory = Memory(kernel_table(state))
    memory.begin(CONTRACTS.index(state.contract))
    view = state.view(state.taker)
    for name in view.chien:
        memory.turn(PACK.index[name])
    for name in view.discards:
        memory.discard(PACK.index[name])
    for seat, shown in enumerate(view.handfuls):
        memory.show(seat, PACK.mask(shown) >> PETIT)
    for _, name in plays_of(state):
        memory.play(PACK.index[name])
    reader, sheet = CardReader(memory), Sheet()
    for card in each(offered):
        reader.offer(card)
    reader.thin_out()
    reader.describe(sheet)
    weights.shipped().cards.score(sheet)
    return sheet.scores()


@pytest.mark.parametrize("seats", GAME.seat_counts)
@pytest.mark.parametrize("contract", CONTRACTS)
def test_the_network_gets_no_more_from_an_open_table_than_from_a_view(seats, contract):
    for state, offered in choices(seats, contract):
        seen = judgement.card_logits(state.view(state.to_move), offered)
        assert seen == logits_with_every_card_on_the_table(state, offered)
    assert state.sheets[0].contract == contract


def test_the_kernels_agree_with_plain_python_where_a_bad_index_would_raise(monkeypatch):
    views = [
        (state.view(state.to_move), offered)
        for seats in GAME.seat_counts
        for state, offered in islice(choices(seats, "garde"), 0, None, 25)
    ]
    compiled = [judgement.card_logits(*each) for each in views]
    plain_network = uncompiled(f"{MASTER}.network_kernel")
    cards = plain_network.Network(CARD_INPUTS, weights.shipped().cards.export())
    monkeypatch.setattr(weights, "shipped", lambda: weights.Networks(None, cards, ""))
    for kernel in (TarotTable, Memory, CardReader, Sheet):
        plain = getattr(uncompiled(kernel.__module__), kernel.__name__)
        monkeypatch.setattr(judgement, kernel.__name__, plain)
    for (view, offered), expected in zip(views, compiled, strict=True):
        assert judgement.card_logits(view, offered) == pytest.approx(expected, abs=1e-3)


def test_a_step_moves_each_weight_the_way_that_raises_the_nudged_score():
    learner, sheet = training.untrained(BID_INPUTS, 0.1, 0.05, Rng(1)), Sheet()
    table, hand = TarotTable(3, 0), PACK.mask(tarot("", "", "").view.hand)
    table.give(0, hand & PLAIN, hand >> PETIT)
    describe_bids(sheet, table, 0, -1, -1)

    def garde(values):
        Network(BID_INPUTS, values).score(sheet)
        return sheet.scores()[1]

    before = learner.network.export()
    score = garde(before)
    learner.nudge(2, 1)
    learner.learn(sheet)
    learner.step(0.001)
    moves = [after - was for after, was in zip(learner.network.export(), before, strict=True)]
    moved = [place for place, move in enumerate(moves) if abs(move) > 0.0005]
    assert len(moved) > 1000
    for place in [*moved[::60], *moved[-20:]]:
        assert garde([*before[:place], before[place] + moves[place], *before[place + 1 :]]) > score


def test_the_shipped_weights_are_those_that_make_would_train_today():
    """If this fails, run `make tarot-weights`. Only the trainer writes what it compares."""
    [(seed, hands)] = re.findall(r"tarot.training --seed (\d+) --hands (\d+)", MAKEFILE)
    assert weights.shipped().training == training.describe(int(seed), int(hands))


def test_the_trainer_signs_its_file_and_a_late_change_of_pace_shows(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "FINGERPRINT_HANDS", 16)
    monkeypatch.setattr("sys.argv", ["train", "--seed=2", "--hands=32", f"--out={tmp_path}/file"])
    training.main()
    assert weights.read(tmp_path / "file").training == training.describe(2, 32)
    usual = training.describe(2, 100_000)
    monkeypatch.setattr(training, "LAST_BATCH", 128)
    assert training.describe(2, 100_000) != usual
