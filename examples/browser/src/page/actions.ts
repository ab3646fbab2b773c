// What the player does, and the plain message that they get if it fails.

import { Refused, Unavailable } from "@emptyseat/client";

import { byId, type Child, fill, h, sentence } from "./dom.js";

/** Refusals whose own messages are written for programmers. */
const PLAINLY: Partial<Record<string, string>> = {
  unauthorized: "you no longer have a seat at that table",
  replaced: "your seat is now open in another tab",
  stale_turn: "that turn has already been played",
};

export function button(label: Child, act: () => unknown, look = ""): HTMLElement {
  return h(`button${look}`, { type: "button", onclick: attempt(act) }, label);
}

/** A handler that shows why its action failed, if it does. It does nothing while still at work. */
export function attempt(act: () => unknown): (event?: Event) => void {
  let working: Promise<unknown> | undefined;
  return (event) => {
    event?.preventDefault();
    if (event) fill(byId("notice"));
    working ??= Promise.resolve()
      .then(act)
      .catch(complain)
      .finally(() => (working = undefined));
  };
}

export function complain(error: unknown): void {
  let { message } = error as Error;
  if (error instanceof Refused) message = PLAINLY[error.code] ?? message;
  if (error instanceof Unavailable) message = "the connection to your table was lost";
  notify(sentence(message));
}

/** Shows words at the top of the screen, for a few seconds. */
export function notify(words: Child): void {
  fill(byId("notice"), h("p", {}, words));
}
