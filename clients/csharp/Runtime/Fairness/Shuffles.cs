#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace EmptySeat
{
    /// <summary>One match's shuffles, byte for byte as docs/dealing.md fixes them.</summary>
    internal sealed class Shuffles
    {
        private const long WordValues = 1L << 32;

        private readonly byte[] seed, salt;

        public Shuffles(string seed, IEnumerable<string> seatSalts)
        {
            this.seed = FromHex(seed);
            salt = Sha256(seatSalts.Select(FromHex).SelectMany(each => each.Prepend((byte)each.Length)));
        }

        public string Commitment => ToHex(Sha256(Encoding.ASCII.GetBytes("commit").Concat(seed)));

        public static string NewSalt()
        {
            var bytes = new byte[16];
            RandomNumberGenerator.Fill(bytes);
            return ToHex(bytes);
        }

        public static bool IsHex(string text) => Regex.IsMatch(text, @"\A([0-9a-fA-F]{2})*\z");

        public static string ToHex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

        /// <summary>The shuffle that has this number: an order of the numbers below the size.</summary>
        public int[] Order(int number, int size) => Shuffle(salt, (uint)number, size);

        /// <summary>The lobby seat of the player who gets each seat of a quick match.</summary>
        public int[] Seating(int seats) => Shuffle(new byte[32], uint.MaxValue, seats);

        private static byte[] FromHex(string hex) =>
            Enumerable.Range(0, hex.Length / 2).Select(at => Convert.ToByte(hex.Substring(2 * at, 2), 16)).ToArray();

        private static byte[] BigEndian(uint n) => new[] { (byte)(n >> 24), (byte)(n >> 16), (byte)(n >> 8), (byte)n };

        private static byte[] Sha256(IEnumerable<byte> bytes)
        {
            using var hash = SHA256.Create();
            return hash.ComputeHash(bytes.ToArray());
        }

        private static IEnumerable<long> Words(IEnumerable<byte> prefix)
        {
            for (uint count = 0; ; count++)
            {
                var block = Sha256(prefix.Concat(BigEndian(count)));
                for (var at = 0; at < block.Length; at += 4)
                {
                    yield return block.Skip(at).Take(4).Aggregate(0L, (word, next) => word << 8 | next);
                }
            }
        }

        private int[] Shuffle(byte[] withSalt, uint number, int size)
        {
            using var words = Words(seed.Concat(withSalt).Concat(BigEndian(number))).GetEnumerator();
            var order = Enumerable.Range(0, size).ToArray();
            for (var i = size - 1; i > 0; i--)
            {
                // Words past the last whole multiple would favour the small answers.
                do words.MoveNext();
                while (words.Current >= WordValues - WordValues % (i + 1));
                var j = words.Current % (i + 1);
                (order[i], order[j]) = (order[j], order[i]);
            }
            return order;
        }
    }
}
