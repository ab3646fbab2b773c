const { INVALID_MOVE } = require("boardgame.io/core");
const { play, start, view } = require("../tricks");

function move({ G, playerID, random }, card) {
  if (!play(G, Number(playerID), card, random.Shuffle)) return INVALID_MOVE;
}

module.exports = {
  name: "tricks",
  disableUndo: true, // Spares the peer a stack of past states.
  setup: ({ random }, { tricks }) => start(tricks, random.Shuffle),
  moves: { play: { move, client: false } },
  turn: { minMoves: 1, maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.toMove } },
  endIf: ({ G }) => (G.tricksLeft ? undefined : { won: [...G.won] }),
  playerView: ({ G, playerID }) => view(G, playerID),
};
