// node server.js PORT: boardgame.io's own server. It keeps its matches in memory, or with
// DATABASE_URL in PostgreSQL.
const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");
const game = require("./game");

const url = process.env.DATABASE_URL;
const db = url ? new PostgresStore(url, { logging: false }) : undefined;
Server({ games: [game], origins: [Origins.LOCALHOST], db }).run({
  port: { port: Number(process.argv[2]), host: "127.0.0.1" },
});
