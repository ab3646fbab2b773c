import type { View } from "@emptyseat/client";

import type { Reading } from "../card-scene.js";
import { cardsLeft, suit } from "../cards.js";
import { capital, h } from "../dom.js";

export function euchre(view: View<"euchre">, names: string[]): Reading {
  const { phase, bids, maker, dealer, upcard, taken } = view;
  const firstRound = phase === "bid" && bids.length < 4;
  const trump = view.trump && suit(view.trump);
  const round = bids.slice(firstRound ? 0 : 4);
  const sitsOut = (seat: number) => view.alone && seat === ((maker ?? 0) + 2) % 4;
  const side = (view.seat ?? 0) % 2;
  const [we, they] = view.seat === null ? names : ["We", "they"];
  const questions: Partial<Record<typeof phase, string>> = {
    bid: firstRound ? `Make ${suit(upcard?.slice(-1) ?? "").name} trump?` : "Name a trump suit.",
    discard: "Discard a card.",
    defend: "Defend alone?",
  };
  return {
    clockwise: true,
    holds: (seat) => (sitsOut(seat) ? 0 : cardsLeft(view, seat, 5)),
    facts(seat) {
      if (trump) return sitsOut(seat) ? "Sits out" : "";
      return round.some(([by]) => by === seat) ? "Passes" : "";
    },
    tags: (seat) => [
      seat === dealer && !trump && "Dealer",
      seat === maker && (view.alone ? "Alone" : "Maker"),
    ],
    banners: [
      trump && [h(`span.chip.${trump.ink}`, {}, trump.sign), ` ${capital(trump.name)} are trump`],
      trump && [
        "Tricks",
        h("br"),
        `${we ?? ""} ${taken[side] ?? 0}, ${they ?? ""} ${taken[1 - side] ?? 0}`,
      ],
    ],
    laidOut: firstRound && upcard !== null && { caption: "Turned up", cards: [upcard] },
    lastTrick: view.tricks.at(-1),
    question: questions[phase] ?? "Play a card.",
    label(move) {
      const [verb = "", letter = ""] = move.split(" ");
      const alone = move.endsWith("alone") ? " alone" : "";
      if (verb === "call")
        return `${suit(letter).sign} ${alone ? "Alone" : capital(suit(letter).name)}`;
      if (verb === "order") return (view.seat === dealer ? "Pick it up" : "Order it up") + alone;
    },
  };
}
