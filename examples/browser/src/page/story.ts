// What has happened and what has been said, in one list, with the box to chat in.

import type { Said, Update } from "@emptyseat/client";

import { attempt } from "./actions.js";
import { CARD, smallCard } from "./cards.js";
import { byId, type Child, fill, h } from "./dom.js";
import { nameOf } from "./players.js";

const MOST_LINES = 200;
const SEAT_OR_CARD = new RegExp(`([Ss]eat \\d|${CARD.source})`);

export class Story {
  readonly #lines = h("div");
  readonly list = h(
    "div.story",
    { role: "log", "aria-label": "Moves and chat", tabindex: 0 },
    this.#lines,
  );

  #latest: () => Child = () => "";

  /** The last thing that happened, such as a hand's score. */
  get latest(): Child {
    return this.#latest();
  }

  tell(update: Update): void {
    for (const { kind, text } of update.news) {
      // Each card is on the table for all to see, and a trick's line lists them again.
      if (kind === "card") continue;
      this.#latest = () => inWords(text, update);
      this.#add(h("p", {}, this.latest));
    }
  }

  hear({ seat, text }: Said, update: Update): void {
    const bubble = () => h("p.said", {}, h("bdi", {}, nameOf(update, seat)), h("span", {}, text));
    this.#add(bubble());
    // On a phone the list is out of sight, under the table.
    if (seat !== update.seat) fill(byId("heard"), bubble());
  }

  #add(line: HTMLElement): void {
    this.#lines.append(line);
    if (this.#lines.childElementCount > MOST_LINES) this.#lines.firstElementChild?.remove();
  }
}

export function chatBox(say: (text: string) => Promise<void>): HTMLElement {
  const looks = { placeholder: "Say something", "aria-label": "Chat", autocomplete: "off" };
  const input = h("input", { ...looks, maxlength: 280, required: true }) as HTMLInputElement;
  const onsubmit = attempt(async () => {
    await say(input.value);
    input.value = "";
  });
  return h("form.chat", { onsubmit }, input, h("button", {}, "Send"));
}

/** The server's sentence, with players' names for "seat 2" and faces for "10H". */
export function inWords(text: string, update: Update): Child[] {
  return text.split(SEAT_OR_CARD).map((part, at) => {
    if (at % 2 === 0) return part;
    return CARD.test(part) ? smallCard(part) : h("bdi", {}, nameOf(update, Number(part.slice(-1))));
  });
}
