// Checks that a webhook came from the archiver, as Standard Webhooks 1.0 says.

import { type Bytes, joined, utf8 } from "./bytes.js";
import type { Result, Schemas } from "./types.js";

const TOLERANCE_SECONDS = 5 * 60;
const HMAC = { name: "HMAC", hash: "SHA-256" };

type AnyHeaders = Headers | Record<string, string | string[] | undefined>;

/** The post can't be trusted. Answer it with a 4xx status, and don't pay. */
export class BadWebhook extends Error {
  override readonly name = "BadWebhook";
}

export type Webhook = {
  /** The same each time that this is posted, so pay on each id once. */
  id: string;
  timestamp: string;
} & ({ type: "table.ended"; data: Result } | { type: "table.turn"; data: Schemas["TurnNotice"] });

/**
 * The webhook in a post, if it is signed with the secret and recent. Otherwise throws BadWebhook.
 *
 * `body` must be as it arrived: JSON that was parsed and written again has another signature.
 */
export async function verifyWebhook(
  secret: string,
  headers: AnyHeaders,
  body: string | Uint8Array,
): Promise<Webhook> {
  const key = await readKey(secret);
  const given = readHeaders(headers);
  const header = (name: string) => given.get(name) ?? fail(`the header ${name} is missing`);
  const [id, sentAt] = [header("webhook-id"), header("webhook-timestamp")];
  if (!(Math.abs(Date.now() / 1000 - Number(sentAt)) <= TOLERANCE_SECONDS)) {
    fail("the timestamp is over five minutes from this machine's clock");
  }
  const bytes = typeof body === "string" ? utf8(body) : body;
  const signed = joined(utf8(`${id}.${sentAt}.`), bytes);
  for (const entry of header("webhook-signature").split(" ")) {
    const signature = entry.startsWith("v1,") && fromBase64(entry.slice("v1,".length));
    if (signature && (await crypto.subtle.verify(HMAC, key, signature, signed))) {
      return { ...(JSON.parse(new TextDecoder().decode(bytes)) as Webhook), id };
    }
  }
  return fail("no signature matches the secret");
}

/** Not by `new Headers`, which throws on HTTP/2's `:path` and on any name that it dislikes. */
function readHeaders(headers: AnyHeaders): Map<string, string | undefined> {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  return new Map(entries.map(([name, value]) => [name.toLowerCase(), value?.toString()]));
}

function readKey(secret: string): Promise<CryptoKey> {
  const bytes = fromBase64(secret.trim().replace(/^whsec_/, ""));
  if (!bytes?.length) throw new TypeError("a webhook secret is whsec_ and then base64");
  return crypto.subtle.importKey("raw", bytes, HMAC, false, ["verify"]);
}

function fromBase64(text: string): Bytes | undefined {
  try {
    return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  } catch {
    return undefined;
  }
}

function fail(cause: string): never {
  throw new BadWebhook(cause);
}
