// What a seat notes while it plays, to hold the revealed record to afterwards.

import type { MatchRecord, Update } from "../types.js";
import type { Opening, Point, Scatter } from "./boards.js";

export interface Evidence {
  version: 1;
  /** As it was first shown. */
  commitment?: string;
  /** Whether that was in the lobby. After the deal, a commitment promises nothing about it. */
  beforeDeal?: boolean;
  /** The table as play began, so that the record can't describe another. */
  table?: Pick<MatchRecord, "game" | "options"> & { isBot: boolean[] };
  seat?: number | null;
  salt?: string;
  /** Whether the table went back to its lobby after a deal, where the salts could change. */
  reopened?: boolean;
  deals: SeenDeal[];
}

/** A hand as it was dealt, with the turn that followed. */
export interface Hand {
  kind: "hand";
  turn: number;
  hand: string[];
  upcard?: string | null;
}

type SeenDeal = Hand | Opening | Scatter;

export function witness(evidence: Evidence, update: Update): void {
  const { commitment, stage, game, options, seats } = update.table;
  forgetWhatWasUndone(evidence, update);
  evidence.commitment ??= commitment;
  evidence.beforeDeal ??= stage === "lobby";
  if (stage !== "lobby" && !evidence.table) {
    const isBot = seats.map((seat) => Boolean(seat?.bot));
    evidence.table = { game, options: structuredClone(options), isBot };
  }
  evidence.seat = update.seat;
  const deal = update.game === "carrom" ? freshBoard(update) : freshHand(update);
  if (deal && JSON.stringify(deal) !== JSON.stringify(evidence.deals.at(-1))) {
    evidence.deals.push(structuredClone(deal)); // An app may well sort its view's hand.
  }
}

/** After a restore, moves are made again, and later deals may come at other turns. */
function forgetWhatWasUndone(evidence: Evidence, { table }: Update): void {
  evidence.deals = evidence.deals.filter(({ turn }) => turn <= table.turn);
  if (table.stage === "lobby" && evidence.table) {
    Object.assign(evidence, { reopened: true, deals: [], table: undefined, salt: undefined });
  }
}

/** The seat's hand, if this update still shows it as it was dealt. */
function freshHand({ game, view, table, seat }: Update): Hand | undefined {
  if (seat === null) return undefined;
  if (game === "thulla" && view?.first_trick && view.trick.every(([by]) => by !== seat)) {
    return { kind: "hand", turn: 0, hand: view.hand };
  }
  if ((game === "euchre" || game === "tarot") && view?.phase === "bid") {
    const upcard = game === "euchre" ? view.upcard : undefined;
    return { kind: "hand", turn: table.turn - view.bids.length, hand: view.hand, upcard };
  }
  return undefined;
}

function freshBoard({ view, events, table }: Update<"carrom">): Opening | Scatter | undefined {
  if (!view) return undefined;
  const seen = { turn: table.turn, coinRadius: view.options.physics.coin_radius };
  const { white, black, strokes } = view.board;
  if (view.options.mode === "classic" && strokes === 0) {
    return { kind: "opening", ...seen, board: view.boards_played, coins: [...white, ...black] };
  }
  const [scatter] = events;
  if (scatter?.kind !== "scatter") return undefined;
  const pieces = scatter.detail.discs.map(({ x, y }, disc) => {
    const start = scatter.detail.path.find((leg) => leg.disc === disc && leg.kind === "start");
    return { at: [x, y] as Point, velocity: [start?.vx ?? 0, start?.vy ?? 0] as Point };
  });
  return { kind: "scatter", ...seen, striker: pieces.pop()?.at ?? [0, 0], pieces };
}
