#nullable enable

using System;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>
    /// A player's side of a table, which finds its way back after a dropped connection. Its events
    /// come in order, on the context that made it, which in Unity is the main thread. Each request
    /// completes once its effect is stored, or throws <see cref="RefusedException"/>.
    /// </summary>
    public sealed partial class Seat : IDisposable
    {
        /// <summary>Makes a seat for a ticket's token, or a spectator's. Subscribe, and then open it.</summary>
        public Seat(string gateway, string token, SeatOptions? options = null)
        {
            this.token = token;
            this.options = options ??= new SeatOptions();
            if (options.Heartbeat <= TimeSpan.Zero)
            {
                throw new ArgumentException("the heartbeat must be more than 0 seconds");
            }
            gateways = new Gateways(options.OtherGateways.Prepend(gateway), options.Patience);
            evidence = Evidence.Load(options.Evidence);
            salt = evidence.Salt ?? Shuffles.NewSalt();
        }

        /// <summary>Each update. A finished table may send one more, which names its rematch.</summary>
        public event Action<Update>? Updated;

        /// <summary>What is said at the table, your own words included. Show it with rich text off.</summary>
        public event Action<Said>? Chatted;

        /// <summary>False when the connection is lost, and true when it is back.</summary>
        public event Action<bool>? ConnectionChanged;

        /// <summary>The last event: null after leaving a lobby or a minute after the end, or else why.</summary>
        public event Action<Exception?>? Ended;

        /// <summary>The newest update, which <see cref="Updated"/> may not have told yet.</summary>
        public Update? Latest { get; private set; }

        /// <summary>The server's time, however wrong this device's clock is.</summary>
        public DateTimeOffset Now
        {
            get { lock (gate) return DateTimeOffset.UtcNow + clockLag; }
        }

        /// <summary>Completes once the first update is in. It takes the seat from any other device.</summary>
        public Task OpenAsync()
        {
            lock (gate) running ??= Task.Run(StayConnectedAsync);
            return opened.Task;
        }

        /// <summary>Checks the connection at once. Call it when the app comes back to the front.</summary>
        public void Wake()
        {
            lock (gate) connection?.Ping();
            gateways.EndPause();
        }

        /// <summary>Makes a move. The turn is the table's, in the update that the player chose from.</summary>
        public Task MoveAsync(int turn, string move) =>
            AskAsync("move", new JObject { ["turn"] = turn, ["move"] = move });

        /// <summary>Ready for the next deal. Like any request, it brings back a seat that is away.</summary>
        public Task ReadyAsync() => AskAsync("ready");

        /// <summary>Stirs up to 64 bytes into every shuffle, in place of the seat's own random ones.</summary>
        public Task SaltAsync(byte[] bytes)
        {
            lock (gate) return AskAsync("salt", new JObject { ["salt"] = salt = Shuffles.ToHex(bytes) });
        }

        /// <summary>As the host, seats a bot.</summary>
        public Task AddBotAsync(string bot, int? seat = null, string? name = null) =>
            AskAsync("add_bot", new JObject { ["bot"] = bot, ["seat"] = seat, ["name"] = name });

        /// <summary>In the lobby, moves to that seat.</summary>
        public Task SitAsync(int seat) => AskAsync("sit", new JObject { ["seat"] = seat });

        /// <summary>As the host, has two seats change places.</summary>
        public Task SwapAsync(int first, int second) =>
            AskAsync("swap", new JObject { ["seats"] = new JArray(first, second) });

        /// <summary>As the host, empties a seat.</summary>
        public Task RemoveAsync(int seat) => AskAsync("remove", new JObject { ["seat"] = seat });

        /// <summary>Chats, until a minute after the end.</summary>
        public Task SayAsync(string text) => AskAsync("say", new JObject { ["text"] = text });

        /// <summary>Asks what the stand-in would play.</summary>
        public async Task<Hint> HintAsync() => new Hint(await AskAsync("hint").ConfigureAwait(false));

        /// <summary>Leaves the table for good.</summary>
        public Task LeaveAsync() => GoAsync("leave");

        /// <summary>Leaves, and forfeits.</summary>
        public Task GiveUpAsync() => GoAsync("give_up");

        /// <summary>Checks the finished match's record against what this seat saw and gave.</summary>
        public Verdict Verify()
        {
            lock (gate)
            {
                var record =
                    Latest?.Record ?? throw new InvalidOperationException("the table hasn't revealed its seed");
                return Verdict.On(record, evidence);
            }
        }

        /// <summary>What <see cref="Verify"/> rests on, for a later seat. It holds the player's cards.</summary>
        public string SaveEvidence()
        {
            lock (gate) return evidence.Save();
        }

        /// <summary>Hangs up without leaving, so the table holds the seat. No more events come.</summary>
        public void Dispose()
        {
            callbacks.Stop();
            Stop(new UnavailableException("this seat's connection is closed"), quietly: true);
        }

        private async Task GoAsync(string type)
        {
            leaving = true;
            try
            {
                await AskAsync(type).ConfigureAwait(false);
            }
            catch (RefusedException refused) when (HasLeft(refused))
            {
                // The answer was lost, and the token died with the seat.
            }
        }
    }
}
