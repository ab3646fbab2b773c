import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { count } from "../dom.js";

const LABELS: Partial<Record<string, string>> = {
  call: "Call for the next hand",
  accept: "Hand them over",
  refuse: "Keep my cards",
};

export function thulla(view: View<"thulla">): Reading {
  const holds = (seat: number) => view.counts[seat] ?? 0;
  const toPlay = view.trick.length ? "Follow suit if you can." : "Lead a card.";
  return {
    clockwise: true,
    holds,
    facts: (seat) => (view.away[seat] ? "Got away" : count(holds(seat), "card")),
    tags: (seat) => [seat === view.caller && "Calls", seat === view.loser && "Loses"],
    banner: view.pickups > 0 && !view.trick.length && "Thulla!",
    lastTrick: view.last_trick,
    question: view.caller === null ? toPlay : "Your cards are called for.",
    label: (move) => LABELS[move] ?? move,
  };
}
