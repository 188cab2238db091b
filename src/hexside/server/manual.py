"""A system's rules manual as HTML, with an anchor for each rule and switch."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

_NUMBER = re.compile(r"\d+(\.\d+)?\b")


@dataclass(frozen=True)
class Heading:
    anchor: str
    level: int
    text: str


@dataclass(frozen=True)
class Manual:
    html: str
    headings: list[Heading]

    def anchor(self, rule: str) -> str:
        """The rule's own anchor or the nearest above it (12.12, 12.1, 12.0); empty if there is none."""
        chapter, _, section = rule.partition(".")
        wider = [f"{chapter}.{section[:n]}" for n in range(len(section), 0, -1)]
        anchors = {heading.anchor for heading in self.headings}
        return next((name for name in (rule, *wider, f"{chapter}.0", chapter) if name in anchors), "")


@cache
def read_manual(path: Path) -> Manual:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(path.read_text(encoding="utf-8"))
    headings = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            source = tokens[index + 1].content
            heading = Heading(_anchor(source), int(token.tag[1]), re.sub(r"[`*]", "", source))
            token.attrSet("id", heading.anchor)
            headings.append(heading)
    return Manual(markdown.renderer.render(tokens, markdown.options, {}), headings)


def _anchor(heading: str) -> str:
    if number := _NUMBER.match(heading):
        return number[0]
    if switch := re.search(r"`([\w-]+)`", heading):
        return switch[1]
    return re.sub(r"\W+", "-", heading.lower()).strip("-")
