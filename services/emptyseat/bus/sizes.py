"""What fits in one message. A server closes for good the connection that sends it more."""

from emptyseat.api.problems import Refused

LEAST_MAX_PAYLOAD = 256 << 10
"""Four times the largest request that we take, which grows when it is wrapped and written again."""
# The server's default `max_control_line`, which it doesn't tell us.
_LONGEST_LINE = 4096


class TooLarge(Refused):
    """A message or a value is over a limit. It went nowhere, and a retry would do no better."""

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


def frame(max_payload: int, subject: str, data: bytes, reply: str, headers: str) -> bytes:
    """A message as it is sent, or TooLarge. The server counts headers, and nats-py doesn't."""
    size = len(data)
    if headers:
        head = f"NATS/1.0\r\n{headers}\r\n\r\n".encode()
        data, size = head + data, len(head) + size
        line = f"HPUB {subject} {reply} {len(head)} {size}\r\n".encode()
    else:
        line = f"PUB {subject} {reply} {size}\r\n".encode()
    if size > max_payload:
        raise TooLarge(over_the_limit("a message", size, max_payload))
    if len(line) > _LONGEST_LINE:
        raise TooLarge(f"a message's subjects are over the limit of {_LONGEST_LINE} bytes")
    return line + data + b"\r\n"


def over_the_limit(what: str, size: int, max_payload: int) -> str:
    return f"{what} of {size} bytes is over NATS's max_payload of {max_payload}"
