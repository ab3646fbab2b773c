// A finished table: who won, whether the deal was fair, what it paid, and a rematch.

import type { Seat, Update, Verdict } from "@emptyseat/client";

import { button, complain } from "./actions.js";
import { ask } from "./backend.js";
import { byId, count, fill, h } from "./dom.js";
import type { Ticket } from "./main.js";
import { standings } from "./players.js";

export async function ending(seat: Seat, update: Update, goOn: (next: Ticket | null) => void) {
  const [table, played] = [update.table.id, update.seat !== null];
  const payout = h("p.payout");
  const rematch = async () => {
    goOn(await ask("rematch", { table }));
  };
  if (played) showPayout(payout, table).catch(complain);
  return h(
    "section.ending",
    { "aria-label": "The result", tabindex: -1 },
    h("h2", {}, headline(update)),
    played && payout,
    update.record && fairness(await seat.verify(), update),
    h(
      "div.row",
      {},
      played && button("Rematch", rematch, ".primary"),
      button("Choose another game", goOn.bind(null, null)),
    ),
  );
}

function headline(update: Update): string {
  if (update.table.closed) return "The table closed early";
  const all = standings(update);
  const mean = all.reduce((sum, { score }) => sum + score, 0) / all.length;
  const own = all.find((each) => each.own);
  if (all.every(({ score }) => score === mean)) return "It's a draw";
  if (own) return own.score > mean ? "You win!" : "Not this time";
  const winners = all.filter(({ score }) => score > mean).map(({ name }) => name);
  return `Won by ${new Intl.ListFormat("en").format(winners)}`;
}

function fairness({ fair, problems, gaps, shufflesChecked }: Verdict, { table, record }: Update) {
  const checks = [
    "The seed matches the commitment that came before the deal.",
    "Your own random salt went into every shuffle.",
    `This device repeated ${count(shufflesChecked, "shuffle")}, with the same result.`,
  ];
  const [look, summary, lines] = fair
    ? [".fair", "Deal verified", checks]
    : problems.length
      ? [".unfair", "The deal doesn't check out", problems]
      : ["", "Deal partly checked", ["Nothing is wrong with what could be checked.", ...gaps]];
  return h(
    `details${look}`,
    { open: problems.length > 0 },
    h("summary", {}, summary),
    lines.map((line) => h("p", {}, line)),
    h("p", {}, "Commitment ", h("code", {}, table.commitment)),
    h("p", {}, "Seed ", h("code", {}, record?.seed)),
  );
}

async function showPayout(place: HTMLElement, table: string): Promise<void> {
  const { paid, coins } = await ask("payout", { table });
  fill(place, paid === null ? "Your coins are on their way." : `+${count(paid, "coin")}`);
  if (place.isConnected) fill(byId("corner"), h("span.coins", {}, count(coins, "coin")));
}
