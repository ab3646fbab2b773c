"""A line chart over a run's seconds, as SVG that needs no script."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import cycle

from emptyseat.tools.load.results import Kill

Points = Sequence[tuple[float, float | None]]
"""Seconds and values. None leaves a gap in the line."""
Scale = Callable[[float], float]

_WIDTH, _HEIGHT = 900, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 880, 12, 222
_TICKS = 5
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#cc79a7", "#009e73", "#56b4e9", "#777777")


def plot(
    title: str,
    lines: Mapping[str, Points],
    seconds: float,
    kills: Sequence[Kill],
    *,
    logarithmic: bool = False,
) -> str:
    values = [value for points in lines.values() for _, value in points if value is not None]
    if not values:
        return ""
    ticks = _powers_of_ten(values) if logarithmic else _round_steps(max(values), reach=math.ceil)
    x = _scale(0, seconds or 1, _LEFT, _RIGHT, float)
    y = _scale(ticks[0], ticks[-1], _BOTTOM, _TOP, math.log10 if logarithmic else float)
    coloured = list(zip(lines, cycle(_COLOURS)))
    shapes = [
        *_axes(_round_steps(seconds, reach=math.floor), x, ticks, y),
        *(_kill_mark(kill, x) for kill in kills),
        *(f'<path stroke="{colour}" d="{_path(lines[name], x, y)}"/>' for name, colour in coloured),
    ]
    key = [f'<span style="--line:{colour}">{escape(name)}</span>' for name, colour in coloured]
    key += ['<span class="kills">kills</span>'] if kills else []
    return (
        f"<figure><figcaption><h2>{escape(title)}</h2>{''.join(key)}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}">'
        f"{''.join(shapes)}</svg></figure>"
    )


def _scale(low: float, high: float, start: float, end: float, warp: Scale) -> Scale:
    stretch = (end - start) / (warp(high) - warp(low))
    return lambda value: round(start + stretch * (warp(value) - warp(low)), 1)


def _round_steps(most: float, reach: Callable[[float], int]) -> list[float]:
    most = most or 1
    unit = 10.0 ** math.floor(math.log10(most / _TICKS))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each * (_TICKS + 1) >= most)
    return [step * number for number in range(reach(most / step) + 1)]


def _powers_of_ten(values: Sequence[float]) -> list[float]:
    low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1
    return [10.0**power for power in range(low, high + 1)]


def _axes(seconds: list[float], x: Scale, values: list[float], y: Scale) -> Iterator[str]:
    for value in values:
        yield f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y(value)}" y2="{y(value)}"/>'
        yield f'<text x="{_LEFT - 8}" y="{y(value) + 4}" text-anchor="end">{value:,g}</text>'
    for second in seconds:
        yield f'<text x="{x(second)}" y="{_BOTTOM + 20}" text-anchor="middle">{second:,g} s</text>'


def _kill_mark(kill: Kill, x: Scale) -> str:
    at = x(kill.second)
    return (
        f'<line class="kill" x1="{at}" x2="{at}" y1="{_BOTTOM - 6}" y2="{_BOTTOM + 6}">'
        f"<title>{escape(kill.process)} at {kill.second:g} s</title></line>"
    )


def _path(points: Points, x: Scale, y: Scale) -> str:
    steps, drawing = [], False
    for second, value in points:
        if value is not None:
            place = f"{x(second)} {y(value)}"
            # A line of no length shows a lone point as a dot.
            steps.append(f"L{place}" if drawing else f"M{place}h0")
        drawing = value is not None
    return "".join(steps)
