import pytest

from emptyseat.api import seat as says
from emptyseat.coordinator.players.adaptive_form import Forms, results
from emptyseat.coordinator.table.messages import AskShuffle
from tests.coordinator.room import Room


def ended(game, people, scores, table_id="t"):
    stored = Room.playing(game, people, seats=len(scores)).stored
    stored.id, stored.scores = table_id, scores
    return stored


@pytest.mark.parametrize(
    ("game", "people", "scores", "expected"),
    [
        ("thulla", 2, [0, -1, 0], {"p0": 1, "p1": -1}),
        ("euchre", 1, [10, 9, 10, 9], {"p0": 1}),
        ("tarot", 2, [-30, 90, -30, -30], {"p0": -1, "p1": 1}),
        ("carrom", 1, [0, 7], {"p0": -1}),
        pytest.param("carrom", 1, [5, 5], {}, id="a draw"),
        pytest.param("carrom", 2, [0, 7], {}, id="no bots"),
        pytest.param("euchre", 3, [10, 9, 10, 9], {"p0": 1, "p2": 1}, id="a bot for a partner"),
    ],
)
def test_only_wins_and_losses_against_bots_count(game, people, scores, expected):
    assert results(ended(game, people, scores)) == expected


@pytest.mark.parametrize(("people", "asked"), [(1, True), (3, True), (4, False)])
def test_form_is_read_only_for_a_table_that_seats_a_bot(people, asked):
    effects = Room.playing(people=people).effects
    assert [each.with_form for each in effects if isinstance(each, AskShuffle)] == [asked]


def test_a_forfeit_is_a_loss_whatever_the_score():
    room = Room.playing(people=2)
    room.say(0, says.GiveUp())
    room.say(1, says.Leave())
    room.stored.scores = [9, 0, 9, 0]
    assert results(room.stored) == {"p0": -1}


async def test_form_moves_a_quarter_once_a_match_and_stays_within_one(rig):
    forms = Forms(await rig.bus())
    await forms.open(replicas=1)
    seen = []
    for table_id, scores in zip("aabcdef", [[7, 0]] * 6 + [[0, 7]], strict=True):
        await forms.count(ended("carrom", 1, scores, table_id))
        seen.append(await forms.of_player("p0", "carrom"))
    assert seen == [0.25, 0.25, 0.5, 0.75, 1, 1, 0.75]
    assert await forms.of_player("p0", "euchre") == 0
