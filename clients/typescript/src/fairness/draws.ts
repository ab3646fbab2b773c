// Thulla's draws from the waste. A drawn card must be led, so the moves show each of them.

import type { Shuffler } from "./dealing.js";
import { THULLA_DECK } from "./hands.js";

/** Follows a match with `empty_lead: "draw"`, and gives each turn that a drawn card is due at. */
export async function* draws(
  hands: string[][],
  moves: string[],
  shuffle: Shuffler,
): AsyncGenerator<{ turn: number; card: string | undefined }> {
  const seats = hands.map((hand) => ({ cards: hand.length, away: false }));
  const after = (seat: Seat) => {
    const at = seats.indexOf(seat);
    return [...seats.slice(at + 1), ...seats].find(({ away }) => !away) ?? seat;
  };
  const waste = new Set<string>();
  let seat = seats[hands.findIndex((hand) => hand.includes("AS"))] as Seat;
  let trick: Play[] = [];
  let [firstTrick, number] = [true, 1];

  for (const [turn, move] of moves.entries()) {
    if (move === "accept") {
      seat.cards += after(seat).cards;
      after(seat).away = true;
    }
    if (!THULLA_DECK.includes(move)) continue;
    seat.cards--;
    trick.push({ seat, card: move });
    const [lead] = trick as [Play];
    const follows = (card: string) => card.at(-1) === lead.card.at(-1);
    const thulla = !firstTrick && !follows(move);
    if (!thulla && (seat = after(seat)) !== lead.seat) continue;

    seat = trick.filter(({ card }) => follows(card)).reduce(higher).seat;
    if (thulla) seat.cards += trick.length;
    for (const each of seats) each.away ||= each !== seat && !each.cards;
    if (!seat.cards && turn + 1 < moves.length) {
      const candidates = THULLA_DECK.filter((card) => waste.has(card));
      const [drawn = 0] = await shuffle(number++, candidates.length);
      yield { turn: turn + 1, card: candidates[drawn] };
      waste.delete(candidates[drawn] ?? "");
      seat.cards = 1;
    }
    if (!thulla) for (const { card } of trick) waste.add(card);
    [trick, firstTrick] = [[], false];
  }
}

interface Seat {
  cards: number;
  away: boolean;
}

interface Play {
  seat: Seat;
  card: string;
}

function higher(one: Play, other: Play): Play {
  return THULLA_DECK.indexOf(one.card) > THULLA_DECK.indexOf(other.card) ? one : other;
}
