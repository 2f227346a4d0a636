import pytest

from mtengine.formats import read
from mtengine.formats.docx import body, is_docx, paragraph_text
from mtengine.formats.limits import MAX_DOCX_XML_BYTES
from tests.mtengine.formats.samples import docx, paragraph, refusal, run, texts, zipped


def text_of(content):
    return paragraph_text(body(docx(f"<w:p>{content}</w:p>"), "a.docx")[0])


def math(tag, **parts):
    inside = (
        f"<m:{name}>{part if '<' in part else letters(part)}</m:{name}>" for name, part in parts.items()
    )
    return f"<m:{tag}>{''.join(inside)}</m:{tag}>"


def letters(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def test_tracked_insertions_are_kept_and_deletions_are_not():
    deleted = "<w:del><w:r><w:delText>never </w:delText><w:br/></w:r></w:del>"
    moved = f"<w:moveFrom>{run('It ')}</w:moveFrom>"
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:moveTo>{run('It ')}</w:moveTo>{deleted}</w:p>"
    row = f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone.')}</w:tc></w:tr></w:tbl>"
    data = docx(f"{first}<w:p><w:ins>{run('Always ')}</w:ins>{moved}{run('stops.')}</w:p>{row}")
    assert texts(data) == ["It Always stops."]
    assert "as if all of them were accepted" in read(data, "a.docx").remarks[0]


def test_links_fields_and_content_controls_give_the_text_that_they_show():
    field = f"<w:r><w:instrText>PAGEREF x</w:instrText></w:r>{run('page 3')}"
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{run(' on ')}</w:sdtContent></w:sdt>"
    inner = f"<w:p><w:hyperlink>{run('The manual')}</w:hyperlink>{control}{field}</w:p>"
    assert texts(docx(f"<w:sdt><w:sdtContent>{inner}</w:sdtContent></w:sdt>")) == ["The manual on page 3"]


def test_table_cells_are_read_row_by_row_and_stay_apart():
    rows = [["the name of", "what it does"], ["while", "repeats"]]
    table = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(c)}</w:tc>' for c in row)}</w:tr>" for row in rows)
    assert texts(docx(f"<w:tbl>{table}</w:tbl>")) == [*rows[0], *rows[1]]


def test_headings_and_list_items_stay_apart_whatever_their_words():
    style = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    item = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    content = paragraph("What loops are for", '<w:pStyle w:val="Titre1"/>') + paragraph("we use them to")
    content += paragraph("count,", item) + paragraph("search", item)
    assert texts(docx(content, style)) == ["What loops are for", "we use them to", "count,", "search"]


def test_a_line_break_parts_a_title_block_but_not_a_sentence():
    def broken(*lines):
        return f"<w:p>{'<w:r><w:br/></w:r>'.join(map(run, lines))}</w:p>"

    title = ["Python", "Prof. Asha Rao", "Lecture 3"]
    transcript = read(docx(broken(*title) + broken("Today we look at", "loops.")), "a.docx")
    assert (transcript.title_block, transcript.cues[0].text) == (title, "Today we look at loops.")


def test_a_text_box_is_read_once_and_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('In the box')}</w:txbxContent>"
    twice = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    both = f"<mc:AlternateContent>{twice}</mc:AlternateContent>"
    assert texts(docx(f"<w:p>{run('It ')}<w:r>{both}</w:r>{run('stops.')}</w:p>")) == [
        "It stops.",
        "In the box",
    ]


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (math("f", num="a+b", den="2"), "(a+b)/2"),
        (math("sSup", e="x", sup="2"), "x^2"),
        (math("sSup", e=math("d", e="a+b"), sup="n-1"), "(a+b)^(n-1)"),
        (math("rad", deg="", e="2x"), "√2x"),
        (math("nary", naryPr='<m:chr m:val="∑"/>', sub="i=1", sup="n", e="i"), "∑_(i=1)^n i"),
        (math("func", fName="sin", e="x"), "sin x"),
    ],
)
def test_an_equation_reads_as_it_would_be_typed(formula, text):
    assert text_of(f"{run('So ')}<m:oMath>{formula}</m:oMath>") == f"So {text}"


def test_exponents_symbols_and_special_hyphens_keep_their_meaning():
    raised = '<w:vertAlign w:val="superscript"/>'
    special = '<w:r><w:tab/><w:sym w:font="Symbol" w:char="F061"/><w:noBreakHyphen/><w:softHyphen/></w:r>'
    assert text_of(run("10") + run("3", raised) + run(" 1") + run("st", raised) + special) == "10³ 1st\tα-"


def test_what_was_skipped_is_named():
    others = "<w:r><pic:pic/><pic:pic/><w:footnoteReference/><w:object/></w:r>"
    transcript = read(docx(f"<w:p>{run('Seen.')}{run('Not.', '<w:vanish/>')}{others}</w:p>"), "a.docx")
    assert transcript.cues[0].text == "Seen."
    assert transcript.remarks == (
        "Only the text of the document was read. These were skipped: pictures (2); footnotes (1); "
        "embedded objects, such as MathType equations (1); pieces of hidden text (1).",
    )


def test_a_document_of_pictures_alone_is_refused_with_the_cause():
    message = refusal(docx("<w:p><w:r><pic:pic/></w:r></w:p>"), "a.docx")
    assert "no text to translate" in message and "pictures (1)" in message


def test_subtitles_pasted_into_word_are_read_as_subtitles():
    lines = [
        "Week 3",
        "1",
        "00:00:01,000 --> 00:00:02,000",
        "Hi.",
        "",
        "2",
        "00:00:02,000 --> 00:00:03,000",
        "42",
    ]
    transcript = read(docx("".join(map(paragraph, lines[1:]))), "a.docx")
    assert [(cue.text, cue.end_ms) for cue in transcript.cues] == [("Hi.", 2000), ("42", 3000)]
    assert "line 1: “Week 3” comes before" in refusal(docx("".join(map(paragraph, lines))), "a.docx")


def test_the_strict_dialect_and_another_name_for_the_main_part_are_read():
    strict = 'xmlns:w="http://purl.oclc.org/ooxml/wordprocessingml/main"'
    data = zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "_rels/.rels": '<R><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></R>',
            "word/document2.xml": f"<w:document {strict}><w:body>{paragraph('Hi.')}</w:body></w:document>",
        }
    )
    assert is_docx(data) and texts(data) == ["Hi."]


def test_an_entity_is_never_resolved(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Not for the reader")
    for definition in (f'SYSTEM "{other.as_uri()}"', '"Not for the reader"'):
        data = docx(
            "<w:p><w:r><w:t>&e;</w:t></w:r></w:p>", prologue=f"<!DOCTYPE d [<!ENTITY e {definition}>]>"
        )
        assert refusal(data, "a.docx").startswith(
            "a.docx (word/document.xml), line 1: the entity &e; is not read"
        )


def test_the_deepest_nesting_that_is_allowed_can_be_read():
    assert text_of(f"{'<m:f><m:num>' * 125}{letters('x')}{'</m:num></m:f>' * 125}") == "x"
    assert texts(docx(f"<w:p>{'<w:ins>' * 250}{run('Hi.')}{'</w:ins>' * 250}</w:p>")) == ["Hi."]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: docx(paragraph("Hi."))[:-40], "a.docx: the file is damaged or cut short"),
        (lambda: docx("<w:p>"), "line 1: the XML cannot be read"),
        (lambda: docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "nested more than 256 deep"),
        (lambda: docx(" " * MAX_DOCX_XML_BYTES), "unpacks to more than the limit of 50 MB"),
        (lambda: docx("<w:p/>" * 200_001), "over the limit of 200,000 paragraphs"),
    ],
)
def test_an_unusable_document_is_refused_with_the_cause(make, cause):
    assert cause in refusal(make(), "a.docx")
