"""Figures as a workbook or a CSV file, for their owner to type over."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from hexside.files.documents import Document
from hexside.files.sheets.cells import column_name, defused, tidy
from hexside.files.sheets.reading import MARK
from hexside.files.sheets.tables import GUIDE, SheetTable

_HOW = (
    "Type the figures of your printed counters and charts over these, and save the file.",
    "Then bring it in on Hexside's Figures page, or with: hexside figures import FILE",
    "Change as little as you like. A tab, a row or a column that you leave out stays as it is in Hexside.",
    "A new row adds a unit, a nation or a terrain. An empty cell or a dash means none.",
    "A column headed Notes is yours, and so is a tab with other headings.",
    "The cells are formatted as Text, so that 5-3 and 1/2 do not become dates. Paste values only.",
)
_TEXT = "@"
_HEADER_ROW = 4
_SPARE_ROWS = 200  # below a table, which have its lists of choices too
_WIDEST = 64
_LONGEST_LIST = 255  # of a list of choices, or a hint
_RED, _DESK, _SHADE, _FAINT = "8E2F22", "2E332D", "F6F1E3", "675F4E"
_LINE = Side("thin", color="CDC2A6")
_BOX = Border(_LINE, _LINE, _LINE, _LINE)
_NEXT_GROUP = Border(_LINE, _LINE, Side("medium", color=_DESK), _LINE)


def csv_bytes(game: str, tables: Sequence[SheetTable], documents: Mapping[str, Document]) -> bytes:
    """The tables one below another. Without the byte-order mark Excel would assume the local code page."""
    text = io.StringIO()
    writer = csv.writer(text)
    for table in tables:
        above = [[f"{game}: {table.title}"], [f"{MARK}. {table.explanation}"]]
        writer.writerows(
            [_for_csv(cell) for cell in row] for row in (*above, *table.shown(documents[table.part]), [])
        )
    return text.getvalue().encode("utf-8-sig")


def _for_csv(text: str) -> str:
    """A CSV file has no formats, but Excel makes no date of figures with a long dash between them."""
    if re.fullmatch(r"\d+(-\d+){1,2}|-", text):
        return text.replace("-", "–")
    return text if re.fullmatch(r"[-+]\d+", text) else defused(tidy(text))


def workbook_bytes(
    game: str, whose: str, tables: Sequence[SheetTable], documents: Mapping[str, Document]
) -> bytes:
    book = Workbook()
    book.properties.creator = "Hexside"
    guide = book.worksheets[0]
    guide.title = GUIDE
    _write_guide(guide, game, whose, tables)
    for table in tables:
        _write_table(book.create_sheet(table.title), game, table, table.shown(documents[table.part]))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _put(sheet: Worksheet, row: int, column: int, text: str) -> Cell:
    """Never a formula. A plain number is stored as one, or Excel would flag it."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,3}", text):
        cell.value = int(text)
    elif text:
        cell.value, cell.data_type = tidy(text), "s"
    cell.number_format = _TEXT
    return cell


def _lines(text: str, width: float) -> int:
    return 1 + int(len(text) * 1.05 // width)


def _paragraph(sheet: Worksheet, row: int, text: str, widths: Sequence[float], font: Font) -> None:
    cell = _put(sheet, row, 1, text)
    cell.font, cell.alignment = font, Alignment(wrap_text=True, vertical="top")
    sheet.merge_cells(start_row=row, start_column=1, end_row=row, end_column=len(widths))
    sheet.row_dimensions[row].height = (font.sz or 11) * 1.4 * _lines(text, sum(widths)) + 3


def _font(size: int = 11, colour: str = "27231C", bold: bool = False) -> Font:
    return Font("Calibri", size, bold, color=colour)


def _prepare(sheet: Worksheet, title: str, widths: Sequence[float]) -> None:
    for column, width in enumerate(widths, 1):
        dimension = sheet.column_dimensions[column_name(column)]
        dimension.width, dimension.number_format = width, _TEXT
    _put(sheet, 1, 1, title).font = _font(16, _RED, bold=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_setup.fitToPage = True


def _write_header(sheet: Worksheet, row: int, headings: Sequence[str], centred: Sequence[bool]) -> None:
    for column, text in enumerate(headings, 1):
        cell = _put(sheet, row, column, text)
        cell.font, cell.fill = _font(colour="FFFFFF", bold=True), PatternFill("solid", _DESK)
        cell.alignment = Alignment("center" if centred[column - 1] else "left", "center", wrap_text=True)


def _write_guide(sheet: Worksheet, game: str, whose: str, tables: Sequence[SheetTable]) -> None:
    widths = (16, 20, 84)
    _prepare(sheet, f"{game}: your own figures", widths)
    sheet.sheet_view.showGridLines = False
    _paragraph(sheet, 2, f"{MARK}. {whose}", widths, _font(colour=_FAINT))
    for row, line in enumerate(_HOW, _HEADER_ROW):
        _paragraph(sheet, row, line, widths, _font())
    top = _HEADER_ROW + len(_HOW) + 1
    _write_header(sheet, top, ("Tab", "Column", "What it holds"), [False] * 3)
    hints = [(table.title, each.text, each.hint) for table in tables for each in table.headings if each.hint]
    for number, texts in enumerate(hints):
        opens = not number or texts[0] != hints[number - 1][0]
        for column, text in enumerate((texts[0] * opens, *texts[1:]), 1):
            cell = _put(sheet, top + 1 + number, column, text)
            cell.font, cell.alignment = _font(bold=column < 3), Alignment(vertical="top", wrap_text=True)
            cell.border = Border(top=_LINE) if opens else Border()
        sheet.row_dimensions[top + 1 + number].height = 15 * sum(
            _lines(t, widths[2]) for t in texts[2].split("\n")
        )


def _write_table(sheet: Worksheet, game: str, table: SheetTable, shown: list[list[str]]) -> None:
    header, *rows = shown
    longest = [max([len(row[n]) for row in rows], default=12) for n in range(len(header))]
    words = [max(map(len, heading.split())) for heading in header]
    widths = [min(_WIDEST, max(4, *lengths) + 3) for lengths in zip(longest, words, strict=True)]
    centred = [table.is_grid or (n >= table.keys and length < 10) for n, length in enumerate(longest)]
    spanned = widths + [9] * max(0, (90 - sum(widths)) // 9)  # the explanation runs on beyond a narrow table
    _prepare(sheet, f"{game}: {table.title}", spanned + [9] * 4)
    _paragraph(sheet, 2, f"{MARK}. {table.explanation}", spanned, _font(10, _FAINT))
    _write_header(sheet, _HEADER_ROW, header, centred)
    sheet.row_dimensions[_HEADER_ROW - 1].height, sheet.row_dimensions[_HEADER_ROW].height = 6, 32
    aligned = [Alignment("center" if middle else "left", "top", wrap_text=not middle) for middle in centred]
    shade, bold = PatternFill("solid", _SHADE), _font(bold=True)
    for number, row in enumerate(rows):
        opens = table.keys > 1 and number and row[0] != rows[number - 1][0]
        for column, text in enumerate(row):
            cell = _put(sheet, _HEADER_ROW + 1 + number, column + 1, text)
            cell.alignment, cell.border = aligned[column], _NEXT_GROUP if opens else _BOX
            if column < table.keys or header[column] == "Rule":
                cell.fill = shade
            if table.is_grid and not column:
                cell.font = bold
    sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    sheet.sheet_properties.tabColor = _RED if table.part == "units" else _DESK
    _offer_help(sheet, table, len(rows))


def _offer_help(sheet: Worksheet, table: SheetTable, rows: int) -> None:
    """A hint at each heading, and lists to choose from. Neither forbids anything."""
    for column, heading in enumerate(table.headings, 1):
        letter, choices = column_name(column), f'"{",".join(heading.choices)}"'
        if heading.hint:
            hint = heading.hint if len(heading.hint) <= _LONGEST_LIST else f"See the tab '{GUIDE}'."
            prompt = DataValidation(showInputMessage=True, prompt=hint, sqref=f"{letter}{_HEADER_ROW}")
            sheet.add_data_validation(prompt)
        if heading.choices and len(choices) <= _LONGEST_LIST:
            cells = f"{letter}{_HEADER_ROW + 1}:{letter}{_HEADER_ROW + rows + _SPARE_ROWS}"
            sheet.add_data_validation(DataValidation("list", choices, allowBlank=True, sqref=cells))
