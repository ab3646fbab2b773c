import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";

import {
  type NewTable,
  type Said,
  Seat,
  type SeatOptions,
  type Update,
  verifyMatch,
} from "@emptyseat/client";

import { eventually, gateway, person, playOut, studio, tokenOf } from "../rig.js";
import { Wire } from "./wire.js";

const BOTS = ["easy", "easy", "easy"];

async function sitDown(
  t: TestContext,
  order: Partial<NewTable<"euchre">>,
  more?: Partial<SeatOptions>,
) {
  const settings = { pace_ms: 0, hints: true, chat: true, ...order.settings };
  const seated = await studio.createTable({ ...order, game: "euchre", host: person(), settings });
  const [wire, token] = [new Wire(), tokenOf(seated)];
  const seat = await Seat.open({ gateway, token, WebSocket: wire.WebSocket, ...more });
  t.after(() => seat.close());
  return { seat, wire, token, stored: () => studio.table(seated.table.id) };
}

async function untilOurTurn(seat: Seat): Promise<void> {
  await seat.ready();
  await eventually(() => seat.latest.table.to_move === seat.latest.seat);
}

function texts(updates: Update[]): string[] {
  return updates.flatMap((update) => update.news.map(({ text }) => text));
}

test("what could take effect twice is not sent again", async (t) => {
  const { seat, wire, stored } = await sitDown(t, { bots: ["hard"] });
  wire.deaf = true;
  const unsafe = [seat.swap(1, 2), seat.remove(3), seat.say("Hello"), seat.addBot("easy")];
  const outcomes = unsafe.map((each) => assert.rejects(each, /may or may not have had its effect/));
  const safe = seat.ready();
  await eventually(async () => (await stored()).seats[0]?.ready);
  wire.cut();
  await Promise.all([...outcomes, safe]);
  const counts = ["swap", "remove", "say", "add_bot", "ready"].map((type) => wire.count(type));
  assert.deepEqual(counts, [1, 1, 1, 1, 2]);
  assert.equal((await stored()).seats.filter((each) => each?.bot).length, 1);
});

test("a request made with no connection waits for the next, and goes once", async (t) => {
  const connected: boolean[] = [];
  const { seat, wire } = await sitDown(t, {}, { onConnection: (up) => connected.push(up) });
  wire.down = true;
  wire.cut();
  await eventually(() => connected.length);
  const adding = seat.addBot("easy", { seat: 2, name: "Meera" });
  wire.down = false;
  await adding;
  await eventually(() => seat.latest.table.seats[2]?.name === "Meera");
  assert.deepEqual([wire.count("add_bot"), connected], [1, [false, true]]);
});

test("through lost answers, each move is made once and each event is news once", async (t) => {
  const { seat, wire, stored } = await sitDown(t, { bots: BOTS, options: { points: 3 } });
  const { token } = await studio.spectate(seat.latest.table.id);
  const watched = playOut(await Seat.open({ gateway, token }));
  const move = seat.move.bind(seat);
  t.mock.method(seat, "move", async (turn: number, text: string) => {
    wire.deaf = true;
    const moving = move(turn, text);
    await eventually(async () => (await stored()).turn > turn);
    wire.cut();
    await moving;
  });
  const updates = await playOut(seat);
  assert.ok(updates.some((update) => (update.missed?.length ?? 0) > 1));
  assert.deepEqual(texts(updates), texts(await watched));
  assert.equal(seat.latest.record?.forced, undefined);
  assert.equal((await seat.verify()).fair, true);
});

test("stale updates and unknown messages are passed over", async (t) => {
  const { seat, wire } = await sitDown(t, {});
  const first = seat.latest;
  const later = { ...first, revision: first.revision + 2, new_key: 1 };
  const junk = ["{", "null", { type: "new" }, { type: "ok", id: 99 }];
  for (const message of [...junk, later, later, { ...first, revision: first.revision + 1 }]) {
    wire.deliver(message);
  }
  const revisions: number[] = [];
  const reading = (async () => {
    for await (const { revision } of seat) revisions.push(revision - first.revision);
  })();
  await seat.salt();
  seat.close();
  await reading;
  assert.deepEqual([revisions, wire.count("hello")], [[0, 2], 1]);
});

test("a seat follows a table that has gone back, and forgets the deals that were undone", async (t) => {
  const { seat, wire } = await sitDown(t, { bots: BOTS, options: { points: 3 } });
  await seat.salt();
  await untilOurTurn(seat);
  const kept = seat.latest;
  // What a store that was then restored had gone on to show: another deal, at another turn.
  const table = { ...kept.table, turn: 1001 };
  wire.deliver({ ...kept, revision: kept.revision + 1e6, table });
  await eventually(() => seat.evidence.turn === 1001);
  wire.cut();
  await eventually(() => seat.latest.table.turn === kept.table.turn);
  assert.deepEqual(seat.latest.news, []);
  let update: Update = seat.latest;
  while (update.table.stage !== "finished") {
    const { stage, turn, to_move } = update.table;
    if (stage === "between_hands") await seat.ready();
    if (to_move === update.seat) await seat.move(turn, (await seat.hint()).move);
    const last = update;
    update = await eventually(() => (seat.latest === last ? undefined : seat.latest));
  }
  const { problems, gaps } = await seat.verify();
  assert.deepEqual([problems, gaps], [[], []]);
});

test("a table that goes back to its lobby leaves a gap, and accuses nobody", async (t) => {
  const { seat, wire } = await sitDown(t, { bots: BOTS });
  const lobby = seat.latest;
  await seat.salt();
  await untilOurTurn(seat);
  wire.deliver({ ...lobby, revision: seat.latest.revision + 1 });
  await eventually(() => seat.latest.table.stage === "lobby");
  seat.close();
  await studio.closeTable(lobby.table.id);
  const record = { ...(await studio.record(lobby.table.id)), seat_salts: ["", "", "", ""] };
  const { problems, gaps } = await verifyMatch(record, seat.evidence);
  assert.deepEqual(problems, []);
  assert.match(gaps.join(), /went back to its lobby/);
});

test("the deadline is also given by the device's own clock", async (t) => {
  const { seat, wire } = await sitDown(t, {});
  const { revision } = seat.latest;
  wire.deliver({ ...seat.latest, revision: revision + 1, deadline: 1, time_left_ms: 600_000 });
  const left = (await eventually(() => seat.latest.local_deadline)) - Date.now() / 1000;
  assert.ok(540 < left && left <= 600);
});

test("a silent gateway is given up, and so is one that is cut off, but not a quiet one", async (t) => {
  const { seat, wire } = await sitDown(t, {}, { heartbeatSeconds: 0.5 });
  await eventually(() => wire.count("probe") > wire.count("hello"));
  const hellos = wire.count("hello");
  wire.deaf = true;
  await eventually(() => wire.count("hello") > hellos);
  await seat.ready();
  const sitting = seat.sit(2);
  wire.deliver({ type: "refused", id: 1, error: { code: "unavailable", message: "no NATS" } });
  await sitting;
  assert.ok(wire.count("sit") > 1);
});

test("probing doesn't bring back a person who is away, and they can", async (t) => {
  const settings = { turn_seconds: 0.2, idle_turns: 1, pause_seconds: 60 };
  const { seat, wire, stored } = await sitDown(
    t,
    { bots: BOTS, settings },
    { heartbeatSeconds: 1 },
  );
  await seat.ready();
  await eventually(() => seat.latest.table.paused);
  const probes = wire.count("probe");
  // A seat with the same heartbeat marks the time.
  const other = await sitDown(t, {}, { heartbeatSeconds: 1 });
  await eventually(() => other.wire.count("probe") >= 2);
  assert.deepEqual([wire.count("probe"), (await stored()).paused], [probes, true]);
  const { turn } = seat.latest.table;
  await seat.ready();
  await eventually(() => seat.latest.table.turn > turn);
});

test("a refusal has its code and rule, and leaves the seat open", async (t) => {
  const heard: Said[] = [];
  const { seat } = await sitDown(t, { bots: BOTS }, { onChat: (said) => heard.push(said) });
  await untilOurTurn(seat);
  const refusal = { name: "Refused", code: "illegal_move", rule: "order_or_pass" };
  await assert.rejects(seat.move(0, "AS"), refusal);
  await assert.rejects(seat.say("x".repeat(70_000)), { code: "too_large" });
  await assert.rejects(seat.verify(), /hasn't revealed its seed/);
  await seat.say("Oops");
  assert.deepEqual(await eventually(() => heard[0]), { type: "said", seat: 0, text: "Oops" });
});

test("a seat ends when it is replaced, left or out of patience", async (t) => {
  await assert.rejects(Seat.open({ gateway, token: "wrong" }), { code: "unauthorized" });

  const { seat, token } = await sitDown(t, {});
  const second = await Seat.open({ gateway, token, evidence: seat.evidence });
  await assert.rejects(playOut(seat), { code: "replaced" });
  await second.leave();
  const stages = [];
  for await (const { table } of second) stages.push(table.stage);
  assert.equal(stages[0], "lobby");

  const cutOff = await sitDown(t, {}, { patienceSeconds: 0.2 });
  cutOff.wire.down = true;
  cutOff.wire.cut();
  await assert.rejects(cutOff.seat.ready(), { name: "Unavailable", message: /can't reach/ });
});
