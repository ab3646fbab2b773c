"""A local stack's generated secrets. They stay with its data, so tokens outlast a restart."""

import os
import secrets
from pathlib import Path


def new_secret() -> str:
    # nats-server would read a variable that begins with a digit as a number.
    return f"s{secrets.token_hex(24)}"


class SecretFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(0o700, exist_ok=True)

    def secret(self, name: str) -> str:
        path = self._folder / name
        path.touch(0o600)
        if not (secret := path.read_text().strip()):
            with path.open("w") as file:
                print(secret := new_secret(), end="", file=file, flush=True)
                os.fsync(file)
        return secret
