"""What every card game reads alike, and how each refuses a stranger's `legal`."""

import msgspec
import pytest
from hearts.game import GAME as HEARTS
from spades.game import GAME as SPADES

from emptyseat.games import BadInput, BadView, Notation, Pack, UnreadableMove, find_game
from emptyseat.testing import positions
from emptyseat.tools.terminal.shorthand import meant_move

CARD_GAMES = ("euchre", "tarot", "thulla")
FULL_WIDTH = {letter: letter + 0xFEE0 for letter in range(ord("!"), ord("~") + 1)}


@pytest.mark.parametrize("name", CARD_GAMES)
@pytest.mark.parametrize(
    "typed",
    [lambda move: move.translate(FULL_WIDTH), "{}.".format, "{} !".format],
    ids=["full-width", "stop", "exclamation"],
)
def test_a_keyboards_habits_change_no_move(name, typed):
    game = find_game(name)
    options = {"hand_call": True} if name == "thulla" else {}
    *_, played = positions(game, 1, options=options)
    again = next(positions(game, 1, options=options))
    for move in played.moves:
        if again.state.to_move is None:
            break
        assert again.play(typed(move)) == move
    assert len(again.moves) > 10


def test_the_terminal_takes_a_euchre_discard_in_words_as_it_does_in_letters():
    legal = ["discard QC", "discard KC"]
    assert meant_move(find_game("euchre"), legal, "queen of clubs") == "discard QC"
    assert meant_move(find_game("euchre"), legal, "order it up") == "order it up"


def refusal_of(name, move):
    game = find_game(name)
    state = next(match.state for match in positions(game, 1) if match.state.to_move is not None)
    view = msgspec.structs.replace(state.view(state.to_move), legal=[move])
    with pytest.raises(BadView) as refusal:
        game.read_view(msgspec.json.encode(view))
    return str(refusal.value)


@pytest.mark.parametrize("name", CARD_GAMES)
@pytest.mark.parametrize(
    "move", ["JH", "jh", "HJ", "jack of hearts", "play the jack of hearts now"]
)
def test_a_refused_legal_names_no_card_however_it_is_spelled(name, move):
    assert refusal_of(name, move).startswith("view.legal: legal[0] is not a move")


def test_a_refused_legal_names_any_other_move_and_asks_for_the_standard_spelling():
    assert refusal_of("tarot", "passe") == (
        "view.legal: legal[0] ('passe') is not a move that the rules allow here, "
        "or not in its standard spelling"
    )


def first_turn(game, wanted):
    return next(match for seed in range(99) for match in positions(game, seed) if wanted(match))


@pytest.mark.parametrize(
    "game", [*map(find_game, CARD_GAMES), HEARTS, SPADES], ids=lambda g: g.name
)
@pytest.mark.parametrize(
    "typed",
    ["king", "The King.", "K", "play king", "K❤️", "“KH”", "[KH]", "\u200eking-of-hearts", "K, H"],
)
def test_the_only_legal_king_is_read_however_it_is_typed(game, typed):
    def kings(match):
        return [move for move in match.state.legal() if move[0] == "K"]

    assert first_turn(game, lambda match: kings(match) == ["KH"]).play(typed) == "KH"
    with pytest.raises(UnreadableMove, match="could be KH or KS"):
        first_turn(game, lambda match: kings(match) == ["KH", "KS"]).play("king")


@pytest.mark.parametrize("name", CARD_GAMES)
@pytest.mark.parametrize("typed", ["h", "as"])
def test_letters_that_may_mean_something_else_stand_for_no_suit_or_rank(name, typed):
    match = first_turn(find_game(name), lambda match: match.state.legal() in (("AH",), ("1H",)))
    with pytest.raises(BadInput):
        match.play(typed)


@pytest.mark.parametrize("mark", ["'", "‘", "’", "ʼ", "`", "´", "’ "])
def test_any_apostrophe_will_do(mark):
    assert find_game("tarot").typed_move(f"j{mark}appelle le roi de ❤️") == "call KH"


@pytest.mark.parametrize(
    ("name", "typed", "move"),
    [
        ("tarot", "garde–sans", "garde-sans"),
        ("tarot", "« dix‑sept »", "17T"),
        ("carrom", "–５ 0º 60％.", "-5 0 60"),
    ],
)
def test_any_dash_will_do(name, typed, move):
    game = find_game(name)
    assert game.typed_move(typed) == game.typed_move(move)


NOTATION = Notation(
    ["draw", "nil", "bid 1", "bid 12", "discard 7H", "knock 7H", "knock 2S"],
    Pack("2 7"),
    {"stock": "draw"},
)


@pytest.mark.parametrize(
    ("typed", "legal", "move"),
    [
        ("Stock!", [], "draw"),
        ("bid twelve", [], "bid 12"),
        ("1", ["bid 1", "bid 12"], "bid 1"),
        ("seven", ["discard 7H", "knock 2S"], "discard 7H"),
        ("knock", ["discard 7H", "knock 7H"], "knock 7H"),
    ],
)
def test_a_notation_reads_sayings_numbers_and_parts(typed, legal, move):
    assert NOTATION.read(typed, lambda: legal) == move


@pytest.mark.parametrize("typed", ["", "7H", "bid -1", "bid", "draw 7H", "play 2S"])
def test_a_notation_never_guesses(typed):
    with pytest.raises(UnreadableMove):
        NOTATION.read(typed, lambda: ["bid 1", "bid 12", "discard 7H", "knock 7H", "knock 2S"])
