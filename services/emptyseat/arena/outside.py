"""Seats bots that answer on the bus beside those that are installed."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import msgspec

from emptyseat.api.bots import BOT_PROTOCOL, ENTROPY_BITS, BotAnswer, BotRequest
from emptyseat.api.problems import Refused
from emptyseat.arena.rounds import Player
from emptyseat.bots import Ask, Bot, Decision, bots_of
from emptyseat.bots.registry import split_name
from emptyseat.bus.bot_call import ask_bot, calling
from emptyseat.bus.connection import Bus, BusSettings
from emptyseat.bus.questions import NoResponders
from emptyseat.errors import BadInput, Unavailable, plain, unknown
from emptyseat.games import View
from emptyseat.games.registry import NAME

# The arena measures strength, so it is far more patient than a table.
_SECONDS_BEYOND_BUDGET = 10


class OutsideBots:
    """Makes players of the bots on the bus. It connects when first asked, and after `close`."""

    def __init__(self, settings: BusSettings | None) -> None:
        self._settings = settings
        self._bus: Bus | None = None
        self._held = AsyncExitStack()
        self._runner = asyncio.Runner()
        self.seated = False

    def player(self, game: str, name: str) -> Player:
        """The installed bot of this name if there is one, else whoever serves its subject."""
        level, character = split_name(name)
        if self._settings is None or level in bots_of(game) or not NAME.fullmatch(level):
            return Player.named(game, name)
        self.seated = True
        return Player(Bot(game, level, partial(self._choose, game, level)), character)

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._held.aclose())
        self._bus, self._runner = None, asyncio.Runner()

    def _choose(self, game: str, level: str, view: View, ask: Ask) -> Decision:
        request = BotRequest(
            version=BOT_PROTOCOL,
            view=msgspec.Raw(msgspec.json.encode(view)),
            turn=ask.turn,
            entropy=ask.entropy % (1 << ENTROPY_BITS),
            budget_ms=ask.budget_ms,
            character=ask.character,
        )
        try:
            answer = self._ask(game, level, request)
        except Unavailable as error:
            why_asked = unknown(f"{game} level", level, bots_of(game))
            kind = BadInput if isinstance(error, NoResponders) else Unavailable
            raise kind(f"{why_asked}; and {error}") from None
        except Refused as refused:
            raise BadInput(f"the bot {level} gave no move: {plain(str(refused))}") from None
        return Decision(answer.move or "", answer.reason or "")

    def _ask(self, game: str, level: str, request: BotRequest) -> BotAnswer:
        assert self._settings is not None
        run = self._runner.run
        self._bus = self._bus or run(self._held.enter_async_context(calling(self._settings)))
        timeout = (request.budget_ms or 0) / 1000 + _SECONDS_BEYOND_BUDGET
        return run(ask_bot(self._bus, game, level, request, timeout))
