// A euchre bot under the level name `mine`, on the official NATS client: see docs/bots.md.
import { connect } from "@nats-io/transport-node";

const RANKS = ["9", "10", "J", "Q", "K", "A"];
const suitOf = (card) => card.at(-1);
const rankOf = (move) => RANKS.indexOf(move.split(" ").at(-1).slice(0, -1));

function choose({ phase, legal, hand, upcard, trick }) {
  if (phase === "bid") {
    const trumps = (bid) => {
      const suit = suitOf(bid.startsWith("order") ? upcard : bid.replace(" alone", ""));
      return hand.filter((card) => suitOf(card) === suit).length;
    };
    // Going alone is listed second, so it is chosen only where a house rule leaves no other bid.
    const bids = legal.filter((bid) => bid !== "pass");
    const best = bids.sort((a, b) => trumps(b) - trumps(a))[0];
    if (trumps(best) < 3 && legal.includes("pass")) return { move: "pass", reason: "few_trumps" };
    return { move: best, reason: "longest_suit" };
  }
  const moves = [...legal].sort((a, b) => rankOf(a) - rankOf(b));
  if (phase === "play" && trick.length === 0) return { move: moves.at(-1), reason: "lead_high" };
  return { move: moves[0], reason: "keep_low" };
}

const bus = await connect({
  servers: process.env.EMPTYSEAT_NATS_URL.split(","),
  user: process.env.EMPTYSEAT_NATS_USER,
  pass: process.env.EMPTYSEAT_NATS_PASSWORD,
  maxReconnectAttempts: -1,
});
for await (const request of bus.subscribe("bots.euchre.mine", { queue: "workers" })) {
  request.respond(JSON.stringify({ version: 1, ...choose(request.json().view) }));
}
