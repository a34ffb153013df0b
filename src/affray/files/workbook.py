"""Reads the worksheets of an .xlsx or .ods file."""

import datetime
import io
from collections.abc import Iterator, Mapping, Sequence

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from affray.files.grid import Cell, Line
from affray.files.workbook_survey import Survey
from affray.refusal import Refused


def read_workbook(data: bytes, source: str) -> dict[str, list[Line]]:
    """The worksheets that are not hidden, by name."""
    try:
        survey = Survey(data, source)
        with CalamineWorkbook.from_filelike(io.BytesIO(survey.checked)) as book:
            shown = (each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible)
            names = dict.fromkeys(each.name for each in shown if each.typ == SheetTypeEnum.WorkSheet)
            # The survey has found the merged cells, in .ods too, where calamine cannot.
            sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
            values = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except (Refused, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # zip, zlib and XML each have their own errors, and calamine's panics are no Exception
        cause = "this is not a workbook that can be read. Save it again as .xlsx or .ods, with no password."
        raise Refused(cause, source) from None
    return {name: list(_lines(rows, survey.faults.get(name, {}))) for name, rows in values.items()}


def _lines(rows: Sequence[Sequence[object]], faults: Mapping[tuple[int, int], str]) -> Iterator[Line]:
    lines: dict[int, dict[int, Cell]] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if text := _text(value):
                is_date = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
                lines.setdefault(number, {})[column] = Cell(text, is_date)
    for (number, column), fault in faults.items():
        cells = lines.setdefault(number, {})
        cells[column] = cells.get(column, Cell(""))._replace(fault=fault)
    return ((number, dict(sorted(lines[number].items()))) for number in sorted(lines))


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    # To the 15 digits that a spreadsheet shows, so that a formula's 6.999999999999999 is 7.
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
