"""Moves as people type them."""

from unicodedata import normalize

import pytest

from emptyseat.builtin.tarot import GAME
from emptyseat.builtin.tarot.cards import PACK
from emptyseat.games import UnreadableMove
from emptyseat.tools.terminal.shorthand import meant_move
from tests.builtin.tarot.tables import cards, tarot
from tests.gateway.people import friends, my_turn, play_on, refusal, token, until

HANDFUL = "handful " + " ".join(cards("1-9T EX"))
TYPED = {
    "pass": ["passe", "Je passe"],
    "petite": ["prise"],
    "garde-sans": [" Garde  Sans ", "garde sans le chien"],
    "garde-contre": ["garde contre le chien"],
    "slam": ["chelem"],
    "no-slam": ["no slam", "pas de chelem"],
    "call KH": ["call king of hearts", "j\N{RIGHT SINGLE QUOTATION MARK}appelle le roi de cœur"],
    "discard 10H": ["DISCARD 10 ♥", "écart dix de cœur"],
    "discard 7T": ["discard 7"],
    "EX": ["ex", "excuse", "l'Excuse", "the excuse"],
    "1T": ["1", "petit", "le petit", "1 d'atout"],
    "21T": ["le 21", "vingt et un", "atout 21", "21 of trumps"],
    "17T": ["dix-sept"],
    "KH": ["roi de cœur", "roi de coeur", "roi\N{NO-BREAK SPACE}de ♥"],
    "7C": ["7c", "7 de trèfle", "7 de trefle", "sept de trèfles", "seven of clubs"],
    "7T": ["7t", "7"],
    "ND": ["cavalier de carreau", "knight of diamonds"],
    "QS": ["la dame de pique"],
    "JS": ["valet pique"],
    "1H": ["as de cœur", "ace of hearts"],
    HANDFUL: [
        "poignée 1 2 3 4 5 6 7 8 9 excuse",
        "poignee : le petit, 2, 3, 4, 5, 6, 7, 8, 9 d'atout et l'excuse",
        "handful EX 9t 8t 7t 6t 5t 4t 3t 2t 1t",
    ],
}


@pytest.mark.parametrize("move", TYPED)
def test_typed_words_give_the_standard_move_in_any_case_and_unicode_form(move):
    for typed in TYPED[move]:
        for form in ("NFC", "NFD", "NFKC", "NFKD"):
            for text in (typed, typed.upper()):
                assert GAME.typed_move(normalize(form, text)) == move, text


def test_every_card_is_read_by_its_own_name_and_every_trump_by_its_number():
    assert [GAME.typed_move(name.lower()) for name in PACK.names] == list(PACK.names)
    assert [GAME.typed_move(str(n)) for n in range(1, 22)] == list(cards("1-21T"))


def test_a_match_stores_the_standard_spelling():
    match = tarot("KH ...", "", "").match
    for typed in ("passe", "garde sans", "passe", "pas de chelem", "Roi de Cœur"):
        match.play(typed)
    assert list(match.moves) == ["pass", "garde-sans", "pass", "no-slam", "KH"]


def test_in_the_terminal_a_card_in_words_is_enough_to_discard_it():
    assert meant_move(GAME, ["discard 7C", "discard 8C"], "7 de trèfle") == "discard 7C"


@pytest.mark.parametrize("typed", ["roi", "le roi", "call king"])
def test_words_that_fit_several_moves_are_refused_by_naming_them(typed):
    with pytest.raises(UnreadableMove, match="could be KC or KD or KH or KS"):
        GAME.typed_move(typed)


@pytest.mark.parametrize(
    "typed", ["", ",", "TH", "AS", "22T", "0", "22", "11 de cœur", "discard", "handful 2T x"]
)
def test_text_that_is_no_move_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        tarot("", "", "", "").match.play(typed)


async def test_a_served_table_reads_words_and_names_the_rule_of_a_refusal(rig):
    client = await rig.everything(games=("tarot",))
    seated = await client.create_table(friends("tarot", bots=2, seats=3))
    async with client.seat(token(seated)) as seat:
        turn = (await play_on(seat, stop=my_turn)).table.turn
        assert (await refusal(seat.move(turn, "roi de cœur"))).rule == "must_bid"
        await seat.move(turn, "passe")
        await until(seat, lambda update: update.table.turn > turn)
