# vectors.h, for mypy.

from cython import p_float, p_ushort

def sum_rows(
    total: p_float, start: p_float, weights: p_float, rows: p_ushort, width: int
) -> None: ...
def add_to_rows(gradient: p_float, slope: p_float, rows: p_ushort, width: int) -> None: ...
def layer(
    total: p_float, start: p_float, input: p_float, weights: p_float, inputs: int, width: int
) -> None: ...
def layer_back(
    input_slope: p_float,
    gradient: p_float,
    slope: p_float,
    input: p_float,
    weights: p_float,
    inputs: int,
    width: int,
) -> None: ...
def output(input: p_float, weights: p_float) -> float: ...
def add_where_lit(
    total: p_float, values: p_float, gate: p_float, scale: float, width: int
) -> None: ...
def add(total: p_float, values: p_float, width: int) -> None: ...
def adam(
    weights: p_float, gradient: p_float, mean: p_float, square: p_float, rate: float, width: int
) -> None: ...
