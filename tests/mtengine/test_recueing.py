from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.corpora import read_pairs
from mtengine.cues import Cue, Transcript
from mtengine.formats import read, write
from mtengine.recueing import recue
from mtengine.segmentation import segment
from mtengine.text import length
from tests.data import HF_COURSE, needs_data


def lecture(*texts):
    return Transcript("srt", tuple(Cue(text, 3000 * at, 3000 * at + 2500) for at, text in enumerate(texts)))


def translated(transcript, *translations, language="fr"):
    return recue(transcript, segment(transcript.cues, "en"), translations, language)


def shown(transcript):
    return [(cue.text, cue.start_ms, cue.end_ms) for cue in transcript.cues]


def texts(transcript):
    return [cue.text for cue in transcript.cues]


def test_a_translation_is_spread_over_its_source_cues_and_breaks_at_punctuation():
    source = lecture("If the list is empty then", "the loop stops. Good.")
    assert shown(translated(source, "Si la liste est vide, la boucle s'arrête.", "Bien.")) == [
        ("Si la liste est vide,", 0, 2500),
        ("la boucle s'arrête. Bien.", 3000, 5500),
    ]


def test_a_long_cue_gets_two_balanced_lines_broken_between_phrases():
    result = translated(lecture("Long."), "Nous rangeons chaque nombre dans un grand tableau trié.")
    assert texts(result) == ["Nous rangeons chaque nombre\ndans un grand tableau trié."]


def test_french_punctuation_stays_with_its_word():
    result = translated(lecture("a", "b", "c", "d", "e."), "Question : « pourquoi » ici ?")
    assert texts(result) == ["Question :", "« pourquoi »", "ici ?"]


def test_a_formula_is_not_broken():
    result = translated(lecture("We compute", "this thing."), "Calculons $y = w x + b$ maintenant.")
    assert any("$y = w x + b$" in text for text in texts(result))


def test_with_fewer_words_than_cues_the_last_word_stays_up():
    result = translated(lecture("Thank you", "so very", "much.", "Bye."), "Merci.", "Salut.")
    assert shown(result) == [("Merci.", 0, 8500), ("Salut.", 9000, 11500)]


def test_an_empty_translation_leaves_its_segment_and_its_cues_out():
    assert shown(translated(lecture("- One", "more.", "Two."), "", "Deux.")) == [("Deux.", 6000, 8500)]


def test_untranslated_segments_give_back_the_source_cues():
    source = lecture("[Music]", "- [Instructor] A\nloop runs", "twice. Then it stops.")
    assert translated(source, *(each.text for each in segment(source.cues, "en"))) == source


def test_speaker_marks_and_sounds_come_back():
    source = lecture("(door closes)", "- [Instructor] Ready?\n- Yes.")
    assert texts(translated(source, "(porte)", "Prêts ?", "Oui.")) == [
        "(porte)",
        "- [Instructor] Prêts ?\n- Oui.",
    ]


def test_chinese_breaks_at_its_punctuation_and_gains_no_spaces():
    source = lecture("If the list is empty", "the loop stops. Good.")
    result = translated(source, "如果列表是空的，循环就会停止。", "很好。", language="zh")
    assert texts(result) == ["如果列表是空的，", "循环就会停止。很好。"]


def test_thai_breaks_at_a_space_or_else_where_a_syllable_starts():
    source = lecture("Today we", "study this.")
    assert texts(translated(source, "วันนี้ เราเรียนเรื่องนี้", language="th")) == ["วันนี้", "เราเรียนเรื่องนี้"]
    assert texts(translated(source, "วันนี้เราเรียน", language="th")) == ["วันนี้", "เราเรียน"]


def test_lines_are_measured_in_the_characters_that_a_reader_sees():
    hindi = " ".join(["विश्वविद्यालय"] * 5)
    assert texts(translated(lecture("Five."), hindi, language="hi")) == [hindi]


def test_what_a_translator_types_stays_text_in_the_file():
    typed = "a --> b\n\n2\n00:00:09,000 --> 00:00:10,000\n<b>"
    for format_id in ("srt", "vtt", "sbv"):
        (cue,) = read(write(translated(lecture("One."), typed), format_id), "out").cues
        assert cue.text.split() == typed.split()


def test_webvtt_keeps_its_identifiers_settings_notes_voices_and_italics():
    layout = (
        "WEBVTT\n\nSTYLE\n::cue {{}}\n\nintro\n00:00:01.000 --> 00:00:02.000 line:0\n"
        "<v Host><i>{}</i>\n\nNOTE ok\n\n00:00:02.000 --> 00:00:03.000\n<v Guest>{}</v>\n<v Host>{}</v>\n\n"
    )
    source = read(layout.format("Hello.", "Why?", "Because.").encode(), "a.vtt")
    french = ("Bonjour.", "Pourquoi ?", "Parce que.")
    assert write(translated(source, *french), "vtt").decode() == layout.format(*french)


def test_the_note_of_an_omitted_cue_moves_to_the_next():
    source = Transcript("vtt", (Cue("One.", 0, 1, {"notes": "NOTE keep"}), Cue("Two.", 1, 2)))
    assert translated(source, "", "Deux.").cues == (Cue("Deux.", 1, 2, {"notes": "NOTE keep"}),)


SOURCE_CUES = st.lists(st.sampled_from(["so we go", "on. And", "stop.", "One. Two. Three", "x"]), max_size=8)
TARGET_WORDS = st.lists(st.sampled_from(["le", "lot,", "«", "»", "?", "பல்கலைக்கழகம்", "w" * 50]), max_size=30)


@settings(derandomize=True, deadline=None)
@given(cue_texts=SOURCE_CUES, data=st.data())
def test_no_word_is_lost_doubled_or_reordered_and_all_times_are_the_sources(cue_texts, data):
    source = lecture(*cue_texts)
    translations = [" ".join(data.draw(TARGET_WORDS)) for _ in segment(source.cues, "en")]
    result = translated(source, *translations)
    assert " ".join(texts(result)).split() == " ".join(translations).split()
    assert all(texts(result))
    times = [time for _, *both in shown(result) for time in both]
    assert times == sorted(set(times))
    assert set(times) <= {time for _, *both in shown(source) for time in both}


@needs_data
def test_real_french_fits_the_lines():
    french = {pair.source: pair.target for pair in read_pairs(HF_COURSE / "en-fr.train.tsv.gz", "en", "fr")}
    cues = []
    for path in (HF_COURSE / "en").iterdir():
        source = read(path.read_bytes(), path.name)
        cues += texts(translated(source, *(french.get(each.text, "") for each in segment(source.cues, "en"))))
    fitting = [text for text in cues if text.count("\n") < 2 and max(map(length, text.split("\n"))) <= 42]
    assert len(cues) > 3000
    assert len(fitting) / len(cues) > 0.97
