"""A coordinator finds the dealer soon after its name resolves again, however long it didn't."""

import asyncio
import socket
import struct

from emptyseat.dealer_api import client
from emptyseat.dealer_api.client import DealerAddress, DealerClient
from emptyseat.runtime.tasks import cancel
from emptyseat.tools.stack.process import LOOPBACK
from tests.rig import DEALER_TOKEN

ADDRESS_RECORD, NO_SUCH_NAME = b"\x00\x01", 3


class NameServer(asyncio.DatagramProtocol):
    """Says that the name doesn't exist so many times, as for a Service with no ready pod."""

    def __init__(self, refusals):
        self.refusals = refusals

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, sender):
        question = query[12 : query.index(0, 12) + 5]
        wanted = question[-4:-2] == ADDRESS_RECORD and question.startswith(b"\x06dealer\x04test\0")
        code, answers = NO_SUCH_NAME if self.refusals > 0 else 0, []
        self.refusals -= wanted
        if wanted and not code:
            answers = [struct.pack(">HHHIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(LOOPBACK)]
        header = query[:2] + struct.pack(">5H", 0x8180 | code, 1, len(answers), 0, 0)
        self.transport.sendto(b"".join([header, question, *answers]), sender)


async def test_lookups_of_the_dealers_name_never_back_off(rig, monkeypatch):
    monkeypatch.setattr(client, "_RENEW_SECONDS", 0)
    await rig.dealer()
    # Left to itself, gRPC takes over three minutes to make eleven lookups.
    server, _ = await asyncio.get_running_loop().create_datagram_endpoint(
        lambda: NameServer(refusals=10), (LOOPBACK, 0)
    )
    names = f"{LOOPBACK}:{server.get_extra_info('sockname')[1]}"
    dealer = DealerClient(
        DealerAddress(f"dns://{names}/dealer.test:{rig.dealer_port}", DEALER_TOKEN)
    )
    running = asyncio.create_task(dealer.run())
    try:
        assert await asyncio.wait_for(dealer.open("match"), 20)
    finally:
        await cancel({running})
        server.close()
