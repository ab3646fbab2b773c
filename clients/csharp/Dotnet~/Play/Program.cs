// Plays a match on hints against three bots, and checks its deal. Its argument is the game.

using System;
using System.Linq;
using System.Net.Http;
using System.Threading.Tasks;
using EmptySeat;
using Newtonsoft.Json.Linq;

var gateway = Environment.GetEnvironmentVariable("GATEWAY");
var key = Environment.GetEnvironmentVariable("API_KEY");
if (gateway == null || key == null) return Fail("Set GATEWAY, such as http://127.0.0.1:8080, and API_KEY.");

try
{
    using var seat = new Seat(gateway, await TokenFromTheBackend(args.FirstOrDefault() ?? "euchre"));
    var finished = new TaskCompletionSource<bool>();
    seat.Ended += error => finished.TrySetException(error ?? new InvalidOperationException("the seat is gone"));
    seat.Updated += async update =>
    {
        foreach (var happened in update.News) Console.WriteLine(happened.Text);
        try
        {
            if (update.Table.Stage == "finished") finished.TrySetResult(true);
            else if (update.Table.ToMove == update.Seat)
            {
                await seat.MoveAsync(update.Table.Turn, (await seat.HintAsync()).Move);
            }
            else if (update.Table.Stage is "lobby" or "between_hands" && update.Own?.Ready == false)
            {
                await seat.ReadyAsync();
            }
        }
        catch (Exception error) when (error is RefusedException or UnavailableException)
        {
            Console.Error.WriteLine(error.Message); // The table may have moved on meanwhile.
        }
    };
    await seat.OpenAsync();
    await finished.Task;
    var verdict = seat.Verify();
    if (!verdict.Fair) return Fail(string.Join("\n", verdict.Problems.Concat(verdict.Gaps)));
    Console.WriteLine($"The deal was fair. Shuffles checked: {verdict.ShufflesChecked}.");
    return 0;
}
catch (Exception error)
    when (error is RefusedException or UnavailableException or HttpRequestException or ArgumentException)
{
    return Fail(error.Message);
}

// In a real game your backend does this, and the API key never reaches the app.
async Task<string> TokenFromTheBackend(string game)
{
    var order = new JObject
    {
        ["game"] = game,
        ["seats"] = 4,
        ["host"] = new JObject { ["id"] = "u-17" },
        ["bots"] = new JArray("easy", "easy", "easy"),
        ["settings"] = new JObject { ["pace_ms"] = 0, ["hints"] = true },
    };
    using var http = new HttpClient();
    http.DefaultRequestHeaders.Add("Authorization", $"Bearer {key.Trim()}");
    var address = (gateway.Contains("://") ? gateway : $"http://{gateway}").TrimEnd('/');
    using var response = await http.PostAsync($"{address}/v1/tables", new StringContent(order.ToString()));
    var answer = await response.Content.ReadAsStringAsync();
    if (!response.IsSuccessStatusCode) throw new HttpRequestException(answer);
    return (string)JObject.Parse(answer)["tickets"]![0]!["token"]!;
}

static int Fail(string message)
{
    Console.Error.WriteLine(message);
    return 1;
}
