"""Tarot's cards and moves in its players' words, French and English."""

from collections.abc import Mapping
from dataclasses import replace

from emptyseat.games.cards import words

_NUMBERS = (
    "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize "
    "dix-sept dix-huit dix-neuf vingt vingt-et-un"
)
_FRENCH_RANKS = {
    **{str(n): f"{word} {word.replace('-', '')}" for n, word in enumerate(_NUMBERS.split(), 1)},
    "J": "valet",
    "N": "cavalier",
    "Q": "dame reine",
    "K": "roi",
}


def _without_a_suit(ranks: Mapping[str, str], trump: str) -> dict[str, str]:
    """A number is that trump. An honour fits every suit, so it is refused by naming all four."""
    trumps = {f"{n}T": f"{n} {trump}{n} {ranks.get(str(n), '')}" for n in range(2, 22)}
    honours = {rank + suit: ranks[rank] for rank in "JNQK" for suit in "CDHS"}
    return trumps | honours | {"1T": f"1 {trump}1 petit", "EX": "excuse"}


ENGLISH = replace(words.ENGLISH, whole_cards=_without_a_suit(words.ENGLISH.ranks, "trump"))
FRENCH = words.CardWords(
    ranks=_FRENCH_RANKS | {"1": "un as"},
    suits={
        "C": "trèfle trèfles",
        "D": "carreau carreaux",
        "H": "cœur cœurs",
        "S": "pique piques",
        "T": "atout atouts",
    },
    of="de d'",
    articles="le la l'",
    whole_cards=_without_a_suit(_FRENCH_RANKS, "atout"),
)

SAYINGS = {
    "pass": ("passe", "je passe"),
    "petite": ("prise", "je prends"),
    "garde": (),
    "garde-sans": ("garde sans le chien",),
    "garde-contre": ("garde contre le chien",),
    "slam": ("chelem", "grand chelem"),
    "no-slam": ("pas de chelem", "pas chelem", "sans chelem"),
}
"""Other ways to say each move that has no card."""
VERBS = {
    "": ("play", "joue"),
    "call": ("appel", "appelle", "j'appelle"),
    "discard": ("écart", "écarte", "j'écarte"),
    "handful": ("poignée",),
}
"""Other ways to say each word that goes before cards."""
PADDING = ("le", "et", "atout", "d'atout", "the", "and", "of", "trumps")
"""Words that say nothing in a handful's list of trumps."""
