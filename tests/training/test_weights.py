"""Weights that don't fit stop the trained levels, by name, and no others."""

from hashlib import sha256

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.train_shipped import ROUNDS
from emptyseat.bots import Ask, Bot, bots_of, registry
from emptyseat.bots.learned import weights
from emptyseat.bots.version import version_of
from emptyseat.builtin.euchre.bots.master import NETWORK as EUCHRE
from emptyseat.builtin.thulla.bots.master import NETWORK as THULLA
from emptyseat.errors import BadView, Unavailable
from emptyseat.games import registry as games
from emptyseat.training.run import Course, train
from tests.training.toys import GOLF

HEADING = b"emptyseat weights, version 1\n"


@pytest.fixture(scope="module")
def for_two(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(games._plugged_in(), GOLF.name, GOLF)
        train(Course(GOLF, folder, rounds=50, seats=[2]))
    return weights.read(folder / "golf.weights", GOLF)


def opening(seats):
    state = GOLF.start(seats, None)
    state.shuffled(range(6))
    return state.view(0)


def sealed(sound, **changes):
    """A file whose checksum is right, whatever is in it."""
    body = msgspec.msgpack.encode(msgspec.structs.asdict(sound) | changes)
    return HEADING + sha256(body).digest() + body


FAULTS = {
    "isn't version 1": lambda sound: b"\x80\x04 a pickle",
    "its checksum is wrong": lambda sound: weights.encode(sound)[:-1],
    "don't fit its features": lambda sound: sealed(sound, policy=sound.policy[:-33]),
    "too many features": lambda sound: sealed(sound, features=[0] * 20_000),
    "needs the one shape": lambda sound: sealed(sound, plan={"fields": [{"kind": "row"}]}),
    "another game, 'nim'": lambda sound: sealed(sound, game="nim"),
    "version 2 of the rules, not 1": lambda sound: sealed(sound, rules_version=2),
    "another deck": lambda sound: sealed(sound, deck=["AS"]),
    "had the field 'wind'": lambda sound: sealed(
        sound, plan=replace(sound.plan, fields=[{"kind": "value", "name": "wind"}])
    ),
    "for 7 seats": lambda sound: sealed(sound, seat_counts=[7]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_stops_only_its_levels(fault, for_two, tmp_path):
    (tmp_path / "golf.weights").write_bytes(FAULTS[fault](for_two))
    random, *trained = bots_of("golf").values()
    assert random.choose(opening(2), Ask()).move
    assert len(trained) == 6
    for bot in trained:
        with pytest.raises(Unavailable, match=f"golf's {bot.level} can't play: .*golf.w.*{fault}"):
            bot.prepare()


def test_weights_for_two_seats_do_not_play_at_three(for_two, tmp_path):
    (tmp_path / "golf.weights").write_bytes(weights.encode(for_two))
    hard = bots_of("golf")["hard"]
    assert hard.choose(opening(2), Ask()).move
    with pytest.raises(BadView, match=r"golf's hard can't play: .* for 2 seats, not 3"):
        hard.choose(opening(3), Ask())


def test_a_games_own_bot_keeps_its_name(for_two, tmp_path, monkeypatch):
    (tmp_path / "golf.weights").write_bytes(weights.encode(for_two))
    own = Bot("golf", "hard", choose=None)
    monkeypatch.setattr(registry, "_plugged_in", lambda: [own])
    assert bots_of("golf")["hard"] is own
    assert bots_of("golf")["expert"].prepare()


def test_other_weights_make_another_version(for_two, tmp_path):
    versions = set()
    for rounds in (1, 2, 1):
        (tmp_path / "golf.weights").write_bytes(sealed(for_two, rounds=rounds))
        versions |= {version_of(bots_of("golf")["rated"])}
    assert len(versions) == 2


@pytest.mark.parametrize("network", [THULLA, EUCHRE], ids=["thulla", "euchre"])
def test_make_weights_trains_a_built_in_master_for_as_long_as_it_was_trained(network):
    shipped = network.load().weights
    assert shipped.rounds == ROUNDS[shipped.game]
