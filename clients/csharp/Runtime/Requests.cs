#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>A seat's requests, from when they are made until they are answered.</summary>
    internal sealed class Requests
    {
        private const int MaxFrameBytes = 64 << 10;

        private readonly SortedDictionary<long, Request> unanswered = new SortedDictionary<long, Request>();
        private readonly string prefix = Guid.NewGuid().ToString("N");
        private long nextId;

        /// <summary>In the order in which they were made.</summary>
        public IEnumerable<byte[]> Unanswered => unanswered.Values.Select(request => request.Frame);

        public Request Add(JObject message)
        {
            var id = nextId++;
            (message["id"], message["request_id"]) = (id, $"{prefix}-{id}");
            var request = new Request(message);
            // The gateway would hang up, and we would connect and send it again for ever.
            if (request.Frame.Length > MaxFrameBytes)
            {
                throw new RefusedException("too_large", $"over the limit of {MaxFrameBytes} bytes a message");
            }
            return unanswered[id] = request;
        }

        /// <summary>The request that has this id, which is then forgotten.</summary>
        public Request? Take(JToken? id) =>
            id?.Type == JTokenType.Integer && unanswered.Remove((long)id, out var request) ? request : null;

        public void FailAll(Exception error)
        {
            foreach (var request in unanswered.Values) request.Answer.SetException(error);
            unanswered.Clear();
        }
    }

    internal sealed class Request
    {
        public Request(JObject message) => (Message, Frame) = (message, Connection.Encode(message));

        public JObject Message { get; }

        public byte[] Frame { get; }

        public TaskCompletionSource<JObject> Answer { get; } =
            new TaskCompletionSource<JObject>(TaskCreationOptions.RunContinuationsAsynchronously);
    }
}
