import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { cardsLeft, smallCard } from "../cards.js";
import { capital, count } from "../dom.js";

export function tarot(view: View<"tarot">): Reading {
  const { phase, dealer, taker, contract, called, tricks } = view;
  const seats = view.scores.length;
  const calledBy = [...tricks.flat(), ...view.trick].find(([, code]) => code === called)?.[0];
  const questions: Partial<Record<typeof phase, string>> = {
    bid: "Your bid?",
    call: "Call your partner.",
    discard: `Discard ${count(view.chien.length - view.discards.length, "card")}.`,
    slam: "Will you announce a slam?",
  };
  return {
    clockwise: false,
    holds: (seat) => cardsLeft(view, seat, seats === 5 ? 15 : 72 / seats),
    facts(seat) {
      if (phase === "bid" || !contract)
        return words(view.bids[(seat - dealer - 1 + seats) % seats]);
      // A trick's winner leads the next, or is to move.
      const winners = [...tricks.slice(1), view.trick].map((next) => next[0]?.[0] ?? view.to_move);
      const won = tricks.length && winners.filter((winner) => winner === seat).length;
      return phase === "play" ? count(won, "trick") : "";
    },
    tags: (seat) => [
      phase === "bid" ? seat === dealer && "Dealer" : seat === taker && "Taker",
      seat === calledBy && seat !== taker && "Partner",
      Boolean(view.handfuls[seat]?.length) && "Handful",
    ],
    banner: phase !== "bid" &&
      contract && [
        words(contract),
        view.slam && " and slam",
        called && [", calls ", smallCard(called)],
      ],
    turnedUp: tricks.length || view.trick.length ? [] : view.chien,
    lastTrick: tricks.at(-1),
    question: questions[phase] ?? "Play a card.",
    label(move) {
      const [verb, ...cards] = move.split(" ");
      if (verb === "call") return ["Call ", cards.map(smallCard)];
      return verb === "handful" ? `Show a handful of ${cards.length}` : words(move);
    },
  };
}

function words(move = ""): string {
  return capital(move.replace("-", " "));
}
