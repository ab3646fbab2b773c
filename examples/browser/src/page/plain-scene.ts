// Any other installed game, drawn from nothing but its view and its legal moves.

import type { Update } from "@emptyseat/client";

import { attempt } from "./actions.js";
import { withCards } from "./cards.js";
import { capital, type Child, h } from "./dom.js";
import { plate } from "./players.js";
import type { Scene } from "./table.js";
import type { Turn } from "./turn.js";

/** Keys that are shown elsewhere, or that the log tells better. */
const ELSEWHERE = ["seat", "to_move", "legal", "options", "hand", "trick", "tricks"];

export function plainScene(update: Update, turn?: Turn): Scene {
  const view = (update.view ?? {}) as Record<string, unknown>;
  const { seats } = update.table;
  const facts = Object.entries(view).filter(([key]) => !ELSEWHERE.includes(key));
  const columns = facts.filter(([, value]) => isBySeat(value, seats.length));
  const others = facts.filter((fact) => !columns.includes(fact) && inText(fact[1]));
  if (Array.isArray(view.trick)) {
    const last: unknown = Array.isArray(view.tricks) && !view.trick.length && view.tricks.at(-1);
    const plays = (last || view.trick) as unknown[][];
    const played = seats.map((_, seat) => plays.find(([by]) => by === seat)?.[1]);
    columns.unshift([last ? "last trick" : "trick", played]);
  }

  const title = (key: string) => capital(key.replaceAll("_", " "));
  const row = (seat: number) => [
    h("th", { scope: "row" }, plate(update, seat)),
    columns.map(([, values]) => h("td", {}, withCards(inText((values as unknown[])[seat])))),
  ];
  const picture = h(
    "div.felt.plain",
    { tabindex: 0 },
    h(
      "p",
      {},
      others.map(([key, value]) => h("span", {}, `${title(key)}: `, withCards(inText(value)))),
    ),
    h(
      "table",
      {},
      h("tr", {}, h("td"), ...columns.map(([key]) => h("th", { scope: "col" }, title(key)))),
      seats.map((_, seat) => h("tr", {}, row(seat))),
    ),
  );
  const hand = update.seat !== null && isTexts(view.hand) ? view.hand : undefined;
  return {
    picture,
    hand,
    question: question(update.view?.legal ?? [], hand),
    controls: turn && !update.view?.legal.length && typing(turn),
  };
}

/** Says what a press on a card would do, where every move does the same with one. */
function question(legal: string[], hand: string[] = []): string {
  const verbs = legal.map((move) => {
    const [code = "", verb = "play"] = move.split(" ").reverse();
    return hand.includes(code) && verb;
  });
  return verbs[0] && new Set(verbs).size === 1 ? `${capital(verbs[0])} a card.` : "Your move.";
}

/** For a game whose moves can't be listed. */
function typing(turn: Turn): Child {
  const input = h("input", { "aria-label": "Your move", required: true }) as HTMLInputElement;
  const onsubmit = attempt(() => turn.play(input.value));
  return h("form.chat", { onsubmit }, input, h("button.primary", {}, "Play"));
}

/** A list with an entry for each seat, unless it is a pile that happens to have as many cards. */
function isBySeat(value: unknown, seats: number): boolean {
  return Array.isArray(value) && value.length === seats && !isTexts(value);
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === "string");
}

function inText(value: unknown): string {
  if (Array.isArray(value)) return value.map(inText).join(" ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? value : JSON.stringify(value ?? "").replace('""', "");
}
