// node players.js PORT TABLES: keeps tables of four going flat out, each seat on its own socket.
// It answers each line on its stdin with the number of moves that the server has confirmed.
const readline = require("node:readline");
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { SEATS, game, legal } = require("./game");

const [port, tables] = process.argv.slice(2).map(Number);
const server = `http://127.0.0.1:${port}`;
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

async function keepTable() {
  for (;;) {
    const { matchID } = await lobby.createMatch(game.name, { numPlayers: SEATS });
    await Promise.all(Array.from({ length: SEATS }, (_, seat) => playSeat(matchID, `${seat}`)));
  }
}

for (let table = 0; table < tables; table++) keepTable();
readline
  .createInterface({ input: process.stdin })
  .on("line", () => console.log(moves))
  .on("close", () => process.exit());
