#nullable enable

using System;

namespace EmptySeat
{
    /// <summary>The server said no, and the request had no effect.</summary>
    public sealed class RefusedException : Exception
    {
        internal RefusedException(string code, string message, string? rule = null) : base(message) =>
            (Code, Rule) = (code, rule);

        /// <summary>The kind of refusal, such as `replaced` or `illegal_move`. More may come.</summary>
        public string Code { get; }

        /// <summary>The id of the game's rule that a move broke, or of why a seat was lost.</summary>
        public string? Rule { get; }
    }

    /// <summary>No gateway gave an answer, so a request may or may not have had its effect.</summary>
    public sealed class UnavailableException : Exception
    {
        internal UnavailableException(string message, Exception? cause = null) : base(message, cause) { }
    }
}
