from emptyseat.runtime.logs import without_exception_text


def test_an_exception_is_logged_by_its_type_and_place_and_never_its_words():
    hidden_card = "QS"
    error = None
    try:
        raise KeyError(hidden_card)
    except KeyError as caught:
        error = caught
    line = without_exception_text(None, "error", {"event": "crashed", "exc_info": error})
    assert line["error"] == "KeyError"
    assert "test_logs.py" in line["frames"][0]
    assert hidden_card not in str(line)
