// A card game's table: the seats round the felt, the trick between them, and the player's hand.

import type { Update, View } from "@emptyseat/client";

import { attempt } from "./actions.js";
import { backs, card } from "./cards.js";
import { type Child, h } from "./dom.js";
import { euchre } from "./games/euchre.js";
import { tarot } from "./games/tarot.js";
import { thulla } from "./games/thulla.js";
import { plate } from "./players.js";
import type { Scene, Turn } from "./table.js";

type CardGame = "euchre" | "tarot" | "thulla";
type CardUpdate = Update<CardGame>;

/** What one game makes of its view, in its players' words. */
export interface Reading {
  clockwise: boolean;
  holds: (seat: number) => number;
  /** The line under a seat's name, and the tags above it. */
  facts: (seat: number) => string;
  tags: (seat: number) => Child[];
  /** What holds for the whole hand, such as trumps. */
  banner?: Child;
  /** Cards that lie face up in the middle, before the play. */
  turnedUp?: string[];
  /** Shown until the next card is led. */
  lastTrick?: [number, string][];
  question: string;
  /** The button for a move that isn't a card of the hand. */
  label: (move: string) => Child;
}

export function cardScene(update: CardUpdate, turn: Turn | undefined): Scene {
  const { view } = update;
  const game = read(update);
  if (!view || !game) return { picture: null };
  const choices = choosing(view, game, turn);
  const picture = felt(update, view, game, !turn?.hinted);
  return { ...choices, picture, question: game.question };
}

/** `fresh` is false when an update is drawn again, so that its card doesn't arrive twice. */
function felt(
  update: CardUpdate,
  view: View<CardGame>,
  game: Reading,
  fresh: boolean,
): HTMLElement {
  const { table } = update;
  const around = (seat: number, element: HTMLElement) => {
    const share = (seat - (update.seat ?? 0)) / table.seats.length;
    const angle = 2 * Math.PI * (game.clockwise ? -share : share);
    element.style.setProperty("--x", Math.sin(angle).toFixed(3));
    element.style.setProperty("--y", Math.cos(angle).toFixed(3));
    return element;
  };
  const justPlayed = fresh ? update.news.find(({ kind }) => kind === "card") : undefined;
  const played = ([seat, code]: [number, string]) => {
    const element = around(seat, card(code));
    element.classList.toggle("arriving", justPlayed?.seat === seat);
    return element;
  };
  const seated = (seat: number) => {
    const element = plate(update, seat, game.facts(seat), game.tags(seat));
    return h("div.seat", {}, seat !== update.seat && backs(game.holds(seat)), element);
  };
  const trick = view.trick.length ? view.trick : (game.lastTrick ?? []);
  return h(
    "div.felt",
    {},
    game.banner && h("p.banner", {}, game.banner),
    table.seats.map((_, seat) => around(seat, seated(seat))),
    h(
      "div.turned-up",
      {},
      game.turnedUp?.map((code) => card(code)),
    ),
    h(view.trick.length ? "div.trick" : "div.trick.taken", {}, trick.map(played)),
  );
}

/** The hand, in which a card that may be played is a button, and a button for each other move. */
function choosing(view: View<CardGame>, game: Reading, turn: Turn | undefined) {
  const control = (element: HTMLElement, move: string) => {
    element.classList.toggle("hinted", move === turn?.hinted);
    return element;
  };
  const making = (move: string) => attempt(() => turn?.play(move));
  const moveOf = (code: string) => view.legal.find((m) => m === code || m === `discard ${code}`);
  const held = (code: string) => {
    const move = turn && moveOf(code);
    return move ? control(card(code, making(move)), move) : card(code);
  };
  const byCard = view.hand.map(moveOf);
  const controls = view.legal
    .filter((move) => !byCard.includes(move))
    .map((move) => control(h("button", { onclick: making(move) }, game.label(move)), move));
  const hand = h(
    turn && byCard.some(Boolean) ? "div.hand.choosing" : "div.hand",
    { role: "group", "aria-label": "Your hand", style: `--cards: ${view.hand.length}`, onkeydown },
    view.hand.map(held),
  );
  return { controls, hand: view.seat !== null && hand };
}

function read({ game, view }: CardUpdate): Reading | null {
  if (game === "euchre") return view && euchre(view);
  return game === "tarot" ? view && tarot(view) : view && thulla(view);
}

/** The arrow keys go through the cards that may be played. */
function onkeydown({ key, currentTarget }: KeyboardEvent): void {
  const cards = [...(currentTarget as HTMLElement).querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const at = cards.findIndex((each) => each === document.activeElement);
  if (step) cards.at((at + step) % cards.length)?.focus();
}
