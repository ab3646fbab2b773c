// A game's rules, in a dialog over the page.

import { button } from "./actions.js";
import { withCards } from "./cards.js";
import { byId, capital, fill, h } from "./dom.js";
import { guideTo } from "./games/guides.js";

export function rulesButton(game: () => string): HTMLElement {
  return button("Rules", () => {
    const dialog = byId("rules") as HTMLDialogElement;
    const rules = guideTo(game()).rules.map((rule) => h("p", {}, withCards(rule)));
    const title = h("h2", {}, `How to play ${capital(game())}`);
    fill(dialog, h("form.row", { method: "dialog" }, title, h("button", {}, "Close")), rules);
    dialog.showModal();
  });
}
