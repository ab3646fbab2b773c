// The table's screen: what is the same for every game, around the part that each game draws.

import type { Seat, Update } from "@emptyseat/client";

import { attempt, button } from "./actions.js";
import { ask } from "./backend.js";
import { cardScene } from "./card-scene.js";
import { animateStrokes, carromScene } from "./carrom/scene.js";
import { clock } from "./clock.js";
import { byId, capital, type Child, fill, h } from "./dom.js";
import { ending } from "./ending.js";
import { euchre } from "./games/euchre.js";
import { reasonFor } from "./games/reasons.js";
import { tarot } from "./games/tarot.js";
import { thulla } from "./games/thulla.js";
import { lobby, needsNoAsking } from "./lobby.js";
import type { Visit } from "./main.js";
import { plainScene } from "./plain-scene.js";
import { namesOf, standings } from "./players.js";
import { rulesButton } from "./rules.js";
import { chatBox, inWords, type Story } from "./story.js";
import { settle } from "./taps.js";
import { hand, labelOf, moveButtons, Turn } from "./turn.js";
import { waiting } from "./waiting.js";

/** A game's part of the screen. */
export interface Scene {
  picture: Child;
  hand?: string[];
  /** What the player is asked on their turn, and any controls besides the listed moves. */
  question?: string;
  controls?: Child;
  /** A move in words, if its own spelling won't do. */
  label?: (move: string) => string | undefined;
  /** What a weighty move would do. It is then made only after a second press. */
  warning?: (move: string) => string | false | undefined;
}

export class TableScreen {
  #goOn!: (next: Visit | null) => void;
  /** Resolves when the player goes, with the next visit if it is to a rematch. */
  readonly next = new Promise<Visit | null>((resolve) => (this.#goOn = resolve));
  readonly #seat: Seat;
  readonly #story: Story;
  readonly #stage = h("div.stage");
  readonly #latest = h("p.latest");
  readonly #prompt = h("div.prompt", { role: "status" });
  readonly #controls = h("div.controls");
  readonly #hand = h("div.holding");
  readonly #scores = h("table.scores", { "aria-label": "Scores" });
  readonly #invitation = h("small");
  readonly #play: HTMLElement;
  #shown: Update | undefined;
  #turn: Turn | undefined;

  constructor(seat: Seat, story: Story) {
    this.#seat = seat;
    this.#story = story;
    const { game, seat: own, table } = seat.latest;
    const chat = own !== null && table.chat && chatBox((text) => seat.say(text));
    const side = h("aside.panel", {}, this.#scores, this.#invitation, story.log, chat);
    const asking = h("div.asking", {}, this.#prompt, this.#controls);
    this.#play = h(`div.play.${game}`, {}, this.#stage, this.#latest, asking, this.#hand);
    // On a phone the side panel is a sheet over the felt.
    const sheet = () => (log.ariaExpanded = String(side.classList.toggle("open")));
    const log = button(chat ? "Chat" : "Log", sheet, ".sheet");
    fill(byId("screen"), h("div.table", {}, this.#play, side));
    fill(
      byId("corner"),
      rulesButton(() => game),
      log,
      button("Leave", this.#leave.bind(this)),
    );
  }

  async show(update: Update): Promise<void> {
    const before = this.#shown;
    if (update.game === "carrom" && before?.view && update.news.length) {
      fill(this.#prompt);
      fill(this.#controls);
      await animateStrokes(update, this.#seat, this.#stage);
    }
    this.#story.tell(update);
    this.#shown = update;
    if (!mayMove(update)) this.#turn = undefined;
    else if (!this.#turn || (before && turnOf(before) !== turnOf(update))) {
      this.#turn = new Turn(
        this.#seat.move.bind(this.#seat, turnOf(update)),
        this.#redraw.bind(this),
      );
    }
    this.#draw(update);
    if (needsNoAsking(update)) attempt(() => this.#seat.ready())();
    if (update.table.stage === "finished") {
      const exits = { rematch: this.#goOn, leave: this.#leave.bind(this) };
      this.#stage.append(await ending(this.#seat, update, this.#story, exits));
      this.#stage.querySelector<HTMLElement>(".ending")?.focus();
    }
  }

  /** With no news, so that no card arrives twice. */
  #redraw(): void {
    if (this.#shown) this.#draw({ ...this.#shown, news: [] });
  }

  #draw(update: Update): void {
    const [turn, legal] = [this.#turn, update.view?.legal ?? []];
    const deadline = deadlineOf(update, this.#seat);
    const scene = this.#scene(update, turn);
    const [words, controls] = turn
      ? [h("strong", {}, scene.question), [moveButtons(scene, legal, turn), scene.controls]]
      : waiting(this.#seat, update);
    const askHint = async () => turn?.change({ hint: await this.#seat.hint() });

    const offered = this.#controls.textContent;
    fill(this.#stage, scene.picture);
    fill(this.#latest, this.#story.latest);
    fill(
      this.#prompt,
      h("span.words", {}, words),
      deadline !== null && clock(deadline),
      turn && update.table.hints && !turn.hint && button("Hint", askHint, ".quiet"),
      turn && h("p.note", {}, note(scene, update, turn)),
    );
    fill(this.#controls, controls);
    if (this.#controls.textContent !== offered) settle(this.#controls);
    fill(this.#hand, hand(scene, legal, turn));
    this.#drawSide(update);
    this.#offerFocus();
  }

  #scene(update: Update, turn: Turn | undefined): Scene {
    const names = namesOf(update.table.seats);
    if (update.table.stage === "lobby") return { picture: lobby(this.#seat, update) };
    if (!update.view) return plainScene(update);
    switch (update.game) {
      case "carrom":
        return carromScene(update, update.view, turn);
      case "euchre":
        return cardScene(update, update.view, euchre(update.view, names));
      case "tarot":
        return cardScene(update, update.view, tarot(update.view));
      case "thulla":
        return cardScene(update, update.view, thulla(update.view, names));
      default:
        return plainScene(update, turn);
    }
  }

  #drawSide(update: Update): void {
    const sides = update.table.scores ? standings(update).sort((a, b) => +b.own - +a.own) : [];
    const row = ({ name, score, own }: (typeof sides)[number]) =>
      h(own ? "tr.own" : "tr", {}, h("th", { scope: "row" }, name), h("td", {}, String(score)));
    fill(this.#scores, sides.map(row));
    const brief = sides.length === 2 && ` ${sides.map(({ score }) => score).join(" : ")}`;
    const { drop_in, code } = update.table;
    fill(this.#invitation, drop_in && code && `A friend can drop in with the code ${code}.`);
    fill(byId("title"), capital(update.game), h("b", {}, brief));
  }

  /** Gives the keyboard the hinted control or the first, unless it is busy elsewhere. */
  #offerFocus(): void {
    const first = (selector: string) => this.#play.querySelector<HTMLElement>(selector);
    if (!document.activeElement?.matches("body, .card:not(.legal)")) return;
    const control = first(".hinted") ?? first(".legal") ?? first(".controls button");
    control?.focus({ preventScroll: true });
  }

  async #leave(): Promise<void> {
    const { seat, table } = this.#seat.latest;
    if (seat !== null && table.stage === "finished") {
      attempt(() => ask("decline", { table: table.id }))(); // So that no rematch waits for them.
    } else if (seat !== null) {
      const own = table.seats[seat];
      const atStake = table.stage !== "lobby" && !own?.outcome && !own?.watching;
      if (atStake && !confirm("Leave this match for good? It will pay you nothing.")) return;
      // With no connection there is nobody to tell, and the table will stop waiting by itself.
      const noAnswer = new Promise((giveUp) => setTimeout(giveUp, 2000));
      if (byId("offline").hidden) await Promise.race([this.#seat.leave(), noAnswer]);
    }
    this.#seat.close();
    this.#goOn(null);
  }
}

function mayMove({ table, seat, view }: Update): boolean {
  const own = table.seats[seat ?? -1];
  if (table.stage !== "playing" || own?.status !== "present" || own.watching) return false;
  return table.to_move === seat || Boolean(view?.legal.length);
}

/** Where seats choose at the same time, a seat's own turn may be ahead of the table's. */
function turnOf({ turn, table }: Update): number {
  return turn ?? table.turn;
}

/** When the table stops waiting, for a player or for more of them, by this device's clock. */
function deadlineOf({ table: { bots_at }, local_deadline }: Update, seat: Seat): number | null {
  return bots_at ? (Date.parse(bots_at) + Date.now()) / 1000 - seat.now() : local_deadline;
}

/** The line under the question: a broken rule, a warning, or a hint. */
function note(scene: Scene, update: Update, { broken, held, hint }: Turn): Child {
  const text = broken ?? (held && scene.warning?.(held.moves[0] ?? ""));
  if (text) return inWords({ text, names: namesOf(update.table.seats) });
  return hint && ["Hint: ", labelOf(scene, hint.move), `. ${reasonFor(hint, update)}`];
}
