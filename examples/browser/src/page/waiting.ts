// What the prompt says and offers when it isn't the player's move.

import type { Seat, Update } from "@emptyseat/client";

import { button } from "./actions.js";
import type { Child } from "./dom.js";
import { needsNoAsking } from "./lobby.js";
import { nameOf } from "./players.js";

/** A result can be certain before the match is over. */
const SETTLED: Partial<Record<string, string>> = {
  won: "You have won, and may leave. ",
  left: "A bot has played this one for you. ",
};

export function waiting(seat: Seat, update: Update): [words: string, control?: Child] {
  const { stage, seats, to_move, paused, bots_at } = update.table;
  const own = seats[update.seat ?? -1];
  const ready = (label: string) => button(label, () => seat.ready(), ".primary");
  if (stage === "ending" || stage === "finished") return ["The match is over."];
  if (own?.status === "away") {
    const meanwhile = paused ? "the table is paused" : "a bot is playing for you";
    return [`You seem to be absent, so ${meanwhile}.`, ready("I'm back")];
  }
  if (own?.watching && stage === "playing")
    return ["You have dropped in, and will play from the next deal."];
  const settled = SETTLED[own?.outcome ?? ""] ?? "";
  if (to_move !== null) return [`${settled}${nameOf(update, to_move)} is thinking…`];
  if (stage === "playing") return [`${settled}One moment…`];
  if (bots_at) return ["Looking for players. Bots will take any seats that are left."];
  if (seats.includes(null)) return ["Waiting for every seat to be taken."];
  if (!own || own.ready || needsNoAsking(update)) return [`${settled}Waiting for the others…`];
  return stage === "lobby"
    ? ["Everyone has a seat.", ready("I'm ready")]
    : [`${settled}That hand is over.`, ready("Next hand")];
}
