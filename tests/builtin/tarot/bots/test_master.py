"""Master's play, and the file of its weights."""

import json
from hashlib import sha256

import msgspec
import pytest
import structlog.testing
from click.testing import CliRunner

from emptyseat.bots import Ask, bots_of
from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.bots.master import weights
from emptyseat.builtin.tarot.bots.master.judgement import card_logits
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.bus.questions import NoResponders
from emptyseat.cli import main
from emptyseat.errors import Unavailable
from tests.builtin.tarot.tables import tarot

MASTER = bots_of("tarot")["master"]
SHIPPED = weights.PATH.read_bytes()


def favourite(table):
    logits = card_logits(table.view, PACK.mask(table.view.legal))
    return PACK.names[max(logits, key=logits.get)]


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_a_strong_hand_is_worth_a_bid_and_a_weak_one_a_pass(seats):
    strong = tarot("1T 15-21T EX KH KS KD ...", *[""] * (seats - 1))
    weak = tarot("2-3T 1-6H 1-6S ...", *[""] * (seats - 2), "21T 1T EX KC KD ...")
    assert MASTER.choose(strong.view, Ask()).move.startswith("garde")
    assert MASTER.choose(weak.view, Ask()).move == "pass"


@pytest.mark.parametrize(
    ("hands", "after", "card"),
    [
        (("KH ...", "2H ...", "3H ...", "4-8H QH"), "pass garde-contre no-slam KH 2H 3H", "QH"),
        (("KH ...", "2H ...", "3H ...", "4H 5H QH"), "garde-contre no-slam KH 2H 3H", "4H"),
        (("KH ...", "2H ...", "3H ...", "-H 1T 5T 9T"), "garde-contre no-slam KH 2H 3H", "1T"),
    ],
    ids=["feeds a partner", "starves the taker", "saves the petit"],
)
def test_the_network_has_learned_what_every_player_knows(hands, after, card):
    assert favourite(tarot(*hands, after=after)) == card


def test_of_cards_that_are_alike_only_the_lowest_is_weighed():
    table = tarot("2-6T 1H 3H 5H 7H QH KH -C -D", "EX ...", "", "", after="garde-contre no-slam")
    weighed = card_logits(table.view, PACK.mask(table.view.legal))
    names = {PACK.names[card] for card in weighed}
    assert {name for name in names if name[-1] in "HT"} == {"2T", "1H", "7H", "QH", "KH"}


def test_the_weights_are_small_and_are_written_as_they_were_read():
    assert len(SHIPPED) < 2_000_000
    assert weights.encode(weights.shipped()) == SHIPPED


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (None, "can't be read"),
        (b"", "isn't version 2"),
        (SHIPPED.replace(b"version 2", b"version 3", 1), "isn't version 2"),
        (SHIPPED[:-4], "damaged"),
        (SHIPPED + b"\n", "damaged"),
        (SHIPPED[:9000] + bytes([SHIPPED[9000] ^ 1]) + SHIPPED[9001:], "damaged"),
        (SHIPPED[:35] + sha256(b"").digest(), "damaged"),
    ],
    ids=["missing", "empty", "newer", "cut short", "longer", "one bit", "no floats"],
)
def test_bad_weights_are_refused_by_the_levels_name_and_the_files(tmp_path, data, fault):
    path = tmp_path / "weights.bin"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(Unavailable, match=f"tarot's master can't play: .*weights.bin .*{fault}"):
        weights.read(path)


@pytest.fixture
def no_weights(monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "PATH", tmp_path / "weights.bin")
    weights.shipped.cache_clear()


@pytest.mark.usefixtures("no_weights")
class TestWithoutWeights:
    async def test_a_worker_serves_the_other_levels_and_logs_the_cause(self, rig):
        with structlog.testing.capture_logs() as logs:
            await rig.worker("tarot")
        [entry] = [each for each in logs if each["event"] == "level_not_served"]
        assert (entry["game"], entry["bot"]) == ("tarot", "master")
        assert "weights.bin can't be read" in entry["cause"]
        bus, view = await rig.bus(), tarot("", "", "", "").view
        request = msgspec.json.encode({"version": 1, "view": view})
        for level in bots_of("tarot").keys() - {"master"}:
            answer = json.loads(await bus.request(f"bots.tarot.{level}", request, timeout=60))
            assert answer["move"] in view.legal
        with pytest.raises(NoResponders):
            await bus.request("bots.tarot.master", request, timeout=60)

    async def test_a_worker_for_master_alone_does_not_start(self, rig):
        with pytest.raises(Unavailable, match="tarot's master can't play"):
            await rig.worker(bots=[MASTER])

    def test_an_arena_stops_only_if_master_is_in_it(self):
        def arena(level):
            words = f"arena tarot {level} easy easy --rounds 1 --jobs 1"
            return CliRunner().invoke(main, words.split())

        assert arena("hard").exit_code == 0
        assert arena("master").exit_code != 0
        assert "tarot's master can't play" in arena("master").output
