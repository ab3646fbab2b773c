"""Known answers: records with what `replay` or `suggest` must say of them."""

import pytest

from tests.support import cases, run_json

CASES = [
    pytest.param(case, id=f"{name}:{line}")
    for name in ("thulla.jsonl", "euchre.jsonl", "tarot.jsonl", "reported.jsonl")
    for line, case in enumerate(cases(name), start=1)
]


@pytest.mark.parametrize("case", CASES)
def test_a_known_position_gets_its_known_answer(case):
    if "bot" in case:
        answer = run_json("suggest", "-", "--bot", case["bot"], stdin=case["record"])
        assert answer["move"] in case["expect"]["move_in"]
        return
    answer = run_json("replay", "-", stdin=case["record"])
    for key, expected in case["expect"].items():
        assert (
            (sorted(answer[key]) == sorted(expected)) if key == "legal" else answer[key] == expected
        )
