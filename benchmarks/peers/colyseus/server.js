// node server.js PORT: a Colyseus room that keeps its match in memory, and sends each seat its view.
const { Room, Server } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { SEATS, play, start, view } = require("../tricks");

function shuffle(cards) {
  for (let i = cards.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }
  return cards;
}

class Tricks extends Room {
  maxClients = SEATS;
  patchRate = null; // It has no shared state to patch.
  seated = [];

  onCreate({ tricks }) {
    this.G = start(tricks, shuffle);
    this.onMessage("play", (client, card) => {
      if (play(this.G, this.seated.indexOf(client), card, shuffle)) this.show();
    });
  }

  onJoin(client) {
    if (this.seated.push(client) === SEATS) this.show();
  }

  show() {
    this.seated.forEach((client, seat) => client.send("view", { seat, ...view(this.G, seat) }));
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tricks", Tricks);
server.listen(Number(process.argv[2]), "127.0.0.1");
