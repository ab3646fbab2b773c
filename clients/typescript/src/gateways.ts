// Reaching one of several gateways, and trying the next when it fails.

import { Unavailable } from "./errors.js";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

export interface GatewayOptions {
  /** A gateway's address, such as `https://play.example.com`, or several to try in turn. */
  gateway: string | readonly string[];
  /** How long to keep trying through an outage: 30 s, unless set. It may be `Infinity`. */
  patienceSeconds?: number;
  /** A WebSocket class, such as the `ws` package's, where there is no global one. */
  WebSocket?: new (url: string, ...rest: never[]) => unknown;
}

export class Gateways {
  readonly #options: GatewayOptions;
  readonly #addresses: string[];
  #tries = 0;

  constructor(options: GatewayOptions) {
    this.#options = options;
    this.#addresses = [options.gateway].flat().map(readAddress);
    if (!this.#addresses.length) throw new TypeError("give the address of at least one gateway");
  }

  /** Tries each gateway in turn for as long as the attempt is Unavailable and patience lasts. */
  async retrying<T>(attempt: (address: string) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const giveUpAt = performance.now() + 1000 * (this.#options.patienceSeconds ?? 30);
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      signal?.throwIfAborted();
      try {
        return await attempt(this.#addresses[this.#tries++ % this.#addresses.length] ?? "");
      } catch (error) {
        if (!(error instanceof Unavailable) || performance.now() + pause > giveUpAt) throw error;
      }
      await new Promise((wake) => setTimeout(wake, (pause * (1 + Math.random())) / 2));
    }
  }

  /** Only a server's WebSocket takes headers. A browser's doesn't. */
  openSocket(url: string, headers?: Record<string, string>): WebSocket {
    const Socket = (this.#options.WebSocket ?? globalThis.WebSocket) as
      (new (url: string, options?: object) => WebSocket) | undefined;
    if (!Socket) {
      throw new TypeError("no WebSocket here: use Node 22 or later, or pass the option WebSocket");
    }
    return new Socket(url.replace(/^http/, "ws"), headers && { headers });
  }
}

/** An HTTP address with no slash at its end, from a URL or from `host:port`. */
function readAddress(address: string): string {
  const text = address.includes("://") ? address : `http://${address}`;
  try {
    const url = new URL(text.replace(/^ws/, "http"));
    if (/^https?:$/.test(url.protocol) && !url.username) {
      return url.origin + url.pathname.replace(/\/$/, "");
    }
  } catch {
    // It gets the same message as any other bad address.
  }
  throw new TypeError(`'${address}' is not a gateway's address, such as 127.0.0.1:8080`);
}
