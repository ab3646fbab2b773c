import msgspec
import pytest
from hearts.game import GAME as HEARTS
from ludo.game import GAME as LUDO

from emptyseat.games import find_game
from emptyseat.games.abilities import abilities_of, has_rounds

USUAL = "rules_version listed_moves declared_chance public_view"


@pytest.mark.parametrize(
    ("game", "abilities"),
    [
        (find_game("thulla"), f"{USUAL} cards early_results"),
        (find_game("carrom"), "rules_version sides public_view"),
        (HEARTS, f"{USUAL} cards moves_at_the_same_time sampled_states"),
        (LUDO, f"{USUAL} dice sampled_states"),
    ],
)
def test_what_a_game_can_do_follows_from_its_code(game, abilities):
    found = msgspec.structs.asdict(abilities_of(game))
    assert {name for name, has in found.items() if has} == set(abilities.split())


@pytest.mark.parametrize(
    ("options", "several"), [({}, False), ({"mode": "tal-gach"}, False), ({"boards": 2}, True)]
)
def test_carrom_has_rounds_only_with_several_boards(options, several):
    carrom = find_game("carrom")
    assert has_rounds(carrom, 2, carrom.read_options(options)) is several
