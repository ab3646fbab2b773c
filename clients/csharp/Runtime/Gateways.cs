#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace EmptySeat
{
    /// <summary>Reaches one of several gateways, and tries the next when it fails.</summary>
    internal sealed class Gateways
    {
        private const double LongestTrySeconds = 20;

        /// <summary>A connection that dies sooner counts as a failure, so the pauses keep growing.</summary>
        private const double SteadySeconds = 5;

        private readonly List<Uri> addresses;
        private readonly TimeSpan patience;
        private readonly Random random = new Random();
        private volatile TaskCompletionSource<bool>? pausing;

        public Gateways(IEnumerable<string> addresses, TimeSpan patience) =>
            (this.addresses, this.patience) = (addresses.Select(SocketAt).ToList(), patience);

        /// <summary>Tries each in turn while that is unavailable, until patience ends or for ever.</summary>
        public async Task RetryAsync(Func<Uri, Task> attempt, Func<bool> forEver)
        {
            var secondsLeft = patience.TotalSeconds;
            for (int tries = 0, failures = 0; ; tries++, failures++)
            {
                var watch = Stopwatch.StartNew();
                try
                {
                    await attempt(addresses[tries % addresses.Count]);
                    return;
                }
                catch (UnavailableException)
                {
                    var lasted = watch.Elapsed.TotalSeconds;
                    if (lasted > SteadySeconds) failures = 0;
                    var pause = LongestPause(failures) * (1 + random.NextDouble()) / 2;
                    // Time suspended isn't time spent trying.
                    secondsLeft -= Math.Min(lasted, LongestTrySeconds) + pause;
                    if (secondsLeft < 0 && !forEver()) throw;
                    pausing = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
                    await Task.WhenAny(Task.Delay(TimeSpan.FromSeconds(pause)), pausing.Task);
                }
            }
        }

        public void EndPause() => pausing?.TrySetResult(true);

        private static double LongestPause(int failures) =>
            failures < 60 ? Math.Min(0.05 * Math.Pow(2, failures), 1) : 5;

        private static Uri SocketAt(string address)
        {
            const string shape = @"^(?:(?:http|ws)(s?)://)?((?!.*://)[^\s@?#]+?)/?$";
            var parts = Regex.Match(address.Trim(), shape, RegexOptions.IgnoreCase);
            var text = $"ws{parts.Groups[1].Value}://{parts.Groups[2].Value}/v1/play";
            if (parts.Success && Uri.TryCreate(text, UriKind.Absolute, out var uri)) return uri;
            throw new ArgumentException($"'{address}' is not a gateway's address, such as 127.0.0.1:8080");
        }
    }
}
