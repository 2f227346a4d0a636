import random
from dataclasses import replace
from io import BytesIO
from xml.dom import minidom
from zipfile import ZipFile

import pytest
from lxml import etree

from mtengine.errors import InputError
from mtengine.exports import EditedRow, Status, read_edits
from tests.mtengine.exports.lectures import AWKWARD, NAMESPACES, export, find, key, part, spoken, unfinished

PIECES = [*"  \n\t\r\x0b\x1b\u00a0\u200d\u2028<&'(", "mot", "है", "ہے", "好", "␋", "[draft]", "\n  ", AWKWARD]


def xliff(units, language="fr"):
    return (
        f'<xliff version="1.2" xmlns="{NAMESPACES["x"]}">\n'
        f'<file source-language="en" target-language="{language}"><body>\n{units}</body></file></xliff>'
    ).encode()


def unit(target, source="One.", attributes=""):
    return f'<trans-unit id="{key(0)}" {attributes}><source>{source}</source>{target}</trans-unit>'


def texts(data):
    return [(row.key, row.text) for row in read_edits(data, "back").rows]


def element(xml):
    return etree.fromstring(f'<root xmlns:w="{NAMESPACES["w"]}">{xml}</root>')[0]


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def cell(content):
    return element(f"<w:tc><w:p>{content}</w:p></w:tc>")


class Table:
    """A side-by-side export of three segments, open for editing."""

    def __init__(self):
        self.docx = export("docx-side-by-side", spoken("Un.", "Deux.", "Trois."))
        self.document = part(self.docx)
        self.header, *self.rows = find(self.document, "//w:tr")

    def saved(self):
        file, old = BytesIO(), ZipFile(BytesIO(self.docx))
        with ZipFile(file, "w") as new:
            for name in old.namelist():
                new.writestr(
                    name, etree.tostring(self.document) if name == "word/document.xml" else old.read(name)
                )
        return file.getvalue()

    def delete(self, path):
        for each in find(self.document, path):
            each.getparent().remove(each)


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("export_id", ["xliff", "docx-side-by-side"])
@pytest.mark.parametrize("language", ["fr", "hi", "ur", "zh-Hant"])
def test_an_untouched_file_gives_back_exactly_what_went_in(export_id, language):
    chance = random.Random(language)
    typed = ["".join(chance.choices(PIECES, k=chance.randrange(8))) for _ in range(300)]
    lecture = spoken(*((text, chance.choice(list(Status))) for text in typed), target=language)
    edits = read_edits(export(export_id, lecture), "back")
    assert edits.target == language
    assert [(row.key, row.source, row.text) for row in edits.rows] == [
        (row.key, row.segment.text, row.text) for row in lecture.rows
    ]


@pytest.mark.parametrize(
    "data", [b"", b"1\n00:00:01,000 --> 00:00:02,000\n<xliff>", b"%PDF-1.4", b"<html><p>", b"PK\x03\x04"]
)
def test_other_files_are_left_for_the_transcript_readers(data):
    assert read_edits(data, "week1.xlf") is None


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("<target><![CDATA[a < b]]> &amp; c</target>", "a < b & c"),
        ('<target><g id="1">Un</g><x id="2"/> <bpt id="3">&lt;b></bpt>chat<ept id="3"/></target>', "Un chat"),
        ('<target><mrk mtype="seg">Un.</mrk> <mrk mtype="seg">Deux.</mrk></target>', "Un. Deux."),
        ('<target><mrk mtype="seg">Un.</mrk><mrk mtype="seg">Deux.</mrk></target>', "Un. Deux."),
        (
            '<target>Un <mrk mtype="x-sdl-deleted">chien</mrk><mrk mtype="x-sdl-added">chat</mrk></target>',
            "Un chat",
        ),
        ('<target>Un<x id="1" ctype="lb"/>chat<!-- sûr ? --></target>', "Un\nchat"),
        ("<target>\n    Un chat\n    noir.\n  </target>", "Un chat noir."),
        ("<target>Un\nchat</target>", "Un\nchat"),
        ("<target>Un.</target><alt-trans><target>Autre.</target></alt-trans>", "Un."),
        ("<alt-trans><target>Autre.</target></alt-trans>", ""),
    ],
)
def test_what_a_cat_tool_adds_is_not_text(target, expected):
    assert texts(xliff(f"<group><group>{unit(target)}</group></group>")) == [(key(0), expected)]


def test_text_that_a_tool_made_a_placeholder_of_comes_back():
    placeholder = '<ph id="1">{1}</ph>'
    edited = unit(f'<target>Voir {placeholder}<ph id="2">&lt;img></ph></target>', f"See {placeholder}")
    assert read_edits(xliff(edited), "back").rows == (EditedRow(key(0), "See {1}", "Voir {1}", None),)


@pytest.mark.parametrize(("language", "expected"), [("fr", "一。 二。"), ("ZH_cn", "一。二。")])
def test_pretty_printing_adds_no_text_even_where_spaces_were_to_be_kept(language, expected):
    target = '<target><mrk mtype="seg">一。</mrk><mrk mtype="seg">二。</mrk></target>'
    data = xliff(unit(target, attributes='xml:space="preserve"'), language)
    assert texts(minidom.parseString(data).toprettyxml(encoding="utf-8")) == [(key(0), expected)]


def test_prefixes_utf_16_and_the_case_of_the_language_change_nothing():
    data = export("xliff", unfinished())
    text = data.decode().partition("\n")[2].replace("<", "<x:").replace("<x:/", "</x:")
    text = text.replace("xmlns=", "xmlns:x=").replace('"fr"', '"FR"')
    resaved = f'<?xml version="1.0" encoding="UTF-16"?>\r\n{text}'.encode("utf-16")
    assert read_edits(resaved, "back") == read_edits(data, "back")


@pytest.mark.parametrize(
    ("on_unit", "on_target", "expected"),
    [
        ("", 'state="translated"', True),
        ("", 'state="final"', True),
        ("", 'state="signed-off"', True),
        ('approved="yes"', "", True),
        ('approved="yes"', 'state="needs-review-translation"', False),
        ("", 'state="new"', False),
        ("", 'state="needs-adaptation"', False),
        ('approved="no"', "", None),
        ("", 'state="x-other"', None),
    ],
)
def test_the_state_says_whether_a_unit_is_confirmed(on_unit, on_target, expected):
    data = xliff(unit(f"<target {on_target}>Un.</target>", attributes=on_unit))
    assert read_edits(data, "back").rows[0].is_confirmed is expected


def test_a_unit_with_a_damaged_id_keeps_its_text():
    damaged = unit("<target>Perdu ?</target>").replace("9f2c1a", "9f2")
    assert texts(xliff(unit("<target>Un.</target>") + damaged)) == [(key(0), "Un."), ("", "Perdu ?")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xliff(unit("<target>a < b</target>")), "line 3: the XML cannot be read"),
        (b'<?xml version="1.0"?>\n<xliff version="2.0"/>', "line 2: this is XLIFF 2"),
        (xliff(unit("").replace(key(0), "7")), "line 3: no trans-unit has an id from Translingua"),
        (xliff(f'<trans-unit id="{key(0)}"/>'), "line 3: the trans-unit has no source"),
        (xliff(unit(""), "?"), "line 3: the target language “\\?” is not a language"),
        (b'<!DOCTYPE xliff [<!ENTITY a "b">]>' + xliff(unit("<target>&a;</target>")), "line 3: the entity"),
        (
            xliff(f'{unit("")}</body></file><file target-language="de"><body>\n{unit("")}'),
            "line 4: the file has both fr and de",
        ),
    ],
)
def test_a_broken_xliff_gets_its_name_line_and_cause(data, message):
    with pytest.raises(InputError, match=f"^back.xlf, {message}"):
        read_edits(data, "back.xlf")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (run("Un ch") + '<w:proofErr w:type="spellStart"/>' + run("at."), "Un chat."),
        (
            f"{run('Un ')}<w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:ins>{run('chat.')}</w:ins>",
            "Un chat.",
        ),
        (f"{run('A')}<w:r><w:noBreakHyphen/><w:t>t</w:t><w:softHyphen/></w:r>", "A\u2011t\u00ad"),
        (f"<w:commentRangeStart/>{run('Un chat.')}<w:r><w:commentReference/></w:r>", "Un chat."),
        (f"{run('Un')}</w:p><w:p>{run('chat.')}</w:p><w:p>", "Un\nchat."),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Un ')}</w:p><w:p>{run('chat.')}", "Un chat."),
        (f"</w:p><w:tbl><w:tr><w:tc><w:p>{run('Collé.')}</w:p></w:tc></w:tr></w:tbl><w:p>", "Collé."),
    ],
)
def test_a_cell_reads_as_it_looks_with_changes_accepted(table, content, expected):
    table.rows[0][-1] = cell(content)
    assert texts(table.saved()) == [(key(0), expected), (key(1), "Deux."), (key(2), "Trois.")]


def test_rows_may_be_moved_and_deleted_with_or_without_tracking(table):
    table.header.addnext(table.rows[2])
    table.rows[1][0].append(element("<w:del/>"))
    assert texts(table.saved()) == [(key(2), "Trois."), (key(0), "Un.")]


def test_a_table_without_its_header_is_known_by_its_keys(table):
    table.delete("//w:tr[1]")
    edits = read_edits(table.saved(), "back")
    assert (edits.target, edits.rows[0]) == (None, EditedRow(key(0), "This is sentence 1.", "Un.", None))


def test_the_source_column_may_be_renamed_or_deleted(table):
    table.header[2] = cell(run("Original"))
    assert read_edits(table.saved(), "back").rows[0] == EditedRow(key(0), "This is sentence 1.", "Un.", None)
    table.delete("//w:tr/w:tc[2]")
    assert read_edits(table.saved(), "back").rows[0] == EditedRow(key(0), "", "Un.", None)


def test_a_reviewers_own_columns_are_ignored(table):
    for row in (table.header, *table.rows):
        row.insert(1, cell(run("ok")))
        row[-1].addprevious(cell(run("Comment")))
    assert texts(table.saved()) == [(key(0), "Un."), (key(1), "Deux."), (key(2), "Trois.")]


def test_a_table_split_in_two_is_read_to_the_end(table):
    second = element("<w:tbl><w:sdt><w:sdtContent/></w:sdt></w:tbl>")
    table.header.getparent().addnext(second)
    second[0][0].append(table.rows[2])
    assert texts(table.saved())[1:] == [(key(1), "Deux."), (key(2), "Trois.")]


def test_text_in_a_row_with_a_damaged_key_or_merged_cells_does_not_vanish(table):
    table.rows[0][1] = cell(run("1-3-9f2c"))
    table.delete("//w:tr[3]/w:tc[1]")
    assert texts(table.saved()) == [("", "Un."), ("", "This is sentence 2.\nDeux."), (key(2), "Trois.")]


@pytest.mark.parametrize(("column", "message"), [(1, "no row of the table has its key"), (3, "no column")])
def test_a_table_without_its_keys_or_translations_is_refused(table, column, message):
    table.delete(f"//w:tr/w:tc[{column}]")
    with pytest.raises(InputError, match=f"^back.docx: {message}"):
        read_edits(table.saved(), "back.docx")


def test_someone_elses_table_is_left_for_the_transcript_readers(table):
    table.delete("//w:tr[1] | //w:tr/w:tc[1]")
    assert read_edits(table.saved(), "notes.docx") is None


def test_a_document_cut_short_is_refused(table):
    with pytest.raises(InputError, match=r"^back\.docx: the file is damaged or cut short"):
        read_edits(table.docx[:-200], "back.docx")


def test_a_speaker_mark_is_not_part_of_the_texts():
    lecture = spoken("Un.")
    voiced = replace(lecture.transcript.cues[0], extras={"speaker": "Asha", "slides": "00:41"})
    lecture = replace(lecture, transcript=replace(lecture.transcript, cues=(voiced,)))
    assert texts(export("docx-side-by-side", lecture)) == [(key(0), "Un.")]
