// How a seat is named and shown.

import type { Update } from "@emptyseat/client";

import { type Child, h } from "./dom.js";

const ABSENCES = { held: "Reconnecting…", away: "Away", left: "Left", forfeited: "Gave up" };

export function nameOf({ table }: Update, seat: number): string {
  return table.seats[seat]?.name ?? "Empty";
}

/** A seat's plate: who it is, what the game says of it, and whether it is to move. */
export function plate(update: Update, seat: number, facts: Child = "", tags: Child[] = []) {
  const who = update.table.seats[seat];
  const absence = who && who.status !== "present" && ABSENCES[who.status];
  const initial = Array.from(who?.name ?? "")[0];
  return h(
    `div.plate.${seat === update.table.to_move ? "to-move" : ""}`,
    { style: `--hue: ${25 + 65 * seat}` },
    h("span.avatar", { "aria-hidden": "true" }, initial),
    h("span.name", {}, h("bdi", {}, nameOf(update, seat)), who?.bot && h("i", {}, " bot")),
    h("small", {}, absence || facts),
    h(
      "span.tags",
      {},
      tags.map((tag) => tag && h("span.tag", {}, tag)),
    ),
  );
}

/** Each side's or seat's name and score, and whether it is the viewer's. */
export function standings(update: Update) {
  const { seats, scores } = update.table;
  const sides = update.game === "euchre" || update.game === "carrom" ? 2 : seats.length;
  return Array.from({ length: sides }, (_, side) => {
    const members = [...seats.keys()].filter((seat) => seat % sides === side);
    return {
      name: members.map((seat) => nameOf(update, seat)).join(" & "),
      score: scores?.[side] ?? 0,
      own: members.includes(update.seat ?? -1),
    };
  });
}
