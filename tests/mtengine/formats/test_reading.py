import random
import re

import pytest

from mtengine.errors import InputError
from mtengine.formats import MAX_CUES, MAX_FILE_BYTES, SUBTITLE_FORMATS, read, read_lines, write
from tests.data import DATA, needs_data

TIMING = "00:00:01,000 --> 00:00:02,000"
TIMING_LINE = re.compile(r"\s*\d+:\d+.*(-->|,\d+:)")
FULL_VTT = """\
WEBVTT - Week 3
Kind: captions

STYLE
::cue(.term) { color: yellow }

REGION
id:low
lines:2

NOTE before the first cue

intro
00:00:01.000 --> 00:00:02.000 align:start region:low
<v Lecturer>A <c.term>loop</c> runs while a &lt; b.

NOTE
between
cues

7
00:00:02.000 --> 00:00:03.000
<v Student>Why?</v>
<v Lecturer>To count.</v>

NOTE at the end

"""


def cues(text):
    return read(text.encode(), "week3.srt").cues


@pytest.mark.parametrize("time", ["0:00:05.680", "00:05.680", "00:00:05,68", "00:00:05:680", "0:0:5,6800"])
def test_one_loosely_written_time_is_read_and_its_cue_is_not_swallowed(time):
    found = cues(f"1\n{TIMING}\nOne\n\n2\n{time}-->00:00:07\nTwo\n")
    assert [(cue.text, cue.start_ms, cue.end_ms) for cue in found] == [
        ("One", 1000, 2000),
        ("Two", 5680, 7000),
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_without_cue_numbers_a_cue_that_says_42_keeps_its_text(between):
    found = cues(between.join([f"{TIMING}\n42", f"{TIMING}\nIt is\n7", f"{TIMING}\n3"]))
    assert [cue.text for cue in found] == ["42", "It is\n7", "3"]


def test_cue_numbers_out_of_order_are_not_text():
    assert [cue.text for cue in cues(f"9\n{TIMING}\nOne\n3\n{TIMING}\n\n70\n{TIMING}\nTwo")] == [
        "One",
        "",
        "Two",
    ]


def test_srt_formatting_is_not_text_and_is_written_back():
    source = f'1\n{TIMING} X1:40\n{{\\an8}}<I>A</I> <b>b</b> <u>c</u>\n<font color="red">d</font> &amp; e\n\n'
    transcript = read(source.encode(), "a.srt")
    assert transcript.cues[0].text == "A b c\nd & e"
    assert write(transcript, "srt").decode() == source


def test_only_formatting_that_both_formats_know_is_converted():
    transcript = read(f"1\n{TIMING} X1:40\n{{\\an8}}<font size=9><i>a < b</i></font>".encode(), "a.srt")
    assert write(transcript, "vtt") == b"WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n<i>a &lt; b</i>\n\n"


def test_webvtt_identifiers_settings_notes_styles_regions_and_voices_survive_the_round_trip():
    transcript = read(FULL_VTT.encode(), "a.vtt")
    assert [cue.text for cue in transcript.cues] == ["A loop runs while a < b.", "Why?\nTo count."]
    assert write(transcript, "vtt").decode() == FULL_VTT


def test_times_quoted_in_a_webvtt_note_are_not_a_cue():
    source = "WEBVTT\n\nNOTE Cut:\n00:00:05.000 -> 00:00:09.000\n\n00:00:01.000 --> 00:00:02.000\nHi\n\n"
    assert write(read(source.encode(), "a.vtt"), "vtt").decode() == source


def test_two_voices_on_one_line_get_a_line_each():
    (cue,) = cues("WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>Why?</v> <v B>Because.</v>")
    assert (cue.text, cue.speaker_of(0), cue.speaker_of(1)) == ("Why?\nBecause.", "A", "B")


def test_youtube_word_times_and_blank_first_rows_are_not_text():
    found = cues(
        "WEBVTT\n\n00:00.000 --> 00:01.990\n \nso<00:00:00.500><c> today</c>\n\n"
        "00:01.990 --> 00:02.000\nso today\n \n\n"
        "00:02.000 --> 00:04.000\nso today\nwe<00:00:02.500><c> start</c>\n"
    )
    assert [cue.text for cue in found] == ["so today", "we start"]


def test_br_is_a_line_break_in_sbv():
    assert cues("0:00:01.000,0:00:02.000\nOne[br]Two")[0].text == "One\nTwo"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n \n", "a.srt: the file is empty"),
        (b"WEBVTT\n", "a.srt: the file has no cues"),
        (b"Just some notes.", "a.srt: no subtitle times were found"),
        (f"Week 3\n\n1\n{TIMING}\nHi".encode(), "line 1: “Week 3” comes before the first cue"),
        (random.Random(1).randbytes(2000), "a.srt: this is not text"),
        (f"1\n{TIMING}\nСегодня мы говорим о циклах".encode("cp1251"), "Save it as UTF-8"),
        (b" " * (MAX_FILE_BYTES + 1), "over the limit of 20 MB"),
        (f"{TIMING}\n".encode() * (MAX_CUES + 1), "line 100001: the file is over the limit of 100,000 cues"),
        (f"{TIMING}\n{'<v ' * 7000}".encode(), "line 2: more than 20,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read(data, "a.srt")


def test_an_unknown_export_format_lists_the_known_ones():
    with pytest.raises(InputError, match="Choose from srt, vtt, sbv"):
        write(read(FULL_VTT.encode(), "a.vtt"), "ass")


def test_lines_are_split_only_at_real_line_ends():
    data = "\ufeffone\u2028still\x0cone\r\n\r\nthree\rfour\n".encode()
    assert read_lines(data, "a.txt") == ["one\u2028still\x0cone", "", "three", "four"]
    assert read_lines(b"", "a.txt") == []


def test_control_characters_are_not_text():
    assert read_lines(b"A line in \x1b[32mgreen\x1b[0m, then padding.\x00\n", "a.txt") == [
        "A line in green, then padding."
    ]


@needs_data
def test_every_real_file_converts_to_every_format_or_is_refused_for_a_true_reason():
    refused = {}
    for path in [*DATA.glob("lectures/*/*/*"), *DATA.glob("formats/*/*")]:
        if path.suffix[1:] not in SUBTITLE_FORMATS:
            continue
        try:
            transcript = read(path.read_bytes(), path.name)
        except InputError as error:
            refused[path.name] = str(error)
            continue
        timings = [line for line in read_lines(path.read_bytes(), path.name) if TIMING_LINE.match(line)]
        assert len(transcript.cues) == len(timings) or path.name == "youtube_dl.vtt", path
        for format_id in SUBTITLE_FORMATS:
            again = read(write(transcript, format_id), path.name)
            assert [cue.text for cue in again.cues] == [cue.text for cue in transcript.cues], path
    causes = {
        "invalid_timeframe.vtt": "line 6: the times in",
        "missing_caption_text.sbv": "line 12: the cue ends",
        "no_captions.vtt": "no cues",
        "sample.sbv": "line 14: the cue ends",
        "signature-bom.vtt": "no cues",
        "timings-60.vtt": "line 3: 00:00:60.000 is not a time",
        "week11-lecture11.sbv": "line 2847: time goes back",
    }
    assert refused.keys() == causes.keys()
    assert all(cause in refused[name] for name, cause in causes.items())


@pytest.mark.parametrize("text", ["α ≈ 0.5", "जब", "∑∫√ → ∞ ≤ ≥", "« J »"])
def test_utf_8_is_never_taken_for_windows_1252(text):
    assert read(f"1\n{TIMING}\n{text}\n".encode(), "a.srt").cues[0].text == text
