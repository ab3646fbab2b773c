"""What every card game reads alike, and how each refuses a stranger's `legal`."""

import msgspec
import pytest

from emptyseat.games import BadView, find_game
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
