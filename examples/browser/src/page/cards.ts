// A card's face, drawn with text and CSS alone.

import type { View } from "@emptyseat/client";

import { type Child, h } from "./dom.js";

const MOST_BACKS = 10;

// U+FE0E asks for the plain glyph, where a phone would draw an emoji.
const SUITS: Partial<Record<string, { sign: string; name: string; ink: string }>> = {
  C: { sign: "♣\uFE0E", name: "clubs", ink: "black" },
  D: { sign: "♦\uFE0E", name: "diamonds", ink: "red" },
  H: { sign: "♥\uFE0E", name: "hearts", ink: "red" },
  S: { sign: "♠\uFE0E", name: "spades", ink: "black" },
  T: { sign: "✦", name: "trumps", ink: "trump" },
};
const COURT: Partial<Record<string, { figure?: string; name: string }>> = {
  J: { figure: "♝", name: "jack" },
  N: { figure: "♞", name: "knight" },
  Q: { figure: "♛", name: "queen" },
  K: { figure: "♚", name: "king" },
  A: { name: "ace" },
};

/** Finds the cards in a move or a sentence, such as `10H`, `21T` and `EX`. */
const CARD = /\b((?:\d\d?|[JNQKA])[CDHST]|EX)\b/;

export function suit(letter: string) {
  return SUITS[letter] ?? { sign: "", name: letter, ink: "" };
}

/** A picture, or a button if it is given something to do. */
export function card(code: string, onclick?: (event: Event) => void): HTMLElement {
  const { rank, sign, figure, ink, name } = read(code);
  return h(
    `${onclick ? "button" : "span"}.card.${ink}`,
    { "aria-label": name, role: !onclick && "img", onclick },
    h("span.index", {}, rank, h("br"), sign),
    h(figure ? "span.figure.court" : "span.figure", {}, figure ?? sign),
  );
}

/** The backs of another seat's cards. */
export function backs(cards: number): HTMLElement {
  return h(
    "span.backs",
    {},
    Array.from({ length: Math.min(cards, MOST_BACKS) }, () => h("i")),
  );
}

/** How many of the cards that it was dealt a seat has yet to play. */
export function cardsLeft(view: View<"euchre" | "tarot">, seat: number, dealt: number): number {
  return dealt - view.tricks.length - view.trick.filter(([by]) => by === seat).length;
}

/** A line of text, with small faces for its cards. */
export function withCards(text: string): Child[] {
  return text.split(CARD).map((part, at) => (at % 2 ? smallCard(part) : part));
}

function smallCard(code: string): HTMLElement {
  const { rank, sign, ink, name } = read(code);
  return h(`span.chip.${ink}`, { role: "img", "aria-label": name }, rank + sign);
}

function read(code: string) {
  if (code === "EX") return { rank: "Ex", sign: "", figure: "★", ink: "trump", name: "the Excuse" };
  if (!CARD.test(code)) return { rank: code, sign: "", ink: "black", name: code };
  const [rank, { sign, ink, name }] = [code.slice(0, -1), suit(code.slice(-1))];
  const court = COURT[rank];
  return { rank, sign, figure: court?.figure, ink, name: `${court?.name ?? rank} of ${name}` };
}
