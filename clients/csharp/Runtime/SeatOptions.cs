#nullable enable

using System;
using System.Collections.Generic;

namespace EmptySeat
{
    /// <summary>What a seat may be told beside its gateway and its token.</summary>
    public sealed class SeatOptions
    {
        /// <summary>More gateways' addresses, to try in turn after the first.</summary>
        public IReadOnlyList<string> OtherGateways { get; set; } = Array.Empty<string>();

        /// <summary>How long the opening keeps trying. A seat that has opened never gives up.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>After this much silence the gateway is pinged, and has half as long to answer.</summary>
        public TimeSpan Heartbeat { get; set; } = TimeSpan.FromSeconds(8);

        /// <summary>The last turn that an earlier seat saw. The first update tells what followed.</summary>
        public int? SinceTurn { get; set; }

        /// <summary>What an earlier seat's <see cref="Seat.SaveEvidence"/> gave.</summary>
        public string? Evidence { get; set; }
    }
}
