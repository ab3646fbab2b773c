"""Checks API keys, and issues and checks seat tokens, which are signed and never stored."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Sequence

from emptyseat.api.problems import Refused
from emptyseat.bus.requests import Claim

_SEAT, _SPECTATOR = "v1", "w1"
"""How each kind of token starts, with the version of its format."""


def check_key(authorization: str, keys: Sequence[str]) -> None:
    scheme, _, given = authorization.partition(" ")
    if scheme.lower() != "bearer" or not any(_same(given.strip(), key) for key in keys):
        raise Refused("unauthorized", "the API key is missing or wrong: send `Bearer <key>`")


class Tokens:
    """Issues and reads seat tokens. The first secret signs, and any of them can verify."""

    def __init__(self, secrets: Sequence[str], lifetime_seconds: float) -> None:
        self._secrets = secrets
        self._lifetime = lifetime_seconds

    def issue(self, table_id: str, claim: Claim | None, now: float) -> str:
        """A seat's token, or with no claim a spectator's."""
        opens = (_SEAT, table_id, claim.channel, claim.stay) if claim else (_SPECTATOR, table_id)
        body = ".".join(map(str, [*opens, int(now + self._lifetime)]))
        return f"{body}.{_sign(body, self._secrets[0])}"

    def read(self, token: str, now: float) -> tuple[str, Claim | None]:
        """The table's id and the claim that a token was issued for. Raises Refused."""
        body, _, signature = token.rpartition(".")
        signed = any(_same(signature, _sign(body, secret)) for secret in self._secrets)
        if not signed or not body.startswith((f"{_SEAT}.", f"{_SPECTATOR}.")):
            raise Refused("unauthorized", "the seat token is wrong")
        _, table_id, *claim, expires = body.split(".")
        if now >= int(expires):
            raise Refused("unauthorized", "the seat token has expired")
        return table_id, Claim(int(claim[0]), claim[1]) if claim else None


def _sign(body: str, secret: str) -> str:
    digest = hmac.digest(secret.encode(), body.encode(), "sha256")
    return urlsafe_b64encode(digest).rstrip(b"=").decode()


def _same(given: str, true: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), true.encode())
