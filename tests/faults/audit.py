"""Holds what people were told against the table that was stored."""

from collections import defaultdict
from itertools import pairwise

import msgspec

from emptyseat.games.replay import replay
from emptyseat.games.verify import mismatches


def complaints(record, diaries):
    """Each broken promise, as a sentence."""
    found = [f"closed early: {record.closed}"] if record.closed else []
    for diary in diaries:
        found += mismatches(record, bytes.fromhex(diary.commitment), {diary.seat: diary.salt})
    if found:
        return found
    for diary in diaries:
        views = _views(record, diary.seat)
        found += [*_about_moves(record, diary, views), *_about_views(record, diary, views)]
    return found


def _views(record, seat):
    """What the seat should have seen, by the number of moves made."""
    views = defaultdict(list)

    def watch(match):
        view = msgspec.json.decode(msgspec.json.encode(match.state.view(seat)))
        views[len(match.moves)].append(view)

    replay(record, watch)
    return views


def _about_moves(record, diary, views):
    ours = {
        turn: move
        for turn, move in enumerate(record.moves)
        if views[turn][-1]["to_move"] == diary.seat
    }
    for turn, move in diary.acknowledged.items():
        if ours.get(turn) != move:
            yield f"turn {turn}: an acknowledged move was lost"
    for turn in ours.keys() - diary.acknowledged.keys():
        yield f"turn {turn}: a move was stored that its player never made"
    for refusal in diary.refused:
        yield f"a view led to a refused move, in {refusal}"


def _about_views(record, diary, views):
    for update in diary.updates:
        if update.view is not None and update.view not in views[update.table.turn]:
            yield f"turn {update.table.turn}: a view was shown that the record doesn't give"
    for earlier, later in pairwise(diary.updates):
        if later.table.turn < earlier.table.turn:
            yield f"turn {earlier.table.turn}: the table went back"
    if diary.updates[-1].record != record:
        yield "the record that was shown isn't the one that is stored"
