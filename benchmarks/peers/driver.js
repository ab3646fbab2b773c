// A line on stdin asks for MATCHES of TRICKS each, with TABLES of them going at once. When they are
// all over, the answer on stdout is the number of moves that the server has confirmed.
const readline = require("node:readline");

// `playMatch(tricks)` resolves to the number of its moves.
module.exports = function drive(playMatch) {
  async function playMatches(matches, tricks, tables) {
    let moves = 0;
    async function keepTable() {
      while (matches-- > 0) {
        const played = await playMatch(tricks);
        moves += played;
      }
    }
    await Promise.all(Array.from({ length: tables }, keepTable));
    console.log(moves);
  }

  readline
    .createInterface({ input: process.stdin })
    .on("line", (line) => playMatches(...line.split(" ").map(Number)))
    .on("close", () => process.exit());
};
