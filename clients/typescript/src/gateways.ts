// Reaching one of several gateways, and trying the next when it fails.

import { Connection } from "./connection.js";
import { Unavailable } from "./errors.js";

export const TRY_MS = 20_000;
/** A connection that dies sooner counts as a failure, so that the pauses keep growing. */
const STEADY_MS = 5000;

type WebSocketClass = new (url: string, ...rest: never[]) => unknown;

export interface GatewayOptions {
  /** A gateway's address, such as `https://play.example.com`, or several to try in turn. */
  gateway: string | readonly string[];
  /** How long a call, or the opening of a seat or a feed, keeps trying: 30 s, unless set. */
  patienceSeconds?: number;
  /** After this much silence (8 s) a socket pings its gateway, which has half as long to answer. */
  heartbeatSeconds?: number;
  /** A WebSocket class to use in place of the platform's. */
  WebSocket?: WebSocketClass;
}

/** Where a platform with no global WebSocket gets one. */
export const platform: { webSocket?: () => WebSocketClass } = {};

export class Gateways {
  readonly #options: GatewayOptions;
  readonly #addresses: string[];
  #tries = 0;

  constructor(options: GatewayOptions) {
    this.#options = options;
    this.#addresses = [options.gateway].flat().map(readAddress);
    if (!this.#addresses.length) throw new TypeError("give the address of at least one gateway");
  }

  /** Tries each gateway in turn while that is Unavailable, until patience ends or for `ever`. */
  async retrying<T>(attempt: (address: string) => Promise<T>, ever = () => false): Promise<T> {
    let patience = 1000 * (this.#options.patienceSeconds ?? 30);
    for (let failures = 0; ; failures++) {
      const began = Date.now();
      try {
        return await attempt(this.#addresses[this.#tries++ % this.#addresses.length] ?? "");
      } catch (error) {
        const lasted = Date.now() - began;
        if (lasted > STEADY_MS) failures = 0;
        const pause = (longestPause(failures) * (1 + Math.random())) / 2;
        patience -= Math.min(lasted, TRY_MS) + pause; // Time spent frozen isn't time spent trying.
        if (!(error instanceof Unavailable) || (patience < 0 && !ever())) throw error;
        await new Promise((wake) => setTimeout(wake, pause));
      }
    }
  }

  /** Only a server's WebSocket takes headers. A browser's doesn't. */
  connect<Message>(url: string, opening: object[], headers?: object): Connection<Message> {
    const { WebSocket: given, heartbeatSeconds = 8 } = this.#options;
    const own = globalThis.WebSocket as WebSocketClass | undefined;
    const Socket = (given ?? own ?? platform.webSocket?.()) as
      (new (url: string, options?: object) => WebSocket) | undefined;
    if (!Socket) throw new TypeError("no WebSocket here: pass one as the option WebSocket");
    const socket = new Socket(url.replace(/^http/, "ws"), headers && { headers });
    return new Connection(socket, heartbeatSeconds, opening);
  }
}

function longestPause(failures: number): number {
  return failures < 60 ? Math.min(50 * 2 ** failures, 1000) : 5000;
}

/** An HTTP address with no slash at its end. React Native's `URL` can't take one apart. */
function readAddress(address: string): string {
  const parts = /^(?:(?:http|ws)(s?):\/\/)?((?:[^\s/@?#:]+|\[[\d:.a-f]+\])(?::\d+)?)(\/[^?#]*)?$/i;
  const [, secure = "", host, path = ""] = parts.exec(address.trim().replace(/[?#].*/, "")) ?? [];
  if (!host) throw new TypeError(`'${address}' is not a gateway's address, such as 127.0.0.1:8080`);
  return `http${secure.toLowerCase()}://${host}${path.replace(/\/$/, "")}`;
}
