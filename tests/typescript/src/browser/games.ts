// Each game, from the first screen to its end, through the page's own controls.
// Each is played in its usual way, if it has one, and with EVERY_WAY=1 in all three.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Page } from "playwright-core";

import {
  choose,
  DESKTOP,
  logged,
  look,
  PHONE,
  sees,
  SIDEWAYS,
  sitAt,
  visitor,
} from "./chromium.js";
import { key, press, tap } from "./hands.js";

const WAYS = { "by touch": PHONE, "held sideways": SIDEWAYS, "by keyboard": DESKTOP };
const COINS = { "You win!": "+10 coins", "It's a draw": "+5 coins", "Not this time": "+1 coin" };

/** Presses a control by touch, or on a desktop by going to it with Tab. */
async function use(page: Page, selector: string): Promise<void> {
  if (page.viewportSize()?.width !== DESKTOP.width) {
    await tap(page.locator(selector));
    return;
  }
  await page.waitForSelector(`${selector}:not([aria-disabled] *)`);
  while (!(await page.locator(`${selector}:focus`).count())) await key(page, "Tab");
  await key(page, "Enter");
}

/** Plays on hints, and at each turn holds that all that the player needs is on the screen. */
async function toTheEnd(page: Page, name: string): Promise<void> {
  for (let step = 0; ; step++) {
    const offered = await page.waitForSelector(".prompt button, .controls button, .ending");
    if (await page.locator(".ending").count()) break;
    assert.match(await page.locator(".clock").innerText(), /^\d+:\d\d$/);
    assert.notEqual(await page.locator(".latest").innerText(), "");
    if ((await offered.innerText()) === "Next hand") {
      await look(page, `${name}-between`);
      await use(page, ".controls button");
      await offered.waitForElementState("hidden");
      continue;
    }
    await use(page, ".prompt button");
    await page.waitForSelector(".hinted");
    assert.doesNotMatch(await page.locator(".note").innerText(), /_/);
    await look(page, [0, 1, 5].includes(step) && `${name}-${step}`);
    await use(page, ".hinted");
    // A lifted card or a weighty move waits for a yes.
    if (await page.getByText("Cancel").count()) {
      await look(page, step < 6 && `${name}-held`);
      const hinted = /^Hint: (.*?)\./.exec(await page.locator(".note").innerText())?.[1] ?? "";
      const [verb = ""] = hinted.split(" ");
      const one = (await page.locator(".controls .primary").count()) === 1;
      const lifted = one && (await page.locator(".lifted").count());
      await use(page, lifted ? ".lifted" : `.controls .primary:has-text("${verb}")`);
    }
    await page.waitForSelector(".hinted, .lifted, :text('Cancel')", { state: "detached" });
  }
  await sees(page, "Deal verified");
  await sees(page, /^\+\d+ coins?$/);
  const headline = (await page.locator(".ending h2").innerText()) as keyof typeof COINS;
  assert.equal(await page.locator(".payout").innerText(), COINS[headline]);
  assert.notEqual(await page.locator(".why").innerText(), "");
  assert.equal(await page.locator("#notice").textContent(), "");
  await look(page, `${name}-end`);
}

function played(
  name: string,
  usual: keyof typeof WAYS | null,
  sit: (page: Page) => Promise<unknown>,
) {
  for (const [way, size] of Object.entries(WAYS)) {
    if (way !== usual && !process.env.EVERY_WAY) continue;
    test(`${name} is played to its end ${way}`, async (t) => {
      const page = await visitor(t, size);
      await sit(page);
      await toTheEnd(page, name);
    });
  }
}

const fromHome = (game: string, seats?: string) => async (page: Page) => {
  await choose(page, game, "Asha", seats);
  await look(page, "home");
  await use(page, ".home .primary");
};

played("euchre", "by touch", fromHome("Euchre"));
played("thulla", "by keyboard", fromHome("Thulla", "6"));
played("tarot", "held sideways", fromHome("Tarot", "5"));
played("carrom", "by touch", fromHome("Carrom", "4"));
played("gin-rummy", "by touch", (page) => {
  return sitAt(page, { game: "gin-rummy", seats: 2, options: { hands: 1 } });
});
played("hearts", null, fromHome("Hearts"));
played("ludo", null, fromHome("Ludo", "2"));
played("spades", null, (page) => sitAt(page, { game: "spades", options: { points: 50 } }));
played("thulla-for-two", null, fromHome("Thulla", "2"));
played("tarot-for-three", null, fromHome("Tarot", "3"));

test("carrom is aimed with a pointer, is animated, and has its board after a reload", async (t) => {
  const page = await visitor(t);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await sitAt(page, { game: "carrom", seats: 2, settings: { pace_ms: 60_000 } });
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
  const places = page.evaluate(async () => {
    const seen = new Set<string | null | undefined>();
    while (!document.querySelector(".latest")?.textContent.match(/strikes|pockets/)) {
      seen.add(document.querySelector(".striker")?.getAttribute("transform"));
      await new Promise(requestAnimationFrame);
    }
    return seen.size;
  });
  const sent = page.locator(".aim input").evaluateAll((sliders: HTMLInputElement[]) => {
    return sliders.map((slider) => slider.valueAsNumber).join();
  });
  assert.match(await sent, /^-(9\.5|10|10\.5),2[12](\.5)?,(89|90|91)$/);
  await press(page, "Strike");
  assert.ok((await places) > 3, "the striker is drawn in several places on its way");

  await page.reload();
  await page.waitForSelector(".table");
  assert.equal(await page.locator(".board").count(), 1);
  await logged(page, "The coins are set, and Asha breaks.");
});
