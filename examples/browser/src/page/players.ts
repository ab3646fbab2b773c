// How a seat is named and shown.

import type { SeatInfo, Update } from "@emptyseat/client";

import { alike } from "./bot-names.js";
import { type Child, h } from "./dom.js";

const ABSENCES = { held: "Offline", away: "Absent", left: "Left", forfeited: "Gave up" };

export type Seats = (SeatInfo | null)[];

/** Each seat's name. Namesakes are numbered, people before bots. */
export function namesOf(seats: Seats): string[] {
  const inOrder = [...seats.filter((who) => !who?.bot), ...seats.filter((who) => who?.bot)];
  return seats.map((who) => {
    if (!who) return "Empty";
    const rank = inOrder.filter((other) => other && alike(other.name, who.name)).indexOf(who);
    return rank ? `${who.name} ${rank + 1}` : who.name;
  });
}

export function nameOf({ table }: Update, seat: number): string {
  return namesOf(table.seats)[seat] ?? "";
}

/** A seat's plate: who it is, what the game says of it, and whether it is to move. */
export function plate(update: Update, seat: number, facts: Child = "", tags: Child[] = []) {
  const who = update.table.seats[seat];
  const absence = who && who.status !== "present" && ABSENCES[who.status];
  const ours = standings(update).some(({ own, seats }) => own && seats.includes(seat));
  return h(
    `div.plate.${seat === update.table.to_move ? "to-move" : ""}`,
    { style: `--hue: ${25 + 65 * seat}` },
    h("span.avatar", { "aria-hidden": "true" }, Array.from(who?.name ?? "")[0]),
    h("span.name", {}, h("bdi", {}, nameOf(update, seat)), who?.bot && h("i", {}, " bot")),
    h("small", {}, facts),
    h(
      "span.tags",
      {},
      absence && h("span.tag.absent", {}, absence),
      who?.watching && h("span.tag.absent", {}, "Next deal"),
      ours && h("span.tag.ours", {}, seat === update.seat ? "You" : "Partner"),
      tags.map((tag) => tag && h("span.tag", {}, tag)),
    ),
  );
}

/** Each side's or seat's name and score, and whether it is the viewer's. */
export function standings(update: Update) {
  const { table, game } = update;
  const sides = game === "euchre" || game === "carrom" ? 2 : table.seats.length;
  return Array.from({ length: sides }, (_, side) => {
    const seats = [...table.seats.keys()].filter((seat) => seat % sides === side);
    return {
      seats,
      name: seats.map((seat) => nameOf(update, seat)).join(" & "),
      score: table.scores?.[side] ?? 0,
      own: seats.includes(update.seat ?? -1),
    };
  });
}
