// The page's course: choose at home, play at a table, and come back. A reload keeps the seat.

import { Seat, type SeatOptions, Unavailable } from "@emptyseat/client";

import { complain } from "./actions.js";
import { byId } from "./dom.js";
import { chooseAtHome } from "./home.js";
import { Story } from "./story.js";
import { TableScreen } from "./table.js";

/** What it takes to open a seat, or to open it again. */
export type Ticket = Pick<SeatOptions, "gateway" | "token" | "evidence">;

/** Resolves when the player is done with the table, with a ticket if they want a rematch. */
async function visit(ticket: Ticket): Promise<Ticket | null> {
  const story = new Story();
  const seat = await Seat.open({
    ...ticket,
    onChat: (said) => {
      story.hear(said, seat.latest);
    },
    onConnection: (connected) => (byId("offline").hidden = connected),
  });
  const screen = new TableScreen(seat, story);
  try {
    for await (const update of seat) {
      if (update.table.stage === "lobby" && update.seat !== null && !seat.evidence.salt) {
        await seat.salt().catch(complain);
      }
      sessionStorage.setItem("ticket", JSON.stringify({ ...ticket, evidence: seat.evidence }));
      await screen.show(update);
    }
    return await screen.next;
  } finally {
    seat.close();
  }
}

let ticket = JSON.parse(sessionStorage.getItem("ticket") ?? "null") as Ticket | null;
for (;;) {
  try {
    ticket = await visit(ticket ?? (await chooseAtHome()));
    sessionStorage.removeItem("ticket");
  } catch (error) {
    ticket = null;
    complain(error);
    // After an outage the seat may still be ours, and a reload will try it again.
    if (!(error instanceof Unavailable)) sessionStorage.removeItem("ticket");
  }
  byId("offline").hidden = true;
}
