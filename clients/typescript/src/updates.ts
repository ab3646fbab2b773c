// The keys that the client adds to an update.

import type { Update } from "./types.js";

export function withOwnKeys(sent: Update, before: Update | undefined): Update {
  const left = sent.time_left_ms;
  const local_deadline = typeof left === "number" ? (Date.now() + left) / 1000 : sent.deadline;
  return { ...sent, game: sent.table.game, news: newsIn(sent, before), local_deadline } as Update;
}

/** The events that haven't been told yet, each once. */
function newsIn(sent: Update, before: Update | undefined): unknown[] {
  const missed = (sent.missed ?? []).map(({ events }) => events);
  const told = [(before && sent.before_missed) ?? [], ...missed, sent.events].flat();
  let next = before?.next_event ?? 0;
  return told.filter(({ number }) => number >= next && (next = number + 1));
}
