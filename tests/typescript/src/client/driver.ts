// The TypeScript client's driver, for the scenarios. tests/clients/drivers.py has the commands.
// Its argument is the client to load, so that a test can give it one with a fault.

import { createInterface } from "node:readline";

import type * as Client from "@emptyseat/client";
import type { Schemas } from "@emptyseat/client";

type Request = Schemas["Move" | "Ready" | "AskHint" | "Say" | "Leave" | Seating];
type Seating = "AddBot" | "Sit" | "Swap" | "Remove";
type Command = Record<"device" | "do" | "gateway" | "token" | "key" | "feed", string> &
  Record<"number" | "heartbeat" | "patience", number> & { request: Request };

const client = (await import(process.argv[2] ?? "@emptyseat/client")) as typeof Client;
const seats = new Map<string, Client.Seat>();

function write(keys: object): void {
  console.log(JSON.stringify(keys));
}

function codeOf(error: unknown): string {
  return error instanceof client.Refused ? error.code : String(error);
}

async function open({ device, gateway, token, key, feed, heartbeat, patience }: Command) {
  const tell = (keys: object) => write({ device, ...keys });
  const reach = { gateway, heartbeatSeconds: heartbeat, patienceSeconds: patience };
  const onConnection = (connected: boolean) => tell({ connected });
  const passOn = async <T>(items: AsyncIterable<T>, told: (item: T) => object) => {
    try {
      for await (const item of items) tell(told(item));
      tell({ ended: "quietly" });
    } catch (error) {
      tell({ ended: codeOf(error) });
    }
  };
  if (feed) {
    const notes = await new client.Studio({ ...reach, apiKey: key }).feed(feed, { onConnection });
    void passOn(notes, ({ type }) => ({ note: type }));
    return;
  }
  const seat = await client.Seat.open({
    ...reach,
    token,
    onConnection,
    onChat: ({ text }) => tell({ said: text }),
    onRematch: (rematch) => tell({ rematch }),
  });
  seats.set(device, seat);
  void passOn(seat, (update) => ({ update }));
}

async function ask(seat: Client.Seat, request: Request): Promise<unknown> {
  switch (request.type) {
    case "move":
      return seat.move(request.turn, request.move);
    case "hint":
      return (await seat.hint()).move;
    case "say":
      return seat.say(request.text);
    case "add_bot":
      return seat.addBot(request.bot);
    case "swap":
      return seat.swap(...request.seats);
    case "sit":
    case "remove":
      return seat[request.type](request.seat);
    default:
      return seat[request.type]();
  }
}

async function carryOut(command: Command): Promise<unknown> {
  const seat = seats.get(command.device);
  if (!seat) return open(command);
  if (command.do === "ask") return ask(seat, command.request);
  if (command.do === "now") return seat.now();
  const verdict = await seat.verify();
  return { ...verdict, checked: verdict.shufflesChecked };
}

console.log();
for await (const line of createInterface(process.stdin)) {
  const command = JSON.parse(line) as Command;
  carryOut(command).then(
    (result) => write({ number: command.number, result }),
    (error: unknown) => write({ number: command.number, error: codeOf(error) }),
  );
}
