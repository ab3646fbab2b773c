// SHA-256, as FIPS 180-4 has it. React Native, and a page that came over plain HTTP, have none.

import type { Bytes } from "../bytes.js";

const PRIMES = Array.from({ length: 310 }, (_, n) => n + 2).filter((n, _, all) =>
  all.every((factor) => factor >= n || n % factor),
);
const fraction = (root: number) => ((root % 1) * 2 ** 32) | 0;
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

export function sha256(message: Bytes): Bytes {
  const padded = new Uint8Array(64 * Math.ceil((message.length + 9) / 64));
  const blocks = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  blocks.setUint32(padded.length - 4, 8 * message.length);
  let state = FIRST_STATE;
  for (let at = 0; at < padded.length; at += 64) {
    const block = Array.from({ length: 16 }, (_, word) => blocks.getInt32(at + 4 * word));
    state = compress(state, block);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

function compress(state: number[], words: number[]): number[] {
  for (let at = 16; at < 64; at++) {
    const back = (places: number) => words[at - places] ?? 0;
    const far = rotations(back(15), 7, 18) ^ (back(15) >>> 3);
    const near = rotations(back(2), 17, 19) ^ (back(2) >>> 10);
    words.push((back(16) + far + back(7) + near) | 0);
  }
  const mixed = ROUND_CONSTANTS.reduce((before, constant, round) => {
    const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = before;
    const one = h + rotations(e, 6, 11, 25) + ((e & f) ^ (~e & g)) + constant + (words[round] ?? 0);
    const two = rotations(a, 2, 13, 22) + ((a & b) ^ (a & c) ^ (b & c));
    return [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
  }, state);
  return state.map((word, at) => (word + (mixed[at] ?? 0)) | 0);
}

/** The word rotated right by each of these, all XORed together. */
function rotations(word: number, ...bits: number[]): number {
  return bits.reduce((sum, by) => sum ^ ((word >>> by) | (word << (32 - by))), 0);
}
