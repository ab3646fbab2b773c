"""The solver, held to plain minimax over the referee's own rules."""

import random

import pytest

from emptyseat.builtin.euchre.bidding import Contract
from emptyseat.builtin.euchre.bots.solver_kernel import Solver, by_rank
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.games.cards.pack import each, mask_of


def minimax(hands, contract, seat, trick=(), guessing=False):
    """The makers' tricks. `trick` is the seats and cards on the table."""
    ranking, plays = RANKINGS[contract.trump], named(trick)
    if len(trick) == len(contract.seats):
        winner, _ = ranking.winning(plays)
        return (winner % 2 == contract.maker % 2) + minimax(hands, contract, winner, (), guessing)
    results = [
        minimax(
            without(hands, card), contract, contract.after(seat), (*trick, (seat, card)), guessing
        )
        for card in each(ranking.playable(hands[seat], plays))
    ]
    follows = trick and hands[seat] & ranking.suit_with[trick[0][1]]
    helps = seat % 2 == contract.maker % 2 or (guessing and not follows)
    return (max if helps else min)(results, default=0)


def named(trick):
    return [(seat, PACK.names[card]) for seat, card in trick]


def without(hands, card):
    return [hand & ~(1 << card) for hand in hands]


def random_ending(solver, size, chance):
    deck = chance.sample(range(24), 4 * size)
    hands = [mask_of(deck[seat::4]) for seat in range(4)]
    contract = Contract(chance.randrange(4), chance.randrange(4), chance.random() < 0.3, False)
    solver.start(contract.trump, contract.maker, contract.alone)
    if contract.alone and chance.random() < 0.5:
        contract = contract._replace(lone_defender=(contract.maker + chance.choice([1, 3])) % 4)
        solver.go_alone(contract.lone_defender)
    for seat, hand in enumerate(hands):
        solver.give(seat, hand)
    return hands, contract, contract.after(chance.randrange(4))


@pytest.mark.parametrize(("size", "endings"), [(1, 100), (2, 300), (3, 200), (4, 12), (5, 2)])
def test_the_solver_agrees_with_minimax(size, endings):
    solver, chance = Solver(), random.Random(size)
    for _ in range(endings):
        hands, contract, leader = random_ending(solver, size, chance)
        assert solver.tricks(leader) == minimax(hands, contract, leader), (hands, contract, leader)


def test_the_solver_agrees_with_minimax_on_what_wrong_guesses_let_through():
    solver, chance, let_through = Solver(), random.Random(0), 0
    for size in [3] * 200 + [4] * 8:
        hands, contract, leader = random_ending(solver, size, chance)
        sure, most = solver.tricks(leader), minimax(hands, contract, leader, guessing=True)
        assert (solver.could_take(leader, most), solver.could_take(leader, most + 1)) == (1, 0)
        assert solver.tricks(leader) == sure
        let_through += most > sure
    assert let_through > 10


def test_the_solver_agrees_with_minimax_on_each_reply_to_a_lead():
    solver, chance = Solver(), random.Random(0)
    for _ in range(200):
        hands, contract, leader = random_ending(solver, 3, chance)
        lead, second = chance.choice(list(each(hands[leader]))), contract.after(leader)
        solver.commit(leader, lead)
        for reply in each(
            RANKINGS[contract.trump].playable(hands[second], named([(leader, lead)]))
        ):
            solver.commit(second, reply)
            rest, trick = without(without(hands, lead), reply), ((leader, lead), (second, reply))
            assert solver.tricks(leader) == minimax(rest, contract, contract.after(second), trick)


@pytest.mark.parametrize("ranking", RANKINGS, ids="CDHS")
def test_the_solver_ranks_every_suit_as_the_referee_does(ranking):
    for card in range(24):
        assert by_rank(1 << card, ranking.trump).bit_count() == 1
        for higher in each(ranking.beaters[card]):
            assert by_rank(1 << higher, ranking.trump) > by_rank(1 << card, ranking.trump)
