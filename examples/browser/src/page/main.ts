// The page's course: choose at home, play at a table, and come back. A reload keeps the seat.

import { Seat, type SeatOptions, Unavailable } from "@emptyseat/client";

import { complain } from "./actions.js";
import { byId, fill } from "./dom.js";
import { chooseAtHome, stranded } from "./home.js";
import { Story, type Told } from "./story.js";
import { TableScreen } from "./table.js";
import { guardPresses } from "./taps.js";

/** What it takes to open a seat, or to open it again with nothing lost. */
export type Visit = Pick<SeatOptions, "gateway" | "token" | "evidence"> & { told?: Told };

/** Resolves when the player is done with the table, with the next visit if it is to a rematch. */
async function sit(visit: Visit): Promise<Visit | null> {
  const story = new Story(visit.told);
  const seat = await Seat.open({
    ...visit,
    sinceTurn: story.told.turn,
    onChat: (said) => story.hear(said, seat.latest),
    onRematch: () => story.hearOfRematch(),
    onConnection: (connected) => (byId("offline").hidden = connected),
  });
  const save = () => {
    Object.assign(visit, { evidence: seat.evidence, told: story.told });
    sessionStorage.setItem("visit", JSON.stringify(visit));
  };
  const screen = new TableScreen(seat, story);
  addEventListener("pagehide", save);
  try {
    for await (const update of seat) {
      await screen.show(update);
      save();
    }
    return await screen.next;
  } finally {
    removeEventListener("pagehide", save);
    seat.close();
    byId("offline").hidden = true;
    fill(byId("heard"));
  }
}

guardPresses();
let visit = JSON.parse(sessionStorage.getItem("visit") ?? "null") as Visit | null;
for (;;) {
  try {
    visit ??= await chooseAtHome();
    visit = await sit(visit);
  } catch (error) {
    if (!(error instanceof Unavailable)) complain(error);
    else if (await stranded("Your table can't be reached.", "Go home")) continue;
    visit = null;
  }
  sessionStorage.removeItem("visit");
}
