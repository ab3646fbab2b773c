// Draws a carrom board in SVG. Lengths are centimetres from the centre, and y runs up the screen.

import type { Schemas, Update, View } from "@emptyseat/client";

import { type Child, svg } from "../dom.js";

export type Point = [x: number, y: number];
export type Physics = View<"carrom">["options"]["physics"];
type Piece = Schemas["CarromDisc"]["piece"];

const FRAME = 4;

/** The empty board, with these things on it. */
export function board(physics: Physics, ...things: Child[]): SVGElement {
  const { surface, pocket_radius, baseline, baseline_reach: reach, striker_radius: r } = physics;
  const [half, edge] = [surface / 2, surface / 2 + FRAME];
  const square = (to: number) => ({ x: -to, y: -to, width: 2 * to, height: 2 * to });
  const side = (quarter: number) =>
    svg(
      "g",
      { transform: `rotate(${90 * quarter})` },
      svg("circle.pocket", {
        cx: half - pocket_radius,
        cy: half - pocket_radius,
        r: pocket_radius,
      }),
      svg("rect.marking", {
        x: -reach - r,
        y: baseline - r,
        width: 2 * (reach + r),
        height: 2 * r,
        rx: r,
      }),
      [-reach, reach].map((cx) => svg("circle.spot", { cx, cy: baseline, r: 0.6 * r })),
      svg("path.marking", { d: `M ${0.3 * half} ${0.3 * half} L ${0.8 * half} ${0.8 * half}` }),
    );
  return svg(
    "svg.board",
    {
      viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`,
      role: "img",
      "aria-label": "The board",
    },
    svg("rect.frame", { ...square(edge), rx: FRAME }),
    svg("rect.surface", { ...square(half), rx: pocket_radius }),
    [0, 1, 2, 3].map(side),
    [8.5, 7.8].map((radius) => svg("circle.marking", { r: radius })),
    svg("circle.spot", { r: physics.coin_radius }),
    svg("g", { transform: "scale(1 -1)" }, things),
  );
}

export function disc(physics: Physics, piece: Piece, at: Point): SVGElement {
  const r = piece === "striker" ? physics.striker_radius : physics.coin_radius;
  return place(
    svg(`g.disc.${piece}`, {}, svg("circle", { r }), svg("circle", { r: 0.55 * r })),
    at,
  );
}

export function place(element: SVGElement, [x, y]: Point): SVGElement {
  element.setAttribute("transform", `translate(${x} ${y})`);
  return element;
}

/** A point of the board's own frame, as the viewer sees it from their side. */
export function fromMySide({ seat, table }: Update, [x, y]: Point): Point {
  const quarters = ((seat ?? 0) * 4) / table.seats.length;
  const turns: Point[] = [
    [x, y],
    [y, -x],
    [-x, -y],
    [-y, x],
  ];
  return turns[quarters] ?? [x, y];
}
