// What a page may ask of the studio. The API key stays here, and the page gets one seat's token.

import {
  type Game,
  type NewTable,
  Refused,
  type Seated,
  type Studio,
  type Table,
} from "@emptyseat/client";

import { botNames } from "../page/bot-names.js";
import type { Wallets } from "./wallets.js";

export type Calls = ReturnType<typeof calls>;

export interface Choices {
  game: Game;
  seats: number;
  bot: string;
  paceMs: number;
  name: string;
}
interface At {
  table: string;
}

/** Short matches, so that a visitor sees one end. */
const OPTIONS: Partial<Record<string, object>> = { euchre: { points: 5 }, tarot: { hands: 1 } };
const SETTINGS = {
  hints: true,
  chat: true,
  turn_seconds: 60,
  ready_seconds: 60,
  idle_turns: 2,
  pause_seconds: 600,
};
const QUICK_MATCH_SECONDS = 6;

export function calls(studio: Studio, wallets: Wallets, gateway: string) {
  /** For each finished table, who has gone home. Keep yours in a database. */
  const declined = new Map<string, Set<string>>();

  const player = (id: string, name: string) => ({ id, name: name.trim() || "Player" });
  const create = (asked: Choices, bots: number, host?: NewTable["host"]) => {
    const names = botNames(host?.name);
    const seated = Array.from({ length: bots }, (_, at) => ({ bot: asked.bot, name: names[at] }));
    return onTerms(asked, (terms) => studio.createTable({ ...terms, bots: seated, host }));
  };
  const ticket = (id: string, { tickets }: Seated) => {
    return { gateway, token: tickets.find((each) => each.player_id === id)?.token ?? "" };
  };
  const watch = async (table: string) => ({ gateway, token: (await studio.spectate(table)).token });

  return {
    games: () => studio.games(),
    async home(id: string) {
      const tables: Table[] = [];
      let after: string | null = null;
      do {
        const page = await studio.liveTables({ after });
        tables.push(...page.tables);
        after = page.next;
      } while (after);
      tables.sort((one, other) => (other.created_at ?? "").localeCompare(one.created_at ?? ""));
      const own = tables.filter((table) => sitsAt(table, id));
      const others = tables.filter((table) => !own.includes(table) && isAlive(table));
      return { own: own.map(listed), others: others.map(listed), coins: wallets.balance(id) };
    },
    async play(id: string, asked: Choices) {
      return ticket(id, await create(asked, asked.seats - 1, player(id, asked.name)));
    },
    async invite(id: string, asked: Choices) {
      return ticket(id, await create(asked, 0, player(id, asked.name)));
    },
    async quickMatch(id: string, asked: Choices) {
      const search = { wait_seconds: QUICK_MATCH_SECONDS, bot_names: botNames(asked.name) };
      const order = { ...search, player: player(id, asked.name) };
      return ticket(id, await onTerms(asked, (terms) => studio.quickMatch({ ...terms, ...order })));
    },
    async join(id: string, { code, name }: { code: string; name: string }) {
      return ticket(id, await studio.join(code, player(id, name)));
    },
    back: async (id: string, { table }: At) => ticket(id, await studio.ticket(table, id)),
    async rematch(id: string, { table }: At) {
      await studio.ticket(table, id); // It is refused unless they sat there.
      const seated = await studio.rematch(table);
      for (const gone of declined.get(table) ?? [])
        await studio.removePlayer(seated.table.id, gone);
      return ticket(id, seated);
    },
    async decline(id: string, { table }: At) {
      await studio.ticket(table, id);
      declined.set(table, new Set(declined.get(table)).add(id));
      const { live } = await studio.playerTables(id);
      const rematch = live.find(({ rematch_of }) => rematch_of === table);
      if (rematch) await studio.removePlayer(rematch.id, id);
      return {};
    },
    watchBots: async (_: string, asked: Choices) => {
      return watch((await create(asked, asked.seats)).table.id);
    },
    watch: (_: string, { table }: At) => watch(table),
    payout: async (id: string, { table }: At) => ({ paid: await wallets.payout(table, id) }),
  };
}

/** Sets a table that people may drop in to, unless its match has no later deal to join at. */
async function onTerms(
  { game, seats, paceMs }: Choices,
  set: (terms: Pick<NewTable, "game" | "seats" | "settings">) => Promise<Seated>,
): Promise<Seated> {
  const terms = (drop_in: boolean) => {
    const settings = { ...SETTINGS, pace_ms: paceMs, drop_in };
    return { game, seats, options: OPTIONS[game], settings };
  };
  try {
    return await set(terms(true));
  } catch (error) {
    if (error instanceof Refused && error.code === "bad_request") return set(terms(false));
    throw error;
  }
}

function sitsAt({ seats }: Table, id: string): boolean {
  return seats.some((who) => who?.player_id === id && !["left", "forfeited"].includes(who.status));
}

/** Whether there is play to watch: between bots alone, or with a person who is still there. */
function isAlive({ stage, seats }: Table): boolean {
  const people = seats.filter((who) => !who?.bot);
  return stage !== "lobby" && (!people.length || people.some((who) => who?.status === "present"));
}

function listed({ id, game, seats, code }: Table) {
  return { id, game, code, names: seats.flatMap((who) => who?.name ?? []) };
}
