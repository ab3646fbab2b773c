import hashlib
import io
import platform
import re
import tarfile

import pytest

from emptyseat.errors import BadInput, Unavailable
from emptyseat.tools.stack import nats_binary
from emptyseat.tools.stack.nats_binary import SHIPPED, nats_server
from tests.support import ROOT

RELEASE = f"v{SHIPPED.version}"
NAME = f"nats-server-{RELEASE}-linux-amd64"
CACHED = "cache/emptyseat/nats-server-2.15"


def pretend_server(version):
    return f"#!/bin/sh\necho 'nats-server: v{version}'\n".encode()


def write_server(path, version):
    path.write_bytes(pretend_server(version))
    path.chmod(0o755)
    return path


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
    archive, server = folder / f"{NAME}.tar.gz", pretend_server(SHIPPED.version)
    with tarfile.open(archive, "w:gz") as files:
        member = tarfile.TarInfo(f"{NAME}/nats-server")
        member.size = len(server)
        files.addfile(member, io.BytesIO(server))
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    (folder / "SHA256SUMS").write_text(f"{digest}  {archive.name}\n")
    return archive


def test_a_release_is_fetched_once_into_the_cache_and_the_user_is_told(release, tmp_path, capsys):
    assert nats_server() == tmp_path / CACHED
    assert "Fetching" in capsys.readouterr().err
    release.unlink()
    assert nats_server().read_bytes() == pretend_server(SHIPPED.version)


def test_a_release_that_does_not_match_its_sum_is_not_kept(release, tmp_path):
    release.write_bytes(release.read_bytes() + b"\0")
    with pytest.raises(Unavailable, match="doesn't match its published sum"):
        nats_server()
    assert list((tmp_path / "cache/emptyseat").iterdir()) == []


@pytest.mark.parametrize(("version", "used"), [("2.14.9", False), ("2.15.0", True)])
def test_the_installed_server_is_used_unless_it_is_too_old(
    release, tmp_path, monkeypatch, version, used
):
    installed = write_server(tmp_path / "nats-server", version)
    monkeypatch.setattr("shutil.which", lambda name, **_: name == installed.name and installed)
    assert nats_server() == (installed if used else tmp_path / CACHED)


def test_a_named_server_is_used_or_refused_and_never_replaced(tmp_path, monkeypatch):
    named = write_server(tmp_path / "mine", "2.16.0")
    monkeypatch.setenv("EMPTYSEAT_NATS_SERVER", str(named))
    assert nats_server() == named
    write_server(named, "2.10.27")
    with pytest.raises(BadInput, match=r"EMPTYSEAT_NATS_SERVER.*2\.15 or later"):
        nats_server()


def test_a_source_that_has_only_an_older_server_is_passed_over(release, monkeypatch):
    monkeypatch.setattr(nats_binary, "OLDEST_VERSION", (2, 99))
    with pytest.raises(Unavailable, match="not the version wanted"):
        nats_server()


def test_the_deployed_images_are_the_version_that_is_fetched():
    files = "".join(path.read_text() for path in (ROOT / "deploy").rglob("*.yaml"))
    assert set(re.findall(r"image: nats:([\d.]+)", files)) == {SHIPPED.version}
