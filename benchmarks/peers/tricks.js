// A plain trick game for four: 52 cards, hidden hands, follow suit, the highest card leads next.
const SEATS = 4;
const RANKS = 13;

const suit = (card) => Math.floor(card / RANKS);

function legal(hand, trick) {
  const following = trick.length ? hand.filter((card) => suit(card) === suit(trick[0])) : [];
  return following.length ? following : hand;
}

function deal(shuffle) {
  const deck = shuffle([...Array(SEATS * RANKS).keys()]);
  return Array.from({ length: SEATS }, (_, seat) => deck.slice(seat * RANKS, (seat + 1) * RANKS));
}

function start(tricks, shuffle) {
  const won = Array(SEATS).fill(0);
  return { hands: deal(shuffle), trick: [], toMove: 0, won, tricksLeft: tricks };
}

// Returns false, and changes nothing, if the card isn't legal.
function play(G, seat, card, shuffle) {
  const hand = G.hands[seat];
  if (seat !== G.toMove || !legal(hand, G.trick).includes(card)) return false;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push(card);
  G.toMove = (seat + 1) % SEATS;
  if (G.trick.length < SEATS) return true;
  const highest = Math.max(...G.trick.filter((each) => suit(each) === suit(G.trick[0])));
  G.toMove = (G.toMove + G.trick.indexOf(highest)) % SEATS;
  G.won[G.toMove] += 1;
  G.trick = [];
  if (--G.tricksLeft && !hand.length) G.hands = deal(shuffle);
  return true;
}

function view({ hands, ...open }, seat) {
  return { ...open, hand: hands[seat] ?? [], handSizes: hands.map((hand) => hand.length) };
}

function anyCard({ hand, trick }) {
  const cards = legal(hand, trick);
  return cards[Math.floor(Math.random() * cards.length)];
}

module.exports = { SEATS, anyCard, play, start, view };
