import hashlib
import io
import platform
import re
import tarfile

import pytest

from emptyseat.errors import BadInput, Unavailable
from emptyseat.tools.stack import nats_binary
from emptyseat.tools.stack.nats_binary import FOR_A_CLUSTER, OLDEST, nats_server
from tests.nats_lines import NEWEST, TESTED, nats_server_of
from tests.support import ROOT

RELEASE = f"v{OLDEST.version}"
NAME = f"nats-server-{RELEASE}-linux-amd64"


def pretend_server(version):
    return f"#!/bin/sh\necho 'nats-server: v{version}'\n".encode()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A folder laid out like the makers' downloads, on a machine with no server and no apt."""
    monkeypatch.delenv("EMPTYSEAT_NATS_SERVER", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(nats_binary, "RELEASES", tmp_path.as_uri())
    folder = tmp_path / RELEASE
    folder.mkdir()
    archive, server = folder / f"{NAME}.tar.gz", pretend_server(OLDEST.version)
    with tarfile.open(archive, "w:gz") as files:
        member = tarfile.TarInfo(f"{NAME}/nats-server")
        member.size = len(server)
        files.addfile(member, io.BytesIO(server))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (folder / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")
    return archive


def test_a_release_is_fetched_once_into_the_cache_and_the_user_is_told(release, tmp_path, capsys):
    assert nats_server() == tmp_path / "cache/emptyseat/nats-server"
    assert "Fetching" in capsys.readouterr().err
    release.unlink()
    assert nats_server().read_bytes() == pretend_server(OLDEST.version)


def test_a_release_that_does_not_match_its_sum_is_not_kept(release, tmp_path):
    release.write_bytes(release.read_bytes() + b"\0")
    with pytest.raises(Unavailable, match="doesn't match its published sum"):
        nats_server()
    assert list((tmp_path / "cache/emptyseat").iterdir()) == []


def test_a_named_server_is_used_unless_it_is_too_old_for_a_cluster(tmp_path, monkeypatch):
    named = tmp_path / "mine"
    named.write_bytes(pretend_server("2.9.10"))
    named.chmod(0o755)
    monkeypatch.setenv("EMPTYSEAT_NATS_SERVER", str(named))
    assert nats_server() == named
    with pytest.raises(BadInput, match=r"EMPTYSEAT_NATS_SERVER.*2\.10"):
        nats_server(FOR_A_CLUSTER)


def test_a_tested_line_is_fetched_by_name_and_no_other_stands_in(release, tmp_path, monkeypatch):
    assert nats_server_of("2.10") == tmp_path / "cache/emptyseat/nats-server-2.10"
    monkeypatch.setitem(TESTED, "2.15", OLDEST)
    with pytest.raises(Unavailable, match="not the version wanted"):
        nats_server_of("2.15")
    with pytest.raises(BadInput, match=r"available: 2\.10, 2\.15"):
        nats_server_of("2.9")


def test_the_deployed_images_are_the_newest_tested_version():
    files = "".join(path.read_text() for path in (ROOT / "deploy").rglob("*.yaml"))
    assert set(re.findall(r"image: nats:([\d.]+)", files)) == {NEWEST.version}
