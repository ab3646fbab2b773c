"""What fits in one message. A server closes for good the connection that sends it more."""

from emptyseat.api.problems import Refused

Headers = dict[str, str] | None

LEAST_MAX_PAYLOAD = 256 << 10
"""Four times the largest request that we take, which grows when it is wrapped and written again."""
# The server's default `max_control_line`, which it doesn't tell us, less the verb and the sizes.
_LONGEST_SUBJECTS = 4096 - 32


class TooLarge(Refused):
    """A message or a value is over a limit. It went nowhere, and a retry would do no better."""

    def __init__(self, message: str) -> None:
        super().__init__("too_large", message)


def check_fits(max_payload: int, subject: str, data: bytes, reply: str, headers: Headers) -> None:
    """Raises TooLarge unless a message fits. The server counts headers, and nats-py doesn't."""
    size = len(data)
    if size < max_payload // 2 and len(subject) + len(reply) < _LONGEST_SUBJECTS // 4:
        return  # Our headers are short, and a character is at most four bytes.
    if headers is not None:
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
        size += len(f"NATS/1.0\r\n{lines}\r\n".encode())
    if size > max_payload:
        raise TooLarge(over_the_limit("a message", size, max_payload))
    if len((subject + reply).encode()) > _LONGEST_SUBJECTS:
        raise TooLarge(f"a message's subjects are over the limit of {_LONGEST_SUBJECTS} bytes")


def over_the_limit(what: str, size: int, max_payload: int) -> str:
    return f"{what} of {size} bytes is over NATS's max_payload of {max_payload}"
