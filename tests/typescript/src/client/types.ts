// The compiler runs these. An expected error that doesn't come fails the build.

import type { Games, Schemas, Seat, Studio, Update } from "@emptyseat/client";

declare module "@emptyseat/client" {
  interface Games {
    hearts: {
      options: Record<string, never>;
      full_options: Record<string, never>;
      view: { passing: boolean };
      event: Schemas["NumberedEvent"];
    };
  }
}

export async function optionsFollowTheGame(studio: Studio): Promise<number> {
  await studio.createTable({ game: "carrom", options: { physics: { friction: 0.1 } } });
  // @ts-expect-error Tarot has no such option.
  await studio.createTable({ game: "tarot", options: { points: 5 } });
  // @ts-expect-error It is a number.
  await studio.quickMatch({ game: "euchre", player: { id: "a" }, options: { points: "5" } });
  // @ts-expect-error No such game is installed.
  await studio.createTable({ game: "snap" });
  const order = { options: { points: 5 }, metadata: { stake: 10 } };
  return (await studio.createTable({ game: "euchre", ...order })).table.options.points;
}

export const freeForm: Schemas["NewTable"] = { game: "euchre", options: { points: 5 } };

export function anUpdateNarrowsByItsGame(update: Update): unknown {
  if (update.game === "euchre") return update.view?.trump satisfies string | null | undefined;
  if (update.game === "hearts") return update.view satisfies Games["hearts"]["view"] | null;
  // @ts-expect-error Only euchre has one.
  return update.view?.upcard;
}

export function anEventNarrowsByItsKind(seat: Seat<"carrom">): unknown[] {
  return seat.latest.news.map((event): unknown => {
    if (event.kind === "stroke") return event.detail.seconds satisfies number;
    // @ts-expect-error A pocket's detail is another type, and a foul has none.
    return event.detail;
  });
}
