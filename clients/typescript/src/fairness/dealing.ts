// Commitments and shuffles, byte for byte as docs/dealing.md fixes them. All bytes are in hex.

import { type Bytes, fromHex, joined, toHex, utf8 } from "../bytes.js";
import { sha256 } from "./sha256.js";

const WORD_VALUES = 2 ** 32;

/** Gives one match's shuffles. */
export type Shuffler = (number: number, size: number) => Promise<number[]>;

export async function commitment(seed: string): Promise<string> {
  return toHex(await digest(utf8("commit"), fromHex(seed)));
}

/** A match's salt, from every seat's own in seat order. */
export async function tableSalt(seatSalts: readonly string[]): Promise<string> {
  return toHex(await digest(...seatSalts.map(fromHex).map((salt) => [salt.length, ...salt])));
}

/** Shuffle `number` of a match: an order of the numbers below `size`. */
export async function shuffle(
  seed: string,
  salt: string,
  number: number,
  size: number,
): Promise<number[]> {
  const stream = words(joined(fromHex(seed), fromHex(salt), bigEndian(number)));
  const order = Array.from({ length: size }, (_, item) => item);
  for (let i = size - 1; i > 0; i--) {
    const j = await below(i + 1, stream);
    [order[i], order[j]] = [order[j] as number, order[i] as number];
  }
  return order;
}

/** The lobby seat of the player who gets each seat of a quick match. */
export function seating(seed: string, seats: number): Promise<number[]> {
  return shuffle(seed, "00".repeat(32), WORD_VALUES - 1, seats);
}

async function below(n: number, stream: AsyncGenerator<number, never>): Promise<number> {
  for (;;) {
    const { value: word } = await stream.next();
    // Words past the last whole multiple of n would favour the small answers.
    if (word < WORD_VALUES - (WORD_VALUES % n)) return word % n;
  }
}

async function* words(prefix: Bytes): AsyncGenerator<number, never> {
  for (let count = 0; ; count++) {
    const block = new DataView((await digest(prefix, bigEndian(count))).buffer);
    for (let at = 0; at < block.byteLength; at += 4) yield block.getUint32(at);
  }
}

function bigEndian(number: number): number[] {
  return [24, 16, 8, 0].map((shift) => (number >>> shift) & 0xff);
}

function digest(...parts: Iterable<number>[]): Promise<Bytes> {
  return Promise.resolve(sha256(joined(...parts)));
}
