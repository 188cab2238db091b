"""Keeping house rules without code in the cupboard, a file each."""

from pathlib import Path

from hexside import catalog
from hexside.engine.errors import BadInput
from hexside.files.documents import MOST_MEGABYTES, Document, read_text, write_whole
from hexside.files.notepad import mend
from hexside.workshop.cupboard import Cupboard
from hexside.workshop.editing.attachments import make_folder
from hexside.workshop.editing.manuscript import free_path
from hexside.workshop.editing.revising import revised
from hexside.workshop.toml_text import document_text


def example_rules() -> list[catalog.WrittenRule]:
    return [catalog.read_rule(path) for path in sorted((catalog.LIBRARY / "house-rules").glob("*.toml"))]


def admitted(cupboard: Cupboard, table: Document, source: str, over: Path | None) -> catalog.WrittenRule:
    """The rule, if it is sound and no other has its id. `over` is the file that it is to replace."""
    rule = catalog.written_rule(table, source, "cupboard")
    others = [other for other in cupboard.rules()[0] if Path(other.source) != over]
    taken = {other.id: f"your rule “{other.switch.title}”" for other in others}
    catalog.refuse_taken(rule, taken | {other.id: other.source for other in catalog.PLUGINS.rules()})
    return rule


def keep(cupboard: Cupboard, rule: catalog.WrittenRule, over: Path | None) -> Path:
    """A file that it replaces keeps its name and its comments."""
    if over is None:
        make_folder(cupboard.rule_folder)
        path = free_path(cupboard.rule_folder, rule.id, ())
        write_whole(path, document_text(rule.definition))
        return path
    write_whole(over, revised(mend(read_text(over, MOST_MEGABYTES), str(over)), rule.definition))
    return over


def discard(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: cannot be deleted: {error.strerror}") from None
