"""What a release stored opens whole, after the changelog's steps."""

import json
import shutil
from contextlib import closing

import pytest

from benchmarks.readings import Readings
from compatibility.builds import TODAY, Failed
from compatibility.servers import Deployment, get, up, wait_for
from tests.postgresql import postgresql

GAMES = ["carrom", "euchre", "tarot", "thulla"]


def finished_tables(folder):
    tables = json.loads((folder / "studio.json").read_text())["tables"]
    return [table["seen"] for table in tables if table["stage"] == "finished"]


def store(release, servers, folder):
    """Leaves tables of every game at each stage. Any archive gets the only copy of the finished."""
    release.program("studio", "store", folder, env=servers.env)
    assert len(finished_tables(folder)) == len(GAMES)

    def dropped(archiver):
        return Readings(get(f"{archiver}/metrics")).total("emptyseat_archive_dropped_keys_total")

    assert wait_for(lambda: all(dropped(each) >= len(GAMES) for each in servers.archivers()))


@pytest.fixture(scope="module")
def stored(release, tmp_path_factory):
    """The data of the release's `up`, with its exports and the studio's notes. Copy it first."""
    folder = tmp_path_factory.mktemp("stored")
    with up(release, folder) as stack:
        store(release, stack, folder)
        for seen in finished_tables(folder):
            table = seen["table"]["id"]
            (folder / f"{table}.json").write_text(release.emptyseat("export", table, env=stack.env))
    return folder


def test_the_data_of_up_opens_and_its_tables_are_finished(stored, tmp_path):
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    with up(TODAY, tmp_path) as stack:
        TODAY.program("studio", "finish", tmp_path, env=stack.env)


def test_a_cluster_and_its_postgresql_open_and_their_tables_are_finished(release, tmp_path):
    with (
        postgresql() as server,
        closing(Deployment(GAMES, server.new_database(), tmp_path)) as deployment,
    ):
        deployment.start(release, REPLICAS=3)
        store(release, deployment, tmp_path)
        deployment.stop()
        deployment.start(TODAY)
        TODAY.program("studio", "finish", tmp_path, env=deployment.env)


def test_exported_records_are_verified(stored):
    salt = json.loads((stored / "studio.json").read_text())["salt"]
    for seen in finished_tables(stored):
        table = seen["table"]
        proofs = ["--commitment", table["commitment"], "--seat-salt", f"{seen['seat']}={salt}"]
        verdict = TODAY.emptyseat("verify", stored / f"{table['id']}.json", *proofs, "--json")
        assert json.loads(verdict)["fair"]


def test_a_table_that_opens_differently_is_noticed(stored, tmp_path):
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    notes = json.loads((tmp_path / "studio.json").read_text())
    notes["tables"][0]["seen"]["table"]["turn"] += 1
    (tmp_path / "studio.json").write_text(json.dumps(notes))
    with up(TODAY, tmp_path) as stack, pytest.raises(Failed, match=r"table\.turn was 1, and is 0"):
        TODAY.program("studio", "finish", tmp_path, env=stack.env)
