"""The file of master's weights.

It is a line that names the format and its version, then the SHA-256 of the rest. The rest is a line
that says what training made them, and the bids' and the cards' networks as little-endian 32-bit
floats.
"""

import struct
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from emptyseat.builtin.tarot.bots.master.bids_kernel import BID_INPUTS
from emptyseat.builtin.tarot.bots.master.cards_kernel import CARD_INPUTS
from emptyseat.builtin.tarot.bots.master.network_kernel import Network, layer_sizes
from emptyseat.errors import Unavailable

PATH = Path(__file__).with_name("weights.bin")
_HEADING = b"emptyseat tarot weights, version 2\n"
_BIDS, _CARDS = sum(layer_sizes(BID_INPUTS)), sum(layer_sizes(CARD_INPUTS))
_FLOATS = struct.Struct(f"<{_BIDS + _CARDS}f")


class Networks(NamedTuple):
    bids: Network
    cards: Network
    training: str
    """The seed, the hands and the trainer's fingerprint, as the trainer wrote them."""


def encode(networks: Networks) -> bytes:
    floats = _FLOATS.pack(*networks.bids.export(), *networks.cards.export())
    rest = f"{networks.training}\n".encode() + floats
    return _HEADING + sha256(rest).digest() + rest


def read(path: Path) -> Networks:
    """Raises Unavailable, naming the level, the file and the fault."""

    def refusal(fault: str) -> Unavailable:
        return Unavailable(f"tarot's master can't play: {path} {fault}; reinstall emptyseat")

    try:
        data = path.read_bytes()
    except OSError as error:
        raise refusal(f"can't be read ({error.strerror})") from error
    if not data.startswith(_HEADING):
        raise refusal("isn't version 2 of its weights")
    rest = data[len(_HEADING) + sha256().digest_size :]
    training, _, floats = rest.partition(b"\n")
    if data != _HEADING + sha256(rest).digest() + rest or len(floats) != _FLOATS.size:
        raise refusal("is damaged, as its checksum is wrong")
    values = _FLOATS.unpack(floats)
    bids, cards = Network(BID_INPUTS, values[:_BIDS]), Network(CARD_INPUTS, values[_BIDS:])
    return Networks(bids, cards, training.decode())


@cache
def shipped() -> Networks:
    """Read on first use, so that no other level depends on the file."""
    return read(PATH)
