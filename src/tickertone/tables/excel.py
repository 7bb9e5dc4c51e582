"""Workbooks. Every cell becomes text, as in the workbook's CSV."""

from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from tickertone.errors import InputError
from tickertone.tables.header import HEADER_SEARCH_ROWS, create_grid_table, score_header
from tickertone.tables.table import Source, Table
from tickertone.tables.xlsx import check_workbook_size, restore_digits

MAX_EXACT_INTEGER = 2**53


def read_excel(source: Source, stream: IO[bytes]) -> Table:
    check_workbook_size(source.file, stream)
    stream.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(stream)
        names = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
        grids = {name: grid for name in names if (grid := _read_sheet(book, name, stream))}
    except CalamineError as error:
        raise InputError(
            f"{source.file} is damaged, locked by a password or no workbook: {error}"
        ) from None
    with_header = [
        name
        for name, grid in grids.items()
        if any(score_header(row, source) for row in grid[:HEADER_SEARCH_ROWS])
    ]
    names = with_header or list(grids)
    if len(names) > 1 and (with_header or source.options.header_row is not None):
        raise InputError(
            f"{source.file}: the sheets {' and '.join(map(repr, names))} each hold rows. "
            "Keep one, or hide the rest."
        )
    table = create_grid_table(source, grids[names[0]] if names else [])
    table.dialect["sheet"] = names[0]
    return table


def _read_sheet(book: CalamineWorkbook, name: str, stream: IO[bytes]) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    grid = [[cell if type(cell) is str else _format_value(cell) for cell in row] for row in cells]
    restore_digits(stream, name, grid)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            if left < len(row) and any(row):
                row[left] = grid[top][left]
    return grid


def _format_value(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.14E}" if abs(cell) > MAX_EXACT_INTEGER else repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)
