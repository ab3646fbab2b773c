import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as client from "@emptyseat/client";
import {
  type Evidence,
  type MatchRecord,
  type NewTable,
  Seat,
  type Update,
  type Verdict,
  verifyMatch,
} from "@emptyseat/client";

import { newEvidence, witness } from "../../../../clients/typescript/dist/fairness/evidence.js";
import { sha256 } from "../../../../clients/typescript/dist/fairness/sha256.js";
import { apiKey, gateway, person, playOut, ROOT, studio, tokenOf } from "../rig.js";

type Case = Record<"seed" | "commitment" | "salt", string> &
  Record<"number" | "size", number> & { seat_salts: string[]; order: number[] };

test("SHA-256 agrees with Node's, at every length around a block's end", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = new Uint8Array(randomBytes(length));
    assert.deepEqual(Buffer.from(sha256(bytes)), createHash("sha256").update(bytes).digest());
  }
});

test("the shuffle gives the known answers", async () => {
  const cases = JSON.parse(readFileSync(`${ROOT}tests/cases/shuffle.json`, "utf8")) as Case[];
  assert.ok(cases.length);
  for (const { seed, commitment, seat_salts, salt, number, size, order } of cases) {
    assert.equal(await client.commitment(seed), commitment);
    assert.equal(await client.tableSalt(seat_salts), salt);
    assert.deepEqual(await client.shuffle(seed, salt, number, size), order);
  }
});

test("every game's chance gets the Python client's verdict, at honest tables and others", async () => {
  const examples = ["hearts", "spades", "gin-rummy", "ludo"].map((game) => `examples/${game}`);
  const printed = execFileSync(`${ROOT}.venv/bin/python`, ["-m", "tests.games.cheating"], {
    cwd: ROOT,
    env: { PYTHONPATH: examples.join(":") },
    maxBuffer: 1 << 28,
  });
  type Theirs = Omit<Verdict, "shufflesChecked"> & { shuffles_checked: number };
  const matches = JSON.parse(printed.toString()) as [string, Update[], Theirs][];
  assert.ok(matches.some(([, , { problems }]) => problems.length));
  for (const [name, updates, theirs] of matches) {
    const evidence = newEvidence();
    for (const update of updates) witness(evidence, update);
    const saved = JSON.parse(JSON.stringify(evidence)) as Evidence;
    const ours = await verifyMatch(updates.at(-1)?.record as MatchRecord, saved);
    assert.deepEqual(
      [name, ours.problems, ours.gaps.slice(1), ours.shufflesChecked], // No seat gave a salt.
      [name, theirs.problems, theirs.gaps, theirs.shuffles_checked],
    );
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
  const firstHandEnds = (record.shuffles?.find(([turn]) => turn > 0)?.[0] ?? 0) - 1;
  const missed = await verifyMatch(record, {
    ...seat.evidence,
    sightings: seat.evidence.sightings.filter(({ turn }) => turn > firstHandEnds),
  });
  assert.deepEqual(
    [missed.fair, missed.problems, missed.gaps],
    [false, [], ["You didn't see the hand that was dealt at turn 0."]],
  );

  const late = await (await Seat.open({ gateway, token: tokenOf(seated) })).verify();
  assert.deepEqual([late.fair, late.problems], [false, []]);
  assert.match(late.gaps.join(" "), /commitment before the deal.* no salt.* didn't see the hand/);
});

test("a quick match's seats must be shuffled as the seed says", async () => {
  const [player, settings] = [person(), { pace_ms: 0, hints: true }];
  const order = { player, settings, pool: player.id, wait_seconds: 0, options: { points: 1 } };
  const seated = await studio.quickMatch({ ...order, game: "euchre" });
  const seat = await Seat.open({ gateway, token: tokenOf(seated) });
  await playOut(seat);
  assert.deepEqual([(await seat.verify()).problems, (await seat.verify()).gaps], [[], []]);
  const [record, { evidence }] = [await studio.record(seated.table.id), seat];
  for (const verdict of [
    verifyMatch({ ...record, seating: record.seating?.toReversed() }, evidence),
    verifyMatch({ ...record, seating: null }, evidence),
    verifyMatch(record, { ...evidence, lobbySeat: 3 }),
  ]) {
    assert.deepEqual((await verdict).problems, ["The seats are not as the seed gives them."]);
  }
});

test("a match is played and checked on plain Node, and without what React Native lacks", () => {
  const program = `
    import { Seat, Studio } from "@emptyseat/client";
    const [gateway, apiKey] = process.argv.slice(1);
    const order = { game: "thulla", seats: 2, host: { id: "ann" }, bots: ["easy"] };
    const studio = new Studio({ gateway, apiKey });
    const { tickets } = await studio.createTable({ ...order, settings: { pace_ms: 0 } });
    (await Seat.open({ gateway, token: tickets[0].token })).close();

    const getRandomValues = crypto.getRandomValues.bind(crypto);
    Object.defineProperty(globalThis, "crypto", { value: { getRandomValues } });
    for (const name of ["AbortController", "structuredClone", "URL"]) globalThis[name] = undefined;
    const seat = await Seat.open({ gateway, token: tickets[0].token });
    await seat.ready();
    for await (const { table, view } of seat) {
      if (view?.legal.length) await seat.move(table.turn, view.legal.at(table.turn % view.legal.length));
    }
    console.log((await seat.verify()).fair);`;
  const flags = ["--input-type=module", "--eval", program, "--", gateway, apiKey];
  const printed = execFileSync(process.execPath, flags, { cwd: ROOT, timeout: 50_000 });
  assert.equal(printed.toString(), "true\n");
});
