// A player's side of a table, which finds its way back after a dropped connection.

import { secretHex } from "./bytes.js";
import type { Connection } from "./connection.js";
import { errorOf, Refused, Unavailable } from "./errors.js";
import { type Evidence, newEvidence, witness } from "./fairness/evidence.js";
import { type GatewayOptions, Gateways } from "./gateways.js";
import { Queue, tell } from "./queue.js";
import { type Action, type Answer, Requests } from "./requests.js";
import type { Game, Hint, Said, Schemas, Update } from "./types.js";
import { withOwnKeys } from "./updates.js";
import { type Verdict, verifyMatch } from "./fairness/verify.js";

const LINGER_MS = 60_000;

type Message = Update | Said | Answer | Schemas["Pong"];

export interface SeatOptions extends GatewayOptions {
  /** A ticket's token, or a spectator's. */
  token: string;
  /** Hears what is said at the table, your own words included. */
  onChat?: (said: Said) => void;
  /** Hears that the connection is lost, and that it is back. */
  onConnection?: (connected: boolean) => void;
  /** Hears the id of the finished table's rematch, if it is set within a minute of the end. */
  onRematch?: (table: string) => void;
  /** The last `table.turn` that an earlier Seat saw. The first update then tells what followed. */
  sinceTurn?: number;
  /** An earlier Seat's `evidence`, so that a reloaded page can still verify the whole match. */
  evidence?: Evidence;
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
  readonly #evidence: Evidence;
  #connection: Connection<Message> | undefined;
  #greeted = false;
  #latest: Update | undefined;
  #leaving = false;
  #salt: string | undefined;
  #clockLag = 0;
  #lingering: ReturnType<typeof setTimeout> | undefined;
  #failure: Error | undefined;

  private constructor(options: SeatOptions) {
    this.#options = options;
    this.#gateways = new Gateways(options);
    this.#evidence = newEvidence(options.evidence);
    this.#salt = this.#evidence.salt ?? secretHex();
  }

  /** Resolves once the first update is in. If you know the game, name it: `open<"euchre">`. */
  static async open<G extends Game = Game>(options: SeatOptions): Promise<Seat<G>> {
    const seat = new Seat<G>(options);
    await new Promise<void>((opened, failed) => void seat.#stayConnected(opened).catch(failed));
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

  /** The server's Unix time in seconds, however wrong this device's clock is. */
  now(): number {
    return Date.now() / 1000 + this.#clockLag;
  }

  /** Every update in order, until the table is finished, you leave its lobby, or you `close`. */
  [Symbol.asyncIterator](): AsyncIterator<Update<G>> {
    return this.#updates[Symbol.asyncIterator]() as AsyncIterator<Update<G>>;
  }

  /** `turn` is the `table.turn` of the update that the player chose from. */
  async move(turn: number, move: string): Promise<void> {
    await this.#ask({ type: "move", turn, move });
  }

  /** Stirs up to 64 bytes of hex into every shuffle, in place of the seat's own random ones. */
  async salt(salt = this.#salt ?? ""): Promise<void> {
    await this.#ask({ type: "salt", salt: (this.#salt = salt) });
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
    if (this.#failure) throw this.#failure;
    return this.#requests.add(action, (message) => {
      if (this.#greeted) this.#connection?.send(message);
    });
  }

  async #stayConnected(opened: () => void): Promise<void> {
    const everConnected = () => this.#latest !== undefined;
    try {
      await this.#gateways.retrying(async (address) => {
        if (!this.#failure) await this.#readUntilLost(address, opened);
        if (!this.#failure) throw new Unavailable(`can't reach the gateway at ${address}`);
      }, everConnected);
    } catch (error) {
      if (this.#hasLeft(error)) this.#updates.end();
      this.#stop(error as Error);
      throw error;
    }
  }

  async #readUntilLost(address: string, opened: () => void): Promise<void> {
    const { token, onChat, sinceTurn } = this.#options;
    const [resume, since_turn] = [this.#latest?.revision, this.#latest?.table.turn ?? sinceTurn];
    const hello = { type: "hello", token, features: onChat ? ["chat"] : [], since_turn, resume };
    this.#connection = this.#gateways.connect(`${address}/v1/play`, [hello, { type: "ping" }]);
    try {
      for await (const message of this.#connection) {
        if (this.#failure) return;
        this.#take(message);
        if (this.#latest) opened();
        this.#stopIfOver();
      }
    } catch (error) {
      // It may be this gateway alone that is cut off, so the next one is asked.
      if (!(error instanceof Unavailable && this.#greeted)) throw error;
    } finally {
      this.#connection.close();
    }
    if (this.#greeted && !this.#failure) tell(this.#options.onConnection, false);
    this.#greeted = false;
  }

  /** Throws a refusal that is about the connection. A type that we don't know is passed over. */
  #take(message: Message): void {
    if (message.type === "update") this.#takeUpdate(message);
    else if (message.type === "said") tell(this.#options.onChat, message);
    else if (message.type === "pong") this.#clockLag = message.time - Date.now() / 1000;
    else if (message.type === "refused" && isAboutTheConnection(message)) {
      throw errorOf(message.error);
    } else if (["ok", "hint", "refused"].includes(message.type)) this.#requests.settle(message);
  }

  #takeUpdate(sent: Update): void {
    const [before, first] = [this.#latest, !this.#greeted];
    const seen = before?.revision ?? -1;
    // A hello's answer is the table as it now is, even if the store has gone back.
    if (first ? sent.revision !== seen : sent.revision > seen) {
      const update = (this.#latest = withOwnKeys(sent, before));
      witness(this.#evidence, update);
      this.#updates.push(update);
      if (update.table.stage === "finished") this.#updates.end();
      const { rematch } = update.table;
      if (rematch && !before?.table.rematch) tell(this.#options.onRematch, rematch);
    }
    if (!first) return;
    this.#greeted = true;
    for (const request of this.#requests.unanswered) this.#connection?.send(request);
    const isPerson = sent.seat !== null && !sent.table.seats[sent.seat]?.bot;
    // If play starts first, `verify` reports the gap.
    if (isPerson && sent.table.stage === "lobby") this.salt().catch(() => undefined);
    if (before) tell(this.#options.onConnection, true);
  }

  /** A finished table's socket stays for a minute, but only if there is anything to wait for. */
  #stopIfOver(): void {
    if (this.#latest?.table.stage !== "finished") return;
    const over = this.#stop.bind(
      this,
      new Refused({ code: "conflict", message: "the table is over" }),
    );
    const mayChat = this.#latest.table.chat && this.#latest.seat !== null;
    if (!mayChat && !this.#options.onRematch && !this.#requests.unanswered.length) over();
    else this.#lingering ??= setTimeout(over, LINGER_MS);
  }

  #stop(error: Error): void {
    this.#failure ??= error;
    clearTimeout(this.#lingering);
    this.#updates.end(error);
    this.#requests.failAll(error);
    this.#connection?.close();
  }
}

function isAboutTheConnection({ id, error }: Schemas["NotDone"]): boolean {
  return id === null || error.code === "unavailable";
}
