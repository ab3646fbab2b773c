from emptyseat.bus.connection import Bus
from tests.rig import eventually


async def listen(rig):
    heard = []

    async def hear(message):
        heard.append(message.data)

    await (await rig.bus()).serve("news", hear)
    return heard


async def test_what_is_held_is_sent_in_order_when_the_connection_closes(rig):
    heard, sent = await listen(rig), [b"%d" % number for number in range(1000)]
    bus = Bus(rig.nats, "test")
    await bus.connect(timeout=30)
    for data in sent:
        bus.publish("news", data)
    await bus.close()
    await eventually(lambda: len(heard) == len(sent))
    assert heard == sent
