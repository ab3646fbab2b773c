export { commitment, seating, shuffle, tableSalt } from "./fairness/dealing.js";
export { Refused, Unavailable } from "./errors.js";
export type { Feed, FeedOptions } from "./feed.js";
export type { Evidence } from "./fairness/evidence.js";
export { Seat, type SeatOptions } from "./seat.js";
export { type Page, Studio, type StudioOptions } from "./studio.js";
export type * from "./types.js";
export { type Verdict, verifyMatch } from "./fairness/verify.js";
export { BadWebhook, verifyWebhook, type Webhook } from "./webhook.js";
