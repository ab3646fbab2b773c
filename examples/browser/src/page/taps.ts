// Drops the presses that nobody means, before any button hears of them.

const DOUBLE_MS = 500;
const DOUBLE_PX = 40;
const NOTICING_MS = 350;

let previous: MouseEvent | undefined;
let finger = false;

/** Whether the latest press was a finger's, which can't be trusted to hit a narrow card. */
export const byFinger = () => finger;

/** Disables new buttons for a moment, since a finger may be on its way to what was there. */
export function settle(buttons: HTMLElement): void {
  buttons.ariaDisabled = "true";
  setTimeout(() => (buttons.ariaDisabled = null), NOTICING_MS);
}

/** A double tap, a double click and a held Enter each count as one press. */
export function guardPresses(): void {
  const onclick = (press: MouseEvent) => {
    const target = press.target as Element;
    // A lifted card waits for its second tap.
    const second = isDouble(press) && !target.closest(".lifted");
    previous = press;
    if (target.closest("button") && (second || target.closest("[aria-disabled]"))) {
      press.preventDefault();
      press.stopPropagation();
    }
  };
  const onkeydown = (event: KeyboardEvent) => {
    finger = false;
    if (event.key !== "Enter" && event.key !== " ") previous = undefined;
    else if (event.key === "Enter" && event.repeat) event.preventDefault();
  };
  addEventListener("click", onclick, true);
  addEventListener("keydown", onkeydown, true);
  addEventListener("pointerdown", ({ pointerType }) => (finger = pointerType !== "mouse"), true);
}

/** A key's press has no place, so two of them are always close. */
function isDouble({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!previous || timeStamp - previous.timeStamp > DOUBLE_MS) return false;
  return Math.hypot(clientX - previous.clientX, clientY - previous.clientY) < DOUBLE_PX;
}
