// What a page may ask of the studio. The API key stays here, and the page gets one seat's token.

import type { Game, NewTable, Seated, Studio } from "@emptyseat/client";

import { BOT_NAMES } from "../page/bot-names.js";
import type { Wallets } from "./wallets.js";

export type Calls = ReturnType<typeof calls>;

export interface Choices {
  game: Game;
  seats: number;
  bot: string;
  paceMs: number;
}

/** Short matches, so that a visitor sees one end. */
const RULES: { [G in Game]: NewTable<G> } = {
  thulla: { game: "thulla" },
  euchre: { game: "euchre", options: { points: 5 } },
  tarot: { game: "tarot", options: { hands: 1 } },
  carrom: { game: "carrom" },
};
const SETTINGS = {
  hints: true,
  chat: true,
  turn_seconds: 60,
  ready_seconds: 60,
  idle_turns: 2,
  pause_seconds: 600,
};

export function calls(studio: Studio, wallets: Wallets, gateway: string) {
  const order = ({ game, seats, bot, paceMs }: Choices, bots: number): NewTable => ({
    ...RULES[game],
    seats,
    bots: BOT_NAMES.slice(0, bots).map((name) => ({ bot, name })),
    settings: { ...SETTINGS, pace_ms: paceMs },
  });
  const ticket = (id: string, { tickets }: Seated) => {
    return { gateway, token: tickets.find((each) => each.player_id === id)?.token ?? "" };
  };
  const watch = async (table: string) => ({ gateway, token: (await studio.spectate(table)).token });

  return {
    async home(id: string) {
      const [games, live] = await Promise.all([
        studio.games(),
        studio.liveTables({ stage: "playing", limit: 5 }),
      ]);
      const tables = live.tables.map(({ id, game, seats }) => {
        return { id, game, names: seats.map((seat) => seat?.name ?? "") };
      });
      return { games, tables, coins: wallets.balance(id) };
    },
    async play(id: string, asked: Choices & { name: string }) {
      const host = { id, name: asked.name };
      return ticket(id, await studio.createTable({ ...order(asked, asked.seats - 1), host }));
    },
    async invite(id: string, asked: Choices & { name: string }) {
      const host = { id, name: asked.name };
      return ticket(id, await studio.createTable({ ...order(asked, 0), host }));
    },
    async join(id: string, { code, name }: { code: string; name: string }) {
      return ticket(id, await studio.join(code, { id, name }));
    },
    async rematch(id: string, { table }: { table: string }) {
      await studio.ticket(table, id); // It is refused unless they sat there.
      return ticket(id, await studio.rematch(table));
    },
    async watchBots(_: string, asked: Choices) {
      return watch((await studio.createTable(order(asked, asked.seats))).table.id);
    },
    watch: (_: string, { table }: { table: string }) => watch(table),
    async payout(id: string, { table }: { table: string }) {
      return { paid: await wallets.payout(table, id), coins: wallets.balance(id) };
    },
  };
}
