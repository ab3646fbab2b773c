// node players.js PORT: plays matches of four flat out, each seat on its own socket.
// A line on its stdin asks for MATCHES of TRICKS each, with TABLES of them going at once. When they
// are all over, it answers with the number of moves that the server has confirmed.
const readline = require("node:readline");
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { SEATS, game, legal } = require("./game");

const server = `http://127.0.0.1:${process.argv[2]}`;
const lobby = new LobbyClient({ server });
const socketOpts = { transports: ["websocket"], forceNew: true };
let moves = 0;

async function playSeat(matchID, playerID) {
  const joined = await lobby.joinMatch(game.name, matchID, { playerID, playerName: playerID });
  const multiplayer = SocketIO({ server, socketOpts });
  const credentials = joined.playerCredentials;
  const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
  let movedIn = null;
  await new Promise((finish) => {
    client.subscribe((state) => {
      if (!state || state.ctx.turn === movedIn && !state.ctx.gameover) return;
      if (movedIn !== null) moves += 1;
      movedIn = null;
      if (state.ctx.gameover) return finish();
      if (!state.isActive) return;
      movedIn = state.ctx.turn;
      const cards = legal(state.G.hand, state.G.trick);
      client.moves.play(cards[Math.floor(Math.random() * cards.length)]);
    });
    client.start();
  });
  client.stop();
}

async function playMatches(matches, tricks, tables) {
  async function keepTable() {
    while (matches-- > 0) {
      const order = { numPlayers: SEATS, setupData: { tricks } };
      const { matchID } = await lobby.createMatch(game.name, order);
      await Promise.all(Array.from({ length: SEATS }, (_, seat) => playSeat(matchID, `${seat}`)));
    }
  }
  moves = 0;
  await Promise.all(Array.from({ length: tables }, keepTable));
  console.log(moves);
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => playMatches(...line.split(" ").map(Number)))
  .on("close", () => process.exit());
