"""The manual's links lead somewhere, and its command lines are ones that the command takes."""

import re

import pytest

from emptyseat.cli import main
from emptyseat.games.registry import built_in_games, find_game
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name
)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())


def command_lines(page):
    code = re.findall(r"```.*?```|`[^`]*`", page.read_text(), re.DOTALL)
    text = "\n".join(code).replace("\\\n", " ")
    return re.findall(r"(?:^|`|\$ )emptyseat ([a-z-]+)([^`#|\n]*)", text, re.MULTILINE)


def test_there_are_pages_links_and_command_lines_to_check():
    assert any(map(links, PAGES[1:]))
    assert any(map(command_lines, PAGES[1:]))


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@each_page
def test_every_command_line_names_a_real_command_and_its_flags(page):
    for name, rest in command_lines(page):
        command = main.get_command(None, name)
        assert command is not None, name
        flags = {"--help", *(flag for param in command.params for flag in param.opts)}
        assert set(re.findall(r" (--[a-z0-9-]+)", rest)) <= flags, f"{name}{rest}"


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|/))`", (ROOT / "docs/architecture.md").read_text())
    paths = [path for top in ("services", "tests") for path in (ROOT / top).rglob("*")]
    assert named
    assert [name for name in named if not any(path.match(name) for path in paths)] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in PAGES) < 46_000


@pytest.mark.parametrize("game", built_in_games())
def test_a_games_page_lists_exactly_its_rule_ids(game):
    page = (ROOT / "docs" / f"{game}.md").read_text()
    table = page.partition("\n| `rule` |")[2].partition("\n\n")[0]
    listed = re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE)
    assert sorted(listed) == sorted(find_game(game).rule_ids)
