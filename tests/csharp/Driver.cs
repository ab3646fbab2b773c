// The C# client's driver, for the scenarios. tests/clients/drivers.py has the commands.
// Like Unity, it runs on one thread, and it stops if a callback comes on another.

#nullable enable

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using EmptySeat;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

internal sealed class Driver : SynchronizationContext
{
    private static readonly BlockingCollection<Action> Work = new();
    private static readonly Dictionary<string, Seat> Seats = new();
    private static readonly StreamWriter Output = new(Console.OpenStandardOutput()) { AutoFlush = true };
    private static int mainThread;

    public override void Post(SendOrPostCallback callback, object? state) => Work.Add(() => callback(state));

    private static void Main()
    {
        mainThread = Environment.CurrentManagedThreadId;
        SetSynchronizationContext(new Driver());
        Output.WriteLine();
        new Thread(() =>
        {
            using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
            while (input.ReadLine() is string line) Work.Add(() => Answer(Read.Parse(line)!));
            Environment.Exit(0);
        }).Start();
        foreach (var action in Work.GetConsumingEnumerable()) action();
    }

    private static void Write(JObject line)
    {
        if (Environment.CurrentManagedThreadId != mainThread) Environment.FailFast("a callback came on another thread");
        Output.WriteLine(line.ToString(Formatting.None));
    }

    private static string CodeOf(Exception error) => (error as RefusedException)?.Code ?? error.ToString();

    private static async void Answer(JObject command)
    {
        var answer = new JObject { ["number"] = command["number"] };
        try
        {
            answer["result"] = await CarryOut(command);
        }
        catch (Exception error)
        {
            answer["error"] = CodeOf(error);
        }
        Write(answer);
    }

    private static async Task<JToken?> CarryOut(JObject command)
    {
        var device = Read.Text(command["device"]);
        switch (Read.Text(command["do"]))
        {
            case "open":
                await Open(device, command);
                return null;
            case "ask":
                var asked = Ask(Seats[device], command["request"]!);
                await asked;
                return (asked as Task<Hint>)?.Result.Move;
            case "verify":
                return Told(Seats[device].Verify());
            case "judge":
                return Told(Judge(Read.List(command["updates"], each => new Update(each))));
            default:
                return Seats[device].Now.ToUnixTimeMilliseconds() / 1000.0;
        }
    }

    private static Task Open(string device, JObject command)
    {
        void Tell(string kind, JToken value) => Write(new JObject { ["device"] = device, [kind] = value });
        TimeSpan Seconds(string key) => TimeSpan.FromSeconds(Read.Double(command[key]));
        var options = new SeatOptions { Heartbeat = Seconds("heartbeat"), Patience = Seconds("patience") };
        var seat = Seats[device] = new Seat(Read.Text(command["gateway"]), Read.Text(command["token"]), options);
        seat.Chatted += said => Tell("said", said.Text);
        seat.ConnectionChanged += connected => Tell("connected", connected);
        seat.Ended += error => Tell("ended", error == null ? "quietly" : CodeOf(error));
        seat.Updated += update =>
        {
            var json = (JObject)update.Json.DeepClone();
            json["news"] = new JArray(update.News.Select(each => each.Json));
            json["local_deadline"] = update.LocalDeadline?.ToUnixTimeMilliseconds() / 1000.0;
            Tell("update", json);
            if (update.Table.Rematch is string rematch) Tell("rematch", rematch);
            if (update.Table.Turn == 1) seat.Wake(); // It must do no harm.
        };
        return seat.OpenAsync();
    }

    private static Task Ask(Seat seat, JToken request) => Read.Text(request["type"]) switch
    {
        "move" => seat.MoveAsync(Read.Int(request["turn"]), Read.Text(request["move"])),
        "ready" => seat.ReadyAsync(),
        "hint" => seat.HintAsync(),
        "say" => seat.SayAsync(Read.Text(request["text"])),
        "add_bot" => seat.AddBotAsync(Read.Text(request["bot"])),
        "sit" => seat.SitAsync(Read.Int(request["seat"])),
        "swap" => seat.SwapAsync(Read.Int(request["seats"]![0]), Read.Int(request["seats"]![1])),
        "remove" => seat.RemoveAsync(Read.Int(request["seat"])),
        "leave" => seat.LeaveAsync(),
        var other => throw new ArgumentException(other),
    };

    /// <summary>The verdict of a seat that saw these, and whose app was restarted twice.</summary>
    private static Verdict Judge(List<Update> updates)
    {
        var evidence = Evidence.Load(null);
        foreach (var update in updates)
        {
            evidence.Witness(update);
            if (update == updates[updates.Count / 2]) evidence = Evidence.Load(evidence.Save());
        }
        return Verdict.On(updates[^1].Record!, Evidence.Load(evidence.Save()));
    }

    private static JObject Told(Verdict verdict) => new()
    {
        ["fair"] = verdict.Fair,
        ["problems"] = new JArray(verdict.Problems),
        ["gaps"] = new JArray(verdict.Gaps),
        ["checked"] = verdict.ShufflesChecked,
    };
}
