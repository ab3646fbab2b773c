// A finished table: who won and why, what it paid, whether the deal was fair, and a rematch.

import type { Seat, Update, Verdict } from "@emptyseat/client";

import { button } from "./actions.js";
import { ask } from "./backend.js";
import { count, fill, h } from "./dom.js";
import type { Visit } from "./main.js";
import { namesOf } from "./players.js";
import type { Story } from "./story.js";
import { settle } from "./taps.js";

/** By the seat's outcome, which is also what the backend pays on. */
const HEADLINES = {
  won: "You win!",
  lost: "Not this time",
  drawn: "It's a draw",
  left: "A bot played this one for you",
  forfeited: "You gave up",
  void: "This one doesn't count",
};

interface Exits {
  rematch: (next: Visit) => void;
  leave: () => unknown;
}

export async function ending(seat: Seat, update: Update, story: Story, exits: Exits) {
  const [{ id: table, seats, closed }, played] = [update.table, update.seat !== null];
  const rematch = async () => {
    // The old seats let the new story tell who isn't coming.
    exits.rematch({ ...(await ask("rematch", { table })), told: { lines: [], latest: [], seats } });
  };
  const verdict = update.record && fairness(await seat.verify(), update);
  const choices = h(
    "div.row",
    {},
    played && button("Rematch", rematch, ".primary"),
    button("Choose another game", exits.leave),
  );
  settle(choices);
  return h(
    "section.ending",
    { "aria-label": "The result", tabindex: -1 },
    h("h2", {}, headline(update)),
    h("p.why", {}, closed ? "The table closed early." : story.latest),
    played && payout(table),
    verdict,
    played && story.invitation,
    choices,
  );
}

function payout(table: string): HTMLElement {
  const place = h("p.payout");
  const check = async () => {
    fill(place, "…");
    const { paid } = await ask("payout", { table }).catch(() => ({ paid: null }));
    const late = ["Your coins aren't in yet. ", button("Check again", check, ".quiet")];
    fill(place, paid === null ? late : `+${count(paid, "coin")}`);
  };
  void check();
  return place;
}

function headline({ table: { seats }, seat }: Update): string {
  const outcome = seats[seat ?? -1]?.outcome;
  if (outcome) return HEADLINES[outcome];
  const winners = namesOf(seats).filter((_, number) => seats[number]?.outcome === "won");
  return winners.length ? `Won by ${new Intl.ListFormat("en").format(winners)}` : "Nobody wins";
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
