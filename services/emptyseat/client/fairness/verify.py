"""Whether a finished match took its chance from the seed that was promised."""

from collections.abc import Iterator, Sequence

import msgspec

from emptyseat import dealing
from emptyseat.client.fairness.evidence import Evidence
from emptyseat.client.fairness.shuffles import Comparison
from emptyseat.errors import BadInput
from emptyseat.games import Record, find_game, game_names
from emptyseat.games.match import seeded


class Fairness(msgspec.Struct, frozen=True):
    fair: bool
    """Whether the match's chance is verified, which takes no problems and no gaps."""
    problems: list[str]
    """Each way in which the record contradicts what this seat saw or gave, as a sentence."""
    gaps: list[str]
    """Each thing that this seat couldn't check, as a sentence. These are no sign of cheating."""
    shuffles_checked: int


def verify_match(record: Record, evidence: Evidence) -> Fairness:
    """Checks a record against what one seat saw and gave. It doesn't referee the moves."""
    try:
        seed = dealing.read_digest(record.seed or "", "seed")
        salts = [dealing.read_seat_salt(salt, "a salt") for salt in record.seat_salts or ()]
    except BadInput:
        return Fairness(False, ["The record has no readable seed and salts."], [], 0)
    problems, gaps, checked = [*_broken_promises(seed, salts, evidence)], [], 0
    if not _fairly_seated(seed, record, evidence):
        problems.append("The seats are not as the seed gives them.")
    turns = max(len(record.moves), evidence.turn)
    if not evidence.before_deal:
        gaps.append("You didn't see the commitment before the deal.")
    if evidence.reopened:
        gaps.append("The table went back to its lobby after a deal, and dealt again.")
    if not evidence.salt:
        gaps.append("You gave no salt, so you had no part in the shuffles.")
    if _is_not_the_games_own(evidence):
        gaps.append("The table declared its shuffles otherwise than the rules installed here do.")
    if evidence.dealing is None:
        gaps.append("The table didn't say how this game uses its shuffles.")
    elif record.shuffles is None:
        gaps.append("The record doesn't list its shuffles.")
    elif (in_order := [0, *(turn for turn, _ in record.shuffles), turns]) != sorted(in_order):
        problems.append("The record's shuffles are out of order.")
    else:
        comparison = Comparison(evidence, evidence.dealing, seeded(seed, salts))
        comparison.run(record.shuffles, turns)
        problems += dict.fromkeys(comparison.problems)
        gaps += comparison.gaps
        checked = comparison.checked
        if not (checked or comparison.problems or comparison.gaps):
            gaps.append("The match had no shuffle to check.")
    return Fairness(not problems and not gaps, problems, gaps, checked)


def _broken_promises(seed: bytes, salts: Sequence[bytes], evidence: Evidence) -> Iterator[str]:
    """A table that knows the seed could choose the cards with any salt that it may make up."""
    if dealing.commitment(seed).hex() != evidence.commitment:
        yield "The seed doesn't match the commitment that you saw."
    own = [salt.hex() for seat, salt in enumerate(salts) if seat == evidence.seat]
    if evidence.salt and own != [evidence.salt]:
        yield "The cards weren't shuffled with the salt that you gave."
    is_bot = evidence.is_bot
    if is_bot and (len(salts) != len(is_bot) or any(map(all, zip(salts, is_bot, strict=True)))):
        yield "The record has salts that no person at the table gave."


def _fairly_seated(seed: bytes, record: Record, evidence: Evidence) -> bool:
    """A table that could seat people as it liked could choose among the hands."""
    order = list(range(len(record.seat_salts or ())))
    if record.seating or evidence.seating:
        order = dealing.seating(seed, len(order))
        if record.seating != order or evidence.seating not in (None, order):
            return False
    came_from = [was for now, was in enumerate(order) if now == evidence.seat]
    return evidence.lobby_seat is None or came_from == [evidence.lobby_seat]


def _is_not_the_games_own(evidence: Evidence) -> bool:
    """A table could declare less than its game does, and so hide a deal."""
    if not (evidence.dealing and evidence.is_bot and evidence.game in game_names()):
        return False
    game = find_game(evidence.game)
    try:
        own = game.read_dealing(len(evidence.is_bot), game.read_options(evidence.options))
    except ValueError:
        return True
    return own != evidence.dealing
