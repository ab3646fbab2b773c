// Pays coins on results. The page never says who won: the listing of results does.

import { setTimeout as sleep } from "node:timers/promises";

import type { Result, Studio } from "@emptyseat/client";

const COINS: Partial<Record<string, number>> = { won: 10, drawn: 5, lost: 1 };
const POLL_MS = 300;
const PAYOUT_TRIES = 30;

export class Wallets {
  /** For each player, what each table paid. Keep yours in a database. */
  readonly #ledger = new Map<string, Map<string, number>>();
  /** The results that have been paid on, since one can come again after the archive fails over. */
  readonly #paid = new Set<string>();
  /** Store this and `#paid` in the coins' transaction, and no crash can pay twice or skip one. */
  #cursor: string | undefined;

  async keepPaying(studio: Studio, stopped: AbortSignal): Promise<void> {
    while (!stopped.aborted) {
      try {
        const { results, next } = await studio.results({ after: this.#cursor });
        for (const result of results) this.#pay(result);
        this.#cursor = next;
      } catch (error) {
        console.error("Can't read results:", (error as Error).message);
      }
      await sleep(POLL_MS);
    }
  }

  balance(player: string): number {
    return [...(this.#ledger.get(player)?.values() ?? [])].reduce((sum, paid) => sum + paid, 0);
  }

  /** What a table that has just ended paid. Null if its result is slow to come. */
  async payout(table: string, player: string): Promise<number | null> {
    for (let tries = 0; tries < PAYOUT_TRIES; tries++) {
      const paid = this.#ledger.get(player)?.get(table);
      if (paid !== undefined) return paid;
      await sleep(POLL_MS);
    }
    return null;
  }

  #pay({ id, table, seats }: Result): void {
    if (this.#paid.has(id)) return;
    this.#paid.add(id);
    for (const { player_id, outcome } of seats) {
      if (player_id === null) continue;
      const entries = this.#ledger.get(player_id) ?? new Map<string, number>();
      this.#ledger.set(player_id, entries.set(table, COINS[outcome] ?? 0));
    }
  }
}
