"""A server with rules of its own gets every move from our bots, through the HTTP route."""

import asyncio
import random

import aiohttp
import pytest

from tests.extensions.euchre_server import Hand
from tests.rig import API_KEY

HANDS, AT_ONCE = 200, 20
LEVELS = ["easy", "medium", "hard", "expert"]
# Each rule, with a sign that a hand has tried it.
RULES = {
    "canadian_loner": lambda hand: hand.bids[1:2] == [[(hand.dealer + 2) % 4, "order alone"]],
    "must_hold_trump": lambda hand: hand.trump != hand.upcard[-1],
    "discard_upcard": lambda hand: hand.discard == hand.upcard,
    "loner_left_leads": lambda hand: hand.alone and hand.maker == (hand.dealer + 1) % 4,
    "defend_alone": lambda hand: len(hand.out) == 2,
}


@pytest.fixture
async def post(rig):
    await rig.worker("euchre")
    await rig.gateway()
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {API_KEY}"}) as session:

        async def post(level, view):
            url = f"{rig.gateway_urls[0]}/v1/bots/euchre/{level}"
            request = {"version": 1, "view": view, "budget_ms": 0.05}
            async with session.post(url, json=request) as response:
                return await response.json()

        yield post


@pytest.mark.parametrize(
    "rules",
    [list(RULES), *(pytest.param([rule], marks=pytest.mark.chaos) for rule in RULES)],
    ids=["all", *RULES],
)
async def test_200_hands_under_house_rules_meet_no_refusal(post, rules):
    async def play(number):
        chance = random.Random(number)

        async def ask(view):
            # Barring moves at random tries a partial `legal`, and leads to the rarer choices.
            if chance.random() < 0.3:
                view["legal"] = chance.sample(view["legal"], chance.randint(1, len(view["legal"])))
            answer = await post(LEVELS[(number // 4 + view["seat"]) % 4], view)
            assert answer.get("move") in view["legal"], (answer, view)
            return answer["move"]

        hand = Hand(dict.fromkeys(rules, True), number % 4, chance, ask)
        await hand.play()
        return hand

    hands = []
    for first in range(0, HANDS, AT_ONCE):
        hands += await asyncio.gather(*map(play, range(first, first + AT_ONCE)))
    assert [rule for rule in rules if not any(map(RULES[rule], hands))] == []


async def test_a_listed_move_that_we_forbid_is_refused_with_its_rule(post):
    async def ask(view):
        answers.append(await post("easy", view | {"options": {"canadian_loner": True}}))
        return "pass" if len(answers) == 1 else "order"

    answers = []
    await Hand({}, 3, random.Random(0), ask).bid()
    assert answers[1]["error"] == {
        "code": "bad_request",
        "message": "view.legal: legal[0] ('order') is not a move that the rules allow here",
        "rule": "canadian_loner",
    }
