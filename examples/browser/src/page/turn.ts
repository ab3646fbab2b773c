// The player's turn: what they are about to play, and the hand and the buttons to choose with.

import { type Hint, Refused } from "@emptyseat/client";

import { attempt, button } from "./actions.js";
import { card, withCards } from "./cards.js";
import { capital, type Child, h } from "./dom.js";
import type { Scene } from "./table.js";
import { byFinger } from "./taps.js";

/** One question to the player. It outlasts the updates that don't change the question. */
export class Turn {
  hint?: Hint;
  /** The moves that await a yes, and the place in the hand of the card that is lifted for them. */
  held?: { moves: string[]; at?: number };
  /** The rule that the last try broke. */
  broken?: string;

  constructor(
    private readonly send: (move: string) => Promise<void>,
    private readonly redraw: () => void,
  ) {}

  change(to: Partial<Pick<Turn, "hint" | "held" | "broken">>): void {
    Object.assign(this, { held: undefined, broken: undefined }, to);
    this.redraw();
  }

  async play(move: string): Promise<void> {
    if (this.held) this.change({});
    try {
      await this.send(move);
    } catch (error) {
      if (!(error instanceof Refused && error.code.endsWith("_move"))) throw error;
      this.change({ broken: error.message });
    }
  }
}

/** A move as its button has it, or as a hint names it. */
export function labelOf(scene: Scene, move: string): Child {
  const plain = scene.hand?.includes(move) ? `play ${move}` : move;
  return withCards(scene.label?.(move) ?? capital(plain));
}

/** A button for each move that isn't made with a card of the hand, or for those that await a yes. */
export function moveButtons(scene: Scene, legal: string[], turn: Turn): Child {
  if (turn.held) {
    const yes = (move: string) => button(labelOf(scene, move), () => turn.play(move), ".primary");
    return [turn.held.moves.map(yes), button("Cancel", () => turn.change({}))];
  }
  const choose = (move: string) => () => {
    if (!scene.warning?.(move)) return turn.play(move);
    turn.change({ held: { moves: [move] } });
  };
  return legal
    .filter((move) => !cardOf(scene, move))
    .map((move) => button(labelOf(scene, move), choose(move), hinted(turn, [move])));
}

/**
 * The hand. Every card is a button, or a browser would hand a tap to the nearest one that is.
 * A finger's tap only lifts a card, and so does any press if the move has a warning.
 */
export function hand(scene: Scene, legal: string[], turn?: Turn): Child {
  const byCard = turn ? legal.filter((move) => cardOf(scene, move)) : [];
  const held = (code: string, at: number) => {
    const moves = byCard.filter((move) => cardOf(scene, move) === code);
    const [move, lifted] = [moves[0], turn?.held?.at === at];
    const press = () => {
      if (!turn) throw new Error("it isn't your turn");
      if (!byCard[0]) throw new Error("answer with a button first");
      // The table refuses a dimmed card, and names the rule.
      if (!move) return turn.play(byCard[0].replace(/\S+$/, code));
      const sure = lifted || !(byFinger() || scene.warning?.(move));
      if (sure && moves.length === 1) return turn.play(move);
      turn.change({ held: { moves, at } });
    };
    const element = card(code, attempt(press));
    element.classList.toggle(move ? "legal" : "dimmed", byCard.length > 0);
    element.classList.toggle("lifted", lifted);
    element.classList.toggle("hinted", Boolean(hinted(turn, moves)));
    element.tabIndex = move ? 0 : -1;
    return element;
  };
  const style = `--cards: ${scene.hand?.length ?? 0}`;
  const looks = { role: "group", "aria-label": "Your hand", style, onkeydown };
  return scene.hand && h("div.hand", looks, scene.hand.map(held));
}

/** The card of the hand that a move such as `9H` or `discard 9H` is made with. */
function cardOf({ hand }: Scene, move: string): string | undefined {
  const code = /^(?!call )(?:\S+ )?(\S+)$/.exec(move)?.[1];
  return hand?.find((each) => each === code);
}

function hinted(turn: Turn | undefined, moves: string[]): string {
  return turn?.hint && moves.includes(turn.hint.move) ? ".hinted" : "";
}

/** The arrow keys go through the cards that may be played. */
function onkeydown({ key, currentTarget }: KeyboardEvent): void {
  const cards = [...(currentTarget as HTMLElement).querySelectorAll<HTMLElement>(".legal")];
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const at = cards.findIndex((each) => each === document.activeElement);
  if (step) cards.at((at + step) % cards.length)?.focus();
}
