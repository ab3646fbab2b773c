// A finished table: who won and why, what it paid, whether the deal was fair, and a rematch.

import type { Seat, Update, Verdict } from "@emptyseat/client";

import { attempt, button } from "./actions.js";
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

export class Ending {
  readonly #payout = h("p.payout");
  readonly #offer = h("p", { role: "status" });

  constructor(
    private readonly seat: Seat,
    private readonly story: Story,
    private readonly exits: { rematch: (next: Visit) => void; leave: () => unknown },
  ) {}

  async show(update: Update, stage: HTMLElement): Promise<void> {
    const { id: table, seats } = update.table;
    const rematch = async () => {
      // The old seats let the new story tell who isn't coming.
      this.exits.rematch({
        ...(await ask("rematch", { table })),
        told: { lines: [], latest: [], seats },
      });
    };
    const choices = h(
      "div.row",
      {},
      update.seat !== null && button("Rematch", rematch, ".primary"),
      button("Choose another game", this.exits.leave),
    );
    if (update.seat !== null) attempt(() => this.#showPayout(table))();
    const panel = h(
      "section.ending",
      { "aria-label": "The result", tabindex: -1 },
      h("h2", {}, headline(update)),
      h("p.why", {}, update.table.closed ? "The table closed early." : this.story.latest),
      update.seat !== null && this.#payout,
      update.record && fairness(await this.seat.verify(), update),
      update.seat !== null && this.#offer,
      choices,
    );
    stage.append(panel);
    settle(choices);
    panel.focus();
  }

  offerRematch(): void {
    fill(this.#offer, "You are invited to a rematch.");
  }

  async #showPayout(table: string): Promise<void> {
    fill(this.#payout, "…");
    const { paid } = await ask("payout", { table }).catch(() => ({ paid: null }));
    const again = button("Check again", () => this.#showPayout(table), ".quiet");
    const late = ["Your coins aren't in yet. ", again];
    fill(this.#payout, paid === null ? late : `+${count(paid, "coin")}`);
  }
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
