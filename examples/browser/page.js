// A bare table for any game: a button for each legal move, and the story so far.

import { Seat } from "./seat.js";

const $ = (id) => document.getElementById(id);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const salt = hex(crypto.getRandomValues(new Uint8Array(16)));
let commitment;

// The studio's own backend holds the API key, and gives this page a token for one seat.
const { url, token } = await (await fetch("seat", { method: "POST" })).json();
const seat = new Seat({ url, token, onUpdate: show, onRefusal: complain });

function show(update) {
  const { table, view, events } = update;
  commitment ??= table.commitment;
  for (const event of events) add("story", "li", event.text);
  $("hand").textContent = view?.hand?.join(" ") ?? "";
  $("choices").replaceChildren();
  $("status").textContent = `You are seat ${update.seat}, playing ${table.game}.`;

  if (table.stage === "finished") {
    showResult(update);
  } else if (table.seats[update.seat].status === "away") {
    offer("I'm back", () => seat.send("ready"));
  } else if (!table.seats[update.seat].ready && table.stage === "lobby") {
    offer("Deal", () => seat.send("salt", { salt }).then(() => seat.send("ready")));
  } else if (!table.seats[update.seat].ready && table.stage === "between_hands") {
    offer("Next hand", () => seat.send("ready"));
  } else if (table.stage === "playing" && view?.to_move === update.seat) {
    const play = (move) => seat.send("move", { turn: table.turn, move });
    for (const move of view.legal) offer(move, () => play(move));
    offer("Play the hint", () => seat.send("hint").then((hint) => play(hint.move)));
  }
}

async function showResult({ table, record }) {
  const seed = record.seed.match(/../g).map((pair) => parseInt(pair, 16));
  const committed = new Uint8Array([...new TextEncoder().encode("commit"), ...seed]);
  const digest = hex(new Uint8Array(await crypto.subtle.digest("SHA-256", committed)));
  const verdict = digest === commitment ? "matches" : "does NOT match";
  $("status").textContent =
    `Game over: ${table.scores?.join(", ")}. The seed ${verdict} the dealer's commitment.`;
}

function offer(label, act) {
  add("choices", "button", label).onclick = () => {
    $("choices").inert = true;
    act().catch(complain).finally(() => ($("choices").inert = false));
  };
}

function complain(error) {
  add("story", "li", `Refused: ${error.message}`);
}

// Always as text, never as HTML: names come from other people.
function add(parent, tag, text) {
  return $(parent).appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}
