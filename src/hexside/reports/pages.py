"""What the reports' HTML files share: the templates, their styles, and text that is safe to write."""

import re
from collections.abc import Callable
from importlib import metadata, resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hexside.engine.events import counted, listed
from hexside.engine.victory import verdicts_in_words
from hexside.reports.privacy import file_name

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


class Pages:
    """The templates, with the usual filters and these."""

    def __init__(self, **filters: Callable[..., object]) -> None:
        self._templates = Environment(
            loader=PackageLoader("hexside.reports"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= filters | {
            "counted": counted,
            "listed": listed,
            "file_name": file_name,
            "conditions": verdicts_in_words,
            "paragraphs": lambda text: [part for part in text.split("\n\n") if part.strip()],
        }

    def render(self, template: str, /, **values: object) -> str:
        page = self._templates.get_template(template).render(version=metadata.version("hexside"), **values)
        return _UNWRITABLE.sub("\ufffd", page)


def assets(*names: str) -> Markup:
    folder = resources.files("hexside.reports") / "templates"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))
