import asyncio

from emptyseat.tools.stack.process import LOOPBACK
from tests.rig import plain_nats


async def test_the_usual_nats_never_asks_for_docker(tmp_path, monkeypatch):
    calls = []

    def engine(reader, writer):
        calls.append(writer)
        writer.close()

    async with await asyncio.start_server(engine, LOOPBACK, 0) as server:
        monkeypatch.setenv("DOCKER_HOST", f"tcp://{LOOPBACK}:{server.sockets[0].getsockname()[1]}")
        async with plain_nats(tmp_path):
            assert calls == []
