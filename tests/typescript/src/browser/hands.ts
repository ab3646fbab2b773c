// A person's finger, mouse and keys. Each press bears its own time, so that no test has to wait
// between two presses, and no load on the machine can stretch a double tap into two.

import type { CDPSession, Locator, Page } from "playwright-core";

import { DESKTOP } from "./chromium.js";

const APART_SECONDS = 1;
const DOUBLE_SECONDS = 0.2;
const CONTACT = { radiusX: 15, radiusY: 15 };
const KEYS = { Enter: 13, Tab: 9, ArrowLeft: 37 };

const sessions = new WeakMap<Page, CDPSession>();
let latest = 0;

async function inputTo(page: Page, again: boolean) {
  const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
  sessions.set(page, session);
  latest = again ? latest + DOUBLE_SECONDS : Math.max(latest, Date.now() / 1000) + APART_SECONDS;
  return { session, timestamp: latest };
}

/** A tap with a contact 30 pixels wide, or a click on a desktop. `again` makes it a double. */
export async function tapAt(page: Page, at: { x: number; y: number }, again = false) {
  const { session, timestamp } = await inputTo(page, again);
  if (page.viewportSize()?.width === DESKTOP.width) {
    const click = { ...at, timestamp, button: "left", clickCount: again ? 2 : 1 } as const;
    await session.send("Input.dispatchMouseEvent", { type: "mousePressed", ...click });
    await session.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...click });
  } else {
    const touchPoints = [{ ...at, ...CONTACT }];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp,
    });
  }
}

/** Taps a button once it is enabled, or the corner of a card that shows. Gives the place. */
export async function tap(control: Locator) {
  const enabled = control.and(control.page().locator(":not([aria-disabled] *)")).first();
  const at = await enabled.evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    if (element.matches(".card")) return { x: x + 0.22 * width, y: y + 0.3 * height };
    return { x: x + width / 2, y: y + height / 2 };
  });
  if (!at.x) return tap(control); // The page has drawn it again.
  await tapAt(control.page(), at);
  return at;
}

export function press(page: Page, name: string | RegExp) {
  return tap(page.getByRole("button", { name, exact: true }));
}

export async function key(page: Page, name: keyof typeof KEYS, again = false): Promise<void> {
  const { session, timestamp } = await inputTo(page, again);
  const stroke = { key: name, code: name, windowsVirtualKeyCode: KEYS[name], timestamp };
  const text = name === "Enter" ? "\r" : undefined;
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...stroke });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", ...stroke });
}
