// What the page says and offers when something goes wrong.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { WebSocketRoute } from "playwright-core";

import { eventually, studio } from "../rig.js";
import {
  backend,
  choose,
  closeTableOf,
  logged,
  look,
  PHONE,
  sees,
  sitAt,
  visitor,
} from "./chromium.js";
import { press } from "./hands.js";

test("the backend refuses what isn't its own file or call, and carries on", async () => {
  const status = async (path: string, request?: RequestInit) =>
    (await fetch(backend.url + path, request)).status;
  for (const path of ["/constructor/a.js", "/page/..%2fbackend/calls.js", "/backend/calls.js"]) {
    assert.equal(await status(path), 404, path);
  }
  for (const body of ["{", "null"]) {
    const request = { method: "POST", headers: { Authorization: "secret" }, body };
    assert.equal(await status("/api/play", request), 400, body);
  }
  assert.equal(await status("/page/main.js"), 200);
});

test("a lost connection is told, and there is always a way back to the seat", async (t) => {
  const page = await visitor(t, PHONE);
  let online = true;
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket(/v1\/play/, async (opened) => {
    if (online) (socket = opened).connectToServer();
    else await opened.close();
  });
  const cut = async () => {
    online = false;
    await socket?.close();
    await sees(page, "The connection is lost.");
  };
  await page.clock.install();
  await choose(page, "Euchre");
  await press(page, "Play with bots");
  await sees(page, /Make \w+ trump\?/);
  await cut();
  await look(page, "offline");
  await page.clock.fastForward(40_000);
  await press(page, "Pass");
  online = true;
  await logged(page, "Asha passes.");
  await page.getByText("The connection is lost.").waitFor({ state: "hidden" });

  await cut();
  await page.reload();
  await eventually(async () => {
    await page.clock.fastForward(40_000);
    return page.getByText("Your table can't be reached.").count();
  });
  online = true;
  await press(page, "Go home");
  await press(page, "Go back");
  await sees(page, "Partner");
});

test("a move made on a timeout is a bot's, and the player can say that they are back", async (t) => {
  const page = await visitor(t, PHONE);
  const settings = { turn_seconds: 0.5, idle_turns: 1, pause_seconds: 60 };
  const table = await sitAt(page, { game: "euchre", settings });
  await sees(page, "You seem to be absent, so the table is paused.");
  await logged(page, /A bot, for Asha, (passes|orders up)/);
  await look(page, "absent");
  const turn = async () => (await studio.table(table)).turn;
  const pausedAt = await turn();
  await press(page, "I'm back");
  await eventually(async () => (await turn()) > pausedAt);
});

test("a payout that fails can be tried again", async (t) => {
  const page = await visitor(t, PHONE);
  await page.route(/api\/payout/, (route) => route.abort(), { times: 1 });
  await choose(page, "Euchre", "Unpaid");
  await press(page, "Play with bots");
  await sees(page, /Make \w+ trump\?/);
  await closeTableOf("Unpaid");
  await sees(page, "This one doesn't count");
  await press(page, "Check again");
  await sees(page, "+0 coins");
});
