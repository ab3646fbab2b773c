"""Counting a finished hand's tricks, and scoring the count."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from emptyseat.builtin.tarot.cards import EXCUSE, OUDLERS, PACK, PETIT, RANKING, half_points
from emptyseat.builtin.tarot.view import HANDFUL_BONUS, MULTIPLIER, Contract, ScoreSheet
from emptyseat.games.cards.pack import Play, names_in

TARGETS = (56, 51, 41, 36)
"""The points that the attack needs, by its number of oudlers."""
BASE_SCORE = 25
PETIT_BONUS = 10
SLAM_BONUS = 200

Trick = Sequence[Play]


class Count(NamedTuple):
    """What one side took."""

    half_points: int
    oudlers: int
    petit_last: int = 0
    """1 if it won the petit in the last trick, and -1 if the other side did."""
    slam: int = 0
    """1 if it won every trick, and -1 if the other side did."""


def trick_winner(trick: Trick) -> int:
    """The seat that takes a trick, unless the Excuse crowns a slam with it."""
    return RANKING.winning(trick)[0]


def excuse_crowns_a_slam(tricks: Sequence[Trick], side: Collection[int]) -> bool:
    """Whether either side won all the tricks before the last, and led the Excuse to that."""
    leader, lead = tricks[-1][0]
    return lead == "EX" and all(
        (trick_winner(trick) in side) == (leader in side) for trick in tricks[:-1]
    )


def count(tricks: Sequence[Trick], side: Collection[int], aside: int) -> Count:
    """A side's takings from a whole hand. `aside` is its chien or discards, if it has them."""
    piles = [PACK.mask(names_in(trick)) for trick in tricks]
    won = [trick_winner(trick) in side for trick in tricks]
    last_pile = piles[-1]
    crowned = excuse_crowns_a_slam(tricks, side)
    if crowned:
        won[-1] = won[-2]
        last_pile |= piles[-2]
    taken = aside + sum(pile for pile, ours in zip(piles, won, strict=True) if ours)
    exchange = 0
    if not crowned and _excuse_changes_hands(tricks, side, won):
        # Whoever gets the Excuse out of the other side's trick gives half a point for it.
        exchange = 1 if taken >> EXCUSE else -1
        taken ^= 1 << EXCUSE
    return Count(
        half_points(taken) + exchange,
        (taken & OUDLERS).bit_count(),
        petit_last=(last_pile >> PETIT & 1) * (1 if won[-1] else -1),
        slam=all(won) - (not any(won)),
    )


def _excuse_changes_hands(tricks: Sequence[Trick], side: Collection[int], won: list[bool]) -> bool:
    """Whether the Excuse ends up with the side that lost its trick."""
    for number, trick in enumerate(tricks, start=1):
        for seat, name in trick:
            if name == "EX":
                ours = seat in side
                kept = number < len(tricks) or ours not in won
                return kept != (won[number - 1] == ours)
    return False


def handful_bonus(handfuls: Sequence[Sequence[str]]) -> int:
    """What the handfuls of all the seats are worth together."""
    return sum(HANDFUL_BONUS[len(handfuls)][len(shown)] for shown in handfuls if shown)


def score(
    attack: Count,
    *,
    seats: int,
    taker: int,
    partner: int | None,
    contract: Contract,
    handfuls: int,
    slam_announced: bool,
) -> ScoreSheet:
    target, multiplier = TARGETS[attack.oudlers], MULTIPLIER[contract]
    surplus = attack.half_points - 2 * target
    sign = 1 if surplus >= 0 else -1
    margin = (abs(surplus) + 1) // 2
    contract_score = sign * (BASE_SCORE + margin) * multiplier
    petit_bonus = attack.petit_last * PETIT_BONUS * multiplier
    slam_bonus = attack.slam * SLAM_BONUS
    if slam_announced:
        slam_bonus += SLAM_BONUS if attack.slam > 0 else -SLAM_BONUS
    unit = contract_score + sign * handfuls + petit_bonus + slam_bonus
    return ScoreSheet(
        taker=taker,
        partner=partner,
        contract=contract,
        points=attack.half_points / 2,
        oudlers=attack.oudlers,
        target=target,
        made=sign > 0,
        margin=margin,
        multiplier=multiplier,
        contract_score=contract_score,
        handful_bonus=sign * handfuls,
        petit_bonus=petit_bonus,
        slam_bonus=slam_bonus,
        unit=unit,
        scores=_shares(unit, seats, taker, partner),
    )


def _shares(unit: int, seats: int, taker: int, partner: int | None) -> tuple[int, ...]:
    shares = [unit if seat == partner else -unit for seat in range(seats)]
    shares[taker] -= sum(shares)
    return tuple(shares)
