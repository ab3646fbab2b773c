// What has happened and what has been said: the whole log, and the latest of it.

import type { GameEvent, Said, SeatInfo, Update } from "@emptyseat/client";

import { attempt, notify } from "./actions.js";
import { withCards } from "./cards.js";
import { byId, type Child, fill, h, sentence } from "./dom.js";
import { namesOf, type Seats } from "./players.js";

const MOST_LINES = 200;
/** A card or a stroke is there for all to see, so what it led to is the news. */
const IN_SIGHT = ["card", "stroke"];
const STATUSES = {
  present: "is back",
  held: "has lost their connection",
  away: "is absent, so a bot plays for them",
  left: "has left, so a bot plays for them",
  forfeited: "has given up, so a bot plays for them",
};

/** A sentence about seats, with their names at the time. Or chat, with its speaker. */
type Line = { text: string; names: string[] } | { text: string; speaker: string };

/** All that a story remembers, as plain JSON that can outlast a reload. */
export interface Told {
  lines: Line[];
  latest: Line[];
  seats?: Seats;
  turn?: number;
  nextEvent?: number;
}

export class Story {
  readonly #lines = h("div");
  /** Empty until somebody asks for a rematch. */
  readonly invitation = h("p", { role: "status" });
  readonly log = h("div.story", { role: "log", "aria-label": "Log", tabindex: 0 }, this.#lines);

  constructor(readonly told: Told = { lines: [], latest: [] }) {
    fill(this.#lines, told.lines.map(paragraph));
  }

  /** What the last move or deal did, such as a hand's score. */
  get latest(): Child {
    return this.told.latest.map((line) => [inWords(line), " "]);
  }

  tell(update: Update): void {
    const { told } = this;
    const { seats, turn } = update.table;
    const names = namesOf(seats);
    // A plug-in needn't announce its deal.
    if (update.view && !told.latest.length) told.latest = [{ text: "Play begins.", names }];
    for (const { events, standIn } of this.#movesIn(update)) {
      const lines = events.map(({ kind, text }, at) => {
        const forced = standIn !== null && at === 0;
        return { text: forced ? byStandIn(text, standIn) : text, names, kind, forced };
      });
      const news = lines.filter(({ kind, forced }) => forced || !IN_SIGHT.includes(kind));
      told.latest = news.length ? news : lines;
      news.forEach((line) => this.#add(line));
      const was = told.seats?.[standIn ?? -1];
      if (standIn === update.seat && was && was.status !== "away" && !was.watching) {
        notify("Your time ran out, so a bot moved for you.");
      }
    }
    for (const line of comingsAndGoings(told.seats ?? seats, update)) {
      this.#add(line);
      if (update.table.stage === "lobby") told.latest = [line];
      else notify(inWords(line));
    }
    Object.assign(told, { seats, turn, nextEvent: update.next_event });
  }

  hear({ seat, text }: Said, update: Update): void {
    const line = { text, speaker: namesOf(update.table.seats)[seat] ?? "" };
    this.#add(line);
    if (seat !== update.seat) fill(byId("heard"), paragraph(line));
  }

  hearOfRematch(): void {
    fill(this.invitation, "You are invited to a rematch.");
  }

  /** The events that are yet to be told, move by move, with the seat that a bot stood in for. */
  *#movesIn(update: Update): Generator<{ events: GameEvent[]; standIn: number | null }> {
    const { table, before_missed = [], missed = [], last_move: last } = update;
    const { turn = -1 } = this.told;
    const byBot = last && (last.forced || table.seats[last.seat]?.watching);
    const moves = [
      { events: before_missed as GameEvent[], standIn: null },
      ...missed.map(({ events, seat, forced }) => {
        return { events, standIn: forced || table.seats[seat]?.watching ? seat : null };
      }),
      { events: update.events, standIn: byBot && table.turn > turn ? last.seat : null },
    ];
    let next = this.told.nextEvent ?? 0;
    for (const { events, standIn } of moves) {
      const fresh = events.filter(({ number }) => number >= next);
      next = (fresh.at(-1)?.number ?? next - 1) + 1;
      if (fresh.length) yield { events: fresh, standIn };
    }
  }

  #add(line: Line): void {
    this.#lines.append(paragraph(line));
    if (this.told.lines.push(line) <= MOST_LINES) return;
    this.told.lines.shift();
    this.#lines.firstElementChild?.remove();
  }
}

export function chatBox(say: (text: string) => Promise<void>): HTMLElement {
  const looks = { placeholder: "Say something", "aria-label": "Chat", autocomplete: "off" };
  const input = h("input", { ...looks, maxlength: 280, required: true }) as HTMLInputElement;
  const onsubmit = attempt(async () => {
    await say(input.value);
    input.value = "";
  });
  return h("form.chat", { onsubmit }, input, h("button", {}, "Send"));
}

/** The server's sentence, with players' names for "seat 2" and faces for "10H". */
export function inWords(line: Line): Child[] {
  if ("speaker" in line) return [h("bdi", {}, line.speaker), " ", line.text];
  // Thulla's "away" means safe, where a table's means absent.
  const parts = sentence(line.text.replace(/is away\.$/, "is safe.")).split(/\bseat (\d+)/i);
  return parts.map((part, at) => (at % 2 ? h("bdi", {}, line.names[+part]) : withCards(part)));
}

function paragraph(line: Line): HTMLElement {
  return h("speaker" in line ? "p.said" : "p", {}, inWords(line));
}

function byStandIn(text: string, seat: number): string {
  const mover = new RegExp(`^seat ${seat}\\b`, "i");
  const bot = `A bot, for seat ${seat},`;
  return mover.test(text) ? text.replace(mover, bot) : `${bot} moves. ${sentence(text)}`;
}

/** What has become of the other people since the seats were last seen. */
function* comingsAndGoings(before: Seats, { table, seat: own }: Update): Generator<Line> {
  const find = (seats: Seats, who: SeatInfo) => seats.find((s) => s?.player_id === who.player_id);
  for (const [seat, who] of before.entries()) {
    if (!who?.player_id || find(table.seats, who)) continue;
    const went = table.rematch_of ? "has declined the rematch" : "has left";
    yield { text: `seat ${seat} ${went}`, names: namesOf(before) };
  }
  for (const [seat, who] of table.seats.entries()) {
    if (!who?.player_id || seat === own) continue;
    const was = find(before, who);
    const changed = was?.status !== who.status && !["lobby", "finished"].includes(table.stage);
    const came = who.watching ? "has dropped in, and plays from the next deal" : "has joined";
    const words = was ? changed && STATUSES[who.status] : came;
    if (words) yield { text: `seat ${seat} ${words}`, names: namesOf(table.seats) };
  }
}
