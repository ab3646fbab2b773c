// Friends, spectators, and what the page says when something goes wrong.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page, WebSocketRoute } from "playwright-core";

import { eventually, gateway, person, studio, tokenOf } from "../rig.js";
import { backend, choose, look, PHONE, press, resume, sees, visitor } from "./chromium.js";

const MARKUP = "<img src=x onerror=a()>";

async function join(page: Page, code: string): Promise<void> {
  await page.getByLabel("A friend's code").fill(code);
  await press(page, "Join");
}

test("a friend joins by code, markup stays text, and others are told why they can't", async (t) => {
  const [host, friend, late] = [await visitor(t), await visitor(t, PHONE), await visitor(t)];
  await choose(host, "Euchre");
  await press(host, "Invite a friend");
  const code = await host.locator(".code").innerText();

  await choose(friend, "Euchre", MARKUP);
  await join(friend, "AAAAAA");
  await sees(friend, "No table has that invite code.");
  await look(friend, "wrong-code");
  await join(friend, ` ${code.toLowerCase()} `);
  await press(friend, "Sit here");
  await sees(host, "Partner");
  await look(host, "lobby");
  await host.getByRole("button", { name: "Add a bot" }).last().click();
  await sees(host, "Meera");
  await press(host, "Add a bot");
  await sees(host, "Everyone is here.");

  await late.goto(`${backend.url}/?code=${code}`);
  await press(late, "Join");
  await sees(late, "Every seat is taken.");

  for (const page of [host, friend]) await press(page, "I'm ready");
  await sees(host, /Make \w+ trump\?/);
  await friend.getByLabel("Chat", { exact: true }).fill(`<b>Good luck</b>${MARKUP}`);
  await press(friend, "Send");
  await sees(host, `<b>Good luck</b>${MARKUP}`);
  await look(host, "friends");

  await late.getByRole("link", { name: "Start a table of your own" }).click();
  await late.getByRole("listitem").filter({ hasText: MARKUP }).getByRole("button").click();
  await sees(late, "Asha is thinking…");
  assert.equal(await late.locator(".hand, .chat").count(), 0);
  for (const page of [host, friend, late])
    assert.equal(await page.locator("main img, main b").count(), 0);

  host.once("dialog", (dialog) => void dialog.accept());
  await press(host, "Leave");
  await sees(host, "Play with bots");
  await sees(friend, "Left");
});

test("bots can be watched to the end", async (t) => {
  const page = await visitor(t);
  await choose(page, "Carrom", "Asha", "4");
  await press(page, "Watch bots play");
  await sees(page, /Won by|It's a draw/);
  await sees(page, "Deal partly checked");
  await look(page, "watched");
});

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

test("a lost connection is told, and play goes on once it is back", async (t) => {
  const page = await visitor(t);
  let online = true;
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket(/v1\/play/, async (opened) => {
    if (online) (socket = opened).connectToServer();
    else await opened.close();
  });
  await choose(page, "Euchre");
  await press(page, "Play with bots");
  await sees(page, /Make \w+ trump\?/);
  online = false;
  await socket?.close();
  await sees(page, "The connection is lost.");
  await look(page, "offline");
  await press(page, "Pass");
  online = true;
  await page.getByText("The connection is lost.").waitFor({ state: "hidden" });
  await sees(page, "Asha passes.");
});

test("a player who was idle can say that they are back", async (t) => {
  const page = await visitor(t);
  const seated = await studio.createTable({
    game: "euchre",
    host: person(),
    bots: ["easy", "easy", "easy"],
    settings: { pace_ms: 0, turn_seconds: 0.5, idle_turns: 1, pause_seconds: 60 },
  });
  await resume(page, { gateway, token: tokenOf(seated) });
  await sees(page, "You seem to be away, so the table is paused.");
  await look(page, "away");
  const turn = async () => (await studio.table(seated.table.id)).turn;
  const pausedAt = await turn();
  await press(page, "I'm back");
  await eventually(async () => (await turn()) > pausedAt);
});
