import csv
import io

import pytest
from openpyxl import Workbook, load_workbook

from mtengine.errors import InputError
from mtengine.glossary import Kind, Term, files
from tests.data import DATA, needs_data

TERMS = [
    Term("layer", "couche", Kind.PREFERRED, 'Not "niveau"; see <b> & co'),
    Term("layer", "strate (rare)", Kind.PREFERRED),
    Term("layer", "calque", Kind.FORBIDDEN),
    Term("", "digital", Kind.FORBIDDEN),
    Term("=SUM(A1)", "=SUM(A1)", Kind.KEEP, "@home"),
    Term("+1", "-1e5", Kind.PREFERRED),
]
PLAIN = [Term("layer", "couche", Kind.PREFERRED, "Of a network"), Term("loss", "coût", Kind.PREFERRED)]


def read(content, target="fr"):
    data = content.encode() if isinstance(content, str) else content
    return [term for _, term in files.read(data, "terms", "en", target)]


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("format_id", files.FORMATS)
def test_an_export_comes_back_the_same(format_id):
    assert read(files.FORMATS[format_id].write(TERMS, "en", "fr")) == TERMS


def test_exported_cells_stay_text_in_a_spreadsheet():
    rows = csv.reader(io.StringIO(files.FORMATS["csv"].write(TERMS, "en", "fr").decode()))
    assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))] == []
    sheet = load_workbook(io.BytesIO(files.FORMATS["xlsx"].write(TERMS, "en", "fr"))).active
    assert (sheet["A6"].value, sheet["A6"].data_type) == ("=SUM(A1)", "s")


@pytest.mark.parametrize(
    "content",
    [
        "en\tfr\tnote\nlayer\tcouche\tOf a network\nloss\tcoût\n",
        "Our terms;;\r\n;;\r\nFrench;English;Comments\r\ncouche;layer;Of a network\r\n"
        ";;\r\ncoût;loss;\r\n".encode("cp1252"),
        "Source term,Translation,Type,Notes\nlayer , couche,noun,Of a network\nloss,coût,noun,\n".encode(
            "utf-16"
        ),
        'No.,English term,French translation,Definition\n1,layer,couche,"Of a\nnetwork"\n2,loss,coût,\n',
        workbook(
            about=[["Read me"]],
            nouns=[
                ["Glossary"],
                [],
                [None, "English", "Français", "Note"],
                [None, "layer", "couche", "Of a\nnetwork"],
            ],
            more=[["en", "fr"], ["loss", "coût", None, "checked"]],
        ),
    ],
)
def test_a_table_is_read_as_people_save_it(content):
    assert read(content) == PLAIN


def test_remarks_in_brackets_become_notes_and_strokes_give_alternatives():
    assert read("en,fr\nbias (of a model),biais / décalage\nf(x),f(x)\n") == [
        Term("bias", "biais", Kind.PREFERRED, "bias (of a model)"),
        Term("bias", "décalage", Kind.PREFERRED, "bias (of a model)"),
        Term("f(x)", "f(x)", Kind.KEEP),
    ]


def test_a_failed_formula_is_no_translation():
    assert read(workbook(terms=[["en", "fr"], ["layer", "#N/A"]])) == [Term("layer", "", Kind.PREFERRED)]


def test_the_newer_tbx_is_read_with_its_statuses():
    content = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min"><text><body>
      <conceptEntry><descripGrp><descrip type="definition">A step</descrip></descripGrp>
        <langSec xml:lang="en-US"><termSec><term>layer</term></termSec></langSec>
        <langSec xml:lang="FR">
          <termSec><term>calque</term><min:administrativeStatus>deprecatedTerm-admn-sts</min:administrativeStatus></termSec>
          <termSec><term>couche</term><termNote type="usageStatus">preferred</termNote></termSec>
        </langSec></conceptEntry></body></text></tbx>"""
    assert read(content) == [
        Term("layer", "couche", Kind.PREFERRED, "A step"),
        Term("layer", "calque", Kind.FORBIDDEN, "A step"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("English,German\nlayer,Schicht\n", "no column for French"),
        ("en,fr,kind\nlayer,couche,maybe\n", "line 2: “maybe” is not a kind"),
        ("en,fr\nlayer,couche,strate\n", "line 2: the row has 3 cells"),
        ("en,fr\n" + "a,b\n" * 20_001, "over the limit of 20,000 terms"),
        (
            workbook(one=[["en", "de"], ["a", "b"]]),
            "sheet “one”, line 1: the header has no column for French",
        ),
        (workbook(one=[["en", "fr"]])[:900], "damaged"),
        ('<?xml version="1.0"?><tmx/>', "not TBX"),
        ('<martif><langSet xml:lang="de"/></martif>', "no term is in French .* has: de"),
        ('<!DOCTYPE martif [<!ENTITY a "b">]><martif>&a;</martif>', "entity"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_used_says_why(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@needs_data
def test_real_glossaries_are_read():
    d2l = read((DATA / "parallel/d2l/glossary.en-vi.tsv").read_bytes(), "vi")
    assert len(d2l) == 460
    assert Term("argument", "đối số", Kind.PREFERRED, "argument (in programming)") in d2l
    (term,) = read(next(DATA.glob("formats/omegat/*.tbx")).read_bytes(), "hu")
    assert (term.source, term.target) == ("alpha smoothing factor", "hu translation")
