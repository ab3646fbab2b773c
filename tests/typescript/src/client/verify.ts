import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as client from "@emptyseat/client";
import {
  type Evidence,
  type MatchRecord,
  type NewTable,
  Seat,
  verifyMatch,
} from "@emptyseat/client";

import { gateway, person, playOut, ROOT, studio, tokenOf } from "../rig.js";

type Case = Record<"seed" | "commitment" | "salt", string> &
  Record<"number" | "size", number> & { seat_salts: string[]; order: number[] };

test("the shuffle gives the known answers", async () => {
  const cases = JSON.parse(readFileSync(`${ROOT}tests/cases/shuffle.json`, "utf8")) as Case[];
  assert.ok(cases.length);
  for (const { seed, commitment, seat_salts, salt, number, size, order } of cases) {
    assert.equal(await client.commitment(seed), commitment);
    assert.equal(await client.tableSalt(seat_salts), salt);
    assert.deepEqual(await client.shuffle(seed, salt, number, size), order);
  }
});

test("hands and draws come out as the referee's do, through every kind of void deal", async () => {
  const printed = execFileSync(`${ROOT}.venv/bin/python`, [
    `${ROOT}tests/typescript/dealt_matches.py`,
  ]);
  type Match = { record: MatchRecord; evidence: Evidence; kinds: string[] };
  const matches = JSON.parse(printed.toString()) as Match[];
  for (const { record, evidence, kinds } of matches) {
    const { problems, gaps, shufflesChecked } = await verifyMatch(record, evidence);
    assert.deepEqual(gaps, ["You gave no salt, so you had no part in the shuffles."]);
    const draws = kinds.filter((kind) => kind === "draw").length;
    assert.deepEqual([problems, shufflesChecked], [[], evidence.deals.length + draws]);
  }
  const kinds = matches.flatMap((match) => match.kinds);
  for (const kind of ["throw_in", "all-pass", "bare-petit", "handful", "draw", "accept"]) {
    assert.ok(kinds.includes(kind), kind);
  }
});

const TABLES: NewTable[] = [
  { game: "thulla", seats: 3, options: { empty_lead: "draw" } },
  { game: "euchre", seats: 4, options: { points: 5 } },
  { game: "tarot", seats: 5, options: { hands: 2 } },
  { game: "carrom", seats: 2, options: { boards: 2 } },
  { game: "carrom", seats: 2, options: { mode: "tal-gach" } },
];

for (const table of TABLES) {
  test(`${JSON.stringify(table)} verifies, and no changed record does`, async () => {
    const bots = Array<string>((table.seats ?? 0) - 1).fill("medium");
    const settings = { pace_ms: 0, hints: true };
    const seated = await studio.createTable({ ...table, host: person(), bots, settings });
    const seat = await Seat.open({ gateway, token: tokenOf(seated) });
    const news = (await playOut(seat)).flatMap((update): { kind: string }[] => update.news);
    const count = (...kinds: string[]) => news.filter(({ kind }) => kinds.includes(kind)).length;
    const tower = JSON.stringify(table).includes("tal-gach");
    const shufflesChecked = tower ? 1 : count("deal", "opening", "draw") - count("bare-petit");
    assert.deepEqual(await seat.verify(), {
      fair: true,
      problems: [],
      gaps: [],
      shufflesChecked,
    });

    const record = await studio.record(seated.table.id);
    const [own = "", ...others] = record.seat_salts ?? [];
    const problems = async (change: Partial<MatchRecord>) =>
      (await verifyMatch({ ...record, ...change }, seat.evidence)).problems.join(" ");
    assert.match(await problems({ seed: "00".repeat(32) }), /doesn't match the commitment/);
    assert.match(await problems({ seed: "not hex" }), /no readable seed/);
    assert.match(await problems({ seat_salts: ["", ...others] }), /the salt that you gave/);
    const madeUp = await problems({ seat_salts: [own, ...others.map(() => "ff")] });
    assert.match(madeUp, /^The record has salts that no person .* is not what the seed gives/);
    assert.match(await problems({ seat_salts: [own, ...others, ""] }), /no person/);
    // The seat's own notes say what kind of table it was.
    assert.equal(await problems({ game: "hearts", seats: 6, options: { dealer: 1 } }), "");
  });
}

test("a seat doesn't vouch for what it didn't see", async () => {
  const seated = await studio.createTable({
    game: "tarot",
    options: { hands: 2 },
    host: person(),
    bots: ["easy", "easy", "easy"],
    settings: { pace_ms: 0, hints: true },
  });
  const seat = await Seat.open({ gateway, token: tokenOf(seated) });
  await playOut(seat);
  const record = await studio.record(seated.table.id);
  const missed = await verifyMatch(record, {
    ...seat.evidence,
    deals: seat.evidence.deals.slice(1),
  });
  assert.deepEqual(
    [missed.fair, missed.problems, missed.gaps],
    [false, [], ["You didn't see the hand that was dealt at turn 0."]],
  );

  const late = await (await Seat.open({ gateway, token: tokenOf(seated) })).verify();
  assert.deepEqual([late.fair, late.problems], [false, []]);
  assert.match(late.gaps.join(" "), /commitment before the deal.* no salt.* no deal/);
});
