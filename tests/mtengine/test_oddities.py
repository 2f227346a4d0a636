import pytest

from mtengine import oddities
from mtengine.cues import Cue, Transcript
from mtengine.segmentation import segment


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ([("Hello.", 0, 1000), ("Goodbye.", 1000, 2000)], []),
        ([("Hello.", 0, 1500), ("Goodbye.", 1000, 2000)], ["overlap the next: 1, the first at 00:00:01"]),
        ([("Hello.", 3_600_000, 3_601_000)], ["Nothing is said from 00:00:00 to 01:00:00"]),
        ([("Hello.", 0, 1000), ("", 1000, 2000)], ["Empty cues: 1"]),
        ([("so we start here", 0, 1000)], ["little punctuation"]),
        ([("नमस्ते, आप कैसे हैं।", 0, 1000)], ["not in the script of English"]),
        ([("The caf\ufffd is shut.", None, None)], ["Characters were lost", "no times"]),
    ],
)
def test_what_is_odd_about_a_transcript_is_said(cues, expected):
    transcript = Transcript("srt", tuple(Cue(*cue) for cue in cues))
    found = oddities.find(transcript, segment(transcript.cues, "en"), "en")
    assert all(part in remark for part, remark in zip(expected, found, strict=True))
