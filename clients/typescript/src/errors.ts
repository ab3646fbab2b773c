import type { Schemas } from "./types.js";

/** The server said no, and the request had no effect. */
export class Refused extends Error {
  override readonly name = "Refused";
  /** The kind of refusal, such as `conflict` or `illegal_move`. More may come. */
  readonly code: string;
  /** The id of the game's rule that a move broke, or of the reason why a seat was lost. */
  readonly rule: string | undefined;

  constructor({ code, message, rule }: Schemas["Problem"]) {
    super(message);
    this.code = code;
    this.rule = rule ?? undefined;
  }
}

/** No gateway gave an answer, so the request may or may not have had its effect. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";
}

/** The error for a problem that a gateway sent. */
export function errorOf(problem: Schemas["Problem"]): Refused | Unavailable {
  return problem.code === "unavailable" ? new Unavailable(problem.message) : new Refused(problem);
}
