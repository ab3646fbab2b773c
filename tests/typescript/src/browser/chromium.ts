// The example's backend, and Chromium. With SCREENSHOTS=FOLDER, pictures are saved.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import type { TestContext } from "node:test";

import type { NewTable } from "@emptyseat/client";
import { chromium, type Page } from "playwright-core";

import { idOf, startBackend } from "../../../../examples/browser/dist/backend/server.js";
import { apiKey, dependents, gateway, studio, tokenOf } from "../rig.js";

export const DESKTOP = { width: 1200, height: 760 };
export const PHONE = { width: 360, height: 640 };
export const SIDEWAYS = { width: 640, height: 360 };

const executablePath = (process.env.PATH ?? "")
  .split(":")
  .flatMap((folder) => [`${folder}/chromium`, `${folder}/google-chrome`])
  .find((path) => existsSync(path));
assert.ok(executablePath, "these tests need chromium or google-chrome on the PATH");

export const backend = await startBackend(gateway, apiKey, 0);
const browser = await chromium.launch({
  executablePath,
  args: [
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
dependents.push(
  () => backend.stop(),
  () => browser.close(),
);

/** A new visitor's tab, with a touch screen unless it is a desktop's. An exception fails the test. */
export async function visitor(t: TestContext, viewport = DESKTOP): Promise<Page> {
  const phone = viewport !== DESKTOP && { hasTouch: true, isMobile: true };
  const page = await browser.newPage({ viewport, reducedMotion: "reduce", ...phone });
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export function sees(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function logged(page: Page, text: string | RegExp): Promise<void> {
  return page.locator(".story").filter({ hasText: text }).waitFor({ state: "attached" });
}

/** Fills in the first screen. */
export async function choose(page: Page, game: string, name = "Asha", seats?: string) {
  await page.goto(backend.url);
  await page.getByRole("radio", { name: game }).check();
  await page.getByLabel("Your name").fill(name);
  if (seats) await page.getByLabel("Seats").selectOption(seats);
  await page.getByLabel("Pace").selectOption("Instant");
}

/** Opens the page at a seat that the test has taken, as a reload would. */
export async function resume(page: Page, visit: object, secret = randomUUID()): Promise<void> {
  await page.goto(`${backend.url}/base.css`);
  const saved = { visit: JSON.stringify(visit), secret };
  await page.evaluate((items) => void Object.assign(sessionStorage, items), saved);
  await page.goto(backend.url);
}

/** Seats the page with bots, on terms that its own backend doesn't offer. Gives the table's id. */
export async function sitAt(page: Page, order: object): Promise<string> {
  const { seats, settings } = order as NewTable;
  const secret = randomUUID();
  const seated = await studio.createTable({
    host: { id: idOf(secret), name: "Asha" },
    bots: Array<string>((seats ?? 4) - 1).fill("medium"),
    ...(order as NewTable),
    settings: { pace_ms: 0, hints: true, turn_seconds: 600, ...settings },
  });
  await resume(page, { gateway, token: tokenOf(seated) }, secret);
  return seated.table.id;
}

/** Ends the match of the player with this name. */
export async function closeTableOf(name: string): Promise<void> {
  const { tables } = await studio.liveTables();
  const table = tables.find(({ seats }) => seats.some((who) => who?.name === name));
  await studio.closeTable(table?.id ?? "");
}

/** Holds that the table is whole on the screen, with no plate on a card or on another plate. */
export async function look(page: Page, picture?: string | false): Promise<void> {
  const [width, folder] = [page.viewportSize()?.width ?? 0, process.env.SCREENSHOTS];
  if (folder && picture) await page.screenshot({ path: `${folder}/${picture}-${width}.png` });
  const faults = await page.evaluate(() => {
    const all = (selector: string) =>
      [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility())
        .map((each) => ({ each, box: each.getBoundingClientRect() }));
    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
    const whole = "header button, .card, .board, .seat, .latest, .prompt, .clock, .ending button";
    const off = all(`.table :is(${whole}, .controls > *)`).filter(
      ({ box }) => box.x < 0 || box.y < 0 || box.right > clientWidth || box.bottom > clientHeight,
    );
    const cut = all(".latest, .controls, .ending:not(:has([open]))").filter(
      ({ each }) => each.scrollHeight > each.clientHeight + 1,
    );
    const covered = all(".seat").flatMap(({ each: seat, box: a }) =>
      all(".card, .seat").filter(({ each, box: b }) => {
        return each !== seat && a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
      }),
    );
    const named = Object.entries({ off, cut, covered }).flatMap(([fault, found]) =>
      found.map(({ each }) => `${fault}: ${each.className} ${each.textContent}`),
    );
    return scrollWidth > clientWidth ? [...named, "the page is too wide"] : named;
  });
  if (folder && faults.length) await page.screenshot({ path: `${folder}/fault-${Date.now()}.png` });
  assert.deepEqual(faults, [], `${width} pixels wide`);
}
