// The first screen: choose a game and bots, invite a friend, join by a code, or watch.

import type { Game } from "@emptyseat/client";

import { attempt, button, complain } from "./actions.js";
import type { Choices } from "../backend/calls.js";
import { type Answer, ask } from "./backend.js";
import { card } from "./cards.js";
import { byId, capital, count, fill, h } from "./dom.js";
import type { Ticket } from "./main.js";

const GAMES: Record<Game, { about: string; cards: string[] }> = {
  euchre: { about: "Five tricks with a partner. First to 5 points.", cards: ["AH", "JD", "JH"] },
  thulla: { about: "Shed your cards. The last one holding loses.", cards: ["7D", "QC", "AS"] },
  tarot: { about: "One hand: the taker against the rest.", cards: ["NH", "EX", "21T"] },
  carrom: { about: "Pocket your coins, and cover the queen.", cards: [] },
};
const PACES = { Relaxed: 1200, Brisk: 600, Instant: 0 };

/** The level last chosen, which also fills seats in a lobby. */
export const chosenBot = () => localStorage.getItem("bot") ?? "medium";

export async function chooseAtHome(): Promise<Ticket> {
  const home = await ask("home", undefined).catch((error: unknown) => {
    fill(byId("screen"), h("p.stranded", {}, "The tables are closed. Reload to try again."));
    complain(error);
    return new Promise<never>(() => undefined);
  });
  fill(byId("corner"), h("span.coins", {}, count(home.coins, "coin")));
  return new Promise((resolve) => {
    const go = (asking: () => Promise<Ticket>) => async () => {
      resolve(await asking());
      history.replaceState(null, "", "/");
    };
    const name = field("name", { maxlength: 24, autocomplete: "nickname" });
    const named = (otherwise: string) => ({ name: name.value.trim() || otherwise });
    const code = field("code", { required: true, maxlength: 32, autocomplete: "off" });
    const onsubmit = attempt(go(() => ask("join", { ...named("Friend"), code: code.value })));
    const joining = (label: string, input: HTMLElement, look = "") =>
      h(
        "form.panel.row",
        { onsubmit },
        h("label", {}, label, input),
        h(`button${look}`, {}, "Join"),
      );

    code.value = new URLSearchParams(location.search).get("code") ?? "";
    const parts = code.value
      ? [
          h("h1", {}, "A friend has kept you a seat."),
          joining("Your name", name, ".primary"),
          h("a", { href: "/" }, "Start a table of your own"),
        ]
      : [
          h("h1", {}, "There's always a seat, and someone to play."),
          newTable(home, name, (call, choices) =>
            go(() => ask(call, { ...named("Player"), ...choices() })),
          ),
          joining("A friend's code", code),
          liveTables(home, (table) => go(() => ask("watch", { table }))),
        ];
    fill(byId("screen"), h("div.home", {}, parts));
  });
}

type Start = (call: "play" | "invite" | "watchBots", choices: () => Choices) => () => unknown;

function newTable({ games }: Answer<"home">, name: HTMLElement, start: Start): HTMLElement {
  const [seats, bot, pace] = [select(), select(), select()];
  let game = (localStorage.getItem("game") ?? "euchre") as Game;
  const choose = (chosen: Game) => {
    const info = games.find((each) => each.name === chosen);
    const levels = info?.levels.filter((level) => level !== "rated") ?? [];
    localStorage.setItem("game", (game = chosen));
    offer(seats, info?.seats.map(String) ?? [], String(info?.usual_seats));
    offer(bot, levels, chosenBot());
  };
  const choices = (): Choices => {
    localStorage.setItem("bot", bot.value);
    localStorage.setItem("pace", pace.value);
    const paceMs = PACES[pace.value as keyof typeof PACES];
    return { game, seats: Number(seats.value), bot: bot.value, paceMs };
  };
  choose(game);
  offer(pace, Object.keys(PACES), localStorage.getItem("pace"));

  const tile = (each: Game) => {
    const { about, cards } = GAMES[each];
    const discs = ["white", "queen", "black"].map((piece) => h(`i.disc.${piece}`));
    const onchange = choose.bind(null, each);
    return h(
      "label.tile",
      {},
      h("input", { type: "radio", name: "game", checked: each === game, onchange }),
      h("span.fan", { "aria-hidden": "true" }, cards.length ? cards.map((c) => card(c)) : discs),
      h("strong", {}, capital(each)),
      h("small", {}, about),
    );
  };
  return h(
    "form.panel",
    { onsubmit: attempt(start("play", choices)) },
    h("fieldset.tiles", { "aria-label": "Game" }, (Object.keys(GAMES) as Game[]).map(tile)),
    h(
      "div.row",
      {},
      h("label", {}, "Your name", name),
      h("label", {}, "Seats", seats),
      h("label", {}, "Bots", bot),
      h("label", {}, "Pace", pace),
    ),
    h(
      "div.row",
      {},
      h("button.primary", {}, "Play with bots"),
      button("Invite a friend", start("invite", choices)),
      button("Watch bots play", start("watchBots", choices)),
    ),
  );
}

function liveTables({ tables }: Answer<"home">, watch: (table: string) => () => unknown) {
  const row = ({ id, game, names }: (typeof tables)[number]) => {
    const who = h("span", {}, h("strong", {}, capital(game)), ` ${names.join(", ")}`);
    return h("li", {}, who, button("Watch", watch(id)));
  };
  if (!tables.length) return null;
  return h("section.panel.live", {}, h("h2", {}, "Playing now"), h("ul", {}, tables.map(row)));
}

/** A text box that remembers what was typed in it. */
function field(name: string, attributes: object): HTMLInputElement {
  const input = h("input", { name, ...attributes }) as HTMLInputElement;
  input.value = sessionStorage.getItem(name) ?? "";
  input.oninput = () => {
    sessionStorage.setItem(name, input.value);
  };
  return input;
}

function select(): HTMLSelectElement {
  return h("select") as HTMLSelectElement;
}

function offer(list: HTMLElement, values: string[], chosen: string | null): void {
  const option = (value: string) =>
    h("option", { value, selected: value === chosen }, capital(value));
  fill(list, values.map(option));
}
