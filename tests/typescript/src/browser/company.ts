// Friends, strangers and spectators.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Seat } from "@emptyseat/client";
import type { Page } from "playwright-core";

import { eventually, gateway, person, studio, tokenOf } from "../rig.js";
import { backend, choose, closeTableOf, logged, look, PHONE, sees, visitor } from "./chromium.js";
import { press, tap } from "./hands.js";

const MARKUP = "<img src=x onerror=a()>";

async function join(page: Page, code: string): Promise<void> {
  await page.getByLabel("A friend's code").fill(code);
  await press(page, "Join");
}

async function leave(page: Page): Promise<void> {
  page.once("dialog", (dialog) => void dialog.accept());
  await press(page, "Leave");
  await sees(page, "Play with bots");
}

test("a friend joins by a link, markup stays text, and each is told of the other", async (t) => {
  const [host, friend, late] = [await visitor(t), await visitor(t, PHONE), await visitor(t)];
  await choose(host, "Euchre");
  await host.getByRole("combobox", { name: "Bots" }).selectOption("easy");
  await host.getByRole("radio", { name: "Thulla" }).check();
  await host.getByLabel("Seats").selectOption("3");
  assert.equal(await host.getByRole("combobox", { name: "Bots" }).inputValue(), "easy");
  await press(host, "Invite a friend");
  const link = `${backend.url}/?code=${await host.locator(".code").innerText()}`;

  await choose(friend, "Euchre", MARKUP);
  await join(friend, "AAAAAA");
  await sees(friend, "No table has that invite code.");
  await join(friend, ` ${link} `);
  await press(friend, "Sit here");
  await sees(host, `${MARKUP} has joined.`);
  await look(friend, "lobby");
  await tap(host.locator(".lobby li:nth-child(2) button", { hasText: "Add a bot" }));
  await sees(host, "Everyone has a seat.");

  await late.goto(link);
  await press(late, "Join");
  await sees(late, "Every seat is taken.");

  for (const page of [host, friend]) await press(page, "I'm ready");
  await host.getByLabel("Chat", { exact: true }).fill(`<b>Good luck</b>${MARKUP}`);
  await press(host, "Send");
  await sees(friend, `<b>Good luck</b>${MARKUP}`);
  await look(friend, "friends");
  await friend.reload();
  await logged(friend, /The cards are dealt.*Good luck|Good luck.*The cards are dealt/);
  await press(friend, "Rules");
  await sees(friend, "The last player with cards loses.");
  await look(friend, "rules");
  await press(friend, "Close");

  await late.goto(backend.url);
  await tap(late.getByRole("listitem").filter({ hasText: MARKUP }).getByText("Watch"));
  await sees(late, /is thinking…/);
  assert.equal(await late.locator(".hand, .chat").count(), 0);
  for (const page of [host, friend, late])
    assert.equal(await page.locator("main img, main b, #heard b").count(), 0);

  await leave(host);
  await sees(friend, "Asha has left, so a bot plays for them.");
  assert.match(await friend.locator(".plate", { hasText: "Left" }).innerText(), /\d+ cards/);
  await look(friend, "left");
});

test("strangers meet by quick match, and are told of a rematch and of its refusal", async (t) => {
  const [asha, ravi] = [await visitor(t, PHONE), await visitor(t)];
  await choose(asha, "Thulla", "Hopeful", "2");
  await choose(ravi, "Thulla", "Ravi", "2");
  await Promise.all([asha, ravi].map((page) => press(page, "Quick match")));
  await logged(asha, "The cards are dealt");
  await sees(asha, "Ravi");
  await closeTableOf("Hopeful");
  await sees(ravi, "This one doesn't count");
  await ravi.getByLabel("Chat", { exact: true }).fill("Good game");
  await press(ravi, "Send");
  await sees(asha, "Good game");
  await press(asha, "Rematch");
  await sees(asha, "Waiting for the others…");
  await sees(ravi, "You are invited to a rematch.");
  await look(ravi, "invited");
  await press(ravi, "Choose another game");
  await logged(asha, "Ravi has declined the rematch.");
  await look(asha, "declined");
});

test("a visitor drops in, watches, and plays from the next deal", async (t) => {
  const { table, tickets } = await studio.createTable({
    game: "euchre",
    host: person("Host"),
    bots: ["easy", "easy", "easy"],
    settings: { pace_ms: 0, drop_in: true, turn_seconds: 600, ready_seconds: 600 },
  });
  const host = await Seat.open<"euchre">({ gateway, token: tokenOf({ tickets }) });
  t.after(() => studio.closeTable(table.id).then(() => host.close()));
  await host.ready();
  const page = await visitor(t, PHONE);
  await choose(page, "Euchre");
  await tap(page.getByRole("listitem").filter({ hasText: "Host" }).getByText("Drop in"));
  await sees(page, "You have dropped in, and will play from the next deal.");
  assert.equal(await page.locator(".hand .card").count(), 0);
  await look(page, "dropped-in");

  for await (const { table: now, view } of host) {
    if (now.stage === "between_hands") break;
    if (view?.legal[0]) await host.move(now.turn, view.legal[0]);
  }
  await logged(page, "A bot, for Asha,");
  assert.equal(await page.locator("#notice").textContent(), "");
  await host.ready();
  await press(page, "Next hand");
  await page.locator(".hand .card").nth(4).waitFor();
});

test("every table with play at it is listed, and none that its people have abandoned", async (t) => {
  const order = { game: "thulla", seats: 2, settings: { pace_ms: 60_000 } } as const;
  const lively = await Promise.all(
    Array.from({ length: 6 }, () => studio.createTable({ ...order, bots: ["easy", "easy"] })),
  );
  const left = await studio.createTable({ ...order, bots: ["easy"], host: person() });
  t.after(() => Promise.all([...lively, left].map(({ table }) => studio.closeTable(table.id))));
  const listed = async () => {
    const request = { method: "POST", headers: { Authorization: "secret" }, body: "{}" };
    return (await fetch(`${backend.url}/api/home`, request)).text();
  };
  const seat = await Seat.open({ gateway, token: tokenOf(left) });
  await seat.ready();
  await eventually(async () => (await listed()).includes(left.table.id));
  seat.close();
  await eventually(async () => !(await listed()).includes(left.table.id));
  const home = await listed();
  assert.ok(lively.every(({ table }) => home.includes(table.id)));
});

test("bots can be watched to the end", async (t) => {
  const page = await visitor(t);
  await choose(page, "Carrom", "Asha", "4");
  await press(page, "Watch bots play");
  await sees(page, /Won by|Nobody wins/);
  await sees(page, "Deal partly checked");
  await look(page, "watched");
});
