"""What a unit list and a chart file share."""

from typing import Annotated

from pydantic import Field

from hexside.files.documents import Versioned

MOST_SHEETS = 12
LONGEST_NAME = 100


class FigureFile(Versioned):
    """`sheets` names the spreadsheets that it has been made from, so that a record can say so."""

    sheets: list[Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(default=[], max_length=MOST_SHEETS)
