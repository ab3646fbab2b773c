// The table's screen: what is the same for every game, around the part that each game draws.

import type { Hint, Seat, Update } from "@emptyseat/client";

import { attempt, button } from "./actions.js";
import { cardScene } from "./card-scene.js";
import { animateStrokes, carromScene } from "./carrom/scene.js";
import { clock } from "./clock.js";
import { byId, capital, type Child, fill, h } from "./dom.js";
import { ending } from "./ending.js";
import { lobby } from "./lobby.js";
import type { Ticket } from "./main.js";
import { nameOf, standings } from "./players.js";
import { chatBox, inWords, type Story } from "./story.js";

/** A game's part of the screen. */
export interface Scene {
  picture: Child;
  /** What the player is asked, and the controls to answer with. Shown only on their turn. */
  question?: string;
  controls?: Child;
  hand?: Child;
}

/** What a game's controls can do. There is one only on the player's turn. */
export interface Turn {
  play: (move: string) => void;
  hinted: string | undefined;
}

export class TableScreen {
  #goOn!: (next: Ticket | null) => void;
  /** Resolves when the player goes, with a ticket if it is to a rematch. */
  readonly next = new Promise<Ticket | null>((resolve) => (this.#goOn = resolve));
  readonly #seat: Seat;
  readonly #story: Story;
  readonly #stage = h("div.stage");
  readonly #hand = h("div.holding");
  readonly #prompt = h("div.prompt", { role: "status" });
  readonly #controls = h("div.controls.row");
  readonly #scores = h("table.scores", { "aria-label": "Scores" });
  #hint: Hint | undefined;

  constructor(seat: Seat, story: Story) {
    this.#seat = seat;
    this.#story = story;
    const { game, seat: own, table } = seat.latest;
    const chat = own !== null && table.chat && chatBox((text) => seat.say(text));
    const side = h("aside.panel", {}, h("h2", {}, capital(game)), this.#scores, story.list, chat);
    const play = h(`div.play.${game}`, {}, this.#stage, this.#hand, this.#prompt, this.#controls);
    fill(byId("screen"), h("div.table", {}, play, side));
    fill(byId("corner"), button("Leave", this.#leave.bind(this)));
  }

  async show(update: Update): Promise<void> {
    const [first] = update.news;
    if (update.game === "carrom" && first) {
      fill(this.#prompt, h("span", {}, inWords(first.text, update)));
      fill(this.#controls);
      await animateStrokes(update, this.#seat, this.#stage);
    }
    this.#story.tell(update);
    this.#draw(update);
    const { stage, seats } = update.table;
    const alone = seats.every((who, number) => who?.bot ?? number === update.seat);
    if (stage === "lobby" && alone && !seats[update.seat ?? -1]?.ready) {
      attempt(() => this.#seat.ready())();
    } else if (stage === "finished") {
      this.#stage.append(await ending(this.#seat, update, this.#goOn));
      this.#stage.querySelector<HTMLElement>(".ending")?.focus();
    }
  }

  #draw(update: Update): void {
    const { table, local_deadline: deadline } = update;
    const hint = this.#hint?.turn === table.turn ? this.#hint : undefined;
    const play = (move: string) => {
      attempt(() => this.#seat.move(table.turn, move))();
    };
    const present = table.seats[update.seat ?? -1]?.status === "present";
    const turn =
      present && table.to_move === update.seat ? { play, hinted: hint?.move } : undefined;
    const scene = this.#scene(update, turn);
    const [words, controls] = turn ? [scene.question, scene.controls] : this.#waiting(update);
    const askHint = async () => {
      this.#hint = await this.#seat.hint();
      if (this.#seat.latest === update) this.#draw(update);
    };

    fill(this.#stage, scene.picture);
    fill(
      this.#prompt,
      h(turn ? "strong" : "span", {}, words),
      deadline !== null && clock(deadline),
      turn && table.hints && !hint && button("Hint", askHint, ".quiet"),
      turn && hint && h("span.reason", {}, `Hint: ${hint.reason.replaceAll("_", " ")}`),
    );
    fill(this.#hand, scene.hand);
    fill(this.#controls, controls);
    const row = ({ name, score, own }: ReturnType<typeof standings>[number]) =>
      h(own ? "tr.own" : "tr", {}, h("th", { scope: "row" }, name), h("td", {}, String(score)));
    fill(this.#scores, table.scores && standings(update).map(row));
    this.#offerFocus();
  }

  #scene(update: Update, turn: Turn | undefined): Scene {
    if (update.table.stage === "lobby") return { picture: lobby(this.#seat, update) };
    if (!update.view) return { picture: h("div.felt") };
    return update.game === "carrom"
      ? carromScene(update, update.view, turn)
      : cardScene(update, turn);
  }

  /** What to say and to offer when it isn't the player's move. */
  #waiting(update: Update): [words: Child, control?: Child] {
    const { stage, seats, to_move } = update.table;
    const own = seats[update.seat ?? -1];
    const ready = (label: string) => button(label, () => this.#seat.ready(), ".primary");
    if (stage === "ending" || stage === "finished") return ["The match is over."];
    if (own?.status === "away") {
      const meanwhile = update.table.paused ? "the table is paused" : "a bot is playing for you";
      return [`You seem to be away, so ${meanwhile}.`, ready("I'm back")];
    }
    if (to_move !== null) return [`${nameOf(update, to_move)} is thinking…`];
    if (stage === "playing") return ["Shuffling…"];
    if (seats.includes(null)) return ["Waiting for every seat to be taken."];
    if (!own || own.ready) return ["Waiting for the others…"];
    return stage === "lobby"
      ? ["Everyone is here.", ready("I'm ready")]
      : [this.#story.latest, ready("Next hand")];
  }

  /** Gives the keyboard the hinted control or the first, unless it is busy elsewhere. */
  #offerFocus(): void {
    const first = (selector: string) => document.querySelector<HTMLElement>(selector);
    if (document.activeElement !== document.body) return;
    (first(".hinted") ?? first(".hand button, .controls :is(button, input)"))?.focus({
      preventScroll: true,
    });
  }

  async #leave(): Promise<void> {
    const { seat, table } = this.#seat.latest;
    if (seat !== null && table.stage !== "finished") {
      if (table.stage !== "lobby" && !confirm("Leave this match for good?")) return;
      // With no connection there is nobody to tell, and the table will stop waiting by itself.
      if (byId("offline").hidden) await this.#seat.leave();
    }
    this.#seat.close();
    this.#goOn(null);
  }
}
