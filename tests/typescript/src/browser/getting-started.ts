// Follows docs/getting-started.md, with the page's own commands and files.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import type { Page } from "playwright-core";

import { apiKey, eventually, freePort, gateway, ROOT } from "../rig.js";
import { sees, visitor } from "./chromium.js";

/** The one block of code on a page that has this text. */
function block(page: string, text: string): string {
  const blocks = readFileSync(ROOT + page, "utf8").matchAll(/^```\w+\n(.*?)^```/gms);
  const [found, ...others] = [...blocks].map(([, code]) => code).filter((c) => c?.includes(text));
  assert.ok(found && !others.length, text);
  return found;
}

async function playUntilPaid(page: Page): Promise<string> {
  for (;;) {
    const offered = await page.waitForSelector("#moves button, #coins:not(:empty)");
    if (await page.locator("#coins").innerText()) return page.locator("#coins").innerText();
    await offered.click().catch(() => "The page has drawn it again.");
    await offered.waitForElementState("hidden");
  }
}

test("the getting-started page leads to two friends, two bots and a payout", async (t) => {
  const guide = (text: string) => block("docs/getting-started.md", text);
  const [home, port] = [mkdtempSync(`${tmpdir()}/emptyseat-`), await freePort()];
  t.after(() => rmSync(home, { recursive: true }));
  const env = {
    ...process.env,
    EMPTYSEAT: ROOT,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
  };
  execFileSync("sh", ["-ec", guide("npm install")], { cwd: home, env });
  const cwd = `${home}/my-game`;
  writeFileSync(`${cwd}/server.mjs`, guide("new Studio"));
  writeFileSync(`${cwd}/index.html`, guide("<!doctype html>"));
  const settings = { GATEWAY: gateway, API_KEY: apiKey, PORT: String(port) };
  const server = spawn("node", ["server.mjs"], { cwd, env: { ...env, ...settings } });
  t.after(() => server.kill());
  const [printed] = (await once(server.stdout, "data")) as [Buffer];

  const [asha, ravi] = [await visitor(t), await visitor(t)];
  await asha.goto(/http\S+/.exec(printed.toString())?.[0] ?? "");
  await ravi.goto(await asha.getByRole("link").evaluate((link: HTMLAnchorElement) => link.href));
  const paid = await Promise.all([asha, ravi].map(playUntilPaid));
  assert.match(paid[0] ?? "", /^You have (10|1) coins?\.$/);
  assert.equal(paid[1], paid[0], "they are partners");
  for (const page of [asha, ravi]) await sees(page, "Deal verified.");
});

test("the getting-started page pays once for a result that comes twice", () => {
  const server = block("docs/getting-started.md", "new Studio");
  const program = `
    const seats = [{ player_id: "asha", outcome: "won" }];
    const pages = ["a", "a", "b"].map((id) => ({ results: [{ id, seats }] }));
    const studio = { results: () => pages.shift() };
    const sleep = () => pages.length || (console.log(String(coins.get("asha"))), process.exit());
    ${server.match(/^const (coins|paid) = .*$/gm)?.join("\n") ?? ""}
    ${server.slice(server.indexOf("for (let after"))}`;
  const printed = execFileSync("node", ["--input-type=module"], { input: program });
  assert.equal(printed.toString(), "20\n");
});

for (const page of ["README.md", "clients/typescript/README.md"]) {
  test(`the code in ${page} plays a match`, async () => {
    const env = { ...process.env, GATEWAY: gateway, API_KEY: apiKey };
    const flags = ["--experimental-websocket", "--input-type=module", "--eval"];
    // At the usual pace of a second a move, the match would take minutes.
    const code = block(page, "new Studio").replace("bots:", "settings: { pace_ms: 0 }, bots:");
    const node = spawn("node", [...flags, code], { cwd: ROOT, env });
    let printed = "";
    node.stdout.on("data", (text) => (printed += String(text)));
    await eventually(() => node.exitCode !== null);
    assert.equal(node.exitCode, 0);
    assert.match(printed, /fair: true/);
  });
}
