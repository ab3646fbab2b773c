#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace EmptySeat
{
    /// <summary>Whether a finished match took its chance from the seed that was promised.</summary>
    public sealed class Verdict
    {
        private readonly List<string> problems = new List<string>(), gaps = new List<string>();

        private Verdict() { }

        /// <summary>Whether the deal is verified, which takes no problems and no gaps.</summary>
        public bool Fair => problems.Count == 0 && gaps.Count == 0;

        /// <summary>Each way in which the record contradicts what this seat saw or gave, as a sentence.</summary>
        public IReadOnlyList<string> Problems => problems;

        /// <summary>Each thing that this seat couldn't check. These are no sign of cheating.</summary>
        public IReadOnlyList<string> Gaps => gaps;

        /// <summary>How many shuffles were made again, and compared with what this seat saw.</summary>
        public int ShufflesChecked { get; internal set; }

        /// <summary>Checks a record against what one seat saw and gave. It doesn't referee the moves.</summary>
        internal static Verdict On(Record record, Evidence evidence)
        {
            var found = new Verdict();
            if (record.Seed is null or "" || record.SeatSalts == null
                || !record.SeatSalts.Append(record.Seed).All(Shuffles.IsHex))
            {
                found.problems.Add("The record has no readable seed and salts.");
                return found;
            }
            var shuffles = new Shuffles(record.Seed, record.SeatSalts);
            found.CheckPromises(record.SeatSalts, evidence, shuffles);
            if (!IsFairlySeated(record, evidence, shuffles.Seating(record.SeatSalts.Count)))
            {
                found.problems.Add("The seats are not as the seed gives them.");
            }
            if (evidence.Game == "carrom") found.CompareBoards(evidence, shuffles);
            else found.CompareShuffles(record, evidence, shuffles);
            return found;
        }

        internal void AddGap(string gap) => gaps.Add(gap);

        internal void Expect(string what, int turn, bool holds)
        {
            var problem = $"The {what} at turn {turn} is not what the seed gives.";
            if (!holds && !problems.Contains(problem)) problems.Add(problem);
        }

        /// <summary>A table that could seat people as it liked could choose among the hands.</summary>
        private static bool IsFairlySeated(Record record, Evidence evidence, int[] order)
        {
            var (seat, lobbySeat) = (evidence.Seat ?? -1, evidence.LobbySeat);
            if (!(record.Seating?.Count > 0) && evidence.Seating == null) return lobbySeat == null || lobbySeat == seat;
            var followed = lobbySeat == null || Array.IndexOf(order, lobbySeat.Value) == seat;
            return followed && record.Seating?.SequenceEqual(order) == true
                && evidence.Seating?.SequenceEqual(order) != false;
        }

        /// <summary>A table that knows the seed could choose the cards with any salt that it may make up.</summary>
        private void CheckPromises(IReadOnlyList<string> salts, Evidence evidence, Shuffles shuffles)
        {
            var salted = !string.IsNullOrEmpty(evidence.Salt);
            if (shuffles.Commitment != evidence.Commitment)
            {
                problems.Add("The seed doesn't match the commitment that you saw.");
            }
            if (salted && evidence.Salt != salts.ElementAtOrDefault(evidence.Seat ?? -1))
            {
                problems.Add("The cards weren't shuffled with the salt that you gave.");
            }
            if (evidence.IsBot is List<bool> isBot
                && (salts.Count != isBot.Count || salts.Where((salt, at) => salt != "" && isBot[at]).Any()))
            {
                problems.Add("The record has salts that no person at the table gave.");
            }
            if (!evidence.BeforeDeal) gaps.Add("You didn't see the commitment before the deal.");
            if (evidence.Reopened) gaps.Add("The table went back to its lobby after a deal, and dealt again.");
            if (!salted) gaps.Add("You gave no salt, so you had no part in the shuffles.");
        }

        private void CompareBoards(Evidence evidence, Shuffles shuffles)
        {
            foreach (var board in evidence.Boards) Expect(board.Kind, board.Turn, board.IsFair(shuffles));
            ShufflesChecked = evidence.Boards.Count;
            if (ShufflesChecked == 0) gaps.Add("You saw no deal that could be compared with the seed.");
        }

        private void CompareShuffles(Record record, Evidence evidence, Shuffles shuffles)
        {
            var (turns, findings) = (Math.Max(record.Moves.Count, evidence.Turn), problems.Count + gaps.Count);
            var inOrder = record.Shuffles?.Select(each => each.Item1).Prepend(0).Append(turns);
            if (evidence.Dealing == null) gaps.Add("The table didn't say how this game uses its shuffles.");
            else if (record.Shuffles == null) gaps.Add("The record doesn't list its shuffles.");
            else if (!inOrder.SequenceEqual(inOrder.OrderBy(turn => turn)))
            {
                problems.Add("The record's shuffles are out of order.");
            }
            else new Comparison(evidence, evidence.Dealing, shuffles, turns, this).Run(record.Shuffles);
            if (ShufflesChecked == 0 && problems.Count + gaps.Count == findings)
            {
                gaps.Add("The match had no shuffle to check.");
            }
        }
    }
}
