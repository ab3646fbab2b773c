"""The audit passes an honest table, and fails on each kind of damage that it is there to find."""

from copy import deepcopy

from tests.faults.audit import complaints
from tests.faults.crowd import crowd_in_mid_game


def lose_a_move(record, diary):
    diary.acknowledged[min(diary.acknowledged)] = "another move"


def play_unasked(record, diary):
    diary.acknowledged.popitem()


def change_a_hand(record, diary):
    next(update.view for update in diary.updates if update.view)["hand"].pop()


def go_back(record, diary):
    diary.updates.insert(-1, diary.updates[0])


def play_a_turn_twice(record, diary):
    record.moves.insert(3, record.moves[3])


def swap_the_seed(record, diary):
    diary.commitment = "00" * 32


def stop_short(record, diary):
    record.moves.pop()


DAMAGE = {
    lose_a_move: "an acknowledged move was lost",
    play_unasked: "its player never made",
    change_a_hand: "the record doesn't give",
    go_back: "the table went back",
    play_a_turn_twice: "moves[4]",
    swap_the_seed: "the commitment that you saw",
    stop_short: "stop before the match ends",
}


async def test_the_audit_finds_each_kind_of_damage(rig):
    client = await rig.everything()
    async with crowd_in_mid_game(client, ["thulla"]) as crowd:
        [(table_id, diaries)] = crowd.diaries.items()
    for damage, complaint in DAMAGE.items():
        record, diary = await client.record(table_id), deepcopy(diaries[0])
        damage(record, diary)
        assert complaint in "\n".join(complaints(record, [diary])), damage.__name__
