import pytest

from emptyseat.errors import plain


@pytest.mark.parametrize("name", ["علی\u200cرضا", "👩\u200d🚀", "李雷"])
def test_a_name_in_any_script_is_shown_as_it_is(name):
    assert plain(name) == name


def test_what_could_drive_a_terminal_or_reorder_a_line_is_spelled_out():
    assert plain("\x1b[2J\n\x9b\u202e\u2066") == r"\x1b[2J\n\x9b\u202e\u2066"
