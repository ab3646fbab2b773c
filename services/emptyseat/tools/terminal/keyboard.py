"""Lines from standard input, without blocking the event loop."""

import asyncio
import select
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

_LONGEST_LINE = 1024


class Keyboard:
    """Reads a line only when asked, so that piped lines wait for the prompts that they answer."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self.echoed = False
        """Whether the latest line appeared after its prompt: it wasn't piped, or typed ahead."""
        self._line: asyncio.Future[str | None] | None = None

    def listen(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end of input. It stays the same until it is taken."""
        if self._line is None:
            self.echoed = self.is_terminal and not select.select([sys.stdin], [], [], 0)[0]
            self._line = asyncio.get_running_loop().create_future()
            # A file can't be polled, and an executor's thread would hold up the exit.
            threading.Thread(target=_deliver, args=[self._line], daemon=True).start()
        return self._line

    def take(self) -> str | None:
        line, self._line = self.listen().result(), None
        return line


def _deliver(line: asyncio.Future[str | None]) -> None:
    text = None
    with suppress(OSError, AttributeError):  # Standard input is closed.
        # Not the buffer itself, whose lock this thread would still hold when Python exits.
        text = _read_line(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    with suppress(RuntimeError):  # The game is over.
        line.get_loop().call_soon_threadsafe(line.set_result, text)


def _read_line(stream: BinaryIO) -> str | None:
    data = stream.readline(_LONGEST_LINE)
    return data.decode("utf-8-sig", errors="replace").strip() if data else None
