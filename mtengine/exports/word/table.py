"""A table of fixed columns, whose header row repeats on every page."""

from collections.abc import Iterable, Sequence

from mtengine.exports.word.styles import shading

BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:space="0" w:color="BFBFBF"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
PADDING = '<w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/>'
HEADER_FILL = "E7E6E6"


def table(widths: Sequence[int], header: Sequence[str], rows: Iterable[str]) -> str:
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    headings = "".join(cell(text, width, HEADER_FILL) for text, width in zip(header, widths, strict=True))
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblBorders>{BORDERS}</w:tblBorders>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{PADDING}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid><w:tr><w:trPr><w:tblHeader/></w:trPr>{headings}</w:tr>"
        # A document may not end with a table.
        f"{''.join(rows)}</w:tbl><w:p/>"
    )


def row(cells: str, stays_whole: bool) -> str:
    return f"<w:tr>{'<w:trPr><w:cantSplit/></w:trPr>' * stays_whole}{cells}</w:tr>"


def cell(paragraph: str, width: int, fill: str = "") -> str:
    properties = f'<w:tcW w:w="{width}" w:type="dxa"/>{fill and shading(fill)}'
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph}</w:tc>"
