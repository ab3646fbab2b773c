"""Prints each measured figure beside its target, and fails a benchmark that misses one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

_missed: list[str] = []


@contextmanager
def judged() -> Iterator[None]:
    """Lets a whole benchmark run, and then exits with 1 if it missed a target."""
    yield
    if _missed:
        sys.exit("\n".join(["Missed:", *_missed]))


def show(measure: str, value: float, unit: str = "") -> None:
    print(f"{measure:<72}{_number(value):>12} {unit}", flush=True)


def at_least(measure: str, value: float, target: float, unit: str = "") -> None:
    _judge(measure, value, unit, f"at least {_number(target)}", met=value >= target)


def at_most(measure: str, value: float, target: float, unit: str = "") -> None:
    _judge(measure, value, unit, f"at most {_number(target)}", met=value <= target)


def _judge(measure: str, value: float, unit: str, target: str, *, met: bool) -> None:
    show(measure, value, f"{unit:<5} {'met' if met else 'MISSED'}: {target}")
    if not met:
        _missed.append(f"  {measure.strip()}: {_number(value)}, and should be {target}")


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
