// A plain trick game for four: 52 cards, hidden hands, follow suit, the highest card leads next.
const { INVALID_MOVE } = require("boardgame.io/core");

const SEATS = 4;
const RANKS = 13;

const suit = (card) => Math.floor(card / RANKS);

function legal(hand, trick) {
  const following = trick.length ? hand.filter((card) => suit(card) === suit(trick[0])) : [];
  return following.length ? following : hand;
}

function deal(random) {
  const deck = random.Shuffle([...Array(SEATS * RANKS).keys()]);
  return Array.from({ length: SEATS }, (_, seat) => deck.slice(seat * RANKS, (seat + 1) * RANKS));
}

function play({ G, playerID, random }, card) {
  const seat = Number(playerID);
  const hand = G.hands[seat];
  if (!legal(hand, G.trick).includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push(card);
  G.toMove = (seat + 1) % SEATS;
  if (G.trick.length < SEATS) return;
  const highest = Math.max(...G.trick.filter((each) => suit(each) === suit(G.trick[0])));
  G.toMove = (G.toMove + G.trick.indexOf(highest)) % SEATS;
  G.won[G.toMove] += 1;
  G.trick = [];
  if (--G.tricksLeft && !hand.length) G.hands = deal(random);
}

const game = {
  name: "tricks",
  disableUndo: true, // Spares the peer a stack of past states.
  setup: ({ random }, { tricks }) => ({
    hands: deal(random),
    trick: [],
    toMove: 0,
    won: Array(SEATS).fill(0),
    tricksLeft: tricks,
  }),
  moves: { play: { move: play, client: false } },
  turn: { minMoves: 1, maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.toMove } },
  endIf: ({ G }) => (G.tricksLeft ? undefined : { won: [...G.won] }),
  playerView: ({ G: { hands, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID] ?? [],
    handSizes: hands.map((hand) => hand.length),
  }),
};

module.exports = { SEATS, game, legal };
