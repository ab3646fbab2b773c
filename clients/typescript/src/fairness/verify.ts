// Whether a finished match was dealt from the seed that was promised, judged on this device.

import { isHex } from "../bytes.js";
import type { MatchRecord } from "../types.js";
import { isFairOpening, isFairScatter } from "./boards.js";
import { commitment, shuffle, type Shuffler, tableSalt } from "./dealing.js";
import { draws } from "./draws.js";
import type { Evidence, Hand } from "./evidence.js";
import { cardDeals, type Deal } from "./hands.js";

export interface Verdict {
  fair: boolean;
  /** Each reason not to call it fair, as a sentence. */
  problems: string[];
  /** Whether this seat gave a salt, and so had its own part in the shuffles. */
  salted: boolean;
  /** How many shuffles were made again, and compared with what this seat saw. */
  shufflesChecked: number;
}

/** Checks a record against what one seat saw and gave. It doesn't referee the moves. */
export async function verifyMatch(record: MatchRecord, evidence: Evidence): Promise<Verdict> {
  const { seed, seat_salts: salts } = record;
  const problems: string[] = [];
  let shufflesChecked = 0;
  if (!seed || !salts || ![seed, ...salts].every(isHex)) {
    problems.push("The record has no readable seed and salts.");
  } else {
    if ((await commitment(seed)) !== evidence.commitment) {
      problems.push("The seed doesn't match the commitment that you saw.");
    }
    if (evidence.salt && evidence.salt.toLowerCase() !== salts[evidence.seat ?? -1]) {
      problems.push("The cards weren't shuffled with the salt that you gave.");
    }
    const shuffler = shuffle.bind(null, seed, await tableSalt(salts));
    for await (const [kind, turn, same] of comparisons(record, evidence, shuffler)) {
      shufflesChecked++;
      if (!same) problems.push(`The ${kind} at turn ${turn} is not what the seed gives.`);
    }
  }
  return { fair: !problems.length, problems, salted: Boolean(evidence.salt), shufflesChecked };
}

async function* comparisons(
  record: MatchRecord,
  evidence: Evidence,
  shuffler: Shuffler,
): AsyncGenerator<[kind: string, turn: number, same: boolean]> {
  const deals = await cardDeals(record, shuffler);
  for (const seen of evidence.deals) {
    const { kind, turn } = seen;
    if (kind === "hand") yield [kind, turn, isHandOf(deals.get(turn), evidence.seat ?? -1, seen)];
    else if (kind === "opening") yield [kind, turn, await isFairOpening(seen, shuffler)];
    else yield [kind, turn, await isFairScatter(seen, shuffler)];
  }
  const [first, moves] = [deals.get(0), record.moves ?? []];
  if (first && record.options?.empty_lead === "draw") {
    for await (const { turn, card } of draws(first.hands, moves, shuffler)) {
      yield ["draw", turn, moves[turn] === card];
    }
  }
}

function isHandOf(deal: Deal | undefined, seat: number, { hand, upcard }: Hand): boolean {
  const sorted = (cards: string[] = []) => [...cards].sort().join();
  return sorted(deal?.hands[seat]) === sorted(hand) && (!upcard || upcard === deal?.rest[0]);
}
