// Counts down to the moment when the table stops waiting.

import { h } from "./dom.js";

const HURRY_SECONDS = 10;

/** It runs for as long as it is on the page. `deadline` is Unix time, by this device's clock. */
export function clock(deadline: number): HTMLElement {
  const face = h("span.clock", { role: "timer" });
  const tick = () => {
    const left = Math.max(0, Math.ceil(deadline - Date.now() / 1000));
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    face.classList.toggle("hurry", left <= HURRY_SECONDS);
    setTimeout(() => {
      if (face.isConnected) tick();
    }, 250);
  };
  tick();
  return face;
}
