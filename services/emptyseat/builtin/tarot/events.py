"""What happens at a tarot table, in words."""

import msgspec

from emptyseat.builtin.tarot.scoring import BASE_SCORE
from emptyseat.builtin.tarot.view import ScoreSheet
from emptyseat.games import Event

WORDS = {
    "deal": "Seat {seat} deals.",
    "bare-petit": "Seat {seat} holds the petit with no other trump, so the deal is void.",
    "pass": "Seat {seat} passes.",
    "petite": "Seat {seat} bids a petite.",
    "garde": "Seat {seat} bids a garde.",
    "garde-sans": "Seat {seat} bids a garde sans.",
    "garde-contre": "Seat {seat} bids a garde contre.",
    "all-pass": "Everyone has passed, so the deal is void.",
    "take": "Seat {seat} takes.",
    "call": "Seat {seat} calls {cards}.",
    "chien": "The chien is {cards}.",
    "discard": "Seat {seat} discards a card.",
    "discard-trump": "Seat {seat} has to discard a trump: {cards}.",
    "slam": "Seat {seat} announces a slam!",
    "no-slam": "Seat {seat} announces no slam.",
    "handful": "Seat {seat} shows a handful: {cards}.",
    "card": "Seat {seat} plays {cards}.",
    "partner": "Seat {seat} is the taker's partner.",
    "alone": "Seat {seat} is alone.",
    "trick": "Seat {seat} wins {cards}.",
}
KINDS = dict.fromkeys(WORDS) | {"score": ScoreSheet}


def score_event(sheet: ScoreSheet) -> Event:
    text = " ".join(sheet_lines(sheet))
    return Event("score", text, sheet.taker, detail=msgspec.to_builtins(sheet))


def sheet_lines(sheet: ScoreSheet) -> list[str]:
    """A score sheet as sentences that a player can check."""
    helped = "" if sheet.partner is None else f", with seat {sheet.partner},"
    verdict = f"{'makes' if sheet.made else 'fails'} its {sheet.contract} by {sheet.margin}"
    oudlers = f"{sheet.oudlers} oudler{'' if sheet.oudlers == 1 else 's'}"
    bonuses = {
        "handfuls": sheet.handful_bonus,
        "petit in the last trick": sheet.petit_bonus,
        "slam": sheet.slam_bonus,
    }
    parts = [
        f"Contract ({BASE_SCORE} + {sheet.margin}) × {sheet.multiplier}: {sheet.contract_score:+}",
        *(f"{name}: {bonus:+}" for name, bonus in bonuses.items() if bonus),
        f"unit: {sheet.unit:+}",
    ]
    shares = ", ".join(f"seat {seat} {share:+}" for seat, share in enumerate(sheet.scores))
    return [
        f"Seat {sheet.taker}{helped} {verdict}: "
        f"{sheet.points:g} points, and {sheet.target} needed with {oudlers}.",
        "; ".join(parts) + ".",
        f"Scores: {shares}.",
    ]
