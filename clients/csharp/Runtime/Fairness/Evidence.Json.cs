#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    // Evidence as text, so that a match can still be checked after the app was closed.
    internal sealed partial class Evidence
    {
        private const int Version = 1;

        public static Evidence Load(string? saved)
        {
            if (saved is null or "") return new Evidence();
            var json = Read.Parse(saved);
            if (json == null || !JToken.DeepEquals(json["version"], Version))
            {
                throw new ArgumentException($"the evidence is not what SaveEvidence gives, in version {Version}");
            }
            return new Evidence
            {
                Commitment = (string?)json["commitment"],
                Game = (string?)json["game"],
                Dealing = Read.IsNull(json["dealing"]) ? null : new Dealing(json["dealing"]),
                BeforeDeal = Read.Bool(json["before_deal"]),
                Reopened = Read.Bool(json["reopened"]),
                IsBot = ListOrNull(json["is_bot"], Read.Bool),
                LobbySeat = (int?)json["lobby_seat"],
                Seat = (int?)json["seat"],
                Seating = ListOrNull(json["seating"], Read.Int),
                Salt = (string?)json["salt"],
                MovedAt = (string?)json["moved_at"],
                Turn = Read.Int(json["turn"]),
                NextEvent = Read.Long(json["next_event"]),
                Sightings = Read.List(json["sightings"], t => new Sighting
                {
                    Turn = Read.Int(t[0]),
                    Until = Read.Int(t[1]),
                    Shown = Read.Map(t[2]),
                }),
                Signs = Read.List(json["signs"], t => new Sign
                {
                    Turn = Read.Int(t[0]),
                    Kind = Read.Text(t[1]),
                    Seat = (int?)t[2],
                    Values = Read.List(t[3], Read.Text),
                    Among = ListOrNull(t[4], Read.Text),
                }),
                Boards = Read.List(json["boards"], t => new Board(t)),
                Unheard = Read.List(json["unheard"], t => (Read.Int(t[0]), Read.Int(t[1]))),
            };
        }

        public string Save() => new JObject
        {
            ["version"] = Version,
            ["commitment"] = Commitment,
            ["game"] = Game,
            ["dealing"] = Dealing?.Json,
            ["before_deal"] = BeforeDeal,
            ["reopened"] = Reopened,
            ["is_bot"] = ArrayOrNull(IsBot),
            ["lobby_seat"] = LobbySeat,
            ["seat"] = Seat,
            ["seating"] = ArrayOrNull(Seating),
            ["salt"] = Salt,
            ["moved_at"] = MovedAt,
            ["turn"] = Turn,
            ["next_event"] = NextEvent,
            ["sightings"] = new JArray(Sightings.Select(s => new JArray(s.Turn, s.Until, s.Shown))),
            ["signs"] = new JArray(Signs.Select(s =>
                new JArray { s.Turn, s.Kind, s.Seat, new JArray(s.Values), ArrayOrNull(s.Among) })),
            ["boards"] = new JArray(Boards.Select(board => board.Json)),
            ["unheard"] = new JArray(Unheard.Select(each => new JArray(each.First, each.Last))),
        }.ToString(Formatting.None);

        private static List<T>? ListOrNull<T>(JToken? token, Func<JToken, T> item) =>
            Read.IsNull(token) ? null : Read.List(token, item);

        private static JToken ArrayOrNull<T>(IEnumerable<T>? items) =>
            items == null ? JValue.CreateNull() : new JArray(items);
    }
}
