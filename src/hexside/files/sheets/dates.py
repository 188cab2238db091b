"""What may have been typed where Excel has made a date.

It reads 5-3 as the third of May in one country and as the fifth of March in the next, and a file does not
say where it was typed. So every reading is listed, and a cell is recovered only if its column takes just one.
"""

import datetime
import re
from itertools import permutations

from hexside.files.sheets.cells import folded

# How the months begin in English, German, French, Dutch, Swedish, Spanish, Italian, Portuguese, Polish,
# Czech and Russian.
_MONTHS = (
    "jan ene gen sty led янв",
    "feb fev lut uno фев",
    "mar mrz mrt bre мар",
    "apr avr abr kwi dub апр",
    "may mai mei maj mag kve маи мая",
    "jun juin giu cze cvn июн",
    "jul juil lug lip cvc июл",
    "aug aou ago sie srp авг",
    "sep set wrz zar сен",
    "oct okt ott out paz rij окт",
    "nov lis ноя",
    "dec dez dic gru pro дек",
)
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_SERIALS = range(10_959, 54_789)  # the days from 1930 to 2049, as a cell formatted afterwards shows them

Numbers = tuple[int, ...]


def _typed(orders: list[Numbers]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mark.join(map(str, order)) for order in orders for mark in "-/."))


def _whole_date(a: int, b: int, year: int) -> list[Numbers]:
    """`a` and `b` are the day and the month, in either order. A month and year alone give its first day."""
    year %= 100
    months = [month for month, day in ((a, b), (b, a)) if day == 1]
    return [(a, b), (b, a), *((month, year) for month in months), *permutations((a, b, year))]


def readings_of_date(date: datetime.date, shown_as: str = "dmy") -> tuple[str, ...]:
    """Excel chooses the cell's format by the parts that were typed."""
    day, month, year = date.day, date.month, date.year % 100
    if "y" not in shown_as:
        return _typed([(month, day), (day, month)])
    if "d" not in shown_as and day == 1:
        return _typed([(month, year), *[(year, month)] * (year > 31)])
    return _typed(_whole_date(month, day, year))


def readings_of_text(text: str) -> tuple[str, ...]:
    """Of a date as a CSV file has it. There are none if it is no date."""
    text = re.sub(r"[ T]0?0:00(:00)?$", "", text)
    if re.fullmatch("[0-9]{5}", text) and int(text) in _SERIALS:
        return readings_of_date(_DAY_ZERO + datetime.timedelta(int(text)))
    parts = re.findall(r"[0-9]+|[^\W\d_年月日]+", text) if len(text) < 24 else []
    found = [_number(part) for part in parts]
    numbers = [number for number in found if number is not None]
    if len(numbers) < len(found):
        return ()
    words = sum(not part.isdigit() for part in parts)
    if len(numbers) == 2 and (words == 1 or "月" in text or re.match("0[1-9]|.*[-/]0[1-9]", text)):
        return _typed(list(permutations(number % 100 for number in numbers)))
    if (
        len(numbers) != 3
        or words > 1
        or not (words or re.fullmatch(r"[0-9]+([-/.] ?)[0-9]+\1[0-9]+\.?", text))
    ):
        return ()
    first, second, last = numbers
    orders = [] if first > 31 else _whole_date(first, second, last)
    return _typed(orders + ([] if last > 31 else _whole_date(second, last, first)))


def _number(part: str) -> int | None:
    if re.fullmatch("[0-9]{1,2}|(19|20)[0-9]{2}", part):
        return int(part)
    return next(
        (n for n, stems in enumerate(_MONTHS, 1) if folded(part).startswith(tuple(stems.split()))), None
    )
