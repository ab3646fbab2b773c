// Carrom's opening and Tal Gach's scatter, by version 1 of the mapping in docs/carrom.md.

import type { Update } from "../types.js";
import type { Shuffler } from "./dealing.js";

export type Point = [x: number, y: number];

/** A classic board as it was set: the whites, and then the blacks. */
export interface Opening {
  kind: "opening";
  turn: number;
  board: number;
  coinRadius: number;
  coins: Point[];
}

/** The tower as it fell: the whites, the blacks and the queen, each with its velocity. */
export interface Scatter {
  kind: "scatter";
  turn: number;
  coinRadius: number;
  striker: Point;
  pieces: { at: Point; velocity: Point }[];
}

const SHUFFLE_SIZE = 120;
const GAP = 0.01;
const PIECES = 19;
const DEGREE = Math.PI / 180;

/** The board, if this update still shows it as chance set it. */
export function freshBoard({
  view,
  events,
  table,
}: Update<"carrom">): Opening | Scatter | undefined {
  if (!view) return undefined;
  const seen = { turn: table.turn, coinRadius: view.options.physics.coin_radius };
  const { white, black, strokes } = view.board;
  if (view.options.mode === "classic" && strokes === 0) {
    return { kind: "opening", ...seen, board: view.boards_played, coins: [...white, ...black] };
  }
  const [scatter] = events;
  if (scatter?.kind !== "scatter") return undefined;
  const pieces = scatter.detail.discs.map(({ x, y }, disc) => {
    const start = scatter.detail.path.find((leg) => leg.disc === disc && leg.kind === "start");
    return { at: [x, y] as Point, velocity: [start?.vx ?? 0, start?.vy ?? 0] as Point };
  });
  return { kind: "scatter", ...seen, striker: pieces.pop()?.at ?? [0, 0], pieces };
}

export async function isFairOpening(seen: Opening, shuffle: Shuffler): Promise<boolean> {
  const [heading = 0, ...nudges] = await shuffle(seen.board, SHUFFLE_SIZE);
  const nudged = (cm: number) => cm + 0.003 * ((2 * (nudges.shift() ?? 0)) / 119 - 1);
  const places = rosette(heading * DEGREE, 2 * seen.coinRadius + GAP).slice(1);
  const coins = places.map(([x, y]): Point => [nudged(x), nudged(y)]);
  const isWhite = (place: number) => (place < 6 ? place % 2 === 0 : place < 12);
  const due = [true, false].flatMap((white) => coins.filter((_, at) => isWhite(at) === white));
  return due.every((coin, at) => near(coin, seen.coins[at], 1e-6));
}

export async function isFairScatter(seen: Scatter, shuffle: Shuffler): Promise<boolean> {
  const order = await shuffle(1, SHUFFLE_SIZE); // The opening takes shuffle 0, and ignores it.
  const spacing = 2 * seen.coinRadius + GAP;
  const heading = Math.atan2(-seen.striker[1], -seen.striker[0]);
  const due = rosette(heading, spacing).map(([x, y], place) => {
    const own = towards(3 * (order[place] ?? 0) * DEGREE, 1);
    return {
      rank: order[PIECES + place] ?? 0,
      at: sum([x, y], towards(heading, 2 * spacing + GAP)),
      thrown: sum(sum(own, towards(heading, 0.5)), [x / spacing / 2, y / spacing / 2]),
    };
  });
  due.sort((one, other) => one.rank - other.rank);
  // The blow's force scales every throw alike. Events have four decimals, hence the tolerance.
  const size = (vectors: Point[]) => Math.hypot(...vectors.flat());
  const scale = size(seen.pieces.map((p) => p.velocity)) / size(due.map((p) => p.thrown));
  return due.every(({ at, thrown: [vx, vy] }, piece) => {
    const { at: seenAt, velocity } = seen.pieces[piece] ?? {};
    return near(at, seenAt, 0.01) && near([scale * vx, scale * vy], velocity, 0.1);
  });
}

/** The centre, six places round it, six in line behind those, and six between them. */
function rosette(heading: number, spacing: number): Point[] {
  const ring = (spacings: number, offset: number) =>
    [0, 60, 120, 180, 240, 300].map((degrees) =>
      towards(heading + (offset + degrees) * DEGREE, spacings * spacing),
    );
  return [[0, 0], ...ring(1, 0), ...ring(2, 0), ...ring(Math.sqrt(3), 30)];
}

function towards(angle: number, length: number): Point {
  return [length * Math.cos(angle), length * Math.sin(angle)];
}

function sum([x, y]: Point, [dx, dy]: Point): Point {
  return [x + dx, y + dy];
}

function near([x, y]: Point, other: Point | undefined, tolerance: number): boolean {
  return other !== undefined && Math.hypot(x - other[0], y - other[1]) < tolerance;
}
