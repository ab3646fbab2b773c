"""An update's time left and revision, which trust neither the reader's clock nor the store."""

from tests.coordinator.room import TURN, Room


def test_an_update_gives_the_time_left_as_well_as_the_deadline():
    room = Room.playing()
    assert room.updates[0][-1].time_left_ms == 1000 * TURN
    room.wait(10.5)
    assert room.connect(0, resuming=True).time_left_ms == 1000 * (TURN - 10.5)
    assert room.watch().time_left_ms == 1000 * (TURN - 10.5)


def test_a_table_that_is_read_from_a_backup_shows_no_revision_that_it_has_shown_before():
    room = Room.playing()
    backup = room.written
    for _ in range(10):
        room.wait(0.1)
        room.say(room.mover, room.next_move())
        room.change_owner()
    shown, room.written = room.connect(0).revision, backup
    room.now += 0.1
    room.change_owner()
    assert (room.connect(0).table.turn, room.connect(0).revision > shown) == (0, True)
