// The gateway's HTTP API, for a studio's backend. It needs the API key, so never run it in a page.

import { uniqueHex } from "./bytes.js";
import { readObject } from "./connection.js";
import { errorOf, Refused, Unavailable } from "./errors.js";
import { type Batch, type Feed, type FeedOptions, follow } from "./feed.js";
import { type GatewayOptions, Gateways, TRY_MS } from "./gateways.js";
import type * as api from "./types.js";
import type { Game, Schemas } from "./types.js";

/** For how long an id that we made up may be sent as `fresh_id`. */
const FRESH_MS = 60_000;

export interface StudioOptions extends GatewayOptions {
  apiKey: string;
}

export interface Page {
  /** The `next` of the page before. */
  after?: string | null;
  limit?: number;
}

/** Every call is safe to repeat, and outlasts an outage. It rejects with Refused or Unavailable. */
export class Studio {
  readonly #gateways: Gateways;
  readonly #key: { Authorization: string };

  constructor(options: StudioOptions) {
    const apiKey = (options.apiKey as string | undefined)?.trim() ?? "";
    // Left to fetch, the error would quote the key.
    if (!/^[ -~]+$/.test(apiKey)) throw new TypeError("apiKey is missing, or is not plain ASCII");
    this.#gateways = new Gateways(options);
    this.#key = { Authorization: `Bearer ${apiKey}` };
  }

  async games(): Promise<Schemas["GameInfo"][]> {
    return (await this.#get<Schemas["Games"]>(["games"])).games;
  }

  createTable<G extends Game>(order: api.NewTable<G> & { game: G }): Promise<api.Seated<G>> {
    return this.#post(["tables"], repeatable(order));
  }

  join(code: string, player: api.Player, seat?: number): Promise<api.Seated> {
    return this.#post(["join"], { code, player, seat });
  }

  quickMatch<G extends Game>(order: api.QuickMatch<G> & { game: G }): Promise<api.Seated<G>> {
    return this.#post(["quick-match"], repeatable(order));
  }

  table(table: string): Promise<api.Table> {
    return this.#get(["tables", table]);
  }

  /** With `bots`, the record also has what `emptyseat verify --bots` needs. */
  record(table: string, query: { bots?: boolean } = {}): Promise<api.MatchRecord> {
    return this.#get(["tables", table, "record"], query);
  }

  ticket(table: string, playerId: string): Promise<api.Seated> {
    return this.#post(["tables", table, "ticket"], { player_id: playerId });
  }

  removePlayer(table: string, playerId: string): Promise<api.Table & { removed: boolean }> {
    return this.#post(["tables", table, "remove"], { player_id: playerId });
  }

  closeTable(table: string): Promise<api.Table> {
    return this.#post(["tables", table, "close"]);
  }

  rematch(table: string, order: Schemas["Rematch"] = {}): Promise<api.Seated> {
    return this.#post(["tables", table, "rematch"], order);
  }

  spectate(table: string): Promise<api.Spectating> {
    return this.#post(["tables", table, "spectate"]);
  }

  liveTables(
    query: Page & {
      game?: Game;
      stage?: Exclude<api.Table["stage"], "finished">;
      /** Lists only the tables that can't be played. */
      set_aside?: boolean;
    } = {},
  ): Promise<api.LiveTables> {
    return this.#get(["tables"], query);
  }

  /** Oldest first. Pass each `next` as `after` to miss none, and pay once for each `id`. */
  results(page: Page = {}): Promise<api.Results> {
    return this.#get(["results"], page);
  }

  playerTables(playerId: string, page: Page = {}): Promise<api.PlayerTables> {
    return this.#post(["players", "tables"], { player_id: playerId, ...page });
  }

  /** Resolves with how many results changed. */
  async erasePlayer(playerId: string): Promise<number> {
    const body = { player_id: playerId };
    return (await this.#post<Schemas["Erased"]>(["players", "erase"], body)).erased;
  }

  async form(playerId: string, game: Game): Promise<number> {
    return (await this.#post<Schemas["Form"]>(["form"], { player_id: playerId, game })).form;
  }

  botMove<G extends Game>(
    game: G,
    level: string,
    request: api.BotRequest<G>,
  ): Promise<Schemas["BotAnswer"]> {
    return this.#post(["bots", game, level], request);
  }

  /** Resolves once the gateway is listening. From then on, it reconnects by itself. */
  async feed(name: string, options: FeedOptions = {}): Promise<Feed> {
    // A WebSocket doesn't say why it was turned away, so the two causes are looked for first.
    if (!/^[a-z0-9-]{1,32}$/.test(name)) {
      const message = "a feed's name is 1 to 32 of a-z, 0-9 and -";
      throw new Refused({ code: "bad_request", message });
    }
    const connect = async (address: string) => {
      await this.#try(address, route(["games"]), { method: "GET" });
      const url = `${address}/v1/feeds/${name}?chat=${options.chat ?? false}`;
      return this.#gateways.connect<Batch>(url, [], this.#key);
    };
    return follow(this.#gateways, connect, options);
  }

  #get<T>(path: string[], query: object = {}): Promise<T> {
    const given = Object.entries(query).filter(([, value]) => (value ?? null) !== null);
    const search = given.length ? `?${new URLSearchParams(given).toString()}` : "";
    return this.#gateways.retrying((at) => this.#try(at, route(path) + search, { method: "GET" }));
  }

  #post<T>(path: string[], body?: object): Promise<T> {
    return this.#gateways.retrying((address) =>
      this.#try(address, route(path), { method: "POST", body: JSON.stringify(body) }),
    );
  }

  async #try<T>(address: string, path: string, request: RequestInit): Promise<T> {
    const headers = { ...this.#key, "Content-Type": "application/json" };
    let response: Response, answer: Partial<Schemas["Refusal"]> | undefined;
    try {
      const signal = AbortSignal.timeout(TRY_MS);
      response = await fetch(address + path, { ...request, headers, signal });
      answer = readObject(await response.text());
    } catch (cause) {
      throw new Unavailable(`can't reach the gateway at ${address}`, { cause });
    }
    if (response.ok && answer) return answer as T;
    if (answer?.error?.code) throw errorOf(answer.error);
    const message = `HTTP ${response.status} from ${address}, and not a gateway's answer`;
    throw errorOf({ code: response.status > 500 ? "unavailable" : "failed", message });
  }
}

function route(path: string[]): string {
  return `/v1/${path.map(encodeURIComponent).join("/")}`;
}

function repeatable(order: { request_id?: string | null }): object {
  if (typeof order.request_id === "string") return order;
  const [request_id, staleAt] = [uniqueHex(), Date.now() + FRESH_MS];
  return { toJSON: () => ({ ...order, request_id, fresh_id: Date.now() < staleAt }) };
}
