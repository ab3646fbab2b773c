// The first screen: choose a game and bots, find or invite others, join by a code, or watch.

import type { Game, Schemas } from "@emptyseat/client";

import { attempt, button } from "./actions.js";
import type { Choices } from "../backend/calls.js";
import { type Answer, ask } from "./backend.js";
import { card } from "./cards.js";
import { byId, capital, type Child, count, fill, h } from "./dom.js";
import { guideTo } from "./games/guides.js";
import type { Visit } from "./main.js";
import { rulesButton } from "./rules.js";

const PACES = { Relaxed: 1200, Brisk: 600, Instant: 0 };
const REFRESH_MS = 3000;

type GameInfo = Schemas["GameInfo"];
type Listed = Answer<"home">["own"][number];
type Go = (asking: () => Promise<Visit>) => () => unknown;

/** The level last chosen, or the nearest thing to it that this game has. */
export function levelAt(game: GameInfo | undefined): string {
  const liked = [localStorage.getItem("bot") ?? "", "medium", ...(game?.levels ?? [])];
  return liked.find((level) => game?.levels.includes(level)) ?? "";
}

/** Resolves with true when it is time to try again, and with false if the player gives up. */
export function stranded(why: string, giveUp?: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (again: boolean) => () => resolve(again);
    const choices = [button("Try again", answer(true)), giveUp && button(giveUp, answer(false))];
    addEventListener("online", answer(true), { once: true });
    fill(byId("corner"));
    fill(byId("screen"), h("div.stranded", {}, h("p", {}, why), choices));
  });
}

export async function chooseAtHome(): Promise<Visit> {
  const both = await Promise.all([ask("games", undefined), ask("home", undefined)]).catch(
    () => null,
  );
  if (!both) return stranded("The tables can't be reached.").then(chooseAtHome);
  const [games, home] = both;
  fill(byId("title"), "empty", h("b", {}, "seat"));
  fill(byId("corner"), h("span.coins", {}, count(home.coins, "coin")));
  return new Promise((resolve) => {
    // One table at a time, however slow the answer and whichever button is pressed meanwhile.
    let going: Promise<Visit> | undefined;
    const go: Go = (asking) => async () => {
      resolve(await (going ??= asking().finally(() => (going = undefined))));
      history.replaceState(null, "", "/");
    };
    const name = field("name", { maxlength: 24, autocomplete: "nickname" });
    const code = field("code", { required: true, maxlength: 200, autocomplete: "off" });
    const join = () => {
      return ask("join", { name: name.value, code: codeIn(code.value) ?? code.value });
    };
    const joining = (label: string, input: HTMLElement, look = "") =>
      h(
        "form.panel.row",
        { onsubmit: attempt(go(join)) },
        h("label", {}, label, input),
        h(`button${look}`, {}, "Join"),
      );

    code.value = codeIn(location.search) ?? "";
    const [own, others] = liveTables(home, name, go);
    const parts = code.value
      ? [
          h("h1", {}, "A friend has kept you a seat."),
          joining("Your name", name, ".primary"),
          h("a", { href: "/" }, "Start a table of your own"),
        ]
      : [
          h("h1", {}, "There's always a seat, and someone to play."),
          own,
          newTable(games, name, go),
          joining("A friend's code or link", code),
          others,
        ];
    fill(byId("screen"), h("div.home", {}, parts));
  });
}

function codeIn(link: string): string | undefined {
  return /[?&]code=([\w-]+)/i.exec(link)?.[1];
}

function newTable(games: GameInfo[], name: HTMLInputElement, go: Go): HTMLElement {
  const [seats, bot, pace] = [select(), select("bot"), select("pace")];
  const liked = [localStorage.getItem("game"), "euchre"];
  let game = liked.find((each) => games.some((info) => info.name === each)) ?? "";
  const choose = (chosen: string) => {
    const info = games.find((each) => each.name === chosen);
    localStorage.setItem("game", (game = chosen));
    offer(seats, info?.seats.map(String) ?? [], String(info?.usual_seats));
    offer(bot, info?.levels.filter((level) => level !== "rated") ?? [], levelAt(info));
  };
  const choices = (): Choices => ({
    game: game as Game,
    seats: Number(seats.value),
    bot: bot.value,
    paceMs: PACES[pace.value as keyof typeof PACES],
    name: name.value,
  });
  const start = (call: "play" | "quickMatch" | "invite" | "watchBots") =>
    go(() => ask(call, choices()));
  choose(game);
  offer(pace, Object.keys(PACES), localStorage.getItem("pace"));

  const tile = ({ name: each }: GameInfo) => {
    const { about, cards } = guideTo(each);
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
  const drawn = (info: GameInfo) => guideTo(info.name) !== guideTo("");
  const tiles = [...games.filter(drawn), ...games.filter((info) => !drawn(info))].map(tile);
  return h(
    "form.panel",
    { onsubmit: attempt(start("play")) },
    h("fieldset.tiles", { "aria-label": "Game" }, tiles),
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
      button("Quick match", start("quickMatch")),
      button("Invite a friend", start("invite")),
      button("Watch bots play", start("watchBots")),
      rulesButton(() => game),
    ),
  );
}

/** The player's own tables and everyone else's, kept fresh for as long as they are shown. */
function liveTables(first: Answer<"home">, name: HTMLInputElement, go: Go): HTMLElement[] {
  const [own, others] = [h("section.panel.live"), h("section.panel.live")];
  const list = (title: string, tables: Listed[], ways: (table: Listed) => Child) => {
    const row = (table: Listed) => {
      const game = h("strong", {}, capital(table.game));
      return h("li", {}, h("span", {}, game, ` ${table.names.join(", ")}`), ways(table));
    };
    return tables.length > 0 && [h("h2", {}, title), h("ul", {}, tables.map(row))];
  };
  const way = (label: string, asking: () => Promise<Visit>) => button(label, go(asking));
  const waysBack = ({ id: table }: Listed) => way("Go back", () => ask("back", { table }));
  const waysIn = ({ id: table, code }: Listed) => [
    code && way("Drop in", () => ask("join", { code, name: name.value })),
    way("Watch", () => ask("watch", { table })),
  ];
  let shown = "";
  const show = (home: Answer<"home">) => {
    if (shown === (shown = JSON.stringify(home))) return;
    fill(own, list("Your seat is kept", home.own, waysBack));
    fill(others, list("Playing now", home.others, waysIn));
  };
  const refreshing = setInterval(() => {
    if (own.isConnected) ask("home", undefined).then(show, () => "The lists stay as they were.");
    else clearInterval(refreshing);
  }, REFRESH_MS);
  show(first);
  return [own, others];
}

/** A text box that remembers what was typed in it. */
function field(name: string, attributes: object): HTMLInputElement {
  const input = h("input", { name, ...attributes }) as HTMLInputElement;
  input.value = sessionStorage.getItem(name) ?? "";
  input.oninput = () => sessionStorage.setItem(name, input.value);
  return input;
}

/** With a key, it remembers what was chosen. */
function select(key?: string): HTMLSelectElement {
  const list = h("select") as HTMLSelectElement;
  if (key) list.onchange = () => localStorage.setItem(key, list.value);
  return list;
}

function offer(list: HTMLElement, values: string[], chosen: string | null): void {
  const option = (value: string) =>
    h("option", { value, selected: value === chosen }, capital(value));
  fill(list, values.map(option));
}
