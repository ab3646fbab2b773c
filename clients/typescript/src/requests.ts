// A seat's requests, from when they are made until they are answered.

import { uniqueHex, utf8 } from "./bytes.js";
import { Refused } from "./errors.js";
import type { Schemas } from "./types.js";

type Seating = "AddBot" | "Sit" | "Swap" | "Remove" | "Leave" | "GiveUp";
export type Action = Schemas["Move" | "Salt" | "Ready" | "AskHint" | "Say" | Seating];
export type Answer = Schemas["Done" | "Hint" | "NotDone"];

const MAX_FRAME_BYTES = 64 << 10;

interface Request {
  message: Action;
  resolve: (answer: Answer) => void;
  reject: (error: Error) => void;
}

export class Requests {
  readonly #unanswered = new Map<number | null, Request>();
  readonly #prefix = uniqueHex();
  #nextId = 0;

  /** In the order in which they were made. */
  get unanswered(): Action[] {
    return Array.from(this.#unanswered.values(), ({ message }) => message);
  }

  async add(action: Action, send: (message: Action) => void): Promise<Answer> {
    const id = this.#nextId++;
    const message = { ...action, id, request_id: `${this.#prefix}-${id}` };
    if (utf8(JSON.stringify(message)).length > MAX_FRAME_BYTES) {
      // The gateway would hang up, and we would connect and send it again for ever.
      const cause = `over the limit of ${MAX_FRAME_BYTES} bytes a message`;
      throw new Refused({ code: "too_large", message: cause });
    }
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { message, resolve, reject });
      send(message);
    });
  }

  settle(answer: Answer): void {
    const request = this.#unanswered.get(answer.id);
    this.#unanswered.delete(answer.id);
    if (answer.type === "refused") request?.reject(new Refused(answer.error));
    else request?.resolve(answer);
  }

  failAll(error: Error): void {
    for (const request of this.#unanswered.values()) request.reject(error);
    this.#unanswered.clear();
  }
}
