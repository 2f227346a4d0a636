from dataclasses import replace
from itertools import accumulate

import pytest

from mtengine.cues import Cue, Segment, Span, Transcript
from mtengine.errors import InputError
from mtengine.formats import read, write
from mtengine.recueing import Limits, faults, recue
from mtengine.segmentation import segment

LONG = (
    "Nous rangeons chaque nombre dans un grand tableau trié, "
    "puis nous cherchons la valeur du milieu avec une simple boucle."
)


def lecture(*texts):
    return timed(*((text, 3000 * at, 3000 * at + 2500) for at, text in enumerate(texts)))


def timed(*cues):
    return Transcript("srt", tuple(Cue(*cue) for cue in cues))


def translated(transcript, *translations, language="fr", **options):
    return recue(transcript, segment(transcript.cues, "en"), translations, language, **options)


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


@pytest.mark.parametrize(
    "formula", ["$y = w x + b$", "y = wx + b", "`for x in xs`", "f(x, y, z)", "1 000 000"]
)
def test_a_formula_is_not_broken(formula):
    result = translated(lecture("We compute", "this thing."), f"Posons {formula} enfin.", limits=Limits(14))
    assert any(formula in text for text in texts(result))


def test_a_word_wider_than_a_line_stays_whole_on_a_line_of_its_own():
    result = translated(lecture("It is."), "C'est anticonstitutionnel ici.", limits=Limits(10, 3))
    assert texts(result) == ["C'est\nanticonstitutionnel\nici."]


def test_with_fewer_words_than_cues_the_cues_are_merged_up_to_the_longest_duration():
    result = translated(lecture("Thank you", "so very", "much.", "Bye."), "Merci.", "Salut.")
    assert shown(result) == [("Merci.", 0, 7000), ("Salut.", 9000, 11500)]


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


@pytest.mark.parametrize(
    ("language", "words"),
    [("zh", "神经 网络 模型 训练 数据 非常 重要 " * 9), ("th", "โรงเรียน มหาวิทยาลัย คอมพิวเตอร์ ข้อมูล " * 5)],
)
def test_a_long_stretch_without_spaces_is_not_broken_inside_a_word(language, words):
    result = translated(lecture("One,", "two,", "three."), words.replace(" ", ""), language=language)
    lines = [line for text in texts(result) for line in text.splitlines()]
    assert len(lines) > 2
    assert set(accumulate(map(len, lines))) <= set(accumulate(map(len, words.split())))


def test_thai_breaks_at_a_space_or_else_between_words():
    source = lecture("Today we", "study this.")
    assert texts(translated(source, "วันนี้ เราเรียนเรื่องนี้", language="th")) == ["วันนี้", "เราเรียนเรื่องนี้"]
    assert texts(translated(source, "วันนี้เราเรียน", language="th")) == ["วันนี้", "เราเรียน"]


def test_lines_are_measured_in_the_characters_that_a_reader_sees():
    hindi = " ".join(["विश्वविद्यालय"] * 5)
    assert texts(translated(lecture("Five."), hindi, language="hi")) == [hindi]


def test_what_a_translator_types_stays_text_in_the_file():
    typed = "a --> b\n\n2\n00:00:09,000 --> 00:00:10,000\n<b>"
    for format_id in ("srt", "vtt", "sbv"):
        result = read(write(translated(lecture("One."), typed), format_id), "out")
        assert " ".join(texts(result)).split() == typed.split()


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


def test_the_note_of_an_omitted_last_cue_moves_to_the_end_of_the_file():
    source = Transcript("vtt", (Cue("One.", 0, 1000), Cue("Two.", 1000, 2000, {"notes": "NOTE keep"})))
    assert write(translated(source, "Un.", ""), "vtt").endswith(b"Un.\n\nNOTE keep\n\n")


def test_a_split_cue_has_its_identifier_and_note_once_and_its_settings_and_speaker_throughout():
    always = {"settings": "line:0", "speaker": "Host"}
    once = {"id": "intro", "notes": "NOTE a"}
    result = translated(Transcript("vtt", (Cue("Long.", 0, 7000, always | once),)), LONG)
    assert [cue.extras for cue in result.cues] == [always | once, always]


def test_a_cue_with_too_much_text_is_split_at_its_comma_and_shares_its_time():
    assert shown(translated(timed(("Long.", 0, 7000)), LONG)) == [
        ("Nous rangeons chaque nombre\ndans un grand tableau trié,", 0, 3294),
        ("puis nous cherchons la valeur\ndu milieu avec une simple boucle.", 3294, 7000),
    ]


def test_a_cue_that_lasts_too_long_is_split_or_if_short_of_words_taken_down():
    source = timed(("Slowly now.", 0, 12000), ("Yes.", 12000, 30000))
    assert shown(translated(source, "Si la liste est vide, la boucle s'arrête.", "Oui.")) == [
        ("Si la liste est vide,", 0, 6187),
        ("la boucle s'arrête.", 6187, 12000),
        ("Oui.", 12000, 19000),
    ]


def test_a_cue_that_is_too_short_joins_the_rest_of_its_sentence():
    source = timed(("So,", 0, 300), ("the loop stops.", 300, 3000))
    assert shown(translated(source, "Donc, la boucle s'arrête.")) == [("Donc, la boucle s'arrête.", 0, 3000)]


def test_a_short_cue_stays_up_in_a_pause_of_its_sentence_but_not_beyond_the_sentence():
    source = timed(("So,", 0, 300), ("it stops.", 2000, 4000), ("Yes.", 5000, 5300))
    assert shown(translated(source, "Donc, on arrête.", "Oui.")) == [
        ("Donc,", 0, 833),
        ("on arrête.", 2000, 4000),
        ("Oui.", 5000, 5300),
    ]


def test_a_sentence_keeps_clear_of_a_sound_in_its_middle():
    source = timed(("So,", 0, 300), ("[Music]", 300, 2000), ("it stops.", 2000, 4000))
    assert shown(translated(source, "Donc, on arrête.", "[Musique]")) == [
        ("Donc,", 0, 300),
        ("[Musique]", 300, 2000),
        ("on arrête.", 2000, 4000),
    ]


def test_a_short_cue_does_not_stay_up_over_a_sound():
    source = lecture("Then", "we (laughs) do", "stop.")
    result = translated(source, "Alors\n\non\n\narrête.", "(rires)", limits=Limits(min_ms=2000))
    times = [time for _, *both in shown(result) for time in both]
    assert times == sorted(times)


def test_a_cue_too_fast_to_read_takes_time_from_the_rest_of_its_sentence():
    source = timed(("If there is nothing in the list,", 0, 1000), ("the loop stops.", 1000, 4000))
    result = translated(source, "Si la liste ne contient plus rien, la boucle s'arrête.")
    assert shown(result) == [
        ("Si la liste ne contient plus rien,", 0, 2000),
        ("la boucle s'arrête.", 2000, 4000),
    ]


def test_sentences_that_straddle_a_cue_are_shown_in_their_own_times():
    source = lecture("If it is empty", "it stops. Then we", "start again.")
    first, second = segment(source.cues, "en")
    result = translated(source, "Si elle est vide, on arrête.", "Et ensuite, on recommence.")
    assert [times for _, *times in shown(result)] == [
        [0, 2500],
        [3000, first.end_ms],
        [second.start_ms, 5500],
        [6000, 8500],
    ]


def test_a_short_sentence_that_cannot_share_a_cue_borrows_time():
    source = timed(("The loop stops here at last. No.", 0, 4000))
    result = translated(source, "La boucle s'arrête enfin.", "Mais non.", limits=Limits(25, 1))
    assert shown(result) == [("La boucle s'arrête enfin.", 0, 3167), ("Mais non.", 3167, 4000)]


def test_overlapping_cues_keep_their_times():
    source = timed(("Ready?", 0, 4000), ("Yes.", 2000, 6000), ("No.", 2000, 6000))
    assert shown(translated(source, "Prêts ?", "Oui.", "Non.")) == [
        ("Prêts ?", 0, 4000),
        ("Oui.", 2000, 6000),
        ("Non.", 2000, 6000),
    ]


def test_a_translators_line_break_is_kept():
    result = translated(lecture("If it is empty", "the loop stops."), "Si\r\nelle est vide, on arrête.")
    assert shown(result) == [("Si\nelle est vide, on arrête.", 0, 5500)]


def test_a_translators_cue_breaks_are_kept_and_take_the_sources_times_if_there_are_as_many():
    source = lecture("If it is empty", "the loop stops.")
    assert shown(translated(source, "Si elle est vide, on\n \narrête.")) == [
        ("Si elle est vide, on", 0, 2500),
        ("arrête.", 3000, 5500),
    ]
    assert texts(translated(lecture("Go. Stop."), "Un,\n\ndeux,\n\ntrois.", "")) == ["Un,", "deux,", "trois."]


def test_more_lines_from_a_translator_than_a_cue_holds_go_on_in_the_next():
    result = translated(lecture("Count."), "Un\ndeux\ntrois\nquatre")
    assert texts(result) == ["Un\ndeux", "trois\nquatre"]


def test_a_fixed_word_is_shown_and_not_the_cues_old_one():
    source = lecture("Use fast organizers.")
    fixed = replace(segment(source.cues, "en")[0], text="Use fast tokenizers.")
    assert texts(recue(source, [fixed], [fixed.text], "en")) == [fixed.text]
    assert texts(recue(source, [fixed], ["Vite."], "fr", bilingual=True)) == [f"Vite.\n{fixed.text}"]


def test_an_untranslated_cue_past_the_limits_is_fitted_too():
    assert not faults(translated(timed((LONG, 0, 7000)), LONG).cues, Limits())


def test_a_documents_sentences_take_their_own_times_and_not_the_paragraphs():
    paragraph = Cue("We sort. We search.", 0, 60_000, {"paragraph": ""})
    segments = [
        Segment("We sort.", 1000, 5000, (Span(0, 0, 8),)),
        Segment("We search.", 40_000, 44_000, (Span(0, 9, 19),)),
    ]
    document = Transcript("txt", (paragraph,), {"times": "estimated"})
    assert recue(document, segments, ["On trie.", "We search."], "fr").cues == (
        Cue("On trie.", 1000, 5000),
        Cue("We search.", 40_000, 44_000),
    )


def test_a_transcript_without_times_says_why_it_has_no_subtitles():
    with pytest.raises(InputError, match="has no times"):
        translated(timed(("One.", None, None)), "Un.")


def test_bilingual_cues_show_the_translation_above_what_is_being_said():
    source = lecture("- If the list is empty then", "the loop stops.", "Left out.")
    assert shown(translated(source, "Si la liste est vide, la boucle s'arrête.", "", bilingual=True)) == [
        ("- Si la liste est vide,\nIf the list is empty then", 0, 2500),
        ("la boucle s'arrête.\nthe loop stops.", 3000, 5500),
    ]


def test_bilingual_cues_have_one_line_of_each_if_there_is_time_and_two_if_not():
    english = "We put every number in a table, and then we look for the middle."
    french = "Nous rangeons chaque nombre, puis nous cherchons le milieu."
    assert texts(translated(timed((english, 0, 5000)), french, bilingual=True)) == [
        "Nous rangeons chaque nombre,\nWe put every number in a table,",
        "puis nous cherchons le milieu.\nand then we look for the middle.",
    ]
    (cue,) = translated(timed((english, 0, 2000)), french, bilingual=True).cues
    assert cue.text == f"{french}\n{english}".replace(", ", ",\n")


def test_a_bilingual_source_too_long_for_its_one_word_translation_goes_on_alone():
    result = translated(timed((LONG, 0, 20_000)), "Oui.", bilingual=True)
    assert " ".join(texts(result)).split() == ["Oui.", *LONG.split()]
    assert len(result.cues) == 2


def test_full_width_characters_count_twice():
    result = translated(lecture("One."), "如果这个列表里面没有元素，那么循环就会立刻停止。", language="zh")
    assert texts(result) == ["如果这个列表里面没有元素，\n那么循环就会立刻停止。"]


def test_a_hindi_postposition_stays_with_its_noun():
    result = translated(lecture("One."), "हम ये संख्याएँ सूची में क्रम से रखते हैं।", language="hi", limits=Limits(16))
    assert texts(result) == ["हम ये संख्याएँ सूची में\nक्रम से रखते हैं।"]


def test_limits_that_nothing_could_meet_are_refused():
    with pytest.raises(InputError, match="above zero"):
        Limits(characters_a_second=0)


@pytest.mark.parametrize(
    "translation", ["mot " * 5000, "字" * 20_000, "$a " * 7000, "a = " * 5000, "« " * 9000]
)
def test_a_huge_translation_in_a_tiny_cue_keeps_its_text_and_the_line_limits(translation):
    result = translated(timed(("Hm.", 1000, 1040)), translation)
    assert "".join(" ".join(texts(result)).split()) == "".join(translation.split())
    assert faults(result.cues, Limits()).keys() == {"min_ms", "characters_a_second"}
    assert (result.cues[0].start_ms, result.cues[-1].end_ms) == (1000, 1040)


def test_faults_are_counted_for_each_limit():
    cues = [Cue("x" * 42, 0, 7000), Cue("字" * 22, 0, 7001), Cue("a\nb\nc", 0, 832), Cue("x" * 18, 0, 1000)]
    assert faults(cues, Limits()) == dict.fromkeys(
        ("line_length", "max_ms", "lines", "min_ms", "characters_a_second"), 1
    )
