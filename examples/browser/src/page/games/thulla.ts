import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { count } from "../dom.js";

export function thulla(view: View<"thulla">, names: string[]): Reading {
  const { counts, away, caller } = view;
  const [own, holds] = [view.seat ?? 0, (seat: number) => counts[seat] ?? 0];
  const after = counts.map((_, step) => (own + 1 + step) % counts.length);
  const next = after.find((seat) => !away[seat]) ?? own;
  const labels: Partial<Record<string, string>> = {
    call: `Take ${count(holds(next), "more card")}`,
    accept: "Hand them over, and be safe",
    refuse: "Keep my cards",
  };
  const toPlay = view.trick.length ? "Follow suit if you can." : "Lead a card.";
  return {
    clockwise: true,
    holds,
    facts: (seat) => (away[seat] ? "Safe" : count(holds(seat), "card")),
    tags: (seat) => [seat === caller && "Calls", seat === view.loser && "Loses"],
    banners: [view.pickups > 0 && !view.trick.length && "Thulla!"],
    lastTrick: view.last_trick,
    question: caller === null ? toPlay : `${names[caller] ?? ""} offers to take all your cards.`,
    label: (move) => labels[move],
    warning: (move) =>
      move === "call" &&
      `If seat ${next} agrees, they are safe, and you hold ${holds(own) + holds(next)}.`,
  };
}
