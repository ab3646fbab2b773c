#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Listed = System.Linq.ILookup<int, (int Number, int Size)>;

namespace EmptySeat
{
    /// <summary>Makes a match's shuffles again, and compares each with what a seat saw. It knows no game.</summary>
    internal sealed class Comparison
    {
        private const int MostItems = 4096;

        private readonly Evidence evidence;
        private readonly Dealing dealing;
        private readonly Shuffles shuffles;
        private readonly Verdict found;
        private readonly int turns;
        private readonly List<string> deck;
        private readonly ILookup<int, Sighting> shown;
        private readonly ILookup<int, Sign> signs;

        /// <summary>A shuffle that comes after the last of the turns may go unseen.</summary>
        public Comparison(Evidence evidence, Dealing dealing, Shuffles shuffles, int turns, Verdict found)
        {
            (this.evidence, this.dealing, this.shuffles, this.turns, this.found) =
                (evidence, dealing, shuffles, turns, found);
            deck = dealing.Suits.SelectMany(suit => suit.Item2.Select(rank => rank + suit.Item1)).ToList();
            shown = evidence.Sightings
                .SelectMany(each => Enumerable.Range(each.Turn, each.Until - each.Turn + 1), (each, at) => (each, at))
                .ToLookup(pair => pair.at, pair => pair.each);
            signs = evidence.Signs.ToLookup(sign => sign.Turn);
        }

        public void Run(IEnumerable<(int Turn, int Size)> listed)
        {
            var all = listed.Select((each, number) => (each.Turn, each.Size, Number: number, Use: UseOf(each.Size)))
                .ToList();
            Listed For(object use) =>
                all.Where(each => each.Use == use).ToLookup(each => each.Turn, each => (each.Number, each.Size));
            foreach (var each in all.Where(each => each.Use == null))
            {
                found.AddGap($"The game doesn't say what its shuffle at turn {each.Turn} is for.");
            }
            if (dealing.Hands is Hands hands)
            {
                var rounds = Deal(hands, For(hands));
                int EndOf(int round) => round + 1 < rounds.Count ? rounds[round + 1].Turn : turns + 1;
                for (var turn = 0; turn < EndOf(-1); turn++)
                {
                    Expect("hand", turn, shown[turn].All(each => each["hand"].Count == 0));
                }
                for (var at = 0; at < rounds.Count; at++) Follow(hands, rounds[at], EndOf(at));
            }
            if (dealing.Dice is Dice dice) Roll(dice, For(dice));
            if (dealing.Pick is Pick pick) Pick(pick, For(pick));
        }

        private static bool Same(IEnumerable<string> cards, IEnumerable<string> others) =>
            cards.OrderBy(c => c, StringComparer.Ordinal).SequenceEqual(others.OrderBy(c => c, StringComparer.Ordinal));

        private object? UseOf(int size) =>
            dealing.Hands != null && size == deck.Count ? dealing.Hands :
            size <= 0 || size > MostItems ? null :
            size == dealing.Dice?.Faces ? dealing.Dice : (object?)dealing.Pick;

        private List<Round> Deal(Hands hands, Listed deals)
        {
            var (seats, rounds, number) = (Math.Max(1, evidence.IsBot?.Count ?? 1), new List<Round>(), 0);
            bool Voids(IEnumerable<int> hand) =>
                hands.Misdeal is Misdeal rule && rule.Holding.All(hand.Contains) && !rule.Lacking.Any(hand.Contains);
            foreach (var listed in deals)
            {
                foreach (var shuffle in listed)
                {
                    var (order, start) =
                        (shuffles.Order(shuffle.Number, shuffle.Size), hands.First + hands.MovesOn * number++);
                    IEnumerable<int> DealtTo(int seat) =>
                        order.Take(hands.Cards)
                            .Where((_, place) => (start + place / Math.Max(1, hands.Packet) - seat) % seats == 0);
                    var isVoid = Enumerable.Range(0, seats).Select(DealtTo).Any(Voids);
                    if (shuffle != listed.Last())
                    {
                        Expect("redeal", listed.Key, isVoid);
                        continue;
                    }
                    Expect("deal", listed.Key, !isVoid || listed.Key >= turns);
                    var hand = evidence.Seat is int own ? DealtTo(own) : Enumerable.Empty<int>();
                    rounds.Add(new Round(listed.Key, order.Select(n => deck[n]), hand.Select(n => deck[n])));
                }
            }
            return rounds;
        }

        /// <summary>Every card that the seat held in this round must have come to it as was declared.</summary>
        private void Follow(Hands hands, Round round, int end)
        {
            var piles = dealing.Piles
                .Select(pile => (pile, Due: round.Cards.Skip(pile.Start).Take(pile.Size).ToList()))
                .ToList();
            var left = new Queue<string>(round.Cards.Skip(dealing.Stock?.Start ?? 0));
            var came = new HashSet<string>(round.Hand.Concat(piles.SelectMany(each => each.Due)));
            var (lostTrack, sawTheDeal) = (FirstUnheard(hands, round.Turn, end), shown.Contains(round.Turn));
            for (var turn = round.Turn; turn < end; turn++)
            {
                var followed = round.Turn < turn && turn < lostTrack;
                foreach (var sign in followed ? signs[turn] : Enumerable.Empty<Sign>())
                {
                    var cards = sign.Kind == dealing.Stock?.Event ? Draw(sign, left) : sign.Values;
                    if (sign.Seat == evidence.Seat) came.UnionWith(cards);
                }
                foreach (var each in shown[turn])
                {
                    var asDealt = Same(each["hand"], round.Hand);
                    sawTheDeal |= asDealt;
                    if (turn == round.Turn) Expect("hand", turn, asDealt);
                    else if (followed)
                    {
                        var strays = each["hand"].Count(card => !came.Contains(card));
                        Expect("hand dealt", round.Turn, strays <= hands.Passed);
                    }
                    foreach (var (pile, due) in piles)
                    {
                        var cards = each[pile.Field];
                        if (cards.Count > 0 && (pile.Lasts || turn == round.Turn))
                        {
                            Expect(pile.Field, round.Turn, Same(cards, due));
                        }
                    }
                }
            }
            if (sawTheDeal) found.ShufflesChecked++;
            else if (round.Turn < turns) found.AddGap($"You didn't see the hand that was dealt at turn {round.Turn}.");
            if (lostTrack < end) found.AddGap($"You couldn't follow a hand's draws from turn {lostTrack} on.");
        }

        private List<string> Draw(Sign sign, Queue<string> stock)
        {
            var top = new List<string> { stock.Count > 0 ? stock.Dequeue() : "" };
            var held = sign.Seat != evidence.Seat || shown[sign.Turn].All(each => each["hand"].Contains(top[0]));
            Expect("draw", sign.Turn, held && (sign.Values.Count == 0 || Same(sign.Values, top)));
            return top;
        }

        /// <summary>The turn from which the seat can't know who drew what, or else the end.</summary>
        private int FirstUnheard(Hands hands, int dealtAt, int end) => evidence.Unheard
            .Where(each => (dealing.Stock != null || hands.PicksUp.Count > 0) && each.Last > dealtAt)
            .Select(each => Math.Max(each.First, dealtAt + 1))
            .Append(end)
            .Min();

        private void Roll(Dice dice, Listed rolls)
        {
            var soFar = new List<string>();
            for (var turn = 0; turn <= turns; turn++)
            {
                var due = rolls[turn]
                    .Select(each => shuffles.Order(each.Number, each.Size)[0] + 1)
                    .Select(face => face.ToString(CultureInfo.InvariantCulture))
                    .ToList();
                soFar.AddRange(due);
                var (told, next) = (Told(dice.Event, turn), 0);
                var inOrder = told.All(sign => (next = due.IndexOf(string.Join(" ", sign.Values), next) + 1) > 0);
                var latest = shown[turn].Select(each => each[dice.Field ?? ""]).ToList();
                var areLatest = latest.All(each => each.SequenceEqual(soFar.Skip(soFar.Count - each.Count)));
                Expect("roll", turn, inOrder && areLatest);
                Count("roll", turn, latest.Select(each => each.Count).Append(told.Count).Max(), due.Count);
            }
        }

        private void Pick(Pick pick, Listed picks)
        {
            for (var turn = 0; turn <= turns; turn++)
            {
                var (told, listed, seen) = (Told(pick.Event, turn), picks[turn].ToList(), 0);
                Expect("draw", turn, told.Count <= listed.Count);
                for (var at = 0; told.Count == listed.Count && at < told.Count; at++)
                {
                    if (!(told[at].Among is List<string> among)) continue;
                    var cards = deck.Intersect(among.Concat(told[at].Values)).ToList();
                    var item = shuffles.Order(listed[at].Number, listed[at].Size)[0];
                    var due = cards.Skip(item).Take(1);
                    Expect("draw", turn, cards.Count == listed[at].Size && Same(told[at].Values, due));
                    seen++;
                }
                Count("draw", turn, seen, listed.Count);
            }
        }

        private List<Sign> Told(string kind, int turn) => signs[turn].Where(sign => sign.Kind == kind).ToList();

        private void Count(string what, int turn, int seen, int made)
        {
            found.ShufflesChecked += Math.Min(seen, made);
            if (seen < made && turn < turns) found.AddGap($"You didn't see a {what} at turn {turn}.");
        }

        private void Expect(string what, int turn, bool holds) => found.Expect(what, turn, holds);

        private sealed class Round
        {
            public Round(int turn, IEnumerable<string> cards, IEnumerable<string> hand) =>
                (Turn, Cards, Hand) = (turn, cards.ToList(), hand.ToList());

            public int Turn { get; }

            /// <summary>The shuffled deck.</summary>
            public List<string> Cards { get; }

            public List<string> Hand { get; }
        }
    }
}
