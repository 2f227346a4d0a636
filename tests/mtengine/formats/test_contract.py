"""What holds for every format that can be read."""

import json
import random
from dataclasses import asdict
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.cues import Cue, Transcript
from mtengine.errors import InputError
from mtengine.formats import FORMATS, SUBTITLE_FORMATS, read, write
from mtengine.segmentation import segment
from tests.mtengine.formats.samples import document, refusal, texts

pytestmark = pytest.mark.parametrize("format_id", FORMATS)

SENTENCES = ["Déjà vu costs 5 €.", "It’s the end of week three."]


def file_of(paragraphs, format_id):
    if format_id not in SUBTITLE_FORMATS:
        return document(format_id, paragraphs)
    cues = (Cue(text, 2000 * at, 2000 * at + 1900) for at, text in enumerate(paragraphs))
    return write(Transcript("srt", tuple(cues)), format_id)


@pytest.mark.parametrize("name", ["week3", "WEEK3.TXT", "week3.docx", "week3.pdf"])
def test_a_file_is_read_for_what_it_is_whatever_its_name(format_id, name):
    transcript = read(file_of(SENTENCES, format_id), name)
    assert (transcript.format, transcript.remarks) == (format_id, ())
    assert [cue["text"] for cue in json.loads(json.dumps(asdict(transcript)))["cues"]] == SENTENCES


def test_a_format_describes_itself(format_id):
    plugin = FORMATS[format_id]
    assert (plugin.id, plugin.extension) == (format_id, f".{format_id}")
    assert plugin.label and "/" in plugin.media_type


def test_only_subtitles_have_times_of_their_own(format_id):
    transcript = read(file_of(SENTENCES, format_id), "week3")
    timed = format_id in SUBTITLE_FORMATS
    assert [(cue.start_ms is not None, cue.end_ms is not None) for cue in transcript.cues] == [
        (timed,) * 2
    ] * 2
    assert not transcript.times_are_estimated


@pytest.mark.parametrize(
    "text",
    [
        "if a < b && c > d",
        "#include <stdio.h>",
        "{1,2,3}",
        "x --> y",
        "42",
        "[Music]",
        "<script>alert(1)</script>",
        "=SUM(A1)",
        "- 5 is negative",
        "WebVTT is a format.",
        "x² and ½ and 𝑥",
        "यह विश्वविद्यालय है।",
        "The lab opens at 10:30 today.",
    ],
)
def test_code_and_symbols_are_kept_exactly(format_id, text):
    assert texts(file_of([text, "That is all."], format_id)) == [text, "That is all."]


WORDS = ["loop", "the", "Rao", "3.14", "np.array", "x²", "so,", "gradient", "42", "stops.", "why?", "(a)"]


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=2, max_size=90), min_size=1, max_size=6))
def test_no_word_is_lost_doubled_or_reordered(format_id, paragraphs):
    found = texts(file_of([" ".join(words) for words in paragraphs], format_id))
    assert " ".join(found).split() == [word for words in paragraphs for word in words]


def test_the_sentences_are_the_same_from_every_format(format_id):
    sentence = (
        "A loop runs its body again and again, until the condition that Dr. Rao wrote in Fig. 3.2 fails."
    )
    cues = read(file_of([f"{sentence} Then it stops.", "Why?"], format_id), "week3").cues
    assert [each.text for each in segment(cues, "en")] == [sentence, "Then it stops.", "Why?"]


def test_a_file_with_nothing_in_it_is_refused_by_name(format_id):
    assert refusal(file_of([], format_id), "week3.dat").startswith("week3.dat: ")


def test_a_damaged_file_is_read_or_refused_by_name_but_never_crashes(format_id):
    data, chance = file_of([*SENTENCES, "(Refer Slide Time: 00:41)", *SENTENCES], format_id), random.Random(3)
    for _ in range(120):
        at = chance.randrange(len(data))
        try:
            cues = read(data[:at] + chance.choice([b"", chance.randbytes(2) + data[at + 2 :]]), "week3").cues
        except InputError as error:
            assert str(error).startswith("week3")
        else:
            assert all((a.start_ms is None) == (b.start_ms is None) for a, b in pairwise(cues))
