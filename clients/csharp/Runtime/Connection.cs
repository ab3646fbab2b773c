#nullable enable

using System;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>One WebSocket, as JSON messages. It closes itself if the gateway goes silent.</summary>
    internal sealed class Connection : IDisposable
    {
        private readonly object gate = new object();
        private readonly ClientWebSocket socket = new ClientWebSocket();
        private readonly TaskCompletionSource<bool> opened = Signal(), closed = Signal();
        private readonly TimeSpan heartbeat;
        private readonly Timer timer;
        private Task sending;
        private bool pinged;

        public Connection(TimeSpan heartbeat)
        {
            this.heartbeat = heartbeat;
            socket.Options.KeepAliveInterval = TimeSpan.Zero;
            sending = opened.Task;
            timer = new Timer(_ => OnSilence(), null, heartbeat, Timeout.InfiniteTimeSpan);
        }

        /// <summary>Why it ended, if the platform said.</summary>
        public Exception? Cause { get; private set; }

        public static byte[] Encode(JObject message) => Encoding.UTF8.GetBytes(message.ToString(Formatting.None));

        /// <summary>Hands over each message until the connection ends. Throws only what `take` does.</summary>
        public async Task RunAsync(Uri address, Action<JObject> take)
        {
            // Not every platform's socket lets go of a connect or a read when it is aborted.
            await await Task.WhenAny(ReadAsync(address, take), closed.Task);
        }

        /// <summary>Messages go in order, once the socket is open.</summary>
        public void Send(byte[] message)
        {
            lock (gate) sending = sending.ContinueWith(_ => WriteAsync(message), TaskScheduler.Default).Unwrap();
        }

        /// <summary>Asks for a sign of life now.</summary>
        public void Ping()
        {
            Send(Encode(new JObject { ["type"] = "ping" }));
            SetTimer(pinging: true);
        }

        /// <summary>Hangs up at once, since a dead peer would never finish the closing handshake.</summary>
        public void Dispose()
        {
            lock (gate)
            {
                if (!closed.TrySetResult(true)) return;
                timer.Dispose();
            }
            Task.Run(socket.Dispose); // It may run a reader's code, which takes the seat's lock.
        }

        private static TaskCompletionSource<bool> Signal() =>
            new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);

        private void OnSilence()
        {
            if (pinged) Dispose();
            else Ping();
        }

        private void SetTimer(bool pinging)
        {
            lock (gate)
            {
                pinged = pinging;
                if (!closed.Task.IsCompleted)
                {
                    timer.Change(pinging ? heartbeat / 2 : heartbeat, Timeout.InfiniteTimeSpan);
                }
            }
        }

        private async Task ReadAsync(Uri address, Action<JObject> take)
        {
            if (!await Succeeds(() => socket.ConnectAsync(address, CancellationToken.None))) return;
            opened.SetResult(true);
            var buffer = new ArraySegment<byte>(new byte[8192]);
            using var message = new MemoryStream();
            WebSocketReceiveResult part = null!;
            while (await Succeeds(async () => part = await socket.ReceiveAsync(buffer, CancellationToken.None)))
            {
                if (part.MessageType == WebSocketMessageType.Close) return;
                SetTimer(pinging: false);
                message.Write(buffer.Array, 0, part.Count);
                if (!part.EndOfMessage) continue;
                var text = Encoding.UTF8.GetString(message.GetBuffer(), 0, (int)message.Length);
                message.SetLength(0);
                if (Read.Parse(text) is JObject json) take(json);
            }
        }

        /// <summary>A failure is left for the reader to find, which may have a refusal to read first.</summary>
        private Task<bool> WriteAsync(byte[] message) => Succeeds(() =>
            socket.SendAsync(new ArraySegment<byte>(message), WebSocketMessageType.Text, true, CancellationToken.None));

        private async Task<bool> Succeeds(Func<Task> io)
        {
            try
            {
                await io();
                return !closed.Task.IsCompleted;
            }
            catch (Exception error) // Each platform has its own kinds for a broken socket.
            {
                Cause ??= error;
                return false;
            }
        }
    }
}
