// Each game, from the first screen to its end, through the page's own controls.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Seat } from "@emptyseat/client";
import type { Page } from "playwright-core";

import { eventually, gateway, person, studio, tokenOf } from "../rig.js";
import { choose, look, PHONE, press, resume, sees, visitor } from "./chromium.js";

/** Calls `act` each time that the page offers a control, until the match is over. */
async function toTheEnd(page: Page, act: (step: number) => Promise<unknown>): Promise<void> {
  for (let step = 0; ; step++) {
    const offered = await page.waitForSelector(".hand button, .controls button, .ending");
    if (await page.locator(".ending").count()) break;
    await act(step);
    await offered.waitForElementState("hidden");
  }
  await sees(page, "Deal verified");
  assert.equal(await page.locator("#notice").textContent(), "");
}

/** Asks for a hint, and takes it. Between hands there is none to ask for. */
async function takeTheHint(page: Page, picture?: string | false): Promise<void> {
  if (await page.getByText("Next hand").count()) return press(page, "Next hand");
  await page.locator(".prompt button").click();
  const hinted = await page.waitForSelector(".hinted");
  if (picture) await look(page, picture);
  await hinted.press("Enter");
  await hinted.waitForElementState("hidden");
}

test("euchre is played on hints, survives a reload, pays, and has a rematch", async (t) => {
  const page = await visitor(t);
  await choose(page, "Euchre");
  await look(page, "home");
  await press(page, "Play with bots");
  await toTheEnd(page, async (step) => {
    await page.getByRole("timer").waitFor();
    await takeTheHint(page, [0, 4].includes(step) && `euchre-${step}`);
  });
  await page.reload();
  await page.getByText("Deal verified").click();
  await sees(page, "Your own random salt went into every shuffle.");
  await sees(page, /This device repeated \d+ shuffles/);
  const won = (await page.locator(".ending h2").textContent()) === "You win!";
  await sees(page, won ? /^\+10 coins$/ : /^\+1 coin$/);
  await look(page, "euchre-end");
  await press(page, "Rematch");
  await sees(page, /Make \w+ trump\?/);
});

test("Thulla is played from the keyboard alone", async (t) => {
  const page = await visitor(t);
  await choose(page, "Thulla", "Asha", "6");
  await page.getByLabel("Your name").press("Enter");
  await toTheEnd(page, async (step) => {
    if (step === 2) await look(page, "thulla");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Enter");
  });
  await look(page, "thulla-end");
});

/** A five-seat table at which seat 0 is to bid, and holds enough trumps for a handful. */
async function strongTarotHand() {
  const { table, tickets } = await studio.createTable({
    game: "tarot",
    seats: 5,
    host: person(),
    bots: Array<string>(4).fill("easy"),
    options: { hands: 1 },
    settings: { pace_ms: 0, hints: true, turn_seconds: 600 },
  });
  const token = tokenOf({ tickets });
  const seat = await Seat.open<"tarot">({ gateway, token });
  await seat.salt();
  await seat.ready();
  const { hand, legal } = await eventually(() => seat.latest.view);
  seat.close();
  if (legal.length && hand.filter((card) => /T|EX/.test(card)).length >= 8) {
    return { gateway, token, evidence: seat.evidence };
  }
  await studio.closeTable(table.id);
  return strongTarotHand();
}

test("tarot's bid, call, discards, slam and handful are played by hand, on a phone", async (t) => {
  const page = await visitor(t, PHONE);
  await resume(page, await strongTarotHand());
  await sees(page, "Your bid?");
  await look(page, "tarot-bid");
  await press(page, "Garde");
  await sees(page, "Call your partner");
  await look(page, "tarot-call");
  await press(page, "Call king of hearts");
  const tapACard = () =>
    page
      .locator(".hand button")
      .first()
      .click({ position: { x: 10, y: 20 } });
  for (const cards of ["3 cards", "2 cards", "1 card"]) {
    await sees(page, `Discard ${cards}.`);
    if (cards === "3 cards") await look(page, "tarot-discard");
    await tapACard();
  }
  await press(page, "Slam");
  await press(page, "Show a handful of 8");
  await sees(page, "Asha shows a handful");
  await toTheEnd(page, async (step) => {
    if (step === 4) await look(page, "tarot-play");
    await tapACard();
  });
  await look(page, "tarot-end");
});

test("carrom is aimed with a pointer, animated, and played to its end", async (t) => {
  const page = await visitor(t);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await choose(page, "Carrom");
  await press(page, "Play with bots");
  await page.locator(".striker").hover();
  const box = await page.locator(".surface").boundingBox();
  assert.ok(box);
  const pointAt = (x: number, y: number) =>
    page.mouse.move(box.x + box.width * (0.5 + x / 74), box.y + box.height * (0.5 - y / 74));
  await page.mouse.down();
  await pointAt(-10, -25);
  await page.mouse.up();
  await pointAt(5, 5);
  await page.mouse.down();
  await pointAt(10, 25.26);
  await page.mouse.up();
  await look(page, "carrom-aim");
  const places = page.evaluate(async () => {
    const seen = new Set<string | null | undefined>();
    while (!document.querySelector(".story")?.textContent.includes("strikes")) {
      seen.add(document.querySelector(".striker")?.getAttribute("transform"));
      await new Promise(requestAnimationFrame);
    }
    return seen.size;
  });
  await press(page, "Strike");
  assert.ok((await places) > 3, "the striker is drawn in several places on its way");
  await sees(page, /Asha strikes from -(9\.\d|10\.\d) at 2[12]\.\d° with (89|90|91)% power/);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await toTheEnd(page, (step) => takeTheHint(page, step === 4 && "carrom-hint"));
  await look(page, "carrom-end");
});
