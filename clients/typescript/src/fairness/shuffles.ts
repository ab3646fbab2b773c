// Makes a match's shuffles again, and compares each with what a seat saw of it.

import type { Shuffler } from "./dealing.js";
import type { Dealing, Evidence, Shown, Sign } from "./evidence.js";

const MOST_ITEMS = 4096;

type Part<Name extends keyof Dealing> = NonNullable<Dealing[Name]>;
/** Shuffles by their turn, each with its number and its size. */
type Listed = Map<number, [number: number, size: number][]>;

interface Round {
  turn: number;
  /** The shuffled deck. */
  cards: string[];
  hand: string[];
}

/** It knows no game, only the declaration. `run` fills in what it finds. */
export class Comparison {
  readonly problems = new Set<string>();
  readonly gaps: string[] = [];
  checked = 0;
  readonly #evidence: Evidence;
  readonly #dealing: Dealing;
  readonly #deck: string[];
  readonly #shuffle: Shuffler;
  readonly #turns: number;
  readonly #shown = new Map<number, Shown[]>();
  readonly #signs = new Map<number, Sign[]>();

  /** A shuffle that comes after the last of the `turns` may go unseen. */
  constructor(evidence: Evidence, dealing: Dealing, shuffle: Shuffler, turns: number) {
    this.#evidence = evidence;
    this.#dealing = dealing;
    this.#deck = (dealing.suits ?? []).flatMap(([suit, ranks]) => ranks.map((r) => r + suit));
    this.#shuffle = shuffle;
    this.#turns = turns;
    for (const { turn, until, shown } of evidence.sightings) {
      for (let at = turn; at <= until; at++) add(this.#shown, at, shown);
    }
    for (const sign of evidence.signs) add(this.#signs, sign.turn, sign);
  }

  async run(shuffles: [turn: number, size: number][]): Promise<void> {
    const { hands, dice, pick } = this.#dealing;
    const none = (): Listed => new Map();
    const [deals, rolls, picks] = [none(), none(), none()];
    for (const [number, [turn, size]] of shuffles.entries()) {
      if (hands && size === this.#deck.length) add(deals, turn, [number, size]);
      else if (size === dice?.faces) add(rolls, turn, [number, size]);
      else if (pick && size > 0 && size <= MOST_ITEMS) add(picks, turn, [number, size]);
      else this.gaps.push(`The game doesn't say what its shuffle at turn ${turn} is for.`);
    }
    if (hands) {
      const rounds = await this.#deal(hands, deals);
      const endOf = (round: number) => rounds[round + 1]?.turn ?? this.#turns + 1;
      for (let turn = 0; turn < endOf(-1); turn++) {
        this.#expect("hand", turn, !this.#shown.get(turn)?.some(({ hand }) => hand?.length));
      }
      for (const [at, round] of rounds.entries()) this.#follow(hands, round, endOf(at));
    }
    if (dice) await this.#roll(dice, rolls);
    if (pick) await this.#pick(pick, picks);
  }

  async #deal(hands: Part<"hands">, deals: Listed): Promise<Round[]> {
    const { first = 0, moves_on = 0, packet = 1, misdeal } = hands;
    const seats = this.#evidence.table?.isBot.length ?? 1;
    const voids = (hand: number[]) =>
      (misdeal?.holding ?? []).every((card) => hand.includes(card)) &&
      !misdeal?.lacking?.some((card) => hand.includes(card));
    const name = (item: number) => this.#deck[item] ?? "";
    const rounds: Round[] = [];
    let number = 0;
    for (const [turn, listed] of deals) {
      for (const shuffle of listed) {
        const order = await this.#shuffle(...shuffle);
        const start = first + moves_on * number++;
        const dealt = Array.from({ length: seats }, (_, seat) =>
          order
            .slice(0, hands.cards)
            .filter((_, place) => (start + Math.floor(place / packet) - seat) % seats === 0),
        );
        const isVoid = Boolean(misdeal) && dealt.some(voids);
        if (shuffle !== listed.at(-1)) this.#expect("redeal", turn, isVoid);
        else {
          this.#expect("deal", turn, !isVoid || turn >= this.#turns);
          const hand = dealt[this.#evidence.seat ?? -1] ?? [];
          rounds.push({ turn, cards: order.map(name), hand: hand.map(name) });
        }
      }
    }
    return rounds;
  }

  /** Every card that the seat held in this round must have come to it as was declared. */
  #follow(hands: Part<"hands">, round: Round, end: number): void {
    const [{ stock }, { seat }] = [this.#dealing, this.#evidence];
    const piles = (this.#dealing.piles ?? []).map(({ field, start, size = 1, lasts = true }) => {
      return { field, lasts, due: round.cards.slice(start, start + size) };
    });
    const left = round.cards.slice(stock?.start);
    const came = new Set([...round.hand, ...piles.flatMap(({ due }) => due)]);
    const lostTrack = this.#firstUnheard(hands, round.turn, end);
    let sawTheDeal = this.#shown.has(round.turn);
    for (let turn = round.turn; turn < end; turn++) {
      const shown = this.#shown.get(turn) ?? [];
      const followed = round.turn < turn && turn < lostTrack;
      for (const sign of (followed && this.#signs.get(turn)) || []) {
        let cards = sign.values;
        if (sign.kind === stock?.event) {
          const top = left.shift() ?? "";
          const held = sign.seat !== seat || shown.every(({ hand }) => hand?.includes(top));
          this.#expect("draw", turn, held && (!cards.length || same(cards, [top])));
          cards = [top];
        }
        if (sign.seat === seat) for (const card of cards) came.add(card);
      }
      for (const each of shown) {
        const hand = each.hand ?? [];
        sawTheDeal ||= same(hand, round.hand);
        if (turn === round.turn) this.#expect("hand", turn, same(hand, round.hand));
        else if (followed) {
          const strays = hand.filter((card) => !came.has(card)).length;
          this.#expect("hand dealt", round.turn, strays <= (hands.passed ?? 0));
        }
        for (const { field, lasts, due } of piles) {
          const cards = (lasts || turn === round.turn) && each[field];
          if (cards && cards.length) this.#expect(field, round.turn, same(cards, due));
        }
      }
    }
    if (sawTheDeal) this.checked++;
    else if (round.turn < this.#turns) {
      this.gaps.push(`You didn't see the hand that was dealt at turn ${round.turn}.`);
    }
    if (lostTrack < end) {
      this.gaps.push(`You couldn't follow a hand's draws from turn ${lostTrack} on.`);
    }
  }

  /** The turn from which the seat can't know who drew what, or else `end`. */
  #firstUnheard(hands: Part<"hands">, dealtAt: number, end: number): number {
    const unheard = this.#dealing.stock || hands.picks_up?.length ? this.#evidence.unheard : [];
    const later = unheard.filter(([, last]) => last > dealtAt);
    return Math.min(end, ...later.map(([first]) => Math.max(first, dealtAt + 1)));
  }

  async #roll({ event, field }: Part<"dice">, rolls: Listed): Promise<void> {
    const soFar: string[] = [];
    for (let turn = 0; turn <= this.#turns; turn++) {
      const orders = await Promise.all((rolls.get(turn) ?? []).map((s) => this.#shuffle(...s)));
      const due = orders.map(([item = 0]) => String(item + 1));
      soFar.push(...due);
      const told = this.#told(event, turn).map(({ values }) => values.join(" "));
      let next = 0;
      const inOrder = told.every((roll) => (next = due.indexOf(roll, next) + 1) > 0);
      const latest = (this.#shown.get(turn) ?? []).map((shown) => shown[field ?? ""] ?? []);
      const areLatest = (dice: string[]) => dice.join() === soFar.slice(-dice.length).join();
      this.#expect("roll", turn, inOrder && latest.filter((dice) => dice.length).every(areLatest));
      const seen = Math.max(told.length, ...latest.map((dice) => dice.length));
      this.#count("roll", turn, seen, due.length);
    }
  }

  async #pick({ event }: Part<"pick">, picks: Listed): Promise<void> {
    for (let turn = 0; turn <= this.#turns; turn++) {
      const [told, listed] = [this.#told(event, turn), picks.get(turn) ?? []];
      this.#expect("draw", turn, told.length <= listed.length);
      let seen = 0;
      for (const [at, [number, size]] of listed.entries()) {
        const { among, values = [] } = told[at] ?? {};
        if (!among || told.length !== listed.length) continue;
        const cards = this.#deck.filter((c) => [...among, ...values].includes(c));
        const [item = 0] = await this.#shuffle(number, size);
        this.#expect("draw", turn, cards.length === size && same(values, [cards[item] ?? ""]));
        seen++;
      }
      this.#count("draw", turn, seen, listed.length);
    }
  }

  #told(kind: string, turn: number): Sign[] {
    return (this.#signs.get(turn) ?? []).filter((sign) => sign.kind === kind);
  }

  #count(what: string, turn: number, seen: number, made: number): void {
    this.checked += Math.min(seen, made);
    if (seen < made && turn < this.#turns) {
      this.gaps.push(`You didn't see a ${what} at turn ${turn}.`);
    }
  }

  #expect(what: string, turn: number, holds: boolean): void {
    if (!holds) this.problems.add(`The ${what} at turn ${turn} is not what the seed gives.`);
  }
}

function add<T>(lists: Map<number, T[]>, turn: number, item: T): void {
  lists.set(turn, [...(lists.get(turn) ?? []), item]);
}

function same(cards: string[], others: string[]): boolean {
  return [...cards].sort().join() === [...others].sort().join();
}
