#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>A carrom opening or a Tal Gach scatter, by version 1 of the mapping in docs/carrom.md.</summary>
    internal sealed class Board : JsonValue
    {
        private const int ShuffleSize = 120, Pieces = 19;
        private const double Gap = 0.01, Degree = Math.PI / 180;

        public Board(JToken json) : base(json) { }

        public string Kind => Read.Text(Json["kind"]);

        public int Turn => Read.Int(Json["turn"]);

        private double Spacing => 2 * Read.Double(Json["coin_radius"]) + Gap;

        /// <summary>The board, if this update still shows it as chance set it.</summary>
        public static Board? FreshIn(Update update)
        {
            if (update.Table.Game != "carrom" || update.View == null) return null;
            var view = new CarromView(update.View);
            var seen = new JObject { ["turn"] = update.Table.Turn, ["coin_radius"] = view.Options.Physics.CoinRadius };
            if (view.Options.Mode == "classic" && view.Board.Strokes == 0)
            {
                (seen["kind"], seen["board"]) = ("opening", view.BoardsPlayed);
                seen["places"] = Points(view.Board.White.Concat(view.Board.Black));
                return new Board(seen);
            }
            if (update.Events.Count == 0 || update.Events[0].Kind != "scatter") return null;
            var paths = new CarromPaths(update.Events[0].Detail);
            var starts = paths.Discs
                .Select((_, disc) => paths.Path.FirstOrDefault(leg => leg.Disc == disc && leg.Kind == "start"));
            (seen["kind"], seen["places"]) = ("scatter", Points(paths.Discs.Select(disc => (disc.X, disc.Y))));
            seen["velocities"] = Points(starts.Select(leg => (leg?.Vx ?? 0, leg?.Vy ?? 0)));
            return new Board(seen);
        }

        public bool IsFair(Shuffles shuffles) => Kind == "opening" ? IsFairOpening(shuffles) : IsFairScatter(shuffles);

        private static JArray Points(IEnumerable<(double X, double Y)> points) =>
            new JArray(points.Select(p => new JArray(p.X, p.Y)));

        private static Complex Towards(double angle, double length) => Complex.FromPolarCoordinates(length, angle);

        private static bool Near(IEnumerable<Complex> due, List<Complex> seen, double tolerance) =>
            due.Select((point, at) => at < seen.Count && (point - seen[at]).Magnitude < tolerance).All(near => near);

        private static double Size(IEnumerable<Complex> vectors) =>
            Math.Sqrt(vectors.Sum(v => v.Magnitude * v.Magnitude));

        private List<Complex> Seen(string key) =>
            Read.List(Json[key], p => new Complex(Read.Double(p[0]), Read.Double(p[1])));

        /// <summary>The centre, six places round it, six in line behind those, and six between them.</summary>
        private IEnumerable<Complex> Rosette(double heading)
        {
            IEnumerable<Complex> Ring(double spacings, int offset) =>
                Enumerable.Range(0, 6).Select(n => Towards(heading + (offset + 60 * n) * Degree, spacings * Spacing));
            return Ring(1, 0).Concat(Ring(2, 0)).Concat(Ring(Math.Sqrt(3), 30)).Prepend(Complex.Zero);
        }

        private bool IsFairOpening(Shuffles shuffles)
        {
            var order = shuffles.Order(Read.Int(Json["board"]), ShuffleSize);
            double Nudge(int item) => 0.003 * (2.0 * order[item] / 119 - 1);
            var coins = Rosette(order[0] * Degree)
                .Skip(1)
                .Select((at, n) => at + new Complex(Nudge(1 + 2 * n), Nudge(2 + 2 * n)))
                .ToList();
            var whitesFirst = Enumerable.Range(0, coins.Count).OrderBy(n => (n < 6 ? n % 2 == 0 : n < 12) ? 0 : 1);
            return Near(whitesFirst.Select(n => coins[n]), Seen("places"), 1e-6);
        }

        private bool IsFairScatter(Shuffles shuffles)
        {
            var order = shuffles.Order(1, ShuffleSize); // The opening takes shuffle 0, and ignores it.
            var (places, velocities) = (Seen("places"), Seen("velocities").Take(Pieces).ToList());
            var heading = (-places.LastOrDefault()).Phase; // The last disc is the striker.
            var rosette = Rosette(heading).ToList();
            var ranked = Enumerable.Range(0, Pieces).OrderBy(n => order[Pieces + n]).ToList();
            var thrown = ranked
                .Select(n => Towards(3 * order[n] * Degree, 1) + Towards(heading, 0.5) + rosette[n] / Spacing / 2)
                .ToList();
            // The blow's force scales every throw alike. Events have four decimals, hence the tolerance.
            var scale = Size(velocities) / Size(thrown);
            return Near(ranked.Select(n => rosette[n] + Towards(heading, 2 * Spacing + Gap)), places, 0.01)
                && Near(thrown.Select(each => each * scale), velocities, 0.1);
        }
    }
}
