"""Prints the surface of the installed `emptyseat` command, as JSON."""

import json
from importlib.metadata import entry_points

import click


def surface_of(name, command):
    context = click.Context(command)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    surface = {name: []}
    for param in command.params:
        if param in arguments:
            spellings = [f"argument {arguments.index(param) + 1}"]
        else:
            spellings = [*param.opts, *param.secondary_opts]
        if param.required:
            surface[name].append(spellings[0])
        for spelling in spellings:
            surface[f"{name} {spelling}"] = []
            surface |= {f"{name} {spelling} {trait}": [] for trait in _traits(param)}
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            surface |= surface_of(f"{name} {word}", command.get_command(context, word))
    return surface


def _traits(param):
    yield "alone" if getattr(param, "is_flag", False) else "with a value"
    yield from (f"as {choice}" for choice in getattr(param.type, "choices", ()))
    if param.multiple or param.nargs == -1:
        yield "repeated"
    variables = [param.envvar] if isinstance(param.envvar, str) else param.envvar or []
    yield from (f"from ${variable}" for variable in variables)


if __name__ == "__main__":
    script = entry_points(group="console_scripts")["emptyseat"]
    print(json.dumps(surface_of("emptyseat", script.load())))
