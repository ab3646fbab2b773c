#nullable enable

using System;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    // The seat's side of clients/README.md. It runs off the main thread, under one lock.
    public sealed partial class Seat
    {
        private static readonly TimeSpan Linger = TimeSpan.FromMinutes(1);

        private readonly object gate = new object();
        private readonly string token;
        private readonly SeatOptions options;
        private readonly Gateways gateways;
        private readonly Evidence evidence;
        private readonly Requests requests = new Requests();
        private readonly Callbacks callbacks = new Callbacks();
        private readonly TaskCompletionSource<bool> opened =
            new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);

        private Task? running;
        private Connection? connection;
        private Timer? lingering;
        private Exception? failure;
        private TimeSpan clockLag;
        private string salt;
        private bool greeted, leaving;

        private async Task<JObject> AskAsync(string type, JObject? keys = null)
        {
            Request request;
            lock (gate)
            {
                if (failure != null) throw failure;
                (keys ??= new JObject())["type"] = type;
                request = requests.Add(keys);
                if (greeted) connection?.Send(request.Frame);
            }
            return await request.Answer.Task.ConfigureAwait(false);
        }

        private async Task StayConnectedAsync()
        {
            try
            {
                await gateways.RetryAsync(ReadUntilLostAsync, () => Latest != null);
            }
            catch (Exception error) // Whatever it is, nobody may be left waiting on this loop.
            {
                Stop(error, quietly: HasLeft(error));
            }
        }

        private async Task ReadUntilLostAsync(Uri address)
        {
            using var own = new Connection(options.Heartbeat);
            lock (gate)
            {
                if (failure != null) return;
                connection = own;
                own.Send(Connection.Encode(Hello()));
                own.Send(Connection.Encode(new JObject { ["type"] = "ping" }));
            }
            try
            {
                await own.RunAsync(address, message => Take(message, own));
                throw new UnavailableException($"can't reach the gateway at {address.Authority}", own.Cause);
            }
            catch (UnavailableException)
            {
                lock (gate)
                {
                    if (failure != null) return;
                    if (greeted) callbacks.Add(() => ConnectionChanged?.Invoke(false));
                    (connection, greeted) = (null, false);
                }
                throw;
            }
        }

        private JObject Hello() => new JObject
        {
            ["type"] = "hello",
            ["token"] = token,
            ["features"] = new JArray("chat"),
            ["since_turn"] = Latest?.Table.Turn ?? options.SinceTurn,
            ["resume"] = Latest?.Revision,
        };

        /// <summary>Throws a refusal that is about the connection. An unknown type is passed over.</summary>
        private void Take(JObject message, Connection from)
        {
            lock (gate)
            {
                if (from != connection || failure != null) return;
                switch (Read.Text(message["type"]))
                {
                    case "update":
                        TakeUpdate(new Update(message));
                        if (!greeted) Begin(from);
                        break;
                    case "said":
                        callbacks.Add(() => Chatted?.Invoke(new Said(message)));
                        break;
                    case "pong":
                        clockLag =
                            DateTimeOffset.UnixEpoch.AddSeconds(Read.Double(message["time"])) - DateTimeOffset.UtcNow;
                        break;
                    case "ok":
                    case "hint":
                        TakeAnswer(message);
                        break;
                    case "refused":
                        TakeRefusal(message["id"], new Problem(message["error"]));
                        break;
                }
            }
        }

        private void TakeUpdate(Update update)
        {
            if (!greeted && Latest != null) callbacks.Add(() => ConnectionChanged?.Invoke(true));
            // A hello's answer is the table as it now is, even if the store has gone back.
            if (greeted ? update.Revision <= Latest?.Revision : update.Revision == Latest?.Revision) return;
            update.Follow(Latest);
            Latest = update;
            evidence.Witness(update);
            callbacks.Add(() => Updated?.Invoke(update));
            if (update.Table.Stage != "finished") return;
            var over = new RefusedException("conflict", "the table is over");
            lingering ??= new Timer(_ => Stop(over, quietly: true), null, Linger, Timeout.InfiniteTimeSpan);
        }

        /// <summary>Sends what is still unanswered, and the salt.</summary>
        private void Begin(Connection fresh)
        {
            if (Latest?.Table.Stage == "lobby" && Latest.Own is { Bot: null })
            {
                // If play starts first, the verdict reports the gap.
                var salting = requests.Add(new JObject { ["type"] = "salt", ["salt"] = salt });
                salting.Answer.Task.ContinueWith(task => task.Exception, TaskScheduler.Default);
            }
            foreach (var frame in requests.Unanswered) fresh.Send(frame);
            greeted = true;
            opened.TrySetResult(true);
        }

        private void TakeAnswer(JObject answer)
        {
            if (!(requests.Take(answer["id"]) is Request request)) return;
            evidence.Salt = (string?)request.Message["salt"] ?? evidence.Salt;
            request.Answer.SetResult(answer);
        }

        private void TakeRefusal(JToken? id, Problem problem)
        {
            // It may be this gateway alone that is cut off, so the next one is asked.
            if (problem.Code == "unavailable") throw new UnavailableException(problem.Message);
            var refused = new RefusedException(problem.Code, problem.Message, problem.Rule);
            if (Read.IsNull(id)) throw refused;
            requests.Take(id)?.Answer.SetException(refused);
        }

        /// <summary>Leaving a lobby frees the seat, and its token dies with it.</summary>
        private bool HasLeft(Exception error) => leaving && error is RefusedException { Code: "unauthorized" };

        private void Stop(Exception error, bool quietly)
        {
            lock (gate)
            {
                if (failure != null) return;
                failure = error;
                lingering?.Dispose();
                connection?.Dispose();
                requests.FailAll(error);
                if (!opened.TrySetException(error)) callbacks.Add(() => Ended?.Invoke(quietly ? null : error));
            }
        }
    }
}
