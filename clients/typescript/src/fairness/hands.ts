// How each built-in card game turns its shuffles into hands, as its page in docs/ describes.

import type { MatchRecord } from "../types.js";
import type { Shuffler } from "./dealing.js";

export interface Deal {
  hands: string[][];
  /** Euchre's kitty, upcard first, or tarot's chien. */
  rest: string[];
}

interface CardGame {
  deck: string[];
  leftOver: (seats: number) => number;
  /** After this many passes by each seat, the hand is dealt again. */
  roundsOfBids: number;
  /** Whether a hand voids its deal before anyone has moved. */
  voids?: (hand: string[]) => boolean;
}

export const THULLA_DECK = suited("2 3 4 5 6 7 8 9 10 J Q K A");
const TAROT_TRUMPS = [...Array.from({ length: 21 }, (_, rank) => `${rank + 1}T`), "EX"];
const CARD_GAMES: Partial<Record<string, CardGame>> = {
  thulla: { deck: THULLA_DECK, leftOver: () => 0, roundsOfBids: 0 },
  euchre: { deck: suited("9 10 J Q K A"), leftOver: () => 4, roundsOfBids: 2 },
  tarot: {
    deck: [...suited("1 2 3 4 5 6 7 8 9 10 J N Q K"), ...TAROT_TRUMPS],
    leftOver: (seats) => (seats === 5 ? 3 : 6),
    roundsOfBids: 1,
    voids: (hand) => hand.filter((card) => TAROT_TRUMPS.includes(card)).join() === "1T",
  },
};

/** Every hand that the seed gives for these moves, by the turn that follows its deal. */
export async function cardDeals(
  record: MatchRecord,
  shuffle: Shuffler,
): Promise<Map<number, Deal>> {
  const [game, seats] = [CARD_GAMES[record.game], record.seats];
  const deals = new Map<number, Deal>();
  if (!game || !seats) return deals;
  const dealer = record.options?.dealer;
  const firstDealer = typeof dealer === "number" ? dealer : seats - 1;
  let number = 0;
  for (const turn of dealTurns(game, seats, record.moves ?? [])) {
    let deal: Deal;
    do {
      const cards = (await shuffle(number, game.deck.length)).map((item) => game.deck[item] ?? "");
      const rest = cards.splice(cards.length - game.leftOver(seats));
      const first = firstDealer + 1 + number++;
      const handOf = (seat: number) => cards.filter((_, at) => (first + at) % seats === seat);
      deal = { hands: Array.from({ length: seats }, (_, seat) => handOf(seat)), rest };
    } while (game.voids && deal.hands.some(game.voids));
    deals.set(turn, deal);
  }
  return deals;
}

/** A deal comes first, after everyone has passed, and wherever card play gives way to bids. */
function dealTurns(game: CardGame, seats: number, moves: string[]): number[] {
  if (!game.roundsOfBids) return [0];
  const inPlay = (move = "") => game.deck.includes(move) || move.startsWith("handful");
  const turns = [0];
  let passes = 0;
  for (const [turn, move] of moves.entries()) {
    passes = move === "pass" ? passes + 1 : 0;
    if (passes === game.roundsOfBids * seats || (inPlay(move) && !inPlay(moves[turn + 1]))) {
      turns.push(turn + 1);
      passes = 0;
    }
  }
  return turns;
}

function suited(ranks: string): string[] {
  return ["C", "D", "H", "S"].flatMap((suit) => ranks.split(" ").map((rank) => rank + suit));
}
