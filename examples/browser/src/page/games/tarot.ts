import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { cardsLeft, withCards } from "../cards.js";
import { capital, count } from "../dom.js";

const WARNINGS: Partial<Record<string, string>> = {
  discard: "A discard can't be taken back.",
  slam: "You must then win every trick, or pay 200 to each defender.",
  "garde-sans": "You play without the chien, for four times the stakes.",
  "garde-contre": "The defence gets the chien, and the stakes are sixfold.",
};

export function tarot(view: View<"tarot">): Reading {
  const { phase, dealer, taker, contract, called, tricks } = view;
  const seats = view.scores.length;
  const calledBy = [...tricks.flat(), ...view.trick].find(([, code]) => code === called)?.[0];
  const laidOut =
    view.seat === taker && view.discards.length
      ? { caption: "Your discards", cards: view.discards }
      : { caption: "The chien, which the taker picks up", cards: view.chien };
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
      seat === calledBy && seat !== taker && "With taker",
      Boolean(view.handfuls[seat]?.length) && "Handful",
    ],
    banners: [
      phase !== "bid" && contract && [words(contract), view.slam && " and slam"],
      called && withCards(`${called} is called`),
    ],
    laidOut: laidOut.cards.length > 0 && !tricks.length && !view.trick.length && laidOut,
    lastTrick: tricks.at(-1),
    question: questions[phase] ?? "Play a card.",
    label(move) {
      const [verb, ...cards] = move.split(" ");
      if (verb === "handful") return `Show a handful of ${cards.length}`;
      if (move.includes("-")) return words(move);
    },
    warning: (move) => WARNINGS[move.split(" ")[0] ?? ""],
  };
}

function words(move = ""): string {
  return capital(move.replace("-", " "));
}
