"""A system's rules manual as HTML: its own page and each article's, with anchors for rules and switches."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from hexside import catalog

_NUMBER = re.compile(r"(?:[A-Z]+ (?=\d+\.))?((?:[A-Z]\.)?\d+(?:(?:\.\d+)+[a-z]?)?)\b")
_PREFIXED = re.compile(r"[A-Z]+ (\d+)(?:\.(\d{1,3})([a-z]?))?")
_SWITCH = re.compile(r"`([\w-]+)`")
_PAGE_LINK = re.compile(r"(?:\./)?([\w-]+)\.md(#.*)?")


@dataclass(frozen=True)
class Heading:
    anchors: list[str]
    level: int
    text: str


@dataclass(frozen=True)
class Page:
    html: str
    headings: list[Heading]

    @property
    def title(self) -> str:
        return self.headings[0].text if self.headings else "Rules"

    @property
    def anchors(self) -> set[str]:
        return {anchor for heading in self.headings for anchor in heading.anchors}

    def anchor(self, rule: str) -> str:
        """The rule's own anchor or the nearest above it (12.12, 12.1, 12.0); empty if there is none."""
        chapter, _, section = rule.partition(".")
        wider = [f"{chapter}.{section[:n]}" for n in range(len(section), 0, -1)]
        return next((name for name in (rule, *wider, f"{chapter}.0", chapter) if name in self.anchors), "")


class Manual:
    """`homes` gives the page of each switch and preset that is not on the system's own."""

    def __init__(self, system: str, paths: Mapping[str, Path], homes: Mapping[str, str]) -> None:
        self.system = system
        self.homes = homes
        self.pages = {name: _read_page(path, self.address) for name, path in paths.items()}

    def address(self, page: str) -> str:
        return f"/rules/{self.system}" + ("" if page == self.system else f"/articles/{page}")

    def find(self, rule: str) -> str:
        """A switch is on its article's page. A number is the system's before it is an article's."""
        for anchor in _at_or_before(rule):
            for name, page in self.pages.items():
                if anchor in page.anchors:
                    return f"{self.address(name)}#{anchor}"
        home = self.homes.get(rule, "")
        for name in [home] if home in self.pages else self.pages:
            if anchor := self.pages[name].anchor(rule):
                return f"{self.address(name)}#{anchor}"
        return self.address(home if home in self.pages else self.system)


def _at_or_before(rule: str) -> list[str]:
    """Rules cited with a prefix are counted, not decimal: PL 9.12b falls back to 9.12, 9.11 and so on."""
    cited = _PREFIXED.match(rule)
    if not cited:
        return []
    chapter, section, letter = cited.groups("")
    sections = [section + letter, *range(int(section), -1, -1)] if section else []
    return [*(f"{chapter}.{each}" for each in sections), chapter, f"{chapter}.0"]


@cache
def open_manual(system: str) -> Manual:
    paths = catalog.manual(system)
    switches = catalog.SYSTEMS[system].switches
    return Manual(system, paths, {name: s.page for s in switches for name in (s.id, s.preset) if name})


def _read_page(path: Path, address: Callable[[str], str]) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(path.read_text(encoding="utf-8"))
    headings = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = tokens[index + 1]
            heading = Heading(_anchors(words.content), int(token.tag[1]), re.sub(r"[`*]", "", words.content))
            first, *others = heading.anchors
            token.attrSet("id", first)
            spans = "".join(f'<span id="{anchor}"></span>' for anchor in others)
            words.children = [Token("html_inline", "", 0, content=spans), *(words.children or [])]
            headings.append(heading)
        for child in token.children or []:
            if link := _PAGE_LINK.fullmatch(str(child.attrs.get("href", ""))):
                child.attrSet("href", address(link[1]) + (link[2] or ""))
    return Page(markdown.renderer.render(tokens, markdown.options, {}), headings)


def _anchors(heading: str) -> list[str]:
    """The switches that a heading names and its number, or failing those its words."""
    number = _NUMBER.match(heading)
    named = [*_SWITCH.findall(heading), *([number[1]] if number else [])]
    return named or [re.sub(r"\W+", "-", heading.lower()).strip("-")]
