"""What holds for every subtitle format, read and written."""

import json
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.cues import Cue, Transcript
from mtengine.errors import InputError
from mtengine.formats import SUBTITLE_FORMATS, read, write

pytestmark = pytest.mark.parametrize("format_id", SUBTITLE_FORMATS)

CUES = [
    ("Déjà vu, à la française :\nça coûte 5 €.", 1000, 2500),
    ("42", 2500, 4000),
    ("It’s the end.", 3_605_680, 3_607_000),
]


def written(cues, format_id):
    return write(Transcript("srt", tuple(Cue(*cue) for cue in cues)), format_id)


def seen(data):
    return [(cue.text, cue.start_ms, cue.end_ms) for cue in read(data, "week3.srt").cues]


def test_a_file_is_read_for_what_it_is_whatever_its_name(format_id):
    transcript = read(written(CUES, format_id), "WEEK3.SRT")
    assert transcript.format == format_id
    assert SUBTITLE_FORMATS[format_id].extension == f".{format_id}"
    assert json.loads(json.dumps(asdict(transcript)))["cues"][1]["text"] == "42"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_every_usual_encoding_gives_the_same_cues(format_id, encoding):
    assert seen(written(CUES, format_id).decode().encode(encoding)) == CUES


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n\n", "\n"),
        ("\n\n", "\n\n\n\n"),
        ("\n", "\n\n"),
        ("\n", " \t\n"),
        ("\n", "\n  "),
    ],
)
def test_line_ends_and_blank_lines_do_not_change_the_cues(format_id, old, new):
    assert seen(written(CUES, format_id).decode().replace(old, new).encode()) == CUES


@pytest.mark.parametrize(
    "text",
    [
        "if a < b && c > d",
        "#include <stdio.h>",
        "{1,2,3}",
        "x --> y",
        "<s> and </s>",
        "for i<b and j>c",
        r"x_{\alpha} and {\bf w}",
        "<script>alert(1)</script>",
        "=SUM(A1)",
        "https://example.org/?a=1&copy=2",
        "x² ﬁ ½ क्\u200dष می\u200cخواهم",
        "NOTE that 10:30 --> 11:00 is lunch",
    ],
)
def test_code_and_symbols_are_kept_exactly(format_id, text):
    assert seen(written([(text, 0, 1000)], format_id)) == [(text, 0, 1000)]
    unescaped = written([("TEXT", 0, 1000)], format_id).replace(b"TEXT", text.encode())
    assert seen(unescaped) == [(text, 0, 1000)]


PIECES = [
    "\n",
    "\n\n",
    " ",
    "a",
    "7",
    "<b>",
    "</b>",
    "<v A>",
    "&amp;",
    "{\\an8}",
    "[br]",
    "-->",
    "NOTE",
    "WEBVTT",
]
PIECES += ["00:00:05,000 --> 00:00:06,000", "0:00:05.000,0:00:06.000", "00:00:05.000"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(texts=st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=1, max_size=3))
def test_nothing_typed_into_a_cue_can_corrupt_the_file(format_id, texts):
    cues = [(text, 2000 * index, 2000 * index + 1000) for index, text in enumerate(texts)]
    assert [(text.split(), *times) for text, *times in seen(written(cues, format_id))] == [
        (text.split(), *times) for text, *times in cues
    ]


def test_simultaneous_overlapping_and_empty_cues_are_all_kept_in_order(format_id):
    cues = [
        ("one", 1000, 3000),
        ("one", 1000, 3000),
        ("two", 2000, 5000),
        ("", 4000, 6000),
        ("end", 6000, 6000),
    ]
    assert seen(written(cues, format_id)) == cues


def line_with(data, time):
    return next(number for number, line in enumerate(data.splitlines(), 1) if time in line)


def test_a_cue_that_ends_before_it_starts_is_reported_with_its_line(format_id):
    data = written([("fine", 0, 1000), ("wrong", 849_000, 842_000)], format_id)
    with pytest.raises(InputError) as error:
        seen(data)
    line = line_with(data, b"14:09")
    assert str(error.value) == f"week3.srt, line {line}: the cue ends (00:14:02) before it starts (00:14:09)."


def test_time_that_restarts_is_reported_with_its_line(format_id):
    data = written([("first", 0, 1000), ("last", 60_000, 61_000), ("again", 7000, 8000)], format_id)
    with pytest.raises(InputError, match=f"line {line_with(data, b':07')}: time goes back from 00:01:00 to"):
        seen(data)


@pytest.mark.parametrize("damaged", [b"00:0x", b"00:74", b""])
def test_a_damaged_time_is_reported_and_not_swallowed_as_text(format_id, damaged):
    data = written(CUES, format_id)
    with pytest.raises(InputError, match=f"week3.srt, line {line_with(data, b'00:04')}: "):
        seen(data.replace(b"00:04", damaged))


def test_rolling_captions_give_each_word_once(format_id):
    rolling = [
        ("so today we", 0, 1990),
        ("so today we", 1990, 2000),
        ("so today we\nlook at loops", 2000, 3990),
        ("look at loops", 3990, 4000),
        ("look at loops\nlook at loops", 4000, 6000),
    ]
    assert seen(written(rolling, format_id)) == [
        ("so today we", 0, 2000),
        ("look at loops", 2000, 4000),
        ("look at loops", 4000, 6000),
    ]


def test_a_line_that_is_really_said_twice_stays_twice(format_id):
    cues = [("Again.", 0, 1000), ("Again.", 1000, 2000), ("Good.", 2000, 3000)]
    assert seen(written(cues, format_id)) == cues


def test_subtitles_cannot_be_written_without_times(format_id):
    with pytest.raises(InputError, match="has no times"):
        written([("text", None, None)], format_id)
