#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace EmptySeat
{
    /// <summary>Something that the gateway sent.</summary>
    public abstract class JsonValue
    {
        private protected JsonValue(JToken? json) => Json = Read.Map(json);

        /// <summary>As it came, with any keys that a later release has added.</summary>
        public JObject Json { get; }

        /// <summary>Its JSON.</summary>
        public override string ToString() => Json.ToString(Formatting.None);
    }

    /// <summary>Reads JSON without reflection. A key that is left out has its empty value.</summary>
    internal static class Read
    {
        /// <summary>Null for anything but a JSON object.</summary>
        public static JObject? Parse(string text)
        {
            using var reader = new JsonTextReader(new StringReader(text));
            reader.DateParseHandling = DateParseHandling.None; // Chat may look like a date.
            try
            {
                return JToken.Load(reader) as JObject;
            }
            catch (JsonException)
            {
                return null;
            }
        }

        public static bool IsNull(JToken? token) => token == null || token.Type == JTokenType.Null;

        public static JToken? Any(JToken? token) => IsNull(token) ? null : token;

        public static int Int(JToken? token) => (int?)token ?? 0;

        public static long Long(JToken? token) => (long?)token ?? 0;

        public static double Double(JToken? token) => (double?)token ?? 0;

        public static bool Bool(JToken? token) => (bool?)token ?? false;

        public static string Text(JToken? token) => (string?)(token as JValue) ?? "";

        public static JObject Map(JToken? token) => token as JObject ?? new JObject();

        public static JToken? Item(JToken? token, int at) => (token as JArray)?.ElementAtOrDefault(at);

        public static List<T> List<T>(JToken? token, Func<JToken, T> item) =>
            (token as JArray)?.Select(item).ToList() ?? new List<T>();
    }
}
