// Calls the studio's own backend, with the types of its functions.

import type { Calls } from "../backend/calls.js";

export type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

// One for each tab, so that a second tab can play the friend.
const secret =
  sessionStorage.getItem("secret") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
sessionStorage.setItem("secret", secret);

export async function ask<Name extends keyof Calls>(
  name: Name,
  body: Parameters<Calls[Name]>[1],
): Promise<Answer<Name>> {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: secret },
    body: JSON.stringify(body ?? {}),
  }).catch(() => Promise.reject(new Error("the server can't be reached. Try again in a moment")));
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error((answer as Error).message);
  return answer as Answer<Name>;
}
