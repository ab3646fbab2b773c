// Carrom's part of the screen: the board at rest, and each stroke played out from its event.

import type { Schemas, Seat, Update, View } from "@emptyseat/client";

import { aiming } from "./aim.js";
import { board, disc, fromMySide, place, type Point } from "./board.js";
import { h } from "../dom.js";
import { plate } from "../players.js";
import type { Scene } from "../table.js";
import type { Turn } from "../turn.js";

const MOST_TURNS_BEHIND = 4;

export function carromScene(update: Update<"carrom">, view: View<"carrom">, turn?: Turn): Scene {
  const { physics } = view.options;
  const { white, black, queen, tower, white_side } = view.board;
  const lying = {
    white,
    black,
    queen: queen ? [queen] : [],
    tower: tower ? [[0, 0] as Point] : [],
  };
  const pieces = (["white", "black", "queen", "tower"] as const).flatMap((piece) =>
    lying[piece].map((at) => ({ piece, at: fromMySide(update, at) })),
  );
  const picture = board(
    physics,
    pieces.map(({ piece, at }) => disc(physics, piece, at)),
  );
  const colourOf = (seat: number) => (seat % 2 === white_side ? "white" : "black");
  const plates = update.table.seats.map((_, seat) => {
    const colour = colourOf(seat);
    const left = [h(`i.disc.${colour}`), ` ${lying[colour].length} ${colour}`];
    return plate(update, seat, left, [view.board.queen_covered_by === seat % 2 && "Queen"]);
  });
  return {
    picture: h("div.carrom-table", {}, h("div.plates", {}, plates), picture),
    question: advice(view.board, colourOf(update.seat ?? 0)),
    label: () => "Strike as aimed",
    controls:
      turn &&
      aiming(
        picture,
        physics,
        pieces.map(({ at }) => at),
        turn,
      ),
  };
}

/** What to pocket. A side's last coin ends the board, and in these two cases the shooter loses. */
export function advice(board: View<"carrom">["board"], own: "white" | "black"): string {
  const other = own === "white" ? "black" : "white";
  if (board.queen && board[own].length === 1) {
    return `Pocket the queen first: your last ${own} would lose the board.`;
  }
  const covering = board.queen_awaiting === null ? "" : " to cover the queen";
  const beware = board[other].length === 1 ? `, and not the last ${other}` : "";
  return `Pocket a ${own} coin${covering}${beware}.`;
}

/** Plays an update's strokes in place of the board on the screen. It skips them to catch up. */
export async function animateStrokes(update: Update<"carrom">, seat: Seat, stage: HTMLElement) {
  const physics = update.table.options.physics;
  for (const event of update.news) {
    if (event.kind !== "stroke" && event.kind !== "scatter") continue;
    const behind = seat.latest.table.turn - update.table.turn + (update.missed?.length ?? 0);
    const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (still || behind > MOST_TURNS_BEHIND) return;

    const { discs, path, seconds } = event.detail;
    const drawn = discs.map(({ piece, x, y }) => disc(physics, piece, fromMySide(update, [x, y])));
    stage.querySelector(".board")?.replaceWith(board(physics, drawn));
    const began = performance.now();
    for (let time = 0; time <= seconds + 0.2; time = (performance.now() - began) / 1000) {
      for (const [number, element] of drawn.entries()) {
        const leg = path.findLast((each) => each.disc === number && each.t <= time);
        if (!leg) continue;
        element.classList.toggle("pocketed", leg.kind === "pocket");
        place(
          element,
          fromMySide(update, leg.kind === "pocket" ? [leg.x, leg.y] : along(leg, time)),
        );
      }
      await new Promise(requestAnimationFrame);
    }
  }
}

function along({ t, x, y, vx, vy, ax, ay }: Schemas["CarromLeg"], time: number): Point {
  const dt = time - t;
  return [x + vx * dt + (ax * dt * dt) / 2, y + vy * dt + (ay * dt * dt) / 2];
}
