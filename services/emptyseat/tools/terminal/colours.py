"""Cards in colour."""

import re

from rich.text import Text

# Four colours, as in online card rooms: they stay apart on dark and light terminals alike.
_SUIT_STYLES = {"C": "green", "D": "bright_blue", "H": "red", "S": "default", "T": "magenta"}
_CARD = re.compile(r"\b(?:(?:\d{1,2}|[JNQKA])([CDHST])|EX|JK)\d?\b")


def coloured(line: str) -> Text:
    text = Text(line)
    for card in _CARD.finditer(line):
        text.stylize(f"bold {_SUIT_STYLES.get(card[1], 'magenta')}", *card.span())
    return text
