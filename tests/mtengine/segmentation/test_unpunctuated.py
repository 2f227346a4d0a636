"""Speech recognition output, and sentences too long to translate whole. The samples are model-written."""

import subprocess
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine import text
from mtengine.cues import Cue
from mtengine.segmentation import MAX_WORDS, segment

TALK = [
    "today we are going to look at how a computer sorts a long list of numbers",
    "the first thing we need to do is to split the list into two halves",
    "now let's see what happens when one of the halves is empty",
    "so in this case there is nothing to compare and we simply return the other half",
    "this is why the method is so much faster than the one we saw last week",
]
PUNCTUATED = [f"{sentence.capitalize()}." for sentence in TALK]


def spoken(lines):
    """At an even pace, with no pause anywhere."""
    cues, now = [], 0
    for line in lines:
        cues.append(Cue(line, now, now := now + 60 * len(line)))
    return cues


def document(*paragraphs):
    return [Cue(paragraph, None, None, {"paragraph": ""}) for paragraph in paragraphs]


def cut(cues, language="en"):
    return [each.text for each in segment(cues, language)]


def test_unpunctuated_speech_is_cut_at_its_pauses():
    cues = [
        Cue("we take one step", 0, 1000),
        Cue("down the slope", 1000, 2000),
        Cue("it gets lower", 4000, 5000),
    ]
    assert [each.text for each in segment(cues, "en")] == ["we take one step down the slope", "it gets lower"]


def test_speech_with_no_pause_is_cut_before_a_word_that_opens_a_clause():
    clause = "so we move every single weight just one small step down along its own gradient each time"
    assert cut(spoken([" ".join([clause] * 6)]))[:4] == [clause] * 4


@pytest.mark.parametrize("width", [37, 80])
def test_cues_that_end_when_the_line_is_full_do_not_decide_the_cuts(width):
    assert cut(spoken(textwrap.wrap(" ".join(TALK), width))) == TALK


def test_text_without_times_is_cut_by_its_words():
    assert cut(document(" ".join(TALK))) == TALK


def test_a_file_may_mix_punctuated_and_unpunctuated_stretches():
    said = PUNCTUATED + TALK * 2 + PUNCTUATED
    assert cut(spoken(textwrap.wrap(" ".join(said), 70))) == said


def test_a_punctuated_sentence_stays_whole_whatever_its_words_and_pauses():
    cues = [Cue(line, 9000 * index, 9000 * index + 6000) for index, line in enumerate([*TALK[:2], "okay."])]
    assert cut(cues) == [f"{TALK[0]} {TALK[1]} okay."]


def test_a_heading_among_sentences_needs_no_stop():
    heading = f"{TALK[0].capitalize()} {TALK[1]}"
    assert cut(document(heading, *PUNCTUATED)) == [heading, *PUNCTUATED]


def test_a_sentence_over_the_limit_is_cut_once_at_a_comma():
    first, second = f"{' '.join(TALK[:2]).capitalize()},", f"{' '.join(TALK[2:])}."
    assert cut(document(f"{first} {second}")) == [first, second]


def test_a_sound_ends_an_unpunctuated_segment():
    found = cut(
        spoken(["on voit ici toute la courbe", "[Musique]", "la pente devient alors très faible"]), "fr"
    )
    assert found == ["on voit ici toute la courbe", "[Musique]", "la pente devient alors très faible"]


def test_a_language_without_word_lists_is_cut_at_its_pauses():
    said = ["leo tutaangalia jinsi kompyuta inavyopanga orodha", "ndefu ya nambari kwa haraka sana"]
    cues = [
        Cue(said[index % 2], start := 3000 * index + 2000 * (index // 2), start + 3000) for index in range(12)
    ]
    assert cut(cues, "sw") == [" ".join(said)] * 6


def test_text_with_no_clue_at_all_is_still_cut_to_a_translatable_length():
    lengths = [len(each.split()) for each in cut(document("neno " * 300), "sw")]
    assert sum(lengths) == 300
    assert 10 <= min(lengths) <= max(lengths) <= 40


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("hi", ["हम जानते हैं कि यह सूची बहुत लंबी है", "इसलिए हम इसे दो हिस्सों में बाँट देंगे"]),
        ("ur", ["ہم جانتے ہیں کہ یہ فہرست بہت لمبی ہے", "اس لیے ہم اسے دو حصوں میں بانٹ دیں گے"]),
        (
            "ko",
            [
                "오늘은 긴 숫자 목록을 정렬하는 방법을 알아보겠습니다",
                "먼저 이 목록을 두 개의 부분으로 나눕니다",
            ],
        ),
        ("th", ["ดร. สมชายจะสอนเรื่องการเรียงลำดับ และการค้นหาข้อมูลครับ", "เราจะแบ่งรายการออกเป็น 2 ส่วนเท่ากันครับ"]),
    ],
)
def test_the_words_that_close_a_sentence_guide_the_cut(language, sentences):
    assert cut(document(" ".join(sentences * 3)), language) == sentences * 3


def test_a_long_chinese_sentence_is_cut_at_its_commas():
    found = cut(document("我们先把这个很长的列表分成两半，" * 12 + "就完成了。"), "zh")
    assert [each[-1] for each in found] == ["，", "。"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    phrases=st.lists(st.sampled_from([*TALK, "it's x_1 " * 20, "the " * 70, "ok,", "Stop."]), min_size=1),
    gap_ms=st.sampled_from([-500, 0, 700, 2000]),
    language=st.sampled_from(["en", "fr"]),
)
def test_every_word_is_kept_in_order_and_no_segment_is_too_long(phrases, gap_ms, language):
    lines = textwrap.wrap(" ".join(phrases), 60)
    cues = [Cue(line, 4000 * index, 4000 * (index + 1) - gap_ms) for index, line in enumerate(lines)]
    found = cut(cues, language)
    assert " ".join(found).split() == " ".join(phrases).split()
    assert max(len(text.words(each)) for each in found) <= MAX_WORDS


def test_numpy_is_loaded_only_when_needed_and_torch_never():
    script = """
import sys
from mtengine.cues import Cue
from mtengine.segmentation import segment
for said in ("It is short.", "and so on " * 40):
    segment([Cue(said, 0, 1000)], "en")
    print(*{"numpy", "torch"} & set(sys.modules))
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.splitlines() == ["", "numpy"]
