import shutil

import pytest

from deploy.checks.tools import ROOT, Failed, bare_environment, run, tool


def lint(folder, home):
    return run(tool("buf"), "lint", cwd=folder, env=bare_environment(home))


def test_the_proto_passes_buf_lint(tmp_path):
    assert lint(ROOT / "proto", tmp_path) == ""


def test_a_badly_named_message_does_not(tmp_path):
    copy = shutil.copytree(ROOT / "proto", tmp_path / "proto")
    proto = next(copy.rglob("*.proto"))
    proto.write_text(f"{proto.read_text()}\nmessage lower_case {{}}\n")
    with pytest.raises(Failed, match="lower_case"):
        lint(copy, tmp_path)
