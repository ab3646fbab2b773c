#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace EmptySeat
{
    public sealed partial class Update
    {
        /// <summary>The events since the update before, missed ones too, each once.</summary>
        public IReadOnlyList<NumberedEvent> News { get; private set; } = Array.Empty<NumberedEvent>();

        /// <summary>The deadline by this device's clock, however wrong that is.</summary>
        public DateTimeOffset? LocalDeadline { get; private set; }

        /// <summary>Your own entry in the table's seats. Null for a spectator.</summary>
        public SeatInfo? Own => Table.Seats.ElementAtOrDefault(Seat ?? -1);

        /// <summary>The moves that you may make now. Carrom lists none.</summary>
        public IReadOnlyList<string> Legal => Read.List(View?["legal"], Read.Text);

        /// <summary>Fills in what depends on the update before, and on the time of arrival.</summary>
        internal void Follow(Update? before)
        {
            var told = (before == null ? Enumerable.Empty<NumberedEvent>() : BeforeMissed)
                .Concat(Missed?.SelectMany(move => move.Events) ?? Enumerable.Empty<NumberedEvent>())
                .Concat(Events);
            var numbers = new HashSet<long>();
            News = told.Where(e => e.Number >= (before?.NextEvent ?? 0) && numbers.Add(e.Number)).ToList();
            if (TimeLeftMs is long left) LocalDeadline = DateTimeOffset.UtcNow.AddMilliseconds(left);
        }
    }
}
