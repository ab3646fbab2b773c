// Before the first deal: the invite code, and who sits where.

import type { Seat, Update } from "@emptyseat/client";

import { button } from "./actions.js";
import { ask } from "./backend.js";
import { botNames } from "./bot-names.js";
import { type Child, h } from "./dom.js";
import { levelAt } from "./home.js";
import { plate } from "./players.js";

export function lobby(seat: Seat, update: Update): HTMLElement {
  const { seats, code } = update.table;
  const invitation = code && seats.includes(null) && h("div.row", {}, invite(code));
  const chairs = seats.map((_, number) => h("li", {}, chair(seat, update, number)));
  return h("div.felt.lobby", {}, invitation, h("ul", {}, chairs));
}

/** Whether the player is as good as ready: alone with bots, in a quick match or in a rematch. */
export function needsNoAsking({ table, seat }: Update): boolean {
  const { stage, seats, code, rematch_of } = table;
  if (stage !== "lobby" || seats[seat ?? -1]?.ready !== false) return false;
  return !code || rematch_of !== null || seats.every((who, number) => who?.bot ?? number === seat);
}

function invite(code: string): Child {
  const copy = button("Copy the link", async () => {
    await navigator.clipboard.writeText(`${location.origin}/?code=${code}`);
    copy.textContent = "Copied";
  });
  const words = h("p", {}, h("small", {}, "A friend joins with"), h("span.code", {}, code));
  return [words, isSecureContext && copy]; // Other pages get no clipboard.
}

function chair(seat: Seat, update: Update, number: number): Child {
  const { seats, host, code, game } = update.table;
  const [who, own, hosting] = [seats[number], number === update.seat, host === update.seat];
  const addBot = async () => {
    const info = (await ask("games", undefined)).find(({ name }) => name === game);
    const [name] = botNames(...seats.map((other) => other?.name));
    await seat.addBot(levelAt(info), { seat: number, name });
  };
  const arranging = [
    !who && button("Sit here", () => seat.sit(number)),
    !who && hosting && button("Add a bot", addBot),
    who && hosting && !own && button("Remove", () => seat.remove(number)),
  ];
  const state = who && (who.ready ? "Ready" : "Not ready");
  return [plate(update, number, state), code && update.seat !== null && arranging];
}
