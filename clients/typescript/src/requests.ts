// A seat's requests, from when they are made until they are answered.

import { utf8 } from "./bytes.js";
import { Refused, Unavailable } from "./errors.js";
import type { Schemas } from "./types.js";

type Safe = "Move" | "Salt" | "Ready" | "Sit" | "AskHint" | "Leave" | "GiveUp";
export type Action = Schemas[Safe | "AddBot" | "Swap" | "Remove" | "Say"];
export type Answer = Schemas["Done" | "Hint" | "NotDone"];

const MAX_FRAME_BYTES = 64 << 10;
const SAFE_TO_REPEAT: readonly Schemas[Safe]["type"][] = [
  "move",
  "salt",
  "ready",
  "sit",
  "hint",
  "leave",
  "give_up",
];

interface Request {
  message: Action;
  sent: boolean;
  resolve: (answer: Answer) => void;
  reject: (error: Error) => void;
}

export class Requests {
  readonly #unanswered = new Map<number, Request>();
  #nextId = 0;

  get waiting(): boolean {
    return this.#unanswered.size > 0;
  }

  add(action: Action): Promise<Answer> {
    const message = { ...action, id: this.#nextId++ };
    if (utf8(JSON.stringify(message)).length > MAX_FRAME_BYTES) {
      // The gateway would hang up, and we would connect and send it again for ever.
      const cause = `over the limit of ${MAX_FRAME_BYTES} bytes a message`;
      return Promise.reject(new Refused({ code: "too_large", message: cause }));
    }
    return new Promise((resolve, reject) => {
      this.#unanswered.set(message.id, { message, sent: false, resolve, reject });
    });
  }

  /** Offers, in order, each request that this connection hasn't carried yet. */
  flush(send: (message: Action) => boolean): void {
    for (const request of this.#unanswered.values()) request.sent ||= send(request.message);
  }

  settle(id: number, answer: Answer): void {
    const request = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (answer.type === "refused") request?.reject(new Refused(answer.error));
    else request?.resolve(answer);
  }

  /** Keeps for the next connection what never went out, and what can't take effect twice. */
  connectionLost(): void {
    for (const [id, request] of this.#unanswered) {
      const { type } = request.message;
      if (request.sent && !SAFE_TO_REPEAT.some((safe) => safe === type)) {
        this.#unanswered.delete(id);
        const cause = `the connection dropped, so '${type}' may or may not have had its effect`;
        request.reject(new Unavailable(cause));
      }
      request.sent = false;
    }
  }

  failAll(error: Error): void {
    for (const request of this.#unanswered.values()) request.reject(error);
    this.#unanswered.clear();
  }
}
