"""JSON Schemas of the bot protocol, made from the types that read and write it."""

from typing import Any

import msgspec

from emptyseat.api.bots import BotAnswer, BotRequest
from emptyseat.games import find_game, game_names

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema_files() -> dict[str, bytes]:
    """Each file's name and text."""
    types: dict[str, Any] = {"bot-request": BotRequest, "bot-answer": BotAnswer}
    types |= {f"{game}-view": find_game(game).view_type for game in game_names()}
    return {f"{name}.json": _text(of) for name, of in types.items()}


def _text(of: Any) -> bytes:
    schema = {"$schema": _DIALECT, **msgspec.json.schema(of)}
    return msgspec.json.format(msgspec.json.encode(schema)) + b"\n"
