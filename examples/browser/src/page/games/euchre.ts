import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { cardsLeft, suit } from "../cards.js";
import { capital, count, h } from "../dom.js";

export function euchre(view: View<"euchre">): Reading {
  const { phase, bids, maker, dealer, upcard } = view;
  const firstRound = phase === "bid" && bids.length < 4;
  const trump = view.trump && suit(view.trump);
  const round = bids.slice(firstRound ? 0 : 4);
  const sitsOut = (seat: number) => view.alone && seat === ((maker ?? 0) + 2) % 4;
  const questions: Partial<Record<typeof phase, string>> = {
    bid: firstRound ? `Make ${suit(upcard?.slice(-1) ?? "").name} trump?` : "Name a trump suit.",
    discard: "Discard a card.",
    defend: "Defend alone?",
  };
  return {
    clockwise: true,
    holds: (seat) => (sitsOut(seat) ? 0 : cardsLeft(view, seat, 5)),
    facts(seat) {
      if (!trump) return round.some(([by]) => by === seat) ? "Passes" : "";
      if (sitsOut(seat)) return "Sits out";
      return count(view.taken[seat % 2] ?? 0, "trick");
    },
    tags: (seat) => [
      seat === dealer && "Dealer",
      seat === maker && (view.alone ? "Alone" : "Maker"),
    ],
    banner: trump && [
      h(`span.chip.${trump.ink}`, {}, trump.sign),
      ` ${capital(trump.name)} are trump`,
    ],
    turnedUp: firstRound && upcard ? [upcard] : [],
    lastTrick: view.tricks.at(-1),
    question: questions[phase] ?? "Play a card.",
    label(move) {
      const [verb = "", letter = ""] = move.split(" ");
      const alone = move.endsWith("alone") ? " alone" : "";
      if (verb === "call") return `${suit(letter).sign} ${capital(suit(letter).name)}${alone}`;
      if (verb !== "order") return capital(move);
      return (view.seat === dealer ? "Pick it up" : "Order it up") + alone;
    },
  };
}
