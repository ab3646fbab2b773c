#nullable enable

using System;
using System.Collections.Generic;
using System.Threading;

namespace EmptySeat
{
    /// <summary>Runs callbacks in order and one at a time, on the context that made it.</summary>
    internal sealed class Callbacks
    {
        private readonly SynchronizationContext context =
            SynchronizationContext.Current ?? new SynchronizationContext();
        private readonly Queue<Action> waiting = new Queue<Action>();
        private bool posted, stopped;

        public void Add(Action callback)
        {
            lock (waiting)
            {
                if (!stopped) waiting.Enqueue(callback);
            }
            PostIfNeeded();
        }

        public void Stop()
        {
            lock (waiting)
            {
                stopped = true;
                waiting.Clear();
            }
        }

        private void PostIfNeeded()
        {
            lock (waiting)
            {
                if (posted || waiting.Count == 0) return;
                posted = true;
            }
            context.Post(_ => RunAll(), null);
        }

        /// <summary>A callback's exception goes to the context, and the rest still run.</summary>
        private void RunAll()
        {
            try
            {
                while (Next() is Action callback) callback();
            }
            finally
            {
                lock (waiting) posted = false;
                PostIfNeeded();
            }
        }

        private Action? Next()
        {
            lock (waiting) return waiting.Count > 0 ? waiting.Dequeue() : null;
        }
    }
}
