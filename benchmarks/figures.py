"""Prints each measured figure beside its target."""


def show(measure: str, value: float, unit: str = "") -> None:
    print(f"{measure:<72}{_number(value):>12} {unit}", flush=True)


def at_least(measure: str, value: float, target: float, unit: str = "") -> None:
    show(measure, value, _verdict(unit, f"at least {_number(target)}", value >= target))


def at_most(measure: str, value: float, target: float, unit: str = "") -> None:
    show(measure, value, _verdict(unit, f"at most {_number(target)}", value <= target))


def _verdict(unit: str, target: str, met: bool) -> str:
    return f"{unit:<5} {'met' if met else 'MISSED'}: {target}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
