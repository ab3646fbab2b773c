export type Bytes = Uint8Array<ArrayBuffer>;

export function toHex(bytes: Bytes): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function isHex(text: string): boolean {
  return /^([0-9a-f]{2})*$/i.test(text);
}

export function fromHex(hex: string): Bytes {
  if (!isHex(hex)) throw new TypeError("expected hex: pairs of 0-9 and a-f");
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** Undefined on a platform with no source of secrets, such as bare React Native. */
export function secretHex(): string | undefined {
  const source = globalThis.crypto as Partial<Crypto> | undefined;
  return source?.getRandomValues && toHex(source.getRandomValues(new Uint8Array(16)));
}

/** Text that nobody else will pick. It needn't be secret. */
export function uniqueHex(): string {
  return secretHex() ?? toHex(Uint8Array.from({ length: 16 }, () => 256 * Math.random()));
}

export function utf8(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function joined(...parts: Iterable<number>[]): Bytes {
  return Uint8Array.from(parts.flatMap((part) => [...part]));
}
