"""A program written against a release keeps working: nothing that it can lean on is gone."""

import pytest

from compatibility.builds import TODAY
from compatibility.surface import breaks
from compatibility.survey import PARTS, survey


@pytest.fixture(scope="module")
def surveys(release, stored, tmp_path_factory):
    records = [each["seen"]["record"] for each in stored.tables if each["stage"] == "finished"]
    return [survey(build, records, tmp_path_factory.mktemp("survey")) for build in (release, TODAY)]


@pytest.mark.parametrize("part", PARTS)
def test_nothing_is_removed_renamed_or_newly_required(surveys, part):
    released, today = surveys
    found = breaks(released[part], today[part])
    assert not found, "\n".join(found)


def test_every_command_that_prints_json_is_sampled(surveys):
    released, _ = surveys
    commands = {each.split()[1] for each in released["commands"] if each.endswith(" --json")}
    assert commands == {key for key in released["json"] if "." not in key}
