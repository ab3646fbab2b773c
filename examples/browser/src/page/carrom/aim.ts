// Aiming a stroke, with a pointer on the board or with three sliders from the keyboard.

import { attempt } from "../actions.js";
import { disc, type Physics, type Point } from "./board.js";
import { fill, h, svg } from "../dom.js";
import type { Turn } from "../turn.js";

const FULL_POWER_CM = 60;
const GRIP_CM = 5;
const RADIANS = Math.PI / 180;

/** The place on the baseline in cm, degrees to the right of ahead, and a percentage of power. */
const aim = { place: 0, angle: 0, power: 70 };
/** The hint that last set the aim, so that a redraw keeps any change to it. */
let followed: unknown;

/** Puts the striker and its line on the board, and returns the controls. */
export function aiming(board: SVGElement, physics: Physics, coins: Point[], turn: Turn) {
  const { baseline, baseline_reach: reach, full_power } = physics;
  const ranges = { place: [-reach, reach], angle: [-180, 180], power: [5, 100] } as const;
  const layer = svg("g") as SVGGElement;
  board.lastElementChild?.append(layer);

  const keys = ["place", "angle", "power"] as const;
  const sliders = keys.map((key) => {
    const [min, max] = ranges[key];
    const step = key === "power" ? 1 : 0.5;
    const input = h("input", { type: "range", min, max, step }) as HTMLInputElement;
    input.oninput = () => {
      change({ [key]: input.valueAsNumber });
    };
    return { key, input };
  });
  const change = (some: Partial<typeof aim>) => {
    Object.assign(aim, some);
    for (const { key, input } of sliders) {
      aim[key] = Math.min(ranges[key][1], Math.max(ranges[key][0], aim[key]));
      input.valueAsNumber = aim[key];
    }
    fill(layer, sightLine(physics, coins));
  };

  let sliding = false;
  const follow = (event: PointerEvent) => {
    const onScreen = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = onScreen.matrixTransform(layer.getScreenCTM()?.inverse());
    const [dx, dy] = [x - aim.place, y + baseline];
    if (event.type === "pointerdown") {
      board.setPointerCapture(event.pointerId);
      sliding = Math.hypot(dx, dy) < GRIP_CM;
    }
    if (!board.hasPointerCapture(event.pointerId)) return;
    const power = (100 * Math.hypot(dx, dy)) / FULL_POWER_CM;
    change(sliding ? { place: x } : { angle: Math.atan2(dx, dy) / RADIANS, power });
  };
  board.onpointerdown = board.onpointermove = follow;
  board.classList.add("aiming");

  const [place, vx = 0, vy = 0] = turn.hint?.move.split(" ").slice(1).map(Number) ?? [];
  const hinted = {
    angle: Math.atan2(vx, vy) / RADIANS,
    power: (100 * Math.hypot(vx, vy)) / full_power,
  };
  change(place === undefined || turn.hint === followed ? {} : { place, ...hinted });
  followed = turn.hint;

  const onsubmit = attempt(() => {
    const speed = (full_power * aim.power) / 100;
    const numbers = [aim.place, ...heading().map((part) => part * speed)];
    return turn.play(`strike ${numbers.map((number) => number.toFixed(3)).join(" ")}`);
  });
  return h(
    "form.aim",
    { onsubmit },
    sliders.map(({ key, input }) => h("label", {}, key, input)),
    h(turn.hint ? "button.primary.hinted" : "button.primary", {}, "Strike"),
    h("small", {}, "Drag the striker to place it. Press the board to aim."),
  );
}

function heading(): Point {
  return [Math.sin(aim.angle * RADIANS), Math.cos(aim.angle * RADIANS)];
}

/** The striker, its power, and its way as far as the first thing that it would touch. */
function sightLine(physics: Physics, coins: Point[]): SVGElement[] {
  const [x, y, [dx, dy]] = [aim.place, -physics.baseline, heading()];
  const touching = physics.striker_radius + physics.coin_radius;
  const limit = physics.surface / 2 - physics.striker_radius;
  const toFrame = (from: number, way: number) => (limit - from * Math.sign(way)) / Math.abs(way);
  const toCoin = ([coinX, coinY]: Point) => {
    const ahead = (coinX - x) * dx + (coinY - y) * dy;
    const aside = Math.abs((coinX - x) * dy - (coinY - y) * dx);
    return ahead > 0 && aside < touching ? ahead - Math.sqrt(touching ** 2 - aside ** 2) : Infinity;
  };
  const clear = Math.max(0, Math.min(toFrame(x, dx), toFrame(y, dy), ...coins.map(toCoin)));
  const line = (cm: number) => ({ x1: x, y1: y, x2: x + dx * cm, y2: y + dy * cm });
  const striker = disc(physics, "striker", [x, y]);
  const onACoin = coins.some(([coinX, coinY]) => Math.hypot(coinX - x, coinY - y) < touching);
  striker.classList.toggle("blocked", onACoin);
  return [
    svg("line.sight", line(clear)),
    svg("circle.sight", { cx: x + dx * clear, cy: y + dy * clear, r: physics.striker_radius }),
    svg("line.power", line(physics.striker_radius + aim.power / 14)),
    striker,
  ];
}
