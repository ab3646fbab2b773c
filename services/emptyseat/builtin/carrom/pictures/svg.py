"""The board and its pieces in SVG. Drawing is in centimetres, with y upwards."""

from collections.abc import Iterable
from html import escape

from emptyseat.builtin.carrom.board import Board
from emptyseat.builtin.carrom.physics.measures import Physics, Point

_FRAME = 3.0
_LINE_HEIGHT = 2.8
_CAPTION_LINES = 3
_PIXELS_A_CM = 8
_STYLE = """
text { font: 1.8px sans-serif; fill: #222 }
circle { stroke: #2b1d12; stroke-width: .12 }
polyline { fill: none; stroke-linejoin: round; stroke-linecap: round }
.marking { fill: none; stroke: #8a6a42; stroke-width: .12 }
.pocket { fill: #17100a }
.white { fill: #fffdf5 } .black { fill: #3a3a3f } .queen { fill: #d0262b }
.striker { fill: #58a9e8 } .tower { fill: #d0262b; stroke: #fffdf5; stroke-width: .6 }
.candidate { stroke: #4b3a8c; stroke-width: .1; opacity: .35 }
.striker-path { stroke: #0b6cba; stroke-width: .4 }
.coin-path { stroke: #12803c; stroke-width: .4 }
.ghost { opacity: .4 }
"""


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. A trailing underscore lets an attribute be a keyword, as in `class_`."""
    written = "".join(
        f' {key.rstrip("_")}="{escape(number(value) if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def number(value: float, decimals: int = 3) -> str:
    return f"{value:z.{decimals}f}".rstrip("0").rstrip(".")


def pair(point: Point) -> str:
    return f"{number(point[0])},{number(point[1])}"


def document(physics: Physics, title: str, layers: Iterable[str]) -> str:
    """The empty board, with these layers over it."""
    edge = physics.surface / 2 + _FRAME
    width, height = 2 * edge, 2 * edge + (_CAPTION_LINES + 0.5) * _LINE_HEIGHT
    parts = [
        tag("title", escape(title)),
        tag("style", _STYLE),
        tag("rect", x=-edge, y=-edge, width=width, height=height, fill="#fff"),
        *_empty_board(physics),
        *layers,
    ]
    svg = tag(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, (-edge, -edge, width, height))),
        width=width * _PIXELS_A_CM,
        height=height * _PIXELS_A_CM,
    )
    return svg + "\n"


def upright(*children: str) -> str:
    """Shapes in the board's frame. SVG's own y runs down."""
    return tag("g", *children, transform="scale(1,-1)")


def disc(physics: Physics, piece: str, point: Point, *children: str) -> str:
    radius = physics.striker_radius if piece == "striker" else physics.coin_radius
    return tag("circle", *children, class_=piece, r=radius, transform=f"translate({pair(point)})")


def pieces(physics: Physics, board: Board) -> list[str]:
    return [disc(physics, *each) for each in zip(board.disc_names(), board.discs(), strict=True)]


def caption(physics: Physics, lines: Iterable[str]) -> str:
    edge = physics.surface / 2 + _FRAME
    return "".join(
        tag("text", escape(line), x=1 - edge, y=edge + row * _LINE_HEIGHT)
        for row, line in zip(range(1, _CAPTION_LINES + 1), lines, strict=False)
    )


def _empty_board(physics: Physics) -> list[str]:
    half, offset = physics.surface / 2, physics.pocket_offset
    reach, radius = physics.baseline_reach, physics.striker_radius
    baseline = {"x": -reach - radius, "y": physics.baseline - radius, "rx": radius}
    baseline |= {"width": 2 * (reach + radius), "height": 2 * radius}
    return [
        _square(half + _FRAME, "#5b371c"),
        _square(half, "#ecd3a0"),
        *(
            tag("rect", class_="marking", transform=f"rotate({90 * side})", **baseline)
            for side in range(4)
        ),
        tag("circle", class_="marking", r=physics.coin_radius),
        *(
            tag("circle", class_="pocket", cx=x, cy=y, r=physics.pocket_radius)
            for x in (-offset, offset)
            for y in (-offset, offset)
        ),
    ]


def _square(half: float, colour: str) -> str:
    return tag("rect", x=-half, y=-half, width=2 * half, height=2 * half, fill=colour)
