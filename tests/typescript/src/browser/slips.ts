// Slips of a finger make no move that wasn't meant.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Seat, type View } from "@emptyseat/client";
import type { Page } from "playwright-core";

import { advice } from "../../../../examples/browser/dist/page/carrom/scene.js";
import { eventually, gateway, person, studio, tokenOf } from "../rig.js";
import { choose, logged, look, PHONE, resume, sees, visitor } from "./chromium.js";
import { key, press, tap, tapAt } from "./hands.js";

const SETTINGS = {
  pace_ms: 0,
  hints: true,
  turn_seconds: 600,
  ready_seconds: 600,
  hold_seconds: 600,
};

/** The table's turn, once all that the page has sent is done. A hint queues behind it. */
async function turnAfterAHint(page: Page, table: string): Promise<number> {
  await press(page, "Hint");
  await page.waitForSelector(".hinted");
  return (await studio.table(table)).turn;
}

/** A five-seat table at which seat 0 is to bid, and holds enough trumps for a handful. */
async function strongTarotHand() {
  const { table, tickets } = await studio.createTable({
    game: "tarot",
    seats: 5,
    host: person(),
    bots: Array<string>(4).fill("easy"),
    settings: SETTINGS,
  });
  const token = tokenOf({ tickets });
  const seat = await Seat.open<"tarot">({ gateway, token });
  await seat.ready();
  const { hand, legal } = await eventually(() => seat.latest.view);
  seat.close();
  if (legal.length && hand.filter((card) => /T|EX/.test(card)).length >= 8) {
    return { table: table.id, visit: { gateway, token } };
  }
  await studio.closeTable(table.id);
  return strongTarotHand();
}

test("in tarot a dimmed card names its rule, and a double tap discards one card", async (t) => {
  const [page, { table, visit }] = [await visitor(t, PHONE), await strongTarotHand()];
  await resume(page, visit);
  await tap(page.locator(".hand .card"));
  await sees(page, "Answer with a button first.");
  await press(page, "Garde");
  await press(page, "Call king of hearts");
  await sees(page, "The chien, which the taker picks up");
  const { turn } = await studio.table(table);

  await tap(page.locator(".legal + .dimmed"));
  await sees(page, /may (never )?be discarded/);
  assert.equal(await page.locator(".lifted").count(), 0);
  await look(page, "tarot-dimmed");

  await tap(page.locator(".legal"));
  await sees(page, "A discard can't be taken back.");
  const place = await tap(page.locator(".lifted"));
  await sees(page, "Discard 2 cards.");
  for (let more = 0; more < 2; more++) await tapAt(page, place, true);
  assert.equal(await turnAfterAHint(page, table), turn + 1);
  await sees(page, "Your discards");
  assert.equal(await page.locator(".laid-out .card").count(), 1);
  await look(page, "tarot-discards");

  for (const next of ["Discard 1 card.", "Will you announce a slam?"]) {
    await tapAt(page, await tap(page.locator(".legal")), true);
    await sees(page, next);
  }
  await press(page, "Slam");
  await sees(page, "You must then win every trick");
  await press(page, "Slam");
  await press(page, "Show a handful of 8");
  await sees(page, "Asha shows a handful");
  await look(page, "tarot-handful");
});

for (const way of ["tap", "Enter"]) {
  test(`a double ${way} on "Next hand" bids nothing`, async (t) => {
    const seated = await studio.createTable({
      game: "euchre",
      host: person(),
      bots: ["easy", "easy", "easy"],
      options: { dealer: 2 }, // So seat 0 bids first in the second hand.
      settings: SETTINGS,
    });
    const visit = { gateway, token: tokenOf(seated) };
    const seat = await Seat.open<"euchre">(visit);
    await seat.ready();
    for await (const { table, view } of seat) {
      if (table.stage === "between_hands") break;
      if (view?.legal[0]) await seat.move(table.turn, view.legal[0]);
    }
    seat.close();

    const page = await visitor(t, PHONE);
    await resume(page, visit);
    const enabled = (text: string) =>
      page.waitForSelector(`.controls:not([aria-disabled]) :text("${text}")`);
    await enabled("Next hand");
    const place = way === "tap" && (await press(page, "Next hand"));
    if (!place) await key(page, "Enter");
    await enabled("Order it up");
    await (place ? tapAt(page, place, true) : key(page, "Enter", true));
    assert.equal(await turnAfterAHint(page, seated.table.id), seat.latest.table.turn);
  });
}

test("a Thulla call says what it does, to both players, before it is made", async (t) => {
  const order = { game: "thulla", seats: 3, host: person("Asha"), settings: SETTINGS } as const;
  const seated = await studio.createTable(order);
  const join = (name: string) => studio.join(seated.table.code ?? "", person(name));
  const visits = [seated, await join("Ravi"), await join("Zoya")].map((each) => {
    return { gateway, token: tokenOf(each) };
  });
  const seats = await Promise.all(visits.map((visit) => Seat.open<"thulla">(visit)));
  await Promise.all(seats.map((seat) => seat.ready()));
  const mover = (turn: number) =>
    eventually(() =>
      seats.find(({ latest }) => latest.table.turn === turn && latest.view?.legal[0]),
    );
  for (const turn of [0, 1, 2]) {
    const seat = await mover(turn);
    await seat.move(turn, seat.latest.view?.legal[0] ?? "");
  }
  const leader = seats.indexOf(await mover(3));
  for (const seat of seats) seat.close();

  const page = await visitor(t, PHONE);
  await resume(page, visits[leader] ?? {});
  await tapAt(page, await press(page, /Take 1[67] more cards/), true);
  await sees(page, /If \w+ agrees, they are safe, and you hold 3[23]\./);
  await look(page, "thulla-call");
  assert.equal((await studio.table(seated.table.id)).turn, 3);
  await press(page, /Take 1[67] more cards/);
  await sees(page, "calls for the next hand");

  await resume(page, visits[(leader + 1) % 3] ?? {});
  await look(page, "thulla-called");
  await press(page, "Hand them over, and be safe");
  await sees(page, /hands over its cards, and is safe\./);
  await sees(page, "You have won, and may leave.");
  await resume(page, visits[leader] ?? {});
  await sees(page, "Lead a card.");
  await look(page, "thulla-big-hand");
});

test("a double tap, or a second on a slow line, sets one table, bot or line of chat", async (t) => {
  const page = await visitor(t, PHONE);
  const waiting: (() => Promise<void>)[] = [];
  await page.route(/api\/(invite|play)/, (route) => void waiting.push(() => route.continue()));
  await choose(page, "Thulla", "meera", "3");
  await tapAt(page, await press(page, "Invite a friend"), true);
  await press(page, "Play with bots");
  await (
    await eventually(() => waiting[0])
  )();

  const place = await press(page, "Add a bot");
  await sees(page, "Omar");
  await tapAt(page, place, true);
  await press(page, "Chat");
  await page.getByLabel("Chat", { exact: true }).fill("Hello");
  await tapAt(page, await press(page, "Send"), true);
  await eventually(async () => !(await page.getByLabel("Chat", { exact: true }).inputValue()));
  await page.getByLabel("Chat", { exact: true }).fill("Anyone?");
  await press(page, "Send");
  await logged(page, "Anyone?");
  await look(page, "chat");
  assert.deepEqual(await page.locator(".story .said").allTextContents(), [
    "meera Hello",
    "meera Anyone?",
  ]);
  assert.deepEqual(await page.locator(".name").allTextContents(), ["meera", "Omar bot", "Empty"]);
  assert.equal(waiting.length, 1);
});

test("carrom never asks for a coin that would lose the board", () => {
  const lying = (white: number, black: number, queen: boolean) =>
    ({
      white: Array<unknown>(white).fill([0, 0]),
      black: Array<unknown>(black).fill([0, 0]),
      queen: queen ? [0, 0] : null,
      queen_awaiting: null,
    }) as View<"carrom">["board"];
  assert.match(advice(lying(5, 1, true), "black"), /^Pocket the queen first/);
  assert.equal(advice(lying(5, 1, false), "black"), "Pocket a black coin.");
  assert.equal(advice(lying(5, 1, true), "white"), "Pocket a white coin, and not the last black.");
});
