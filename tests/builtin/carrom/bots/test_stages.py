"""The four stages of a decision, each alone."""

from dataclasses import astuple

import pytest

from emptyseat.builtin.carrom.bots import candidates, choice
from emptyseat.builtin.carrom.bots.choice import Option, choose, pot_chance, weigh
from emptyseat.builtin.carrom.bots.decide import shots_to_test
from emptyseat.builtin.carrom.bots.players import CHARACTERS, LEVELS
from emptyseat.builtin.carrom.bots.shortlist import ease, shortlist
from emptyseat.builtin.carrom.bots.shot import Shot
from emptyseat.builtin.carrom.bots.turn import Trial, Turn
from emptyseat.builtin.carrom.bots.value import WIN, value
from emptyseat.builtin.carrom.physics.simulator import Drops, Simulator
from emptyseat.builtin.carrom.stroke import check_stroke
from tests.builtin.carrom.staging import PHYSICS, parked, table

ARJUN, RANI, VIKRAM, ZARA = CHARACTERS.values()
OPEN = {"white": [(12, 10)], "black": [(-33, -20)]}


def turn_at(**position):
    return Turn(table(**position).view(0), entropy=0)


def potted(turn, shot):
    return turn.try_stroke(shot.stroke().motion(PHYSICS)).drops.white == 1


def is_kissed(turn, shot):
    """Whether the striker runs on and meets the coin again."""
    path = Simulator(PHYSICS, turn.board).trace(shot.stroke().motion(PHYSICS))
    return sum((disc, kind) == (0, "hit") for _, disc, kind, *_ in path) > 1


def pot(cut=0, approach=30, run=30, coin=(0, 0), leeway=0.5):
    return Shot("pot", 0, 0, 100, coin, cut, approach, run, leeway)


def test_the_levels_and_characters_have_their_published_numbers():
    assert [astuple(level)[:4] for level in LEVELS.values()] == [
        (8, 2.6, 0.14, 0.55),
        (18, 1.2, 0.08, 0.70),
        (36, 0.5, 0.04, 0.85),
        (60, 0.18, 0.02, 0.95),
    ]
    assert [astuple(each)[:2] for each in CHARACTERS.values()] == [
        (72, 1),
        (76, 1.18),
        (62, 0.92),
        (82, 1),
    ]


class TestCandidates:
    def test_an_open_coin_is_tried_from_17_spots_and_the_one_in_line_at_two_speeds(self):
        shots = candidates.pots(turn_at(**OPEN), ARJUN)
        shots = [shot for shot in shots if shot.run < 35]
        assert len(shots) == 18 * 2
        assert min(shot.cut for shot in shots) == pytest.approx(0, abs=1e-4)
        assert shots[0].speed == pytest.approx(1.25 * shots[1].speed)

    @pytest.mark.parametrize("kind", ["pot", "bank", "rebound"])
    def test_the_least_speed_pots_and_a_tenth_less_falls_short(self, kind):
        turn = turn_at(**OPEN)
        shots = list(candidates.softest_pots(turn, ARJUN, kind))
        assert len(shots) > 10
        assert all(potted(turn, shot) or is_kissed(turn, shot) for shot in shots)
        assert sum(potted(turn, shot) for shot in shots) > 0.75 * len(shots)
        for softer in (shot._replace(speed=0.9 * shot.speed) for shot in shots):
            assert not potted(turn, softer) or is_kissed(turn, softer)

    def test_a_pot_is_left_out_if_a_coin_is_in_either_path(self):
        in_the_pockets_mouth = turn_at(white=[(12, 10)], black=[(30, 30)])
        assert all(shot.run > 35 for shot in candidates.pots(in_the_pockets_mouth, ARJUN))
        in_front = turn_at(white=[(12, 10)], black=[(0, -10)])
        assert (
            0 < len(candidates.pots(in_front, ARJUN)) < len(candidates.pots(turn_at(**OPEN), ARJUN))
        )

    @pytest.mark.parametrize("character", CHARACTERS.values(), ids=CHARACTERS)
    def test_every_pot_is_legal_and_within_the_characters_cut(self, character):
        turn = turn_at(white=[(0, 28), (3, -24), (-20, 0)], black=[(-8, -26)], queen=(5, 5))
        shots = candidates.pots(turn, character)
        assert character.widest_cut - 10 < max(shot.cut for shot in shots) <= character.widest_cut
        for shot in shots:
            check_stroke(shot.stroke(), PHYSICS, turn.board.discs())

    def test_the_last_coin_waits_for_the_queen(self):
        turn = turn_at(**OPEN, queen=(-10, 10))
        assert {shot.coin for shot in candidates.pots(turn, ARJUN)} == {(-10, 10)}

    @pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
    def test_the_tower_gets_seven_spots_and_three_aims_at_the_levels_power(self, level):
        shots = shots_to_test(turn_at(options={"mode": "tal-gach"}, tower=True), level, RANI)
        assert (len(set(shots)), len({shot.spot for shot in shots})) == (21, 7)
        assert {shot.speed for shot in shots} == {400 * level.break_power}


class TestShortlist:
    @pytest.mark.parametrize("harder", [{"cut": 20}, {"approach": 40}, {"run": 40}])
    def test_ease_falls_with_the_cut_and_both_distances(self, harder):
        assert shortlist([pot(**harder), pot()], 1, ARJUN) == [pot()]

    def test_zara_ranks_a_cut_past_30_degrees_higher(self):
        assert ease(pot(cut=31), ZARA) > ease(pot(cut=29), ZARA) == ease(pot(cut=29), ARJUN)

    def test_a_coin_beside_a_pocket_is_added_however_hard_it_looks(self):
        sitter = pot(cut=70, run=13, coin=(25, 25))
        assert shortlist([sitter, pot(), pot(cut=10)], 1, ARJUN) == [pot(), sitter]

    @pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
    def test_a_level_tests_its_number_of_pots_and_some_scatters(self, level):
        turn = turn_at(white=[(12, 10), (-12, 10), (0, 5)], black=[(-33, -20)])
        kinds = [shot.kind for shot in shots_to_test(turn, level, ARJUN)]
        assert (kinds.count("pot"), kinds.count("scatter")) == (level.shots_tested, 10)


class TestValue:
    def worth(self, character=ARJUN, position=None, **dropped):
        before = {"white": parked(5, -10), "black": parked(5, 10), "queen": (0, 0)}
        turn, drops = turn_at(**before | (position or {})), Drops(**dropped)
        verdict = turn.rules.judge(turn.board, 0, drops, (0, 0))
        return value(turn, Trial(turn.board, drops, verdict), character)

    def test_own_coins_count_for_and_theirs_against(self):
        assert (self.worth(white=1), self.worth(), self.worth(black=1)) == (1, 0, -1)

    def test_tal_gach_counts_a_white_as_two_blacks(self):
        tal_gach = {"options": {"mode": "tal-gach"}}
        assert (
            self.worth(position=tal_gach, white=1) == 2 * self.worth(position=tal_gach, black=1) > 0
        )

    def test_a_covered_queen_adds_and_a_returned_one_takes_away(self):
        waiting = {"queen": None, "queen_awaiting": 0}
        assert self.worth(position=waiting, white=1) == 4
        assert self.worth(position=waiting) < 0

    def test_a_win_and_a_loss_outweigh_everything(self):
        assert self.worth(white=5, queen=True) == WIN
        assert self.worth(white=5) == -WIN

    def test_vikram_minds_a_foul_most_and_rani_least(self):
        vikram, arjun, rani = (self.worth(each, striker=True) for each in (VIKRAM, ARJUN, RANI))
        assert vikram < arjun < rani < -1

    def test_zara_likes_a_combo_most(self):
        zara, rani, arjun = (self.worth(each, white=2) for each in (ZARA, RANI, ARJUN))
        assert zara > rani > arjun > 2

    def test_the_leave_counts_for_whoever_shoots_next(self):
        ours, theirs = {"white": [(29, 29), *parked(4, -10)]}, {"black": [(29, 29), (9, 9)]}
        assert self.worth(position=ours, white=1) > self.worth(position=theirs, white=1) == 1
        assert self.worth(VIKRAM, theirs) < self.worth(ARJUN, theirs) < self.worth(ARJUN, ours) == 0


class TestChoice:
    SCATTER = Option(Shot("scatter", 0, 0, 340), 0.25, 0.5, pots=False, wins=False)

    def test_a_value_is_weighed_against_losing_the_turn(self):
        option = weigh(choice.Tested(pot(leeway=0.5), 2, -0.5, keeps_turn=True), LEVELS["hard"])
        assert option.chance == pot_chance(0.5, 0.5) == pytest.approx(0.6827, abs=1e-4)
        assert option.expected == pytest.approx(option.chance * 2 + (1 - option.chance) * -1.5)

    def test_a_pots_leeway_is_about_where_it_stops_dropping(self):
        turn = turn_at(**OPEN)
        shot = max(candidates.pots(turn, ARJUN), key=lambda shot: (shot.leeway, shot.speed))
        for share, drops in ((-2, False), (-0.9, True), (0.9, True), (2, False)):
            off = shot._replace(degrees=shot.degrees + share * shot.leeway, speed=0.85 * shot.speed)
            assert potted(turn, off) == drops

    @pytest.mark.parametrize(
        ("level", "chance", "reason"),
        [
            ("expert", 0.01, "best_pot"),
            ("hard", 0.5, "best_pot"),
            ("hard", 0.49, "scatter"),
            ("medium", 0.99, "scatter"),
        ],
    )
    def test_the_better_levels_prefer_a_pot_to_a_scatter(self, level, chance, reason):
        ranked = [self.SCATTER, Option(pot(), chance, 0, pots=True, wins=False)]
        assert choose(ranked, LEVELS[level])[1] == reason

    @pytest.mark.parametrize(
        ("chance", "other", "reason"),
        [
            (0.75, SCATTER, "take_the_sitter"),
            (0.74, SCATTER, "scatter"),
            (0.75, SCATTER._replace(expected=3), "scatter"),
            (0.75, SCATTER._replace(wins=True), "win_the_board"),
        ],
    )
    def test_every_level_takes_a_sure_sitter_barring_much_better(self, chance, other, reason):
        ranked = [other, Option(pot(run=10), chance, 0.4, pots=True, wins=False)]
        assert choose(ranked, LEVELS["easy"])[1] == reason
