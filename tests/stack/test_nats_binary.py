import hashlib
import io
import platform
import tarfile

import pytest

from emptyseat.errors import BadInput, Unavailable
from emptyseat.stack import nats_binary
from emptyseat.stack.nats_binary import FOR_A_CLUSTER, nats_server

NAME = f"nats-server-{nats_binary.RELEASE}-linux-amd64"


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
    folder = tmp_path / nats_binary.RELEASE
    folder.mkdir()
    archive, server = folder / f"{NAME}.tar.gz", pretend_server("2.11.8")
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
    assert nats_server().read_bytes() == pretend_server("2.11.8")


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
