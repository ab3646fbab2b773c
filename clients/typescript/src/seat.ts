// A player's side of a table, which finds its way back after a dropped connection.

import { randomHex } from "./bytes.js";
import { Connection } from "./connection.js";
import { errorOf, Refused, Unavailable } from "./errors.js";
import { type Evidence, newEvidence, witness } from "./fairness/evidence.js";
import { type GatewayOptions, Gateways } from "./gateways.js";
import { Queue } from "./queue.js";
import { type Action, type Answer, Requests } from "./requests.js";
import type { Game, Hint, Said, Update } from "./types.js";
import { type Verdict, verifyMatch } from "./fairness/verify.js";

const HELLO_SECONDS = 20;
// A page can't send a WebSocket ping. A gateway refuses this at once, which serves as well.
const PROBE = { type: "probe", id: Number.MAX_SAFE_INTEGER };

type Message = Update | Said | Answer;

export interface SeatOptions extends GatewayOptions {
  /** A ticket's token, or a spectator's. */
  token: string;
  /** Hears what is said at the table, your own words included. */
  onChat?: (said: Said) => void;
  /** Hears that the connection is lost, and that it is back. */
  onConnection?: (connected: boolean) => void;
  /** The last `table.turn` that an earlier Seat saw. The first update then tells what followed. */
  sinceTurn?: number;
  /** An earlier Seat's `evidence`, so that a reloaded page can still verify the whole match. */
  evidence?: Evidence;
  /** After this much silence (8 s) the gateway is probed, and has half as long to answer. */
  heartbeatSeconds?: number;
}

/**
 * Open one with `Seat.open`, and take its updates with `for await`.
 *
 * Each request resolves once its effect is stored, or rejects with Refused or Unavailable.
 */
export class Seat<G extends Game = Game> implements AsyncIterable<Update<G>> {
  readonly #options: SeatOptions;
  readonly #gateways: Gateways;
  readonly #requests = new Requests();
  readonly #updates = new Queue<Update>();
  readonly #stopped = new AbortController();
  readonly #evidence: Evidence;
  #connection: Connection<Message> | undefined;
  #greeted = false;
  #latest: Update | undefined;
  #leaving = false;

  private constructor(options: SeatOptions) {
    this.#options = options;
    this.#gateways = new Gateways(options);
    this.#evidence = newEvidence(options.evidence);
  }

  /** Resolves once the first update is in. If you know the game, name it: `open<"euchre">`. */
  static async open<G extends Game = Game>(options: SeatOptions): Promise<Seat<G>> {
    const seat = new Seat<G>(options);
    void seat.#stayConnected(await seat.#connect());
    return seat;
  }

  /** The newest update, which a slow loop over the updates may not have reached. */
  get latest(): Update<G> {
    return this.#latest as Update<G>;
  }

  /** What `verify` rests on, as plain JSON. It holds the seat's cards, so keep it private. */
  get evidence(): Evidence {
    return this.#evidence;
  }

  /** Every update in order, until the table is finished, you leave its lobby, or you `close`. */
  [Symbol.asyncIterator](): AsyncIterator<Update<G>> {
    return this.#updates[Symbol.asyncIterator]() as AsyncIterator<Update<G>>;
  }

  /** `turn` is the `table.turn` of the update that the player chose from. */
  async move(turn: number, move: string): Promise<void> {
    await this.#ask({ type: "move", turn, move });
  }

  /** Stirs up to 64 bytes of hex into every shuffle: random ones, unless given. Lobby only. */
  async salt(salt = this.#evidence.salt ?? randomHex(16)): Promise<void> {
    await this.#ask({ type: "salt", salt });
    this.#evidence.salt = salt;
  }

  /** Ready for the next deal. Like any request, it also brings back a seat that is `away`. */
  async ready(): Promise<void> {
    await this.#ask({ type: "ready" });
  }

  async addBot(bot: string, place: { seat?: number; name?: string } = {}): Promise<void> {
    await this.#ask({ type: "add_bot", bot, ...place });
  }

  async sit(seat: number): Promise<void> {
    await this.#ask({ type: "sit", seat });
  }

  async swap(first: number, second: number): Promise<void> {
    await this.#ask({ type: "swap", seats: [first, second] });
  }

  async remove(seat: number): Promise<void> {
    await this.#ask({ type: "remove", seat });
  }

  async say(text: string): Promise<void> {
    await this.#ask({ type: "say", text });
  }

  async hint(): Promise<Hint> {
    return (await this.#ask({ type: "hint" })) as Hint;
  }

  async leave(): Promise<void> {
    await this.#go("leave");
  }

  async giveUp(): Promise<void> {
    await this.#go("give_up");
  }

  /** Checks the finished match's record against what this seat saw and gave, on this device. */
  async verify(): Promise<Verdict> {
    const record = this.#latest?.record;
    if (!record)
      throw new Error("the table hasn't revealed its seed, so there is nothing to check");
    return verifyMatch(record, this.#evidence);
  }

  /** Hangs up without leaving, so the table holds the seat as after any dropped connection. */
  close(): void {
    this.#updates.drop();
    this.#stop(new Unavailable("this seat's connection is closed"));
  }

  async #go(type: "leave" | "give_up"): Promise<void> {
    this.#leaving = true;
    try {
      await this.#ask({ type });
    } catch (error) {
      if (!this.#hasLeft(error)) throw error;
    }
  }

  /** Leaving a lobby frees the seat, and its token dies with it. */
  #hasLeft(error: unknown): boolean {
    return this.#leaving && error instanceof Refused && error.code === "unauthorized";
  }

  async #ask(action: Action): Promise<Answer> {
    this.#stopped.signal.throwIfAborted();
    const answer = this.#requests.add(action);
    this.#flush();
    return answer;
  }

  #flush(): void {
    if (this.#greeted) this.#requests.flush((message) => this.#connection?.send(message) ?? false);
  }

  /** Resolves with a connection whose first update is taken. */
  #connect(): Promise<Connection<Message>> {
    const { token, onChat, sinceTurn } = this.#options;
    const since_turn = this.#latest?.table.turn ?? sinceTurn;
    const hello = { type: "hello", token, features: onChat ? ["chat"] : [], since_turn };
    return this.#gateways.retrying(async (address) => {
      const socket = this.#gateways.openSocket(`${address}/v1/play`);
      const connection = (this.#connection = new Connection<Message>(socket, hello));
      connection.closeAfter(HELLO_SECONDS);
      try {
        for await (const message of connection) {
          this.#take(message);
          if (message.type === "update") return connection;
        }
        throw new Unavailable(`can't reach the gateway at ${address}`);
      } catch (error) {
        connection.close();
        throw error;
      }
    }, this.#stopped.signal);
  }

  async #stayConnected(connection: Connection<Message>): Promise<void> {
    try {
      for (;;) {
        await this.#readUntilLost(connection);
        this.#requests.connectionLost();
        this.#stopIfOver();
        this.#stopped.signal.throwIfAborted();
        this.#tell(this.#options.onConnection, false);
        connection = await this.#connect();
        this.#tell(this.#options.onConnection, true);
      }
    } catch (error) {
      if (this.#hasLeft(error)) this.#updates.end();
      this.#stop(error as Error);
    }
  }

  async #readUntilLost(connection: Connection<Message>): Promise<void> {
    try {
      this.#greeted = true;
      this.#flush();
      this.#stopIfOver();
      this.#expectSignsOfLife(connection);
      for await (const message of connection) {
        this.#expectSignsOfLife(connection);
        this.#take(message);
        this.#stopIfOver();
      }
    } catch (error) {
      // It may be this gateway alone that is cut off, so the next one is asked.
      if (!(error instanceof Unavailable)) throw error;
    } finally {
      this.#greeted = false;
      connection.close();
    }
  }

  #expectSignsOfLife(connection: Connection<Message>): void {
    const seconds = this.#options.heartbeatSeconds ?? 8;
    connection.after(seconds, () => {
      const { seat, table } = this.latest as Update;
      // Any message brings back a person who is away, and only they should do that.
      if (table.seats[seat ?? -1]?.status === "away" && !this.#requests.waiting) {
        this.#expectSignsOfLife(connection);
      } else {
        connection.send(PROBE);
        connection.closeAfter(seconds / 2);
      }
    });
  }

  /** Throws a refusal that is about the connection. A type that we don't know is passed over. */
  #take(message: Message): void {
    switch (message.type) {
      case "update":
        if (this.#isNew(message)) this.#takeUpdate(message);
        break;
      case "said":
        this.#tell(this.#options.onChat, message);
        break;
      case "refused":
        if (message.id === null || message.error.code === "unavailable") {
          throw errorOf(message.error);
        }
        this.#requests.settle(message.id, message);
        break;
      case "ok":
      case "hint":
        if (message.id !== null) this.#requests.settle(message.id, message);
    }
  }

  /** A hello's answer is the table as it now is, even if the store has gone back. */
  #isNew({ revision }: Update): boolean {
    const seen = this.#latest?.revision ?? -1;
    return this.#greeted ? revision > seen : revision !== seen;
  }

  #takeUpdate(sent: Update): void {
    const [game, news] = [sent.table.game, newsIn(sent, this.#latest)];
    const update = { ...sent, game, news, local_deadline: localDeadline(sent) } as Update;
    this.#latest = update;
    witness(this.#evidence, update);
    this.#updates.push(update);
    if (update.table.stage === "finished") this.#updates.end();
  }

  /** Apart from our own work, so that a listener's exception is its own and not the seat's. */
  #tell<T>(listener: ((value: T) => void) | undefined, value: T): void {
    queueMicrotask(() => listener?.(value));
  }

  #stopIfOver(): void {
    if (this.#latest?.table.stage === "finished" && !this.#requests.waiting) {
      this.#stop(new Refused({ code: "conflict", message: "the table is over" }));
    }
  }

  #stop(error: Error): void {
    this.#stopped.abort(error);
    this.#updates.end(error);
    this.#requests.failAll(error);
    this.#connection?.close();
  }
}

/** A connection's first update repeats the latest events, whether or not they were seen. */
function newsIn({ table, events, missed }: Update, before: Update | undefined): unknown[] {
  if (missed?.length) return missed.flatMap((move): unknown[] => move.events);
  if (before && table.turn < before.table.turn) return []; // The store has gone back.
  const seen = table.turn === before?.table.turn && table.moved_at === before.table.moved_at;
  return seen ? [] : events;
}

function localDeadline({ deadline, time_left_ms: left }: Update): number | null {
  return typeof left === "number" ? (Date.now() + left) / 1000 : deadline;
}
