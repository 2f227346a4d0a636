"""What holds for any lecture, translation and limits. Lectures are made up from a seed."""

import random
from itertools import combinations, count

import pytest

from benchmarks.recueing import measure
from mtengine.cues import Cue, Transcript
from mtengine.formats import read, write
from mtengine.recueing import Limits, faults, recue
from mtengine.segmentation import segment
from tests.data import HF_COURSE, needs_data

SOURCES = [
    "so we go",
    "on. And",
    "stop.",
    "One. Two. Three",
    "x",
    "[Music]",
    "- Yes.\n- No.",
    "",
    "we (laughs) do",
]
WORDS = {
    "fr": ["le", "tableau,", "«", "»", "?", "=", "$a b$", "déjà."],
    "hi": ["के", "विश्वविद्यालय", "और", "सूची।"],
    "ta": ["பல்கலைக்கழகம்", "ஒரு", "எண்."],
    "ur": ["فہرست", "میں", "اور", "ہے۔"],
    "th": ["วันนี้เราเรียนเรื่องการเรียงลำดับข้อมูล", "และ", "ๆ"],
    "zh": ["如果列表是空的，循环就会停止。", "（很好）", "用for来"],
}
SEEDS = range(150)


def lecture(chance, overlapping):
    cues, start = [], 0
    for _ in range(chance.randint(1, 9)):
        end = start + chance.choice([40, 500, 1500, 3000, 12_000])
        cues.append(Cue(chance.choice(SOURCES), start, end))
        start = chance.choice([end, end, end + 300, end + 4000, *([start, (start + end) // 2] * overlapping)])
    return Transcript("srt", tuple(cues))


def limits(chance):
    least, most = chance.choice([0, 833, 3000]), chance.choice([2000, 7000])
    return Limits(chance.choice([10, 20, 42]), chance.randint(1, 4), least, most, chance.choice([5, 17]))


def sentence(chance, words):
    chosen = [next(words) for _ in range(chance.choice([0, 1, 3, 8, 40]))]
    return "".join(word + chance.choice([" "] * 20 + ["\n", "\n\n"]) for word in chosen)


def squeezed(texts):
    return "".join(" ".join(texts).split())


def overlaps(cues):
    both = [(max(a.start_ms, b.start_ms), min(a.end_ms, b.end_ms)) for a, b in combinations(cues, 2)]
    return [(start, end) for start, end in both if start < end]


def is_covered(start, end, stretches):
    for first, last in sorted(stretches):
        start = max(start, last) if first <= start else start
    return start >= end


@pytest.mark.parametrize("language", WORDS)
def test_no_word_is_lost_doubled_or_reordered_and_the_line_limits_hold(language):
    for seed in SEEDS:
        chance = random.Random(seed)
        source, chosen = lecture(chance, overlapping=False), limits(chance)
        segments = segment(source.cues, "en")
        words = iter(lambda chance=chance: chance.choice(WORDS[language]), None)
        translations = ["" if each.is_sound else sentence(chance, words) for each in segments]
        result = recue(source, segments, translations, language, chosen)
        assert squeezed(cue.text for cue in result.cues).replace("-", "") == squeezed(translations), seed
        assert not faults(result.cues, chosen).keys() & {"line_length", "lines", "max_ms"}, seed
        if language not in ("th", "zh"):
            shown = " ".join(cue.text for cue in result.cues).split()
            assert [word for word in shown if word != "-"] == " ".join(translations).split(), seed


@pytest.mark.parametrize("bilingual", [False, True])
@pytest.mark.parametrize("overlapping", [False, True])
def test_sentences_stay_in_their_sources_time_and_overlap_only_where_it_did(overlapping, bilingual):
    for seed in SEEDS:
        chance = random.Random(seed)
        source, chosen = lecture(chance, overlapping), limits(chance)
        segments = segment(source.cues, "en")
        words = (f"w{number}" for number in count())
        translations = [sentence(chance, words) for _ in segments]
        result = recue(source, segments, translations, "fr", chosen, bilingual)
        for each, translation in zip(segments, translations, strict=True):
            own = [source.cues[span.cue] for span in each.spans]
            shown = [
                (word, cue) for cue in result.cues for word in cue.text.split() if word in translation.split()
            ]
            assert [word for word, _ in shown] == translation.split(), seed
            start, end = own[0].start_ms, max(cue.end_ms for cue in own)
            assert all(start <= cue.start_ms <= cue.end_ms <= end for _, cue in shown), seed
        assert all(is_covered(*both, overlaps(source.cues)) for both in overlaps(result.cues)), seed
        if result.cues:
            assert [cue.text for cue in read(write(result, "vtt"), "out").cues] == [
                cue.text for cue in result.cues
            ]


def test_bilingual_cues_hold_all_of_the_source_in_order_within_the_limits_for_each():
    for seed in SEEDS:
        chance = random.Random(seed)
        source, chosen = lecture(chance, overlapping=False), limits(chance)
        segments = segment(source.cues, "en")
        words = (f"w{number}" for number in count())
        translations = ["" if each.is_sound else sentence(chance, words) for each in segments]
        said = []
        for cue in recue(source, segments, translations, "fr", chosen, bilingual=True).cues:
            lines = cue.text.split("\n")
            english = [line for line in lines if line != "-" and not line[-1].isdigit()]
            assert max(len(english), len(lines) - len(english)) <= chosen.lines, seed
            assert max(map(len, lines)) <= chosen.line_length, seed
            said += english
        expected = [each.text for each, text in zip(segments, translations, strict=True) if text]
        assert " ".join(said).split() == " ".join(expected).split(), seed


@needs_data
def test_real_french_meets_the_limits_within_its_sources_time():
    totals = measure(HF_COURSE, "fr")
    for counts in (totals["test"], totals["all"]):
        assert counts["cues"] > 300
        assert counts["lines met"] >= 0.99 * counts["cues"]
        assert counts["duration met"] >= 0.98 * counts["cues"]
        assert counts["within cues"] == counts["sentences"]
        assert counts["pairs agreed"] >= 0.95 * counts["pairs"] > 100
