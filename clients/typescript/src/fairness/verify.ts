// Whether a finished match was dealt from the seed that was promised, judged on this device.

import { isHex } from "../bytes.js";
import type { MatchRecord } from "../types.js";
import { isFairOpening, isFairScatter } from "./boards.js";
import { commitment, seating, shuffle, type Shuffler, tableSalt } from "./dealing.js";
import type { Evidence } from "./evidence.js";
import { Comparison } from "./shuffles.js";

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
  if (!(await isFairlySeated(seed, record, evidence))) {
    problems.push("The seats are not as the seed gives them.");
  }

  const shuffler = shuffle.bind(null, seed, await tableSalt(salts));
  const found = await (evidence.table?.game === "carrom"
    ? compareBoards(evidence, shuffler)
    : compareShuffles(record, evidence, shuffler));
  problems.push(...found.problems);
  const gaps = [...gapsIn(evidence), ...found.gaps];
  return { fair: !problems.length && !gaps.length, problems, gaps, shufflesChecked: found.checked };
}

interface Found {
  problems: Iterable<string>;
  gaps: string[];
  checked: number;
}

async function compareShuffles(
  { shuffles, moves = [] }: MatchRecord,
  evidence: Evidence,
  shuffler: Shuffler,
): Promise<Found> {
  const gap = (sentence: string) => ({ problems: [], gaps: [sentence], checked: 0 });
  if (!evidence.dealing) return gap("The table didn't say how this game uses its shuffles.");
  if (!shuffles) return gap("The record doesn't list its shuffles.");
  const turns = Math.max(moves.length, evidence.turn);
  if (shuffles.some(([turn], at) => turn < (shuffles[at - 1]?.[0] ?? 0) || turn > turns)) {
    return { problems: ["The record's shuffles are out of order."], gaps: [], checked: 0 };
  }
  const comparison = new Comparison(evidence, evidence.dealing, shuffler, turns);
  await comparison.run(shuffles);
  const { checked, problems, gaps } = comparison;
  return checked || problems.size || gaps.length
    ? comparison
    : gap("The match had no shuffle to check.");
}

async function compareBoards({ boards }: Evidence, shuffler: Shuffler): Promise<Found> {
  const problems = [];
  for (const seen of boards) {
    const fair =
      seen.kind === "opening" ? isFairOpening(seen, shuffler) : isFairScatter(seen, shuffler);
    if (!(await fair)) {
      problems.push(`The ${seen.kind} at turn ${seen.turn} is not what the seed gives.`);
    }
  }
  const gaps = boards.length ? [] : ["You saw no deal that could be compared with the seed."];
  return { problems, gaps, checked: boards.length };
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

/** A table that could seat people as it liked could choose among the hands. */
async function isFairlySeated(seed: string, record: MatchRecord, evidence: Evidence) {
  const { lobbySeat = null, seat } = evidence;
  if (!record.seating?.length && !evidence.seating) return lobbySeat === null || lobbySeat === seat;
  const order = await seating(seed, record.seat_salts?.length ?? 0);
  const claims = [record.seating, evidence.seating ?? order];
  const followed = lobbySeat === null || order[seat ?? -1] === lobbySeat;
  return followed && claims.every((claim) => claim?.join() === order.join());
}

function gapsIn({ beforeDeal, reopened, salt }: Evidence): string[] {
  const gaps: string[] = [];
  if (!beforeDeal) gaps.push("You didn't see the commitment before the deal.");
  if (reopened) gaps.push("The table went back to its lobby after a deal, and dealt again.");
  if (!salt) gaps.push("You gave no salt, so you had no part in the shuffles.");
  return gaps;
}
