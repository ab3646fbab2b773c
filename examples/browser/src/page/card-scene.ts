// A card game's table: the seats round the felt, and the trick between them.

import type { Update, View } from "@emptyseat/client";

import { backs, card } from "./cards.js";
import { type Child, h } from "./dom.js";
import { plate } from "./players.js";
import type { Scene } from "./table.js";

/** What one game makes of its view, in its players' words. */
export interface Reading extends Pick<Scene, "question" | "label" | "warning"> {
  clockwise: boolean;
  holds: (seat: number) => number;
  /** The line under a seat's name, and its tags. */
  facts: (seat: number) => string;
  tags: (seat: number) => Child[];
  /** What holds for the whole hand, such as trumps. */
  banners: [left: Child, right?: Child];
  /** Cards that lie face up in the middle before the play, and what they are. */
  laidOut?: { caption: string; cards: string[] } | false;
  /** Shown until the next card is led. */
  lastTrick?: [number, string][];
}

export function cardScene(
  update: Update,
  view: View<"euchre" | "tarot" | "thulla">,
  game: Reading,
): Scene {
  const [seats, own] = [update.table.seats.length, update.seat ?? 0];
  const way = game.clockwise ? 1 : -1;
  const justPlayed = update.news.find(({ kind }) => kind === "card");
  const played = ([seat, code]: [number, string]) => {
    const [element, angle] = [card(code), (2 * Math.PI * way * (own - seat)) / seats];
    element.style.setProperty("--x", Math.sin(angle).toFixed(3));
    element.style.setProperty("--y", Math.cos(angle).toFixed(3));
    element.classList.toggle("arriving", justPlayed?.seat === seat);
    return element;
  };
  const seated = (seat: number) => {
    const element = plate(update, seat, game.facts(seat), game.tags(seat));
    return h("div.seat", {}, seat !== update.seat && backs(game.holds(seat)), element);
  };

  // Plates and cards have cells of their own, so that neither can cover the other.
  const [near, ...far] = update.table.seats.map((_, at) =>
    seated((own + way * at + seats) % seats),
  );
  const [left, right] = far.length > 1 ? [far.shift(), far.pop()] : [];
  const trick = view.trick.length ? view.trick : (game.lastTrick ?? []);
  const middle = game.laidOut
    ? h(
        "figure.laid-out",
        { style: `--cards: ${game.laidOut.cards.length}` },
        game.laidOut.cards.map((code) => card(code)),
        h("figcaption", {}, game.laidOut.caption),
      )
    : h(view.trick.length ? "div.trick" : "div.trick.taken", {}, trick.map(played));
  const banner = (at: 0 | 1) => h("p.banner", {}, game.banners[at]);
  const picture = h(
    "div.felt.round",
    {},
    h("div.far", {}, far),
    h("div.left", {}, left),
    h("div.middle", {}, middle),
    h("div.right", {}, right),
    h("div.near", {}, banner(0), near, banner(1)),
  );
  return { ...game, picture, hand: view.seat === null ? undefined : view.hand };
}
