"""Our bots against OpenSpiel's, at Hearts and Gin rummy. Each hand is played in both referees."""

from random import Random

import pyspiel

from benchmarks.examples import GIN, HEARTS
from emptyseat.bots import Ask, Bot

HEARTS_CARDS = [HEARTS.deck[13 * suit + rank] for rank in range(13) for suit in range(4)]
GIN_CARDS = [rank + suit for suit in "SCDH" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]
"""Both by OpenSpiel's action."""
GIN_ACTIONS = {"take": 52, "draw": 53, "pass": 54, "knock": 55}
SIMULATIONS = 1000
EXPLORATION = 13.0
"""UCT's constant, on the scale of a hand's points, from 0 to 26."""


def hearts_lead_over_ismcts(bot: Bot, deal: int, peers_seat: int) -> float:
    """How many more points ISMCTS takes than the mean of three of our bot.

    The hand has no passing, in which the peer crashes.
    """
    referee = pyspiel.load_game("hearts", {"qs_breaks_hearts": False})
    ours, theirs = HEARTS.start(4, HEARTS.read_options({})), referee.new_initial_state()
    deck, ours.pass_to = Random(deal).sample(HEARTS_CARDS, 52), 2
    ours.shuffled([HEARTS.deck.index(card) for card in deck])
    for action in (ours.pass_to, *map(HEARTS_CARDS.index, deck)):
        theirs.apply_action(action)
    peer = pyspiel.ISMCTSBot(
        seed=deal,
        evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=deal),
        uct_c=EXPLORATION,
        max_simulations=SIMULATIONS,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    while (seat := ours.to_move) is not None:
        if len(legal := ours.legal()) == 1:
            card = legal[0]
        elif seat == peers_seat:
            card = HEARTS_CARDS[peer.step(theirs)]
        else:
            card = bot.choose(ours.view(seat), Ask(entropy=deal, turn=theirs.move_number())).move
        theirs.apply_action(HEARTS_CARDS.index(ours.play(card)))
    scores = ours.scores()
    return (sum(scores) - scores[peers_seat]) / 3 - scores[peers_seat]


def gin_lead_over_simple_bot(bot: Bot, deal: int, peers_seat: int) -> float:
    """Our bot's points less SimpleGinRummyBot's, as our referee scores the hand.

    Where the peer makes a move that only OpenSpiel allows, the hand counts as void.
    """
    referee = pyspiel.load_game("gin_rummy")
    ours, theirs = GIN.start(2, GIN.read_options({})), referee.new_initial_state()
    deck = Random(deal).sample(GIN_CARDS, 52)
    ours.shuffled([GIN.deck.index(card) for card in deck])
    for card in (*deck[:20:2], *deck[1:20:2], deck[20]):
        theirs.apply_action(GIN_CARDS.index(card))
    peer = pyspiel.make_simple_gin_rummy_bot(referee.get_parameters(), peers_seat)
    stock = iter(deck[21:])
    while (seat := ours.to_move) is not None:
        if seat == peers_seat:
            move = _gin_move(peer, theirs)
        else:
            move = bot.choose(ours.view(seat), Ask(entropy=deal, turn=theirs.move_number())).move
        if move not in ours.legal():
            return 0
        verb, _, card = ours.play(move).partition(" ")
        if verb in GIN_ACTIONS:
            theirs.apply_action(GIN_ACTIONS[verb])
        if card or verb == "draw":
            theirs.apply_action(GIN_CARDS.index(card or next(stock)))
    return ours.scores()[1 - peers_seat] - ours.scores()[peers_seat]


def _gin_move(peer: pyspiel.Bot, theirs: pyspiel.State) -> str:
    """To OpenSpiel, a knock and its discard are two moves."""
    action = peer.step(theirs)
    if action < len(GIN_CARDS):
        return f"discard {GIN_CARDS[action]}"
    if action == GIN_ACTIONS["knock"]:
        return f"knock {GIN_CARDS[peer.step(theirs.child(action))]}"
    return next(verb for verb, its in GIN_ACTIONS.items() if its == action)
