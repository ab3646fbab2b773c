import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";

import { BadWebhook, Seat, Studio, verifyWebhook } from "@emptyseat/client";

import * as rig from "../rig.js";
import { apiKey, eventually, gateway, person, studio, tokenOf } from "../rig.js";

test("every route has its call, and each works", async (t) => {
  const fetched = t.mock.method(globalThis, "fetch");
  const [host, guest] = [person(), person("Ravi")];
  assert.ok((await studio.games()).some(({ name }) => name === "euchre"));
  const { table } = await studio.createTable({ game: "euchre", host, options: { points: 5 } });
  assert.equal(table.options.points, 5);
  assert.equal((await studio.join(table.code ?? "", guest, 2)).tickets[0]?.seat, 2);
  assert.equal((await studio.ticket(table.id, guest.id)).tickets[0]?.player_id, guest.id);
  assert.equal((await studio.removePlayer(table.id, guest.id)).removed, true);
  assert.equal((await studio.spectate(table.id)).table.code, null);
  const live = await studio.liveTables({ game: "euchre", stage: "lobby", after: null });
  assert.ok(live.tables.some(({ id }) => id === table.id));
  assert.equal((await studio.closeTable(table.id)).closed, "closed_by_studio");
  await eventually(async () => (await studio.playerTables(host.id)).results.length);
  assert.equal((await studio.table(table.id)).stage, "finished");
  assert.ok((await studio.record(table.id, { bots: true })).bots);
  assert.equal((await studio.results({ limit: 1 })).results.length, 1);
  const rematch = await studio.rematch(table.id);
  assert.equal(rematch.table.rematch_of, table.id);
  await studio.removePlayer(rematch.table.id, host.id);
  assert.ok(await studio.erasePlayer(host.id));
  assert.equal(await studio.form(guest.id, "euchre"), 0);

  const found = await studio.quickMatch({ game: "carrom", player: guest, wait_seconds: 0 });
  const seat = await Seat.open<"carrom">({ gateway, token: tokenOf(found) });
  await seat.ready();
  const view = await eventually(() => seat.latest.view);
  const asked = { version: 1, view: { ...view, seat: view.to_move } };
  assert.match((await studio.botMove("carrom", "easy", asked)).move ?? "", /^strike /);
  await seat.giveUp();

  const called = fetched.mock.calls.map(({ arguments: [url, request] }) => {
    return `${request?.method?.toLowerCase() ?? ""} ${new URL(url as string).pathname}`;
  });
  const { paths } = (await (await fetch(`${gateway}/openapi.json`)).json()) as {
    paths: Record<string, object>;
  };
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods)) {
      const pattern = new RegExp(`^${method} ${path.replace(/{\w+}/g, "[^/]+")}$`);
      assert.ok(
        called.some((call) => pattern.test(call)),
        `${method} ${path}`,
      );
    }
  }
});

test("a refusal has its code, and bad settings are named", async () => {
  await assert.rejects(studio.join("AAAAAA", person()), { name: "Refused", code: "not_found" });
  await assert.rejects(studio.table("a/b?c"), { code: "not_found", message: /24 hex digits/ });
  const stranger = new Studio({ gateway, apiKey: "wrong" });
  await assert.rejects(stranger.games(), { code: "unauthorized" });
  await assert.rejects(stranger.feed("studio"), { code: "unauthorized" });
  await assert.rejects(studio.feed("Not A Name"), { code: "bad_request" });
  assert.throws(() => new Studio({ gateway: "ftp://x", apiKey }), /not a gateway's address/);
  assert.throws(() => new Studio({ gateway: [], apiKey }), /at least one/);
  assert.throws(() => new Studio({ gateway, apiKey: "" }), /apiKey is missing/);
});

test("a create whose answer is lost goes to the next gateway, and has one effect", async (t) => {
  const broken = createServer((request, response) => {
    const headers = { Authorization: request.headers.authorization ?? "" };
    const sent = { method: "POST", headers, body: request, duplex: "half" };
    void fetch(`${gateway}/v1/tables`, sent as unknown as RequestInit).then(() => {
      response.writeHead(502).end("<h1>Bad gateway</h1>");
    });
  });
  const address = `127.0.0.1:${rig.portOf(await rig.listening(broken))}`;
  t.after(() => broken.close());
  const order = { game: "thulla", host: person() } as const;
  await new Studio({ gateway: [address, gateway], apiKey }).createTable(order);
  assert.equal((await studio.playerTables(order.host.id)).live.length, 1);
  const impatient = new Studio({ gateway: address, apiKey, patienceSeconds: 0 });
  await assert.rejects(impatient.createTable(order), { name: "Unavailable", message: /HTTP 502/ });
});

test("a feed tells each move, and the webhook that follows is signed", async (t) => {
  const feed = await studio.feed("client-test");
  const settings = { pace_ms: 0, feed: "client-test" };
  const order = { game: "thulla", seats: 2, settings } as const;
  const { table } = await studio.createTable({ ...order, bots: ["easy", "easy"] });
  const moves = [];
  for await (const note of feed) {
    if (note.type !== "move") break;
    moves.push(note.move);
  }
  assert.deepEqual(moves, (await studio.record(table.id)).moves);

  const { headers, body } = await eventually(() =>
    rig.posts.find((p) => p.body.includes(table.id)),
  );
  const secret = rig.WEBHOOK_SECRET;
  const webhook = await verifyWebhook(secret, headers, body);
  assert.deepEqual([webhook.id, webhook.data.table], [headers["webhook-id"], table.id]);
  const signatures = `v1,!! v2,AAAA v1,AAAA ${String(headers["webhook-signature"])}`;
  const rotating = new Headers({ ...(headers as object), "webhook-signature": signatures });
  assert.deepEqual(await verifyWebhook(secret, rotating, body.toString()), webhook);
  const overHttp2 = { ":path": "/", ":method": "POST", [Symbol("sensitive")]: [], ...headers };
  assert.deepEqual(await verifyWebhook(secret, overHttp2, body), webhook);

  for (const forged of [
    () => verifyWebhook(secret, headers, body.toString().replace("lost", "won")),
    () => verifyWebhook(`whsec_${btoa("another secret")}`, headers, body),
    () => verifyWebhook(secret, { ...headers, "webhook-id": "msg_2" }, body),
    () => verifyWebhook(secret, {}, body),
  ]) {
    await assert.rejects(forged, BadWebhook);
  }
  const later = Date.now() + 301_000;
  t.mock.method(Date, "now", () => later);
  await assert.rejects(verifyWebhook(secret, headers, body), /five minutes/);
});
