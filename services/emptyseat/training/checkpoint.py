"""A run that has been stopped, with all that it needs to go on as if it hadn't been."""

from hashlib import sha256
from pathlib import Path

import msgspec

from emptyseat.training.selfplay import Batch
from emptyseat.training.trainer import Tally, Trainer

_VERSION = 1


class Spent(msgspec.Struct):
    seconds: float = 0
    cpu_seconds: float = 0


class _Checkpoint(msgspec.Struct):
    spent: Spent
    tally: Tally
    features: list[int]
    arrays: list[bytes]
    batch: Batch


def save(path: Path, trainer: Trainer, spent: Spent) -> None:
    model = trainer.model
    checkpoint = _Checkpoint(spent, trainer.tally, list(model.rows), model.saved(), trainer.batch)
    body = msgspec.msgpack.encode(checkpoint)
    write_whole(path, _seal(trainer, body) + body)


def restore(path: Path, trainer: Trainer) -> Spent | None:
    """Returns None, having changed nothing, unless the file is whole and of this same run."""
    data = path.read_bytes()
    seal, body = data[: sha256().digest_size], data[sha256().digest_size :]
    if seal != _seal(trainer, body):
        return None
    checkpoint = msgspec.msgpack.decode(body, type=_Checkpoint)
    trainer.model.restore(checkpoint.features, checkpoint.arrays)
    trainer.tally, trainer.batch = checkpoint.tally, checkpoint.batch
    return checkpoint.spent


def write_whole(path: Path, data: bytes) -> None:
    """So that a reader, or a crash, never meets half a file."""
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.write_bytes(data)
    unfinished.replace(path)


def _seal(trainer: Trainer, body: bytes) -> bytes:
    game = trainer.game
    run = _VERSION, game.name, game.rules_version, trainer.seed, trainer.settings, trainer.survey
    return sha256(msgspec.msgpack.encode(run) + body).digest()
