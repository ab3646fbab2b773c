// HTTP plumbing: serves the page's files, and passes `POST /api/NAME` to the call of that name.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

import { Refused, Studio } from "@emptyseat/client";

import { type Calls, calls } from "./calls.js";
import { Wallets } from "./wallets.js";

const MAX_BODY_BYTES = 4096;
const FOLDERS = new Map([
  ["", new URL("../../public/", import.meta.url)],
  ["page", new URL("../page/", import.meta.url)],
  ["client", new URL(".", import.meta.resolve("@emptyseat/client"))],
]);
const TYPES = { html: "text/html; charset=utf-8", css: "text/css", js: "text/javascript" };

type Answer = [status: number, type: string, body: string];

export async function startBackend(gateway: string, apiKey: string, port: number) {
  const studio = new Studio({ gateway, apiKey });
  const wallets = new Wallets();
  const api = calls(studio, wallets, gateway);
  const server = createServer((request, response) => {
    const answer = request.method === "POST" ? call(api, request) : file(request.url ?? "");
    void answer.then(([status, type, body]) => {
      response.writeHead(status, { "Content-Type": type }).end(body);
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stopped = new AbortController();
  void wallets.keepPaying(studio, stopped.signal);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop() {
      stopped.abort();
      server.close().closeAllConnections();
    },
  };
}

/** Your players would sign in. Here each tab makes up a secret, whose digest is its public id. */
export function idOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex").slice(0, 16);
}

async function call(api: Calls, request: IncomingMessage): Promise<Answer> {
  const answer = (status: number, body: object): Answer => [
    status,
    "application/json",
    JSON.stringify(body),
  ];
  const name = request.url?.replace("/api/", "") ?? "";
  const { authorization: secret, "content-length": length } = request.headers;
  const asked = Number(length) <= MAX_BODY_BYTES && (await json(request).catch(() => null));
  if (!Object.hasOwn(api, name) || !secret || !asked) {
    return answer(400, { message: "that is not a call of this backend" });
  }
  try {
    return answer(200, await api[name as keyof Calls](idOf(secret), asked as never));
  } catch (error) {
    if (error instanceof Refused) return answer(400, { message: error.message });
    console.error(error);
    return answer(503, { message: "the tables can't be reached just now" });
  }
}

async function file(url: string): Promise<Answer> {
  const path = url.replace(/^\/(\?.*)?$/, "/index.html");
  const [, folder = "", name, type] = /^\/(?:(\w+)\/)?(\w[\w/-]*\.(html|css|js))$/.exec(path) ?? [];
  const base = FOLDERS.get(folder);
  const text = name && base && (await readFile(new URL(name, base), "utf8").catch(() => ""));
  return text ? [200, TYPES[type as keyof typeof TYPES], text] : [404, "text/plain", "Not found"];
}
