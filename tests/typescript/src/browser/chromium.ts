// The example's backend, and Chromium. With SCREENSHOTS=FOLDER, pictures are saved at both widths.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import type { TestContext } from "node:test";

import { chromium, type Page } from "playwright-core";

import { startBackend } from "../../../../examples/browser/dist/backend/server.js";
import { apiKey, dependents, gateway } from "../rig.js";

export const DESKTOP = { width: 1200, height: 760 };
export const PHONE = { width: 360, height: 740 };

const executablePath = (process.env.PATH ?? "")
  .split(":")
  .flatMap((folder) => [`${folder}/chromium`, `${folder}/google-chrome`])
  .find((path) => existsSync(path));
assert.ok(executablePath, "these tests need chromium or google-chrome on the PATH");

export const backend = await startBackend(gateway, apiKey, 0);
const browser = await chromium.launch({
  executablePath,
  args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
dependents.push(
  () => backend.stop(),
  () => browser.close(),
);

/** A new visitor's tab. An exception in it fails the test. */
export async function visitor(t: TestContext, viewport = DESKTOP): Promise<Page> {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function sees(page: Page, text: string | RegExp): Promise<void> {
  return page.getByText(text).first().waitFor();
}

/** Fills in the first screen. */
export async function choose(page: Page, game: string, name = "Asha", seats?: string) {
  await page.goto(backend.url);
  await page.getByRole("radio", { name: game }).check();
  await page.getByLabel("Your name").fill(name);
  if (seats) await page.getByLabel("Seats").selectOption(seats);
  await page.getByLabel("Pace").selectOption("Instant");
}

/** Opens the page at a table that the test has set, as a reload would. */
export async function resume(page: Page, ticket: object): Promise<void> {
  await page.goto(backend.url);
  await page.evaluate((saved) => sessionStorage.setItem("ticket", saved), JSON.stringify(ticket));
  await page.reload();
}

/** Holds that nothing spills out sideways at either width. */
export async function look(page: Page, name: string): Promise<void> {
  const [usual, folder] = [page.viewportSize() ?? DESKTOP, process.env.SCREENSHOTS];
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewportSize(size);
    if (folder) await page.screenshot({ path: `${folder}/${name}-${size.width}.png` });
    const spilled = await page.evaluate(() =>
      [...document.querySelectorAll("button, input, .plate, .card, .board")]
        .filter(
          (each) =>
            each.getBoundingClientRect().left < 0 ||
            each.getBoundingClientRect().right > innerWidth,
        )
        .map((each) => each.textContent),
    );
    assert.deepEqual(spilled, [], `${name}, ${size.width} pixels wide`);
  }
  await page.setViewportSize(usual);
}
