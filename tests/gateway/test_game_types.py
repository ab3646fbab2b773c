"""The OpenAPI document's types for each game describe what tables really send."""

import jsonschema_rs
import msgspec
import pytest
from hearts.game import GAME as HEARTS

from emptyseat.api import components
from emptyseat.api.events import numbered
from emptyseat.games import find_game, game_names
from emptyseat.gateway.openapi import openapi
from emptyseat.testing import positions

SCHEMAS = msgspec.json.decode(msgspec.json.encode(openapi()["components"]["schemas"]))


def checker(game, part, schemas=SCHEMAS):
    schema = schemas["GameTypes"]["properties"][game]["properties"][part]
    validator = jsonschema_rs.validator_for({**schema, "components": {"schemas": schemas}})
    return lambda value: validator.is_valid(msgspec.json.decode(msgspec.json.encode(value)))


def check_a_match(game, schemas):
    is_view, is_event = (checker(game.name, part, schemas) for part in ("view", "event"))
    assert checker(game.name, "full_options", schemas)(game.read_options({}))
    for match in positions(game, seed=0):
        assert is_view(match.state.view(0))
        assert is_view(msgspec.to_builtins(match.state.public_view()) | {"seat": None})
        assert all(map(is_event, numbered(match.state.events(), 1)))


@pytest.mark.parametrize("game", game_names())
def test_a_match_fits_its_games_types(game):
    check_a_match(find_game(game), SCHEMAS)


def test_a_plug_in_that_declares_no_events_gets_types_of_its_own(monkeypatch):
    monkeypatch.setattr(components, "game_names", lambda: ["hearts"])
    monkeypatch.setattr(components, "find_game", lambda _: HEARTS)
    schemas = msgspec.json.decode(msgspec.json.encode(components.game_components()))
    assert {name for name in schemas if not name.startswith("Hearts")} == {"GameTypes"}
    check_a_match(HEARTS, schemas)


def test_options_are_given_in_part_and_sent_in_full():
    some = {"physics": {"friction": 0.1}}
    assert checker("carrom", "options")(some)
    assert not checker("carrom", "full_options")(some)
    assert not checker("euchre", "options")({"points": "five"})


def test_an_event_must_have_the_detail_of_its_kind():
    is_event = checker("euchre", "event")
    assert is_event({"kind": "defend", "text": "", "number": 0, "detail": {"alone": True}})
    assert not is_event({"kind": "trump", "text": "", "number": 0, "detail": {"alone": True}})


def test_free_form_objects_allow_their_keys():
    keys = SCHEMAS["NewTable"]["properties"]
    assert keys["options"]["additionalProperties"] is True
    assert keys["metadata"]["anyOf"][0]["additionalProperties"] is True
