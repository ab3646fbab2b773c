// Before the first deal: the invite code, and who sits where.

import type { Seat, Update } from "@emptyseat/client";

import { button } from "./actions.js";
import { BOT_NAMES } from "./bot-names.js";
import { type Child, h } from "./dom.js";
import { chosenBot } from "./home.js";
import { plate } from "./players.js";

export function lobby(seat: Seat, update: Update): HTMLElement {
  const { seats, code } = update.table;
  const link = `${location.origin}/?code=${code ?? ""}`;
  const copy = button("Copy the link", async () => {
    await navigator.clipboard.writeText(link);
    copy.textContent = "Copied";
  });
  const invitation = seats.includes(null) && [
    h("p", {}, "Give a friend this code, or open the link in another tab."),
    h("p.code", {}, code),
    copy,
  ];
  const chairs = seats.map((_, number) => h("li", {}, chair(seat, update, number)));
  return h("div.felt.lobby", {}, invitation, h("ul", {}, chairs));
}

function chair(seat: Seat, update: Update, number: number): Child {
  const { seats, host } = update.table;
  const [who, own, hosting] = [seats[number], number === update.seat, host === update.seat];
  const name = BOT_NAMES.find((each) => !seats.some((other) => other?.name === each));
  const partners = ["euchre", "carrom"].includes(update.game) && !own;
  const tag = own ? "You" : partners && number % 2 === (update.seat ?? -1) % 2 && "Partner";
  return [
    plate(update, number, who && (who.ready ? "Ready" : "Not ready"), [tag]),
    !who && button("Sit here", () => seat.sit(number)),
    !who && hosting && button("Add a bot", () => seat.addBot(chosenBot(), { seat: number, name })),
    who && hosting && !own && button("Remove", () => seat.remove(number)),
  ];
}
