"""The file of master's weights.

It is a line that names the format and its version, then the SHA-256 of the rest, and then the
bids' network and the cards' network as little-endian 32-bit floats.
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
_HEADING = b"emptyseat tarot weights, version 1\n"
_BIDS, _CARDS = sum(layer_sizes(BID_INPUTS)), sum(layer_sizes(CARD_INPUTS))
_FLOATS = struct.Struct(f"<{_BIDS + _CARDS}f")


class Networks(NamedTuple):
    bids: Network
    cards: Network


def encode(networks: Networks) -> bytes:
    floats = _FLOATS.pack(*networks.bids.export(), *networks.cards.export())
    return _HEADING + sha256(floats).digest() + floats


def read(path: Path) -> Networks:
    """Raises Unavailable, naming the level, the file and the fault."""

    def refusal(fault: str) -> Unavailable:
        return Unavailable(f"tarot's master can't play: {path} {fault}; reinstall emptyseat")

    try:
        data = path.read_bytes()
    except OSError as error:
        raise refusal(f"can't be read ({error.strerror})") from error
    if not data.startswith(_HEADING):
        raise refusal("isn't version 1 of its weights")
    floats = data[-_FLOATS.size :]
    if data != _HEADING + sha256(floats).digest() + floats:
        raise refusal("is damaged, as its checksum is wrong")
    values = _FLOATS.unpack(floats)
    return Networks(Network(BID_INPUTS, values[:_BIDS]), Network(CARD_INPUTS, values[_BIDS:]))


@cache
def shipped() -> Networks:
    """Read on first use, so that no other level depends on the file."""
    return read(PATH)
