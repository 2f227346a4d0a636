from dataclasses import replace

import pytest

from mtengine.cues import Cue
from mtengine.exports import Status
from tests.mtengine.exports.lectures import export, find, lines_of, part, spoken, translated, unfinished

LAYOUTS = ["docx", "docx-side-by-side", "docx-nptel"]
NOTICE = "Unfinished: of 4 segments, 1 is a machine draft, 1 is unconfirmed and 1 is not translated."
# As the schema of WordprocessingML has them, less those that are never written.
ORDERS = {
    "pPr": "pStyle keepNext widowControl bidi spacing contextualSpacing jc",
    "rPr": "rStyle rFonts b bCs i iCs noProof color sz szCs shd rtl cs lang",
    "tblPr": "tblW tblBorders tblLayout tblCellMar",
    "tcPr": "tcW shd",
    "sectPr": "footerReference pgSz pgMar",
}


def blocks(lecture):
    return export("txt", lecture).decode().removesuffix("\n").split("\n\n")


def nptel():
    cues = [
        Cue("Hello. Welcome.", None, None, {"paragraph": ""}),
        Cue("This is a", None, None, {"paragraph": "", "slides": "00:41"}),
        Cue("neuron. It fires.", None, None, {"slides": "1:02:10"}),
        Cue("", None, None, {"slides": "1:05:00"}),
    ]
    texts = ["Bonjour.", "Bienvenue.", "Voici un neurone.", "Il s’active."]
    return translated(cues, texts, title_block="Deep Learning\nProf. Rao")


def runs_of(text, language):
    runs = find(part(export("docx", spoken(text, target=language))), "//w:p[last()]/w:r")
    return [(find(run, "string(.)"), find(run, "local-name(w:rPr/*)")) for run in runs]


def test_drafts_and_gaps_are_marked_in_words_and_counted_at_the_top():
    expected = [NOTICE, "Week 1", "Un. [draft: Deux.] [unconfirmed: Trois.] [not translated]"]
    assert blocks(unfinished()) == expected
    assert lines_of(export("docx", unfinished())) == expected


def test_a_finished_document_has_no_notice():
    assert blocks(spoken("Un.", "Deux.")) == ["Week 1", "Un. Deux."]


def test_several_drafts_are_counted_in_the_plural():
    lecture = spoken(("Un.", Status.DRAFT), ("Deux.", Status.DRAFT))
    assert blocks(lecture)[0] == "Unfinished: of 2 segments, 2 are machine drafts."


def test_the_nptel_layout_follows_each_paragraph_with_its_translation():
    assert lines_of(export("docx-nptel", nptel())) == [
        "Deep Learning",
        "Prof. Rao",
        "Hello. Welcome.",
        "Bonjour. Bienvenue.",
        "(Refer Slide Time: 00:41)",
        "This is a neuron.",
        "Voici un neurone.",
        "(Refer Slide Time: 1:02:10)",
        "It fires.",
        "Il s’active.",
        "(Refer Slide Time: 1:05:00)",
    ]


def test_a_long_paragraph_of_a_document_stays_one():
    cues = [Cue("This goes on and on. " * 100, None, None, {"paragraph": ""})]
    assert blocks(translated(cues, ["Encore."] * 100))[1:] == [" ".join(["Encore."] * 100)]


def test_subtitles_get_a_paragraph_at_a_long_pause():
    cues = [Cue("One.", 0, 1000), Cue("Two.", 2000, 3000), Cue("Three.", 9000, 10_000)]
    assert blocks(translated(cues, ["Un.", "Deux.", "Trois."]))[1:] == ["Un. Deux.", "Trois."]


def test_speech_without_pauses_still_gets_paragraphs():
    assert [block.count("Oui.") for block in blocks(spoken(*["Oui."] * 100))[1:]] == [41, 40, 19]


def test_speaker_marks_come_back_and_start_paragraphs():
    cues = [Cue("STUDENT: Why?\n- Because.", 0, 2000), Cue(">>", 2000, 2100), Cue("I see. Good.", 2100, 4000)]
    lecture = translated(cues, ["Pourquoi ?", "Parce que.", "Je vois.", "Bien."])
    assert blocks(lecture)[1:] == ["STUDENT: Pourquoi ?", "- Parce que.", ">> Je vois. Bien."]


def test_a_webvtt_voice_is_named_when_it_changes():
    cues = [Cue("Yes.", n, n + 1, {"speaker": name}) for n, name in enumerate(["Asha", "Asha", "Ravi"])]
    assert blocks(translated(cues, ["Un.", "Deux.", "Trois."]))[1:] == ["Asha: Un. Deux.", "Ravi: Trois."]


def test_a_student_who_speaks_again_after_the_lecturer_is_named_again():
    voices = [{"speaker": "Student"}, {}, {"speaker": "Student"}]
    cues = [Cue("Yes.", None, None, {"paragraph": "1", **voice}) for voice in voices]
    assert blocks(translated(cues, ["Un.", "Deux.", "Trois."]))[1:] == [
        "Student: Un.",
        "Deux.",
        "Student: Trois.",
    ]


def test_chinese_sentences_have_no_space_between_them():
    lecture = spoken("你好。", "再见。", target="zh")
    assert blocks(lecture)[-1] == lines_of(export("docx", lecture))[-1] == "你好。再见。"


def test_a_line_of_urdu_that_opens_with_a_latin_word_still_reads_from_the_right():
    assert blocks(spoken("GPU تیز ہے۔", target="ur"))[-1] == "\u200fGPU تیز ہے۔"
    assert blocks(spoken("تیز GPU", target="ur"))[-1] == "تیز GPU"


def test_the_table_keeps_marks_beside_the_key_and_repeats_its_header():
    document = part(export("docx-side-by-side", unfinished()))
    rows = [[find(cell, "string(.)") for cell in find(row, "w:tc")] for row in find(document, "//w:tr")]
    assert find(document, "string(//w:p)") == NOTICE
    assert rows[0] == ["Key", "Source: English [en]", "Translation: French [fr]"]
    assert rows[2] == ["2-3-9f2c1a00:00:03[draft]", "This is sentence 2.", "Deux."]
    assert rows[4] == ["4-3-9f2c1a00:00:09[not translated]", "This is sentence 4.", ""]
    assert find(document, "//w:tr[w:trPr/w:tblHeader]") == find(document, "//w:tr[1]")


def test_an_estimated_time_is_shown_as_one():
    lecture = translated([Cue("Hello.", 41_500, 43_000, {"slides": "00:41"})], ["Salut."], times="estimated")
    assert b"<note>slide 00:41 \xc2\xb7 \xe2\x89\x8800:00:41</note>" in export("xliff", lecture)


@pytest.mark.parametrize(
    ("language", "tags", "font"),
    [
        ("fr", ["fr-FR"], []),
        ("pt-PT", ["pt-PT"], []),
        ("hi", ["en-US", "hi-IN"], ["Nirmala UI"]),
        ("ur", ["en-US", "ur-PK"], ["Noto Nastaliq Urdu"]),
        ("zh-Hant", ["en-US", "zh-TW"], ["Microsoft JhengHei"]),
    ],
)
def test_the_translation_has_its_language_font_and_size(language, tags, font):
    styles = part(export("docx", spoken("x", target=language)), "word/styles.xml")
    [look] = find(styles, "w:style[@w:styleId='Translation']/w:rPr")
    assert (find(look, "w:lang/@*"), find(look, "w:rFonts/@*")) == (tags, font)
    assert find(look, "w:sz/@* | w:szCs/@*") == ["22", "22"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_urdu_paragraphs_start_at_the_right(layout):
    document = part(export(layout, spoken("یہ ہے۔", target="ur")))
    assert find(document, "//w:p[w:pPr/w:bidi]//w:t/text()") == ["یہ ہے۔"]


def test_latin_words_in_urdu_keep_their_direction_and_their_brackets():
    assert runs_of("یہ model.fit(x) ہے (GPU) 42۔", "ur") == [
        ("یہ ", "rtl"),
        ("model.fit(x)", ""),
        (" ہے (", "rtl"),
        ("GPU", ""),
        (") 42۔", "rtl"),
    ]


def test_a_drafts_label_stays_apart_from_a_latin_word_that_opens_urdu():
    runs = runs_of(("GPU ہے", Status.DRAFT), "ur")
    assert [text for text, _ in runs] == ["[", "draft", ":\u200f ", "GPU", " ہے]"]


def test_hindi_runs_are_complex_script():
    assert runs_of("यह neural net है।", "hi") == [("यह ", "cs"), ("neural net", ""), (" है।", "cs")]


def test_line_breaks_and_tabs_are_words_own():
    document = part(export("docx", spoken("a\nb\tc")))
    children = find(document, "//w:p[last()]/w:r/*")
    assert [each.text or find(each, "local-name()") for each in children] == ["a", "br", "b", "tab", "c"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("language", ["fr", "hi", "ur", "ja"])
def test_properties_are_in_the_schemas_order_and_styles_exist(layout, language):
    docx = export(layout, replace(unfinished(), source=language, target=language))
    document, styles = part(docx), part(docx, "word/styles.xml")
    for tag, order in ORDERS.items():
        for properties in find(document, f"//w:{tag}") + find(styles, f"//w:{tag}"):
            places = [order.split().index(find(child, "local-name()")) for child in properties]
            assert places == sorted(set(places))
    assert set(find(document, "//w:pStyle/@* | //w:rStyle/@*")) <= set(find(styles, "//@w:styleId"))
