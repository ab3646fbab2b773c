from emptyseat.tools.load.audit import Receipts


def face_down(move):
    return move.split()[0]


def receipts(announced=(), own=()):
    kept = Receipts()
    for turn, move in announced:
        kept.announced(turn, move)
    for turn, move in own:
        kept.acknowledged(turn, move)
    return kept


def test_a_record_that_holds_every_acknowledged_move_has_lost_none():
    kept = receipts(announced=[(0, "AS"), (2, "discard")], own=[(2, "discard 9H")])
    assert kept.lost(["AS", "2S", "discard 9H"], face_down) == 0
    assert kept.count() == 2


def test_moves_missing_from_the_end_of_a_record_are_lost():
    assert receipts(enumerate(["AS", "2S", "KS"])).lost(["AS"], face_down) == 2


def test_the_right_moves_in_the_wrong_turns_are_lost():
    assert receipts(enumerate(["AS", "2S"])).lost(["2S", "AS"], face_down) == 2


def test_a_turn_that_was_played_twice_lost_its_first_move():
    assert receipts([(0, "AS"), (0, "KS")]).lost(["KS"], face_down) == 1


def test_our_own_face_down_card_must_be_the_stored_one():
    kept = receipts(announced=[(0, "discard")], own=[(0, "discard 9H")])
    assert kept.lost(["discard 10H"], face_down) == 1


def test_a_move_with_two_receipts_is_lost_once():
    assert receipts(announced=[(0, "AS")], own=[(0, "AS")]).lost([], face_down) == 1
