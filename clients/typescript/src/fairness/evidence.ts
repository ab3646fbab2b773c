// What a seat notes while it plays, to hold the revealed record to afterwards.

import type { Schemas, SeatInfo, Update } from "../types.js";
import { freshBoard, type Opening, type Scatter } from "./boards.js";

export type Dealing = Schemas["Dealing"];
export type Shown = Partial<Record<string, string[]>>;

export interface Evidence {
  version: 2;
  /** As it was first shown, like `dealing`. */
  commitment?: string;
  dealing?: Dealing | null;
  /** Whether those came in the lobby. After the deal, they promise nothing about it. */
  beforeDeal?: boolean;
  /** Whether the table went back to its lobby after a deal, where the salts could change. */
  reopened?: boolean;
  /** The table as play began, so that the record can't describe another. */
  table?: { game: string; isBot: boolean[] };
  seat?: number | null;
  /** Our seat in a lobby that had no host to move us. */
  lobbySeat?: number | null;
  seating?: number[] | null;
  salt?: string;
  turn: number;
  movedAt?: string | null;
  nextEvent?: number;
  /** What the view's declared fields showed, from one turn until another. */
  sightings: { turn: number; until: number; shown: Shown }[];
  signs: Sign[];
  /** The first and last turn of each stretch whose events the seat missed. */
  unheard: [number, number][];
  boards: (Opening | Scatter)[];
}

/** An event of a declared kind, with the turn that it led to. */
export interface Sign {
  turn: number;
  kind: string;
  seat: number | null;
  /** Its cards, or its roll. */
  values: string[];
  /** For a pick, the cards that were left, if the seat was there to see them. */
  among?: string[];
}

interface Told {
  kind: string;
  seat?: number | null;
  cards?: string[];
  detail?: unknown;
}

/** Carries on from what an earlier seat noted, if anything. */
export function newEvidence(earlier?: Evidence): Evidence {
  const none = { turn: 0, sightings: [], signs: [], unheard: [], boards: [] };
  return { ...none, ...copy(earlier), version: 2 };
}

export function witness(evidence: Evidence, update: Update): void {
  const { commitment, dealing, stage, game, seats, turn, moved_at, to_move } = update.table;
  const { host, seating } = update.table;
  if (evidence.commitment === undefined) {
    const beforeDeal = stage === "lobby";
    Object.assign(evidence, { commitment, dealing: copy(dealing), beforeDeal });
  }
  evidence.seat = update.seat;
  if (stage === "lobby") {
    evidence.lobbySeat ??= host === null ? update.seat : null; // With no host, nobody can move.
    evidence.seating = null;
    if (!evidence.table) return;
    forget(evidence, 0);
    Object.assign(evidence, { reopened: true, boards: [], table: undefined, salt: undefined });
    return;
  }
  const earlier = Date.parse(moved_at ?? "") < Date.parse(evidence.movedAt ?? "");
  if (turn < evidence.turn || (turn === evidence.turn && earlier)) forget(evidence, turn);
  if (!evidence.table || (seating && !evidence.seating)) {
    Object.assign(evidence, { table: { game, isBot: seats.map(beganAsABot) }, seating });
  }
  if (evidence.dealing) {
    hear(evidence, evidence.dealing, update);
    // While nobody is to move, the view may be from before this turn's shuffles.
    const isDealt = typeof to_move === "number" && !seats[update.seat ?? -1]?.watching;
    if (update.view && isDealt) see(evidence, evidence.dealing, update);
  }
  const board = update.game === "carrom" && freshBoard(update);
  if (board && JSON.stringify(board) !== JSON.stringify(evidence.boards.at(-1))) {
    evidence.boards.push(copy(board));
  }
  Object.assign(evidence, { turn, movedAt: moved_at, nextEvent: update.next_event });
}

function beganAsABot(seat: SeatInfo | null): boolean {
  return Boolean(seat?.bot) || Boolean(seat?.watching) || typeof seat?.joined_turn === "number";
}

/** After a restore, moves are made again, and may come out differently. */
function forget(evidence: Evidence, since: number): void {
  const last = since - 1;
  Object.assign(evidence, { turn: Math.max(0, last), movedAt: null });
  evidence.signs = evidence.signs.filter(({ turn }) => turn < since);
  evidence.boards = evidence.boards.filter(({ turn }) => turn <= since);
  evidence.unheard = evidence.unheard.filter(([first]) => first < since);
  for (const stretch of evidence.unheard) stretch[1] = Math.min(stretch[1], last);
  evidence.sightings = evidence.sightings.filter(({ turn }) => turn < since);
  for (const each of evidence.sightings) each.until = Math.min(each.until, last);
}

function see({ sightings }: Evidence, { hands, piles, dice }: Dealing, update: Update): void {
  const fields = [hands && "hand", ...(piles ?? []).map(({ field }) => field), dice?.field];
  const shown: Shown = Object.fromEntries(
    fields.flatMap((field) => (field ? [[field, textsAt(update.view, field)]] : [])),
  );
  const [last, { turn }] = [sightings.at(-1), update.table];
  if (last && turn - last.until <= 1 && JSON.stringify(last.shown) === JSON.stringify(shown)) {
    last.until = turn;
  } else sightings.push({ turn, until: turn, shown });
}

function hear(evidence: Evidence, dealing: Dealing, update: Update): void {
  const [heard, { turn, moved_at }] = [evidence.turn, update.table];
  const missed: { turn: number; events: Told[] }[] = update.missed ?? [];
  const told = missed.filter((move) => move.turn >= heard);
  const firstHeard =
    (told[0]?.turn ?? update.events_from ?? (update.last_move ? turn - 1 : turn)) + 1;
  if (firstHeard > heard + 1) evidence.unheard.push([heard + 1, firstHeard - 1]);
  if (told[0]?.turn === heard) {
    const unseen = update.before_missed?.filter((e) => e.number >= (evidence.nextEvent ?? 0));
    told.unshift({ turn: heard - 1, events: unseen ?? [] });
  } else if (!told.length && (turn !== heard || moved_at !== evidence.movedAt)) {
    told.push({ turn: turn - 1, events: update.events });
  }
  for (const move of told) {
    const view = move.turn + 1 === turn ? update.view : null;
    evidence.signs.push(...move.events.flatMap((e) => signs(move.turn + 1, e, dealing, view)));
  }
}

function signs(turn: number, event: Told, dealing: Dealing, view: unknown): Sign[] {
  const { hands, stock, dice, pick } = dealing;
  const { kind, seat = null, cards = [] } = event;
  if (kind === dice?.event) return [{ turn, kind, seat, values: textsAt(event.detail, "die") }];
  const sign = { turn, kind, seat, values: [...cards] };
  if (kind === pick?.event && view) {
    const leftOut = textsAt(view, pick.but ?? "");
    return [{ ...sign, among: textsAt(view, pick.field).filter((c) => !leftOut.includes(c)) }];
  }
  return [stock?.event, pick?.event, ...(hands?.picks_up ?? [])].includes(kind) ? [sign] : [];
}

/** The cards or numbers in an object's field, however it nests them. */
function textsAt(object: unknown, field: string): string[] {
  const value = (object as Record<string, unknown> | null | undefined)?.[field];
  return ([value ?? []].flat(3) as (string | number)[]).map(String);
}

/** React Native has no `structuredClone`. */
function copy<T>(json: T): T {
  return json && (JSON.parse(JSON.stringify(json)) as T);
}
