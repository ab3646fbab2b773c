// The real stack that the tests share, and the address that it posts webhooks to.

import { randomBytes, randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { buffer } from "node:stream/consumers";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { type Seat, Studio, type Update } from "@emptyseat/client";

import { startStack } from "../../../examples/browser/dist/backend/stack.js";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const WEBHOOK_SECRET = `whsec_${randomBytes(32).toString("base64")}`;
export const posts: { headers: IncomingHttpHeaders; body: Buffer }[] = [];

const receiver = await listening(
  createServer((request, response) => {
    void buffer(request).then((body) => {
      posts.push({ headers: request.headers, body });
      response.end();
    });
  }),
);
// The example plug-ins are installed, as far as the stack can tell.
const PLUG_INS = ["gin-rummy", "hearts", "ludo", "spades"];
const site = mkdtempSync(`${tmpdir()}/emptyseat-`);
const entries = PLUG_INS.map((name) => `${name} = ${name.replace("-", "_")}.game:GAME\n`);
mkdirSync(`${site}/games-1.dist-info`);
writeFileSync(`${site}/games-1.dist-info/METADATA`, "Name: games\nVersion: 1\n");
writeFileSync(
  `${site}/games-1.dist-info/entry_points.txt`,
  `[emptyseat.games]\n${entries.join("")}`,
);

export const stack = await startStack({
  PYTHONPATH: [site, ...PLUG_INS.map((name) => `${ROOT}examples/${name}`)].join(":"),
  EMPTYSEAT_GATEWAY_PORT: String(await freePort()),
  EMPTYSEAT_NATS_PORT: String(await freePort()),
  EMPTYSEAT_WEBHOOK_URL: `http://127.0.0.1:${portOf(receiver)}/`,
  EMPTYSEAT_WEBHOOK_SECRET: WEBHOOK_SECRET,
});
export const { gateway, apiKey } = stack;
export const studio = new Studio(stack);

/** What must stop before the stack does. */
export const dependents: (() => unknown)[] = [];

after(async () => {
  for (const stop of dependents) await stop();
  await stack.stop();
  rmSync(site, { recursive: true });
  receiver.close().closeAllConnections();
});

export function person(name = "Asha") {
  return { id: randomUUID(), name };
}

export function tokenOf({ tickets }: { tickets: { token: string }[] }): string {
  return tickets[0]?.token ?? "";
}

/** The first truthy answer. */
export async function eventually<T>(ask: () => T | Promise<T>): Promise<NonNullable<T>> {
  const giveUpAt = Date.now() + 60_000;
  while (Date.now() < giveUpAt) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(20);
  }
  throw new Error(`it never came true: ${ask.toString()}`);
}

/** Plays on hints to the end, and returns every update. */
export async function playOut(seat: Seat, before?: (update: Update) => unknown) {
  const updates: Update[] = [];
  let acted = "";
  for await (const update of seat) {
    updates.push(update);
    await before?.(update);
    const { stage, turn, to_move, moved_at } = update.table;
    if (update.seat === null || acted === (acted = `${stage} ${turn} ${moved_at}`)) continue;
    if (stage === "lobby") await seat.salt();
    if (stage === "lobby" || stage === "between_hands") await seat.ready();
    if (to_move === update.seat) await seat.move(turn, (await seat.hint()).move);
  }
  return updates;
}

/** Below the range of outgoing connections, one of which could take the port during a restart. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  const probe = await listening(createServer(), port).catch(() => null);
  return probe ? once(probe.close(), "close").then(() => port) : freePort();
}

export async function listening(server: Server, port = 0): Promise<Server> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
