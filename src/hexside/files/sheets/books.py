"""From the bytes of an xlsx or CSV file to its cells, within the limits."""

import codecs
import csv
import datetime
import io
import locale
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from contextlib import closing
from typing import Any

from hexside.engine.errors import BadInput
from hexside.files.documents import MEGABYTE, MOST_MEGABYTES
from hexside.files.sheets.cells import Cell, Row, Tab, folded, tidy
from hexside.files.sheets.dates import readings_of_date

MOST_TABS = 60
MOST_ROWS = 5_000
MOST_COLUMNS = 200
MOST_CELLS = 50_000
_LONGEST_CELL = 4_000
_MOST_UNPACKED = 20 * MEGABYTE
_MOST_TAGS = 400_000  # Google Sheets writes 26,000 empty cells in a tab
_MOST_STYLE_TAGS = 40_000  # these are ten times slower to read
_MOST_BLANKS = 4_000_000

_SAVE = "save it as an Excel workbook (.xlsx) or as CSV"
_ZIP = b"PK\x03\x04"
_SEPARATORS = ",;\t|"
_ERROR = re.compile(r"#[A-ZÁÉÜ/0¡¿]{3,12}[?!]|#N/A")


def read_book(raw: bytes, name: str, headings: Collection[str]) -> list[Tab]:
    """A CSV file's separator is the one that gives the most of the `headings`, which are folded."""
    if len(raw) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(f"{name}: is larger than the limit of {MOST_MEGABYTES} MB")
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{name}: is in Excel's old format, or has a password; {_SAVE}, without one")
    if raw.startswith(_ZIP):
        tabs = _gathered(_workbook_cells(raw, name), name)
    else:
        tabs = _gathered(_text_cells(_decoded(raw, name), name, "", headings), name)
    if not tabs:
        raise BadInput(f"{name}: is empty")
    # Excel puts each whole line in the first column if its own separator is another.
    if len(tabs) == 1 and all(row.cells[-1].column == 1 for row in tabs[0].rows):
        lines = {row.first.row: row.first.text for row in tabs[0].rows}
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        return _gathered(_text_cells(text, name, tabs[0].name, headings), name) or tabs
    return tabs


def _gathered(cells: Iterator[Cell], name: str) -> list[Tab]:
    tabs: dict[str, dict[int, list[Cell]]] = {}
    for count, cell in enumerate(cells):
        if count >= MOST_CELLS:
            raise BadInput(f"{name}: has more than the limit of {MOST_CELLS:,} filled cells")
        if cell.row > MOST_ROWS or cell.column > MOST_COLUMNS:
            limit = f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
            raise BadInput(f"{name}: {cell.place}: lies beyond the limit of {limit}; clear it")
        if cell.text:
            tabs.setdefault(cell.tab, {}).setdefault(cell.row, []).append(cell)
    return [Tab(tab, [Row(filled) for filled in rows.values()]) for tab, rows in tabs.items()]


def _text_cell(tab: str, row: int, column: int, text: str) -> Cell:
    text, fault = text.strip(), ""
    if len(text) > _LONGEST_CELL:
        text, fault = text[:40], f"is longer than the limit of {_LONGEST_CELL:,} letters"
    elif _ERROR.fullmatch(text):
        fault = f"holds the error {text}, since it was taken for a formula; type an apostrophe before it"
    return Cell(tab, row, column, tidy(text), fault=fault)


def _unicode(raw: bytes) -> str | None:
    try:
        return raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError:
        return None


def _code_page() -> str:
    """Excel saves in that of its own Windows. A few names are too little to guess another from."""
    own = locale.getencoding().lower()
    return own if re.fullmatch(r"cp(125\d|874|9\d\d)", own) else "cp1252"


def doubts(raw: bytes, tabs: list[Tab]) -> list[str]:
    """A file in a code page does not say in which, so its accented letters may be misread."""
    if raw.startswith(_ZIP) or _unicode(raw) is not None:
        return []
    cells = (cell for tab in tabs for row in tab.rows for cell in row.cells if not cell.text.isascii())
    cure = "if its letters are wrong, save the sheet as CSV UTF-8 or as a workbook"
    worded = [cell for cell in cells if re.search(r"[^\W\d]{2}", cell.text)]
    return [f"{cell.place}: is read as {cell.quoted}; {cure}" for cell in worded[:1]]


def _decoded(raw: bytes, name: str) -> str:
    if (text := _unicode(raw)) is None:
        text = raw.removeprefix(codecs.BOM_UTF8).decode(_code_page(), "replace")
    if "\0" in text.rstrip("\0"):
        raise BadInput(f"{name}: is not a spreadsheet that Hexside can read; {_SAVE}")
    return text


def _text_cells(text: str, name: str, tab: str, headings: Collection[str]) -> Iterator[Cell]:
    def known(separator: str) -> int:
        return sum(folded(field[:80]) in headings for field in re.split(f"[{separator}\r\n]", text[:20_000]))

    separator = max(_SEPARATORS, key=lambda each: (known(each), text.count(each, 0, 20_000)))
    text = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, fields in enumerate(rows, 1):
            if any(fields):
                filled = ((column, field) for column, field in enumerate(fields, 1) if field.strip())
                yield from (_text_cell(tab, number, column, field) for column, field in filled)
    except csv.Error as error:
        cause = "a cell is far too long, or " * ("limit" in str(error))
        raise BadInput(f'{name}: row {number + 1}: {cause}a quote (") is astray or not closed') from None


def _screened(raw: bytes, name: str) -> bool:
    """Refuse what would take long to read. Says whether it has formulas."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        if "[Content_Types].xml" not in archive.namelist():
            raise BadInput(f"{name}: is not an Excel workbook; {_SAVE}")
        if sum(part.file_size for part in parts) > _MOST_UNPACKED or len(parts) > 2_000:
            raise BadInput(f"{name}: unpacks to more than the limit of {_MOST_UNPACKED // MEGABYTE} MB")
        tags, formulas = 0, False
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput(f"{name}: is not packed as Excel packs a workbook; {_SAVE}")
            with archive.open(part) as file:
                content = file.read(part.file_size)
            own = content.count(b"<")
            tags += own
            if tags > _MOST_TAGS or (part.filename.endswith("styles.xml") and own > _MOST_STYLE_TAGS):
                raise BadInput(f"{name}: has too many cells or formats; copy the figures to a new workbook")
            if b"<!ENTITY" in content:
                raise BadInput(f"{name}: holds XML entities, which no spreadsheet does; {_SAVE}")
            if len(re.findall(rb"<(?:\w{1,9}:)?sheet\s", content)) > MOST_TABS:
                raise BadInput(f"{name}: has more than the limit of {MOST_TABS} tabs")
            formulas = formulas or bool(re.search(rb"<(?:\w{1,9}:)?f[\s>]", content))
    return formulas


def _workbook_cells(raw: bytes, name: str) -> Iterator[Cell]:
    try:
        formulas, filled = _screened(raw, name), set()
        for tab, cell in _filled(raw, name, results=True):
            filled.add((tab, cell.row, cell.column))
            yield _workbook_cell(tab, cell)
        for tab, cell in _filled(raw, name, results=False) if formulas else ():
            if (tab, cell.row, cell.column) not in filled:
                place = Cell(tab, cell.row, cell.column).place
                raise BadInput(
                    f"{name}: {place}: is a formula that was saved without its result; type that in"
                )
    except BadInput:
        raise
    except Exception:  # zipfile and openpyxl raise errors of a dozen kinds
        raise BadInput(
            f"{name}: is damaged; open it in your spreadsheet program, and save it again"
        ) from None


def _filled(raw: bytes, name: str, results: bool) -> Iterator[tuple[str, Any]]:
    """With each formula's result, or else with the formula."""
    import openpyxl

    blanks = 0
    with warnings.catch_warnings(action="ignore"):  # of the parts that openpyxl could not write again
        book: Any = openpyxl.load_workbook(
            io.BytesIO(raw), read_only=True, data_only=results, keep_links=False
        )
        with closing(book):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                for row in sheet.iter_rows():
                    blanks += len(row) or 1
                    if blanks > _MOST_BLANKS:
                        raise BadInput(
                            f"{name}: its cells lie too far apart; copy the figures to a new workbook"
                        )
                    for cell in row:
                        if cell.value is not None or cell.data_type == "str":  # a formula that gives ""
                            yield sheet.title, cell


def _workbook_cell(tab: str, cell: Any) -> Cell:
    from openpyxl.utils.datetime import to_excel

    value = cell.value
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        shown_as = re.sub(r'\[[^]]{2,}]|"[^"]*"', "", cell.number_format.lower())
        if isinstance(value, datetime.date) and value.year > 1904:
            text = f"{value.day} {value:%B}" + f" {value.year}" * ("y" in shown_as)
            return Cell(tab, cell.row, cell.column, text, readings_of_date(value, shown_as))
        # A plain number, in a cell that once held a date.
        days = to_excel(value)  # type: ignore[no-untyped-call]
        value = (
            days if "d" in shown_as or "y" in shown_as else "{}:{}".format(*divmod(round(days * 1440), 60))
        )
    if isinstance(value, float):
        value = f"{value:.10g}"
    return _text_cell(tab, cell.row, cell.column, "" if value is None else str(value))
