"""An outside bot has a name of its own, and never sees a person's view."""

import pytest

from emptyseat.api import seat as says
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.messages import AskBot
from emptyseat.errors import BadInput
from tests.coordinator.room import HOLD, Room
from tests.support import run


@pytest.mark.parametrize("command", ["nats-config", "up"])
@pytest.mark.parametrize("name", ["euchre/easy", "tarot/master", "thulla/rated"])
def test_an_installed_level_s_name_is_refused(command, name):
    result = run(command, "--outside-bot", name)
    assert (result.exit_code, "is one of our own levels" in result.output) == (2, True)


def test_it_may_not_stand_in():
    with pytest.raises(BadInput, match="is an outside bot, so it can't stand in"):
        Room("tarot", policy={"levels": Levels(frozenset({("tarot", "mine")}))}, stand_in="mine")


def test_it_gets_no_person_s_view_from_a_table_that_was_set_while_the_level_was_installed():
    room = Room.playing(hints=True, stand_in="rated")
    room.change_owner(levels=Levels(frozenset({("euchre", "rated")})))
    for seat in room.claims:
        room.connect(seat)
    assert room.refusal(room.mover, says.AskHint()) == "conflict"
    room.drop(room.mover)
    room.wait(HOLD + 5)
    assert (room.stored.forced, room.reported(AskBot)) == ([0], [])
