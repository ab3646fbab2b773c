// Whether a finished match was dealt from the seed that was promised, judged on this device.

import { isHex } from "../bytes.js";
import type { MatchRecord } from "../types.js";
import { isFairOpening, isFairScatter } from "./boards.js";
import { commitment, shuffle, type Shuffler, tableSalt } from "./dealing.js";
import { draws } from "./draws.js";
import type { Evidence, Hand } from "./evidence.js";
import { cardDeals, type Deal } from "./hands.js";

export interface Verdict {
  /** Whether the deal is verified, which takes no problems and no gaps. */
  fair: boolean;
  /** Each way in which the record contradicts what this seat saw or gave, as a sentence. */
  problems: string[];
  /** Each thing that this seat couldn't check, as a sentence. These are no sign of cheating. */
  gaps: string[];
  /** How many shuffles were made again, and compared with what this seat saw. */
  shufflesChecked: number;
}

/** Checks a record against what one seat saw and gave. It doesn't referee the moves. */
export async function verifyMatch(record: MatchRecord, evidence: Evidence): Promise<Verdict> {
  const { seed, seat_salts: salts } = record;
  if (!seed || !salts || ![seed, ...salts].every(isHex)) {
    const problems = ["The record has no readable seed and salts."];
    return { fair: false, problems, gaps: [], shufflesChecked: 0 };
  }
  const problems = saltProblems(salts, evidence);
  if ((await commitment(seed)) !== evidence.commitment) {
    problems.unshift("The seed doesn't match the commitment that you saw.");
  }

  const { game, options, isBot } = evidence.table ?? { ...record, isBot: undefined };
  const match = { ...record, game, options, seats: isBot?.length ?? record.seats };
  const shuffler = shuffle.bind(null, seed, await tableSalt(salts));
  const deals = await cardDeals(match, shuffler);
  let shufflesChecked = 0;
  for await (const [kind, turn, same] of comparisons(match, deals, evidence, shuffler)) {
    shufflesChecked++;
    if (!same) problems.push(`The ${kind} at turn ${turn} is not what the seed gives.`);
  }

  const played = [...deals.keys()].filter((turn) => turn < (record.moves?.length ?? 0));
  const gaps = gapsIn(evidence, played);
  return { fair: !problems.length && !gaps.length, problems, gaps, shufflesChecked };
}

/** A table that knows the seed could choose the cards with any salt that it is free to make up. */
function saltProblems(salts: string[], { salt, seat, table }: Evidence): string[] {
  const problems: string[] = [];
  if (salt && salt.replace(/\s/g, "").toLowerCase() !== salts[seat ?? -1]) {
    problems.push("The cards weren't shuffled with the salt that you gave.");
  }
  const isBot = table?.isBot;
  if (isBot && (salts.length !== isBot.length || salts.some((each, at) => each && isBot[at]))) {
    problems.push("The record has salts that no person at the table gave.");
  }
  return problems;
}

function gapsIn({ beforeDeal, reopened, salt, deals }: Evidence, dealtAt: number[]): string[] {
  const unseen = dealtAt.filter((turn) => !deals.some((seen) => seen.turn === turn));
  const gaps: string[] = [];
  if (!beforeDeal) gaps.push("You didn't see the commitment before the deal.");
  if (reopened) gaps.push("The table went back to its lobby after a deal, and dealt again.");
  if (!salt) gaps.push("You gave no salt, so you had no part in the shuffles.");
  if (!deals.length) gaps.push("You saw no deal that could be compared with the seed.");
  else
    gaps.push(...unseen.map((turn) => `You didn't see the hand that was dealt at turn ${turn}.`));
  return gaps;
}

async function* comparisons(
  record: MatchRecord,
  deals: Map<number, Deal>,
  evidence: Evidence,
  shuffler: Shuffler,
): AsyncGenerator<[kind: string, turn: number, same: boolean]> {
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
