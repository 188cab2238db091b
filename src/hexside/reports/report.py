"""`--report`: one HTML file that needs nothing else."""

import os
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from hexside.files.documents import write_whole
from hexside.reports.results import Result, batches_of

_templates = Environment(loader=PackageLoader("hexside.reports"), autoescape=True, undefined=StrictUndefined)


def report_html(result: Result) -> str:
    title = next(iter(batches_of(result).values())).scenario.title
    return _templates.get_template("report.html").render(title=title, verdict=result.verdict)


def write_report(result: Result, path: str | os.PathLike[str]) -> None:
    """Write the report on a result of `simulate`, `compare` or `balance`."""
    write_whole(Path(path), report_html(result))
