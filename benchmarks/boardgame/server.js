// node server.js PORT: boardgame.io's own server, with its default in-memory store.
const { Origins, Server } = require("boardgame.io/server");
const { game } = require("./game");

Server({ games: [game], origins: [Origins.LOCALHOST] }).run({
  port: { port: Number(process.argv[2]), host: "127.0.0.1" },
});
