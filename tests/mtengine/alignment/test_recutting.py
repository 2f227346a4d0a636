import random

import pytest

from mtengine import formats, recueing, segmentation
from mtengine.alignment import places
from mtengine.alignment.recutting import Source
from tests.data import DATA, needs_data


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Il dit : « oui », non ?", ["dit", "« oui", "non"]),
        ("Use .NET now", [".NET", "now"]),
        ("विश्वविद्यालय में है।", ["में", "है"]),
        ("你好，BERT模型。", ["好", "BERT", "模", "型"]),
    ],
)
def test_a_text_is_divided_before_words_and_never_before_closing_punctuation(text, starts):
    assert places.between_words(text) == [text.index(start) for start in starts]


def test_the_guess_prefers_like_punctuation_to_equal_length():
    source, french = "Yes, that is what we want to do.", "Oui, bien sûr, c'est cela."
    assert places.counterparts(source, [5, 24], french) == [french.index("bien"), french.index("cela")]


@needs_data
@pytest.mark.parametrize(
    "name",
    [
        "hf-course/en/24-the-trainer-api.srt",
        "nyu-dl/en/week01-lecture01.sbv",
        "nptel/1-1-biological-neuron.txt",
    ],
)
def test_random_cuts_of_real_lectures_keep_every_letter_and_stay_in_time(name):
    transcript, chance = formats.read((DATA / "lectures" / name).read_bytes(), name), random.Random(0)
    sentences = segmentation.segment(transcript.cues, "en")
    source = Source(dict(enumerate(transcript.cues)), dict(enumerate(sentences)), "en")
    cuts = [(n, at) for n, each in enumerate(sentences) for at in places.between_words(each.text)]
    joins = set(chance.sample(range(len(sentences)), len(sentences) // 3))
    arranged = source.arrange(chance.sample(cuts, len(sentences)), joins)
    segments = [source.segment(parts) for parts in arranged]
    assert len(segments) > 1.3 * len(sentences)
    for parts, segment in zip(arranged, segments, strict=True):
        heard = " ".join(transcript.cues[span.cue].text[span.start : span.end] for span in segment.spans)
        assert heard.split() == segment.text.split()
        whole = sentences[parts[0].sentence : parts[-1].sentence + 1]
        assert min(each.start_ms for each in whole) <= segment.start_ms <= segment.end_ms
        assert segment.end_ms <= max(each.end_ms for each in whole)
    cues = recueing.recue(transcript, segments, [f"t{n}" for n in range(len(segments))], "fr").cues
    assert {f"t{n}" for n in range(len(segments))} <= {word for cue in cues for word in cue.text.split()}
    first, last = transcript.cues[0].start_ms, max(cue.end_ms for cue in transcript.cues)
    assert all(first <= cue.start_ms < cue.end_ms <= last for cue in cues)
