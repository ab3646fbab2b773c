from contextvars import copy_context
from random import Random

import pytest

from emptyseat.bots import Ask, Bot, Decision, search_moves
from emptyseat.bots.search import Budget, must_give_way, search
from emptyseat.bots.work import RepeatedWork, choose_again, choose_and_record
from emptyseat.errors import BadInput


def again(bot, text):
    return choose_again(bot, None, Ask(), RepeatedWork(text, lambda: None))


def on_a_jittery_machine(seed):
    """A searching bot whose move tells every batch that it ran. No two runs get the same times."""
    chance, now = Random(seed), [0.0]
    candidates, capped = range(chance.randint(2, 9)), chance.random() < 0.3
    cost = chance.choice([2e-6, 3e-5, 1e-3])

    def choose(view, ask):
        batches = [ask.budget_ms]

        def totals(trying, first, count):
            now[0] += count * len(trying) * cost * chance.expovariate(1)
            now[0] += 0.002 * (chance.random() < 0.03)
            batches.append((len(trying), first, count))
            return [0] * len(trying)

        budget = Budget(ask.budget_ms, 37, lambda: now[0], capped=capped)
        search(candidates, totals, budget, halving=True)
        return Decision(repr(batches), "")

    return Bot("any", "any", choose, budget_ms=10)


def test_a_few_characters_give_every_batch_again_whatever_the_clock_did():
    texts = set()
    for seed in range(300):
        bot = on_a_jittery_machine(seed)
        decision, text = choose_and_record(bot, None, Ask(budget_ms=10 / (1 + seed % 3)))
        assert again(bot, text) == decision, text
        texts.add(text)
    assert len(texts) > 150
    assert max(map(len, texts)) <= 24


@pytest.mark.parametrize("trials", range(1, 12))
def test_a_search_that_gave_way_after_any_trial_stops_there_again(trials):
    made, context = [], copy_context()

    def trial(move, entropy):
        made.append((move, entropy))
        return entropy % 7

    bot = Bot("any", "any", lambda view, ask: search_moves("abcd", trial, ask), budget_ms=9000)
    context.run(must_give_way.set, lambda: len(made) >= trials)
    decision, text = context.run(choose_and_record, bot, None, Ask(budget_ms=9000))
    assert again(bot, text) == decision
    assert made == made[:trials] * 2


def test_a_move_that_the_clock_had_no_say_in_has_no_work():
    def unhurried(view, ask):
        return Decision(str(Budget(ask.budget_ms, 1).spent()), "")

    for budget_ms in (None, 9000):
        bot = Bot("any", "any", unhurried, budget_ms=budget_ms or 0)
        assert choose_and_record(bot, None, Ask(budget_ms=budget_ms))[1] == ""


def test_the_text_is_read_as_it_is_documented():
    batches = []

    def choose(view, ask):
        budget = Budget(ask.budget_ms, 1)
        batches.extend(list(budget.batches(stage, 3, 1)) for stage in range(3))
        return Decision(f"{ask.budget_ms} {[budget.spent() for _ in range(3)]}", "")

    decision = again(Bot("any", "any", choose, budget_ms=10), "3.3:15c2a2!")
    assert batches == [[1, 1, 2, 4, 4, 2, 1], [1, 1], []]
    assert decision.move == "3.3 [False, True, True]"


@pytest.mark.parametrize("text", ["12", "a", "0:", "10001:", "1e3:", "5!3a", "9999999999a", "٣a"])
def test_what_is_not_work_is_refused(text):
    with pytest.raises(BadInput, match="is not the work of a move"):
        RepeatedWork(text, lambda: None)
