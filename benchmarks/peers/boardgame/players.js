// node players.js PORT: plays matches of four flat out, each seat on its own socket.
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const drive = require("../driver");
const { SEATS, anyCard } = require("../tricks");
const game = require("./game");

const server = `http://127.0.0.1:${process.argv[2]}`;
const lobby = new LobbyClient({ server });
const socketOpts = { transports: ["websocket"], forceNew: true };

async function playSeat(matchID, { playerID, playerCredentials: credentials }) {
  const multiplayer = SocketIO({ server, socketOpts });
  const client = Client({ game, multiplayer, matchID, playerID, credentials, debug: false });
  let moves = 0;
  let movedIn = null;
  await new Promise((finish) => {
    client.subscribe((state) => {
      if (!state || (state.ctx.turn === movedIn && !state.ctx.gameover)) return;
      if (movedIn !== null) moves += 1;
      movedIn = null;
      if (state.ctx.gameover) return finish();
      if (!state.isActive) return;
      movedIn = state.ctx.turn;
      client.moves.play(anyCard(state.G));
    });
    client.start();
  });
  client.stop();
  return moves;
}

drive(async (tricks) => {
  const order = { numPlayers: SEATS, setupData: { tricks } };
  const { matchID } = await lobby.createMatch(game.name, order);
  const joined = [];
  // One at a time, since on a database the joins would overwrite each other.
  for (let seat = 0; seat < SEATS; seat++) {
    const player = { playerID: `${seat}`, playerName: `${seat}` };
    joined.push(await lobby.joinMatch(game.name, matchID, player));
  }
  const moves = await Promise.all(joined.map((each) => playSeat(matchID, each)));
  return moves.reduce((sum, each) => sum + each);
});
