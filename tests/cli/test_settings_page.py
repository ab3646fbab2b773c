import pytest

from emptyseat.cli import main
from tests.support import ROOT


@pytest.mark.parametrize("service", ["dealer", "coordinator", "worker", "gateway", "archiver"])
def test_the_docs_list_every_setting(service):
    page = (ROOT / "docs/operations.md").read_text()
    flags = [param.opts[0] for param in main.get_command(None, service).params]
    assert [flag for flag in flags if f"`{flag}`" not in page] == []
