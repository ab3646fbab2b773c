from emptyseat.bus.connection import Bus
from emptyseat.bus.throttle import Throttle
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


def test_a_burst_goes_at_once_and_the_rest_are_spaced_out():
    throttle = Throttle(seconds=100, burst=3)
    assert [round(throttle.book(), -1) for _ in range(5)] == [0, 0, 0, 100, 200]
