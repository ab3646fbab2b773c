"""Whatever is imported is declared, and doesn't merely come along with another package."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions

import pytest

from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUN_TIME = PROJECT["project"]["dependencies"]
DEVELOPMENT = [*RUN_TIME, *PROJECT["dependency-groups"]["dev"]]
TOOLING = ["benchmarks", "compatibility", "deploy", "tests"]
INSTALLED_BY_MAKE_FUZZ = "atheris"
EXAMPLES = {"hearts", "spades", "gin_rummy", "ludo", "league"}
_distributions = cache(packages_distributions)


def name_of(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def undeclared(file, requirements, exempt):
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    modules = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    modules |= {
        node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level
    }
    outside = {module.partition(".")[0] for module in modules} - {*sys.stdlib_module_names, *exempt}
    if file.stem.endswith("kernel"):
        outside.discard("cython")  # Compiled away.
    declared = set(map(name_of, requirements))
    return {
        each
        for each in outside
        if declared.isdisjoint(map(name_of, _distributions().get(each, [])))
    }


@pytest.mark.parametrize("folder", ["services", *TOOLING])
def test_every_import_is_declared(folder):
    at_hand = [*TOOLING, INSTALLED_BY_MAKE_FUZZ, *EXAMPLES]
    requirements, exempt = (DEVELOPMENT, at_hand) if folder in TOOLING else (RUN_TIME, [])
    files = [file for file in (ROOT / folder).rglob("*.py") if "node_modules" not in file.parts]
    assert files
    found = {file: undeclared(file, requirements, ["emptyseat", *exempt]) for file in files}
    assert {str(file.relative_to(ROOT)): names for file, names in found.items() if names} == {}
