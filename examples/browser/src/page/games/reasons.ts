// Why a hint is a good move, in a player's words. A bot's own reason is the name of a habit.

import type { Hint, Update } from "@emptyseat/client";

/** For each game, the first pattern that fits a habit's name gives its words. */
const REASONS: Partial<Record<string, [habits: RegExp, words: string][]>> = {
  euchre: [
    [/^go_alone/, "You may take all five tricks alone, for 4 points."],
    [/^keep_partner/, "Your hand is strong, but going alone would gain nothing."],
    [/^call_next/, "The dealer's side turned this colour down, so it may lack those jacks."],
    [/^bid_/, "With your partner's help, you should take three tricks."],
    [/^order_to_block/, "It stops an opponent from going alone and winning the match."],
    [/^wait_for/, "Another suit is better for you, and you may get to name it."],
    [/when_stuck/, "The dealer must name a suit, and this is your best."],
    [/^pass_/, "Your hand is too weak for three tricks."],
    [/^draw_|^lead_trumps|^run_|bower_to_partner/, "It draws out your opponents' trumps."],
    [/^discard_/, "Once you have none of a suit, you can trump it."],
    [/partner_ruffs/, "Your partner has none of this suit, and can trump it."],
    [/^leave_trumps/, "A trump lead would use up your partner's trumps."],
    [/^leave_|^let_partner/, "It leaves the winning to your partner."],
    [/^keep_|^duck_|to_be_set/, "It keeps your best card for a later trick."],
    [/^cash_/, "No card of its suit can beat it."],
    [/singleton/, "It is your last of the suit, which you can then trump."],
    [/queen_nine/, "The ace and king may fall on it, and leave your queen high."],
    [/^lead_the_best/, "It is your best card outside trumps."],
    [/nothing_but_trumps/, "You have only trumps left."],
    [/third_trick|^ruff_high/, "It is your surest way to take this trick."],
    [/^win_with/, "It beats what has been played, and wastes nothing."],
    [/^throw_/, "It is the card that you will miss least."],
  ],
  thulla: [
    [/least_risk/, "It is the card least likely to make you pick up."],
    [/dangerous/, "You can't pick up this trick, so shed a card that could cost you later."],
    [/^call_/, "The next player is nearly out, and their cards would help you."],
    [/^accept_/, "With no cards, you can't lose."],
  ],
  tarot: [
    [/^bid_/, "That is what your trumps, oudlers and kings are worth."],
    [/^call_/, "That suit is where a partner would help you most."],
    [/void|^shorten/, "Once you have none of a suit, you can trump it."],
    [/^bank_/, "Your discards count for you, so its points are safe."],
    [/no_slam/, "You are unlikely to win every trick."],
    [/slam/, "You can win every trick."],
    [/handful/, "It earns a bonus if your side wins."],
    [/excuse_in_time/, "In the last trick, the Excuse would go to the other side."],
    [/^excuse_/, "The Excuse saves you a better card."],
    [/^save_the_petit/, "The petit should be safe in this trick."],
    [/doomed/, "Losing the petit in the last trick would cost more."],
    [/^hunt_/, "It may force an opponent to drop the petit."],
    [/petit/, "It keeps the petit for a better moment."],
    [/^draw_|^force_/, "It uses up your opponents' trumps."],
    [/^feed_/, "Your side should win this trick, so give it points."],
    [/^cash_|^run_|^win_|^take_/, "It is likely to win the trick."],
    [/long_suit/, "Others will run out of your long suit first."],
    [/_low|guarded/, "It gives little away."],
  ],
  carrom: [
    [/^win_/, "It can win the board."],
    [/sitter/, "That coin is an easy one."],
    [/best_pot/, "It is your best chance of a pocket."],
    [/least_harm|scatter/, "There is no good pot, so it moves the coins about."],
  ],
};

export function reasonFor({ reason }: Hint, { game, view }: Update): string {
  if (view?.legal.length === 1) return "It is your only legal move.";
  return (
    REASONS[game]?.find(([habits]) => habits.test(reason))?.[1] ??
    "It is what a strong bot would do."
  );
}
