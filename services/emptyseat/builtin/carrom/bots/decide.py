"""Easy to expert: the four stages, one after another."""

from emptyseat.bots import Ask, Decision
from emptyseat.bots.search import Budget
from emptyseat.builtin.carrom.bots import candidates, hand
from emptyseat.builtin.carrom.bots.choice import Option, Tested, choose, weigh
from emptyseat.builtin.carrom.bots.players import CarromLevel, Character, character_named
from emptyseat.builtin.carrom.bots.shortlist import shortlist
from emptyseat.builtin.carrom.bots.shot import Shot
from emptyseat.builtin.carrom.bots.turn import Turn
from emptyseat.builtin.carrom.bots.value import value, value_of_a_miss
from emptyseat.builtin.carrom.view import CarromView

_TESTED_REGARDLESS = 4
"""So that even a bot with no time left has a choice."""


def decide(level: CarromLevel, view: CarromView, ask: Ask) -> Decision:
    budget = Budget(ask.budget_ms, samples=1)
    turn, character = Turn(view, ask.fresh_entropy()), character_named(ask.character)
    options: list[Option] = []
    for shot in shots_to_test(turn, level, character):
        if len(options) >= _TESTED_REGARDLESS and budget.spent():
            break
        options.append(weigh(_test(turn, shot, character), level))
    options.sort(key=lambda option: -option.expected)
    chosen, reason = choose(options, level)
    options.sort(key=lambda option: option is not chosen)
    return Decision(
        hand.play(chosen.shot, level, ask, turn.physics),
        "break_the_tower" if turn.board.tower else reason,
        tuple(option.shot.candidate(option.expected) for option in options),
    )


def shots_to_test(turn: Turn, level: CarromLevel, character: Character) -> list[Shot]:
    if turn.board.tower:
        return candidates.tower_breaks(turn, level.break_power)
    pots = shortlist(candidates.pots(turn, character), level.shots_tested, character)
    return pots + candidates.scatters(turn, character)


def _test(turn: Turn, shot: Shot, character: Character) -> Tested:
    trial = turn.try_stroke(shot.stroke().motion(turn.physics))
    missed = value_of_a_miss(turn, trial, shot.speed, character)
    return Tested(shot, value(turn, trial, character), missed, trial.verdict.keeps_turn)
