"""Small DOCX, PDF and ZIP files, built here so that each test shows what its file holds."""

import textwrap
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from mtengine.errors import InputError
from mtengine.formats import read

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"'
)
PICTURE = "q 200 0 0 150 90 400 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"
LETTER_WIDTH = 5


def texts(data, name="week3"):
    return [cue.text for cue in read(data.encode() if isinstance(data, str) else data, name).cues]


def refusal(data, name):
    with pytest.raises(InputError) as error:
        read(data, name)
    return str(error.value)


def zipped(members, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for path, content in members.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text)}</w:p>"


def docx(body, styles="", prologue=""):
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
        }
    )


def pdf(pages, font="Courier", trailer=""):
    """A page is its lines, where leading spaces indent, or a list of `(x, y, text[, size])`, or `PICTURE`."""
    placed = [[] if page is PICTURE else _placed(page) if isinstance(page, str) else page for page in pages]
    letters = sorted({letter for page in placed for row in page for letter in row[2] if letter > "~"})
    codes = {letter: 128 + index for index, letter in enumerate(letters)}
    mapping = "".join(
        f"<{code:02x}> <{letter.encode('utf-16-be').hex()}>\n" for letter, code in codes.items()
    )
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> "
        f"/Kids [{' '.join(f'{5 + 2 * index} 0 R' for index in range(len(pages)))}] >>",
        f"<< /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding /ToUnicode 4 0 R "
        f"/FirstChar 0 /LastChar 255 /Widths [{'500 ' * 256}] >>",
        _stream(f"begincmap\n{len(codes)} beginbfchar\n{mapping}endbfchar\nendcmap"),
    ]
    for page, rows in zip(pages, placed, strict=True):
        shown = (
            f"BT /F {size[0] if size else 10} Tf {x} {y} Td "
            f"<{bytes(codes.get(letter, ord(letter)) for letter in text).hex()}> Tj ET"
            for x, y, text, *size in rows
        )
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
        objects.append(_stream(PICTURE if page is PICTURE else "\n".join(shown)))
    return _file(objects, trailer)


def _placed(page):
    return [
        (90 + LETTER_WIDTH * (len(line) - len(line.lstrip())), 760 - 14 * row, line.strip())
        for row, line in enumerate(page.split("\n"))
        if line.strip()
    ]


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"


def _file(objects, trailer):
    parts, table, size = ["%PDF-1.4\n"], "", 9
    for number, content in enumerate(objects, 1):
        table += f"{size:010} 00000 n \n"
        parts.append(f"{number} 0 obj\n{content}\nendobj\n")
        size += len(parts[-1])
    count = len(objects) + 1
    parts.append(f"xref\n0 {count}\n0000000000 65535 f \n{table}")
    parts.append(f"trailer\n<< /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{size}\n%%EOF")
    return "".join(parts).encode()


def document(format_id, paragraphs, title=(), width=80, lines_on_a_page=45):
    """The same paragraphs as each format would hold them: text and PDF are wrapped and paged."""
    if format_id == "docx":
        centred = "".join(paragraph(line, '<w:jc w:val="center"/>') for line in title)
        return docx(centred + "".join(map(paragraph, paragraphs)))
    lines = [line.center(80).rstrip() for line in title]
    for text in paragraphs:
        lines += [""] * bool(lines) + textwrap.wrap(text, width, break_on_hyphens=False)
    pages = ["\n".join(lines[at : at + lines_on_a_page]) for at in range(0, len(lines), lines_on_a_page)]
    return pdf(pages) if format_id == "pdf" else "\n\f".join(pages).encode()
