import assert from "node:assert/strict";
import { test } from "node:test";

import { Seat, type Update } from "@emptyseat/client";

import { gateway, person, playOut, stack, studio, tokenOf } from "../rig.js";

test("two players and a studio's call go on through the gateway's kill", async () => {
  const { table, tickets } = await studio.createTable({
    game: "euchre",
    host: person(),
    bots: ["easy", "easy"],
    options: { points: 3 },
    settings: { pace_ms: 0, hints: true, hold_seconds: 120 },
  });
  const joined = await studio.join(table.code ?? "", person("Ravi"));
  const connected: boolean[] = [];
  const options = { gateway, patienceSeconds: 120, onConnection: connected.push.bind(connected) };
  const host = await Seat.open({ ...options, token: tokenOf({ tickets }) });
  const guest = await Seat.open({ ...options, token: tokenOf(joined) });

  let call: Promise<unknown> | undefined;
  const killOnce = (update: Update) => {
    const doomed = stack.processes.find(({ name }) => name === "gateway-0");
    if (call || !doomed || update.table.turn < 8) return;
    process.kill(doomed.pid, "SIGKILL"); // `emptyseat up` starts it again.
    call = studio.table(table.id);
  };
  const seen = await Promise.all([playOut(host, killOnce), playOut(guest)]);

  assert.ok(await call);
  assert.deepEqual(connected, [false, false, true, true]);
  const [hosts, guests] = seen.map((updates) => updates.flatMap(({ news }): object[] => news));
  assert.deepEqual(hosts, guests);
  assert.equal(host.latest.record?.forced, undefined);
  assert.deepEqual([(await host.verify()).fair, (await guest.verify()).fair], [true, true]);
});
