// node players.js PORT: plays matches of four flat out, each seat on its own socket.
const { Client } = require("@colyseus/sdk");
const drive = require("../driver");
const { SEATS, anyCard } = require("../tricks");

const client = new Client(`http://127.0.0.1:${process.argv[2]}`);

function playSeat(room) {
  let moves = 0;
  return new Promise((finish) => {
    room.onMessage("view", (view) => {
      if (!view.tricksLeft) return void room.leave().then(() => finish(moves));
      if (view.toMove !== view.seat) return;
      moves += 1;
      room.send("play", anyCard(view));
    });
  });
}

drive(async (tricks) => {
  const first = await client.create("tricks", { tricks });
  const seats = [playSeat(first)];
  while (seats.length < SEATS) seats.push(playSeat(await client.joinById(first.roomId)));
  return (await Promise.all(seats)).reduce((sum, each) => sum + each);
});
