// What a newcomer is told of each game: its tile on the first screen, and its rules.

import type { Game } from "@emptyseat/client";

interface Guide {
  about: string;
  cards: string[];
  rules: string[];
}

const GUIDES: Record<Game, Guide> = {
  euchre: {
    about: "Five tricks with a partner. First to 5 points.",
    cards: ["AH", "JD", "JH"],
    rules: [
      "You and the player opposite are partners. The first side to 5 points wins.",
      "Each in turn passes, or makes the turned-up card's suit trump, and the dealer swaps that card in. If all pass, any other suit may be named, and the dealer must name one.",
      "The best trump is its jack, the right bower. Next is the other jack of that colour, the left bower, which counts as a trump. Then come A, K, Q, 10 and 9.",
      "Follow suit if you can. The highest trump wins the trick, or else the highest card of the suit led. The winner leads.",
      "The side that made trump scores 1 for three tricks, and 2 for all five, or 4 if the maker went alone. With fewer than three, the other side scores 2.",
    ],
  },
  thulla: {
    about: "Shed your cards. The last one holding loses.",
    cards: ["7D", "QC", "AS"],
    rules: [
      "Get rid of your cards, and you are safe. The last player with cards loses.",
      "AS opens, and that first trick is thrown away whatever is played.",
      "Follow suit if you can. If everyone does, the trick is thrown away, and its highest card leads next. Aces are high.",
      "If you can't follow, throw any card. That is a thulla: whoever played highest in the suit led picks up the pile.",
      "Before you lead, you may call for the next player's hand. If they agree, they are safe, and you take all their cards.",
    ],
  },
  tarot: {
    about: "One hand: the taker against the rest.",
    cards: ["NH", "EX", "21T"],
    rules: [
      "The highest bidder, the taker, plays against the rest. At five seats they call a king, whose holder is their secret partner.",
      "After a petite (stakes ×1) or a garde (×2), the taker picks up the spare cards, the chien, and discards as many. In a garde sans (×4) the chien counts for the taker unseen, and in a garde contre (×6) for the others.",
      "Follow suit, or else trump. A trump must top the trick's best if it can. EX, the Excuse, may be played at any time, and doesn't win the trick.",
      "1T, 21T and EX are the oudlers. They and kings count 4½, queens 3½, knights (N) 2½, jacks 1½, and other cards ½.",
      "The taker needs 56, 51, 41 or 36 points, having won 0, 1, 2 or 3 oudlers.",
      "There are bonuses for showing a handful of trumps, for winning the last trick with 1T, the petit, and for a slam, which is every trick.",
    ],
  },
  carrom: {
    about: "Pocket your coins, and cover the queen.",
    cards: [],
    rules: [
      "Strike from your baseline, and be first to pocket all nine coins of your colour. Pocket one, and you go again.",
      "The red queen stays down only if she is covered, by one of your coins in the same stroke or the next.",
      "You lose if you pocket your last coin while she is on the board, or the other side's last coin.",
      "Pocketing the striker is a foul, and one of your coins comes back.",
      "The winner scores 1 for each of the loser's coins, and 3 for having covered the queen.",
      "Drag the striker to place it. Press the board to aim: further is harder.",
    ],
  },
};
const PLUG_IN: Guide = {
  about: "A plug-in, in a plain scene.",
  cards: ["?"],
  rules: [
    "This game is a plug-in, and the page doesn't know its rules. It shows what your seat may know, and offers the legal moves.",
  ],
};

export function guideTo(game: string): Guide {
  return Object.hasOwn(GUIDES, game) ? GUIDES[game as Game] : PLUG_IN;
}
