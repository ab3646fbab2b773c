#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>What the view's declared fields showed, from one turn until another.</summary>
    internal sealed class Sighting
    {
        public int Turn, Until;
        public JObject Shown = new JObject();

        public List<string> this[string field] => Read.List(Shown[field], Read.Text);
    }

    /// <summary>An event of a declared kind, with the turn that it led to.</summary>
    internal sealed class Sign
    {
        public int Turn;
        public string Kind = "";
        public int? Seat;

        /// <summary>Its cards, or its roll.</summary>
        public List<string> Values = new List<string>();

        /// <summary>For a pick, the cards that were left, if the seat was there to see them.</summary>
        public List<string>? Among;
    }

    /// <summary>What a seat notes while it plays, to hold the revealed record to afterwards.</summary>
    internal sealed partial class Evidence
    {
        /// <summary>As they were first shown.</summary>
        public string? Commitment, Game;
        public Dealing? Dealing;

        /// <summary>Whether those came in the lobby. After the deal, they promise nothing about it.</summary>
        public bool BeforeDeal;

        /// <summary>Whether the table went back to its lobby after a deal, where the salts could change.</summary>
        public bool Reopened;

        /// <summary>By seat, as play began.</summary>
        public List<bool>? IsBot;

        /// <summary>Our seat in a lobby that had no host to move us.</summary>
        public int? LobbySeat;
        public int? Seat;
        public IReadOnlyList<int>? Seating;
        public string? Salt, MovedAt;
        public int Turn;
        public long NextEvent;
        public List<Sighting> Sightings = new List<Sighting>();
        public List<Sign> Signs = new List<Sign>();
        public List<Board> Boards = new List<Board>();

        /// <summary>The stretches of turns whose events the seat missed.</summary>
        public List<(int First, int Last)> Unheard = new List<(int, int)>();

        public void Witness(Update update)
        {
            var table = update.Table;
            if (Commitment == null)
            {
                (Commitment, Game, Dealing, BeforeDeal) =
                    (table.Commitment, table.Game, table.Dealing, table.Stage == "lobby");
            }
            Seat = update.Seat;
            if (table.Stage == "lobby")
            {
                if (table.Host == null) LobbySeat ??= Seat; // With no host, nobody can move.
                Seating = null;
                if (IsBot == null) return;
                Forget(0);
                Boards.Clear();
                (Reopened, IsBot, Salt) = (true, null, null);
                return;
            }
            if (table.Turn < Turn || (table.Turn == Turn && Time(table.MovedAt) < Time(MovedAt))) Forget(table.Turn);
            if (IsBot == null || (table.Seating != null && Seating == null))
            {
                IsBot = table.Seats.Select(s => s != null && (s.Bot != null || s.Watching || s.JoinedTurn != null))
                    .ToList();
                Seating = table.Seating;
            }
            if (Dealing != null)
            {
                Hear(Dealing, update);
                // While nobody is to move, the view may be from before this turn's shuffles.
                if (update.View != null && table.ToMove != null && update.Own?.Watching != true) See(Dealing, update);
            }
            if (Board.FreshIn(update) is Board board && !JToken.DeepEquals(board.Json, Boards.LastOrDefault()?.Json))
            {
                Boards.Add(board);
            }
            (Turn, MovedAt, NextEvent) = (table.Turn, table.MovedAt, update.NextEvent);
        }

        private static DateTimeOffset? Time(string? text) =>
            text == null ? default(DateTimeOffset?) : DateTimeOffset.Parse(text, CultureInfo.InvariantCulture);

        /// <summary>The cards or numbers in a field, however it nests them.</summary>
        private static IEnumerable<string> Texts(JToken? value) =>
            value is JArray items ? items.SelectMany(Texts) :
            Read.IsNull(value) ? Enumerable.Empty<string>() : new[] { Read.Text(value) };

        /// <summary>After a restore, moves are made again, and may come out differently.</summary>
        private void Forget(int since)
        {
            (Turn, MovedAt) = (Math.Max(0, since - 1), null);
            Signs.RemoveAll(sign => sign.Turn >= since);
            Boards.RemoveAll(board => board.Turn > since);
            Unheard = Unheard.Where(each => each.First < since)
                .Select(each => (each.First, Math.Min(each.Last, since - 1)))
                .ToList();
            Sightings.RemoveAll(each => each.Turn >= since);
            foreach (var each in Sightings) each.Until = Math.Min(each.Until, since - 1);
        }

        private void See(Dealing dealing, Update update)
        {
            var (shown, turn, last) = (new JObject(), update.Table.Turn, Sightings.LastOrDefault());
            var fields = dealing.Piles.Select(pile => pile.Field)
                .Append(dealing.Dice?.Field)
                .Prepend(dealing.Hands == null ? null : "hand");
            foreach (var field in fields.OfType<string>()) shown[field] = new JArray(Texts(update.View?[field]));
            if (last != null && turn - last.Until <= 1 && JToken.DeepEquals(last.Shown, shown)) last.Until = turn;
            else Sightings.Add(new Sighting { Turn = turn, Until = turn, Shown = shown });
        }

        private void Hear(Dealing dealing, Update update)
        {
            var turn = update.Table.Turn;
            var told = (update.Missed ?? Array.Empty<MissedMove>())
                .Where(move => move.Turn >= Turn)
                .Select(move => (At: move.Turn + 1, Events: move.Events.AsEnumerable()))
                .ToList();
            var first = update.EventsFrom ?? (update.LastMove != null ? turn - 1 : turn);
            var firstHeard = told.Count > 0 ? told[0].At : first + 1;
            if (firstHeard > Turn + 1) Unheard.Add((Turn + 1, firstHeard - 1));
            else if (told.Count > 0) told.Insert(0, (Turn, update.BeforeMissed.Where(e => e.Number >= NextEvent)));
            if (told.Count == 0 && (turn != Turn || update.Table.MovedAt != MovedAt)) told.Add((turn, update.Events));
            foreach (var (at, events) in told)
            {
                foreach (var each in events) Note(at, each, dealing, at == turn ? update.View : null);
            }
        }

        private void Note(int turn, NumberedEvent told, Dealing dealing, JToken? view)
        {
            var sign = new Sign { Turn = turn, Kind = told.Kind, Seat = told.Seat, Values = told.Cards.ToList() };
            if (told.Kind == dealing.Dice?.Event) sign.Values = Texts(told.Detail?["die"]).ToList();
            else if (told.Kind == dealing.Pick?.Event)
            {
                if (view != null)
                {
                    sign.Among = Texts(view[dealing.Pick.Field]).Except(Texts(view[dealing.Pick.But ?? ""])).ToList();
                }
            }
            else if (told.Kind != dealing.Stock?.Event && dealing.Hands?.PicksUp.Contains(told.Kind) != true) return;
            Signs.Add(sign);
        }
    }
}
