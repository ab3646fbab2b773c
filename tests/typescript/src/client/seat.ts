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

import { eventually, freePort, gateway, person, playOut, studio, tokenOf } from "../rig.js";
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

test("an update that is no newer than the last is passed over", async (t) => {
  const { seat, wire } = await sitDown(t, {});
  const first = seat.latest;
  for (const ahead of [200, 200, 100, 300]) {
    wire.deliver({ ...first, revision: first.revision + ahead });
  }
  const seen: number[] = [];
  for await (const { revision } of seat) {
    if (revision >= first.revision + 100 && seen.push(revision - first.revision) === 2) break;
  }
  assert.deepEqual(seen, [200, 300]);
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
  wire.deliver({ ...lobby, revision: seat.latest.revision + 100 });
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
  wire.deliver({ ...seat.latest, revision: revision + 100, deadline: 1, time_left_ms: 600_000 });
  const left = (await eventually(() => seat.latest.local_deadline)) - Date.now() / 1000;
  assert.ok(540 < left && left <= 600);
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

test("a seat ends when it is replaced or left, and doesn't open without a gateway", async (t) => {
  await assert.rejects(Seat.open({ gateway, token: "wrong" }), { code: "unauthorized" });

  const { seat, token } = await sitDown(t, {});
  const second = await Seat.open({ gateway, token, evidence: seat.evidence });
  await assert.rejects(playOut(seat), { code: "replaced" });
  await second.leave();
  const stages = [];
  for await (const { table } of second) stages.push(table.stage);
  assert.equal(stages[0], "lobby");

  const nowhere = { gateway: `127.0.0.1:${await freePort()}`, token, patienceSeconds: 0.2 };
  await assert.rejects(Seat.open(nowhere), { name: "Unavailable", message: /can't reach/ });
});
