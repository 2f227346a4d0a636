"""Transcripts that are documents: NPTEL's layout, hard wraps, pages, and estimated times."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.formats import read
from mtengine.formats.limits import MAX_CUE_CHARACTERS
from mtengine.segmentation import segment
from tests.data import DATA, needs_data
from tests.mtengine.formats.samples import document, pdf, refusal, texts

every_format = pytest.mark.parametrize("format_id", ["txt", "docx", "pdf"])
paged_formats = pytest.mark.parametrize("format_id", ["txt", "pdf"])

TITLE = [
    "Programming in Python",
    "Prof. Asha Rao",
    "Department of Computer Science",
    "Institute of Technology, Mysuru",
    "Lecture – 03",
    "Why do loops stop?",
]
LONG = (
    "A loop runs its body again and again until its condition fails, and that is why Guido and the others "
    "who designed Python asked that we state the condition first and the body after it."
)


def transcript_of(text):
    return read(text.encode(), "week3.txt")


def sentences(transcript):
    return [each.text for each in segment(transcript.cues, "en")]


def paged(format_id, pages):
    return pdf(pages) if format_id == "pdf" else "\n\f".join(pages).encode()


def starts(*times):
    """When each of some equally long paragraphs starts, given the marks between them."""
    found = transcript_of("\n\n".join([LONG, *(f"(Refer Slide Time: {time})\n\n{LONG}" for time in times)]))
    return [cue.start_ms / 1000 for cue in found.cues], found.remarks


@every_format
def test_an_nptel_transcript_gives_its_title_block_slides_and_estimated_times(format_id):
    paragraphs = [
        "Welcome back.",
        "(Refer Slide Time: 00:41)",
        LONG,
        LONG,
        "(Refer Slide Time: 1:11)",
        "Bye.",
    ]
    transcript = read(document(format_id, paragraphs, TITLE), "week3")
    assert (transcript.title_block, transcript.times_are_estimated) == (TITLE, True)
    assert [(cue.text, cue.start_ms, cue.slide_marks, cue.starts_paragraph) for cue in transcript.cues] == [
        ("Welcome back.", 0, [], True),
        (LONG, 41_000, ["00:41"], True),
        (LONG, 56_000, [], True),
        ("Bye.", 71_000, ["1:11"], True),
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_title_block_that_lost_its_centring_is_still_found(between):
    title = [*TITLE[:5], "Loops and their conditions"]
    transcript = transcript_of(between.join([*title, LONG]))
    assert (transcript.title_block, sentences(transcript)) == (title, [LONG])


@pytest.mark.parametrize(
    "top",
    [
        ["Loops"],
        ["Lecture 3", "Loops"],
        ["Dr. Rao will join us today.", "She teaches here."],
        ["Dr. Rao: Good morning", "Student: Good morning"],
        ["Prof. Rao explains loops", "A loop repeats its body"],
        ["Welcome to the university", "Loops"],
    ],
)
def test_a_heading_or_a_greeting_is_text_and_not_a_title_block(top):
    assert texts("\n\n".join([*top, LONG])) == [*top, LONG]


@pytest.mark.parametrize(
    ("mark", "time", "seconds"),
    [
        ("(Refer Slide Time: 00:41)", "00:41", 41),
        ("(Refer Slide Time: 6:30)", "6:30", 390),
        ("(Refer Slide Time: 1:02:10)", "1:02:10", 3730),
        ("(Refer Slide Time: 72:10)", "72:10", 4330),
        ("(refer slide time 0:28)", "0:28", 28),
        ("(REFER SLIDE TIME:00:41)", "00:41", 41),
        ("( Refer  Slide Time : 00: 41 )", "00:41", 41),
        ("(Refer\u00a0Slide\u00a0Time:\u00a0 00:41)", "00:41", 41),
        ("(Refer Slide Time: 00.41)", "00:41", 41),
        ("(Refer Slide Time: 00:41", "00:41", 41),
        ("Refer Slide Time: 00:41)", "00:41", 41),
        ("[Refer to Slide Time - 00:41]", "00:41", 41),
        ("(Refer Slide: 00:41)", "00:41", 41),
        ("**(Refer Slide Time: 00:41)**", "00:41", 41),
        ("(Refer Slide\nTime: 00:41)", "00:41", 41),
        ("(Refer\n\fSlide Time:\n00:41)", "00:41", 41),
    ],
)
@pytest.mark.parametrize("around", [" ", "\n", "\n\n"])
def test_a_slide_mark_is_a_time_and_the_sentence_around_it_stays_whole(mark, time, seconds, around):
    transcript = transcript_of(around.join(["Now we can see", mark, "why the loop stops."]))
    before, after = transcript.cues
    assert (before.end_ms, after.start_ms, after.extras) == (seconds * 1000, seconds * 1000, {"slides": time})
    assert sentences(transcript) == ["Now we can see why the loop stops."]


@every_format
@pytest.mark.parametrize(
    ("before", "after", "whole"),
    [
        ("This is the work of", "Guido.", True),
        ("And so on", "Now for lists.", False),
        ("Done.", "x is 3.", False),
    ],
)
def test_a_slide_between_paragraphs_ends_a_sentence_unless_the_words_run_on(format_id, before, after, whole):
    transcript = read(document(format_id, [before, "(Refer Slide Time: 00:41)", after]), "week3")
    assert sentences(transcript) == ([f"{before} {after}"] if whole else [before, after])


def test_a_stop_after_a_mark_goes_back_to_its_sentence_and_a_stray_dot_is_dropped():
    text = "Look here (Refer Slide Time: 0:05). Good.\n\n(Refer Slide Time: 0:09)\n\n      .\n\nNext."
    assert texts(text) == ["Look here.", "Good.", "Next."]


def test_marks_in_a_row_share_a_cue_and_a_closing_mark_gets_an_empty_one():
    cues = transcript_of(
        "(Refer Slide Time: 00:10)\n(Refer Slide Time: 00:20)\nHello.\n(Refer Slide Time: 00:30)\n"
    ).cues
    assert [(cue.text, cue.start_ms, cue.end_ms, cue.slide_marks) for cue in cues] == [
        ("Hello.", 20_000, 30_000, ["00:10", "00:20"]),
        ("", 30_000, 30_000, ["00:30"]),
    ]


def test_a_mark_for_unheard_words_tells_the_time_but_is_no_slide():
    cues = transcript_of("We use (Refer Time: 00:07) for that.").cues
    assert [(cue.text, cue.start_ms, cue.slide_marks) for cue in cues] == [
        ("We use", 0, []),
        ("for that.", 7000, []),
    ]


@pytest.mark.parametrize(
    "text", ["See it (refer slide 3.2) now.", "I prefer time 10:30.", "Refer to slide 4."]
)
def test_talk_about_slides_is_not_a_mark(text):
    transcript = transcript_of(text)
    assert (sentences(transcript), transcript.has_times) == ([text], False)


@pytest.mark.parametrize("typo", ["50:40", "00:04", "00:75", "0o:4x", "00:4x", ""])
def test_a_mistyped_mark_is_no_anchor_and_gets_a_remark(typo):
    times, (remark,) = starts("00:20", typo, "01:00", "01:20")
    assert times == [0, 20, 40, 60, 80]
    assert f"“(Refer Slide Time: {typo})”" in remark


def test_a_last_mark_far_beyond_the_lectures_pace_is_a_typo():
    times, (remark,) = starts("00:15", "00:30", "00:45", "01:00", "51:15")
    assert times[-1] == 75 and "51:15" in remark


def test_a_mark_that_leaves_no_time_to_say_the_text_is_no_anchor():
    marks = [f"(Refer Slide Time: {time})" for time in ("00:02", "04:00")]
    transcript = transcript_of("\n\n".join([*[LONG] * 8, marks[0], *[LONG] * 8, marks[1], LONG]))
    assert transcript.cues[8].start_ms == 120_000 and "00:02" in transcript.remarks[0]


def test_the_text_after_the_last_mark_lasts_as_long_as_it_takes_to_say():
    (cue,) = transcript_of(f"(Refer Slide Time: 00:10)\n{'Seven. ' * 20}").cues
    assert (cue.start_ms, round(cue.end_ms, -3)) == (10_000, 20_000)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from([LONG, "and so"]) | st.integers(0, 4000), min_size=1, max_size=14))
def test_whatever_the_marks_say_time_runs_forward_and_no_word_is_lost(parts):
    written = [f"(Refer Slide Time: {p // 60}:{p % 60:02})" if isinstance(p, int) else p for p in parts]
    cues = transcript_of("\n\n".join(["Hello.", "(Refer Slide Time: 0:02)", *written])).cues
    assert all(cue.start_ms <= cue.end_ms == following.start_ms for cue, following in pairwise(cues))
    said = " ".join(["Hello.", *(part for part in parts if isinstance(part, str))])
    assert " ".join(cue.text for cue in cues).strip() == said


@paged_formats
@pytest.mark.parametrize("width", [40, 57, 80])
@pytest.mark.parametrize("lines_on_a_page", [7, 8, 45])
def test_hard_wraps_and_page_breaks_leave_the_sentences_whole(format_id, width, lines_on_a_page):
    paragraphs = [f"{'Well, ' * count}{LONG}" for count in range(9)]
    data = document(format_id, paragraphs, width=width, lines_on_a_page=lines_on_a_page)
    assert sentences(read(data, "week3")) == paragraphs


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", "\r"), ("\n", "\n\n"), ("\n", " \t\n"), (" ", "  ")]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_line_ends_spacing_and_encoding_do_not_change_a_text(old, new, encoding):
    text = document("txt", [LONG, "(Refer Slide Time: 00:41)", LONG, LONG], TITLE).decode()
    assert read(text.replace(old, new).encode(encoding), "week3.txt") == transcript_of(text)


@paged_formats
@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("optimi-\nzation", "optimization"),
        ("multi-\nlayer", "multi-layer"),
        ("pre-\ntraining", "pre-training"),
        ("pre-\nvious", "previous"),
        ("state-of-the-\nart", "state-of-the-art"),
        ("feed-\nforward", "feed-forward"),
        ("net-\nwork", "network"),
        ("Runge-\nKutta", "Runge-Kutta"),
        ("1957-\n58", "1957-58"),
        ("two-\nand three-fold", "two- and three-fold"),
    ],
)
def test_a_hyphen_at_a_line_end_goes_only_if_the_line_put_it_there(format_id, broken, whole):
    text = "The net can work: training a feed-forward network takes {} steps."
    assert texts(paged(format_id, [text.format(broken)])) == [text.format(whole)]


BODY = [
    "The first thing that a loop does is to test its condition, and the\n"
    "second thing that it does is to run the body that we wrote under",
    "Python's keyword, after which it goes back up to the top and tests\n"
    "the condition once more to see whether the time has now come to",
    "stop, which it usually has not.",
]


@paged_formats
@pytest.mark.parametrize("number", ["{}", "- {} -", "Page {} of 3", "{} | P a g e", "Loops {}"])
@pytest.mark.parametrize("first", [1, 212])
def test_page_numbers_and_running_headers_are_not_text(format_id, number, first):
    pages = [f"Python, Week 3\n\n{body}\n\n{number.format(at)}" for at, body in enumerate(BODY, first)]
    transcript = read(paged(format_id, pages), "week3")
    assert [cue.text for cue in transcript.cues] == [" ".join(" ".join(BODY).split())]
    assert (
        "running header or footer: " in transcript.remarks[0] and "“Python, Week 3”" in transcript.remarks[0]
    )


def test_page_numbers_in_text_copied_from_a_pdf_are_not_text():
    text = "".join(f"{body}\nPage {at} of 3\n" for at, body in enumerate(BODY, 1))
    assert texts(text) == [" ".join(" ".join(BODY).split())]


@paged_formats
def test_a_number_or_a_sentence_that_happens_to_end_a_page_is_text(format_id):
    pages = ["Think.\n\nThe answer:\n\n42", "Think.\n\nAnd again:\n\n42"]
    assert texts(paged(format_id, pages)) == ["Think.", "The answer:", "42", "Think.", "And again:", "42"]


@paged_formats
def test_headings_and_list_items_stay_apart(format_id):
    wrapped = document("txt", [LONG]).decode()
    lists = "There are two:\n• while loops\n• for loops\n1. Test\n2. Run"
    page = f"Kinds of loop\n{wrapped}\n{lists}\nSummary\n{wrapped}"
    transcript = read(paged(format_id, [page]), "week3")
    items = ["There are two:", "while loops", "for loops", "1. Test", "2. Run", "Summary"]
    assert [cue.text for cue in transcript.cues] == ["Kinds of loop", LONG, *items, LONG]
    assert all(cue.starts_paragraph for cue in transcript.cues)


def test_a_number_that_wraps_to_the_start_of_a_line_is_no_list_item():
    text = (
        "The loop counts up from zero and it stops as soon as the\n"
        "counter that we have named after it reaches the value of\n3. Then it ends."
    )
    assert texts(text) == [text.replace("\n", " ")]


def test_a_name_at_the_start_of_a_wrapped_line_starts_no_sentence():
    text = "Today we will discuss the important work done by Grace\nHopper and others."
    assert texts(text) == [text.replace("\n", " ")]


def test_text_with_a_paragraph_on_each_line_keeps_them_apart():
    lines = ["Loops", LONG, f"{LONG} {LONG[:-1]}", LONG]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("lines", "joint"),
    [
        (["आज हम देखेंगे कि लूप कैसे चलता है और वह", "शर्त के गलत होने पर क्यों रुक जाता है।"], " "),
        (["今天我们来看看循环是怎样运行的以及它为什", "么会在条件不成立的时候停下来。"], ""),
    ],
)
def test_wraps_are_undone_in_scripts_without_capitals(lines, joint):
    assert texts("\n".join(lines)) == [joint.join(lines)]


def test_a_paragraph_too_long_for_a_cue_is_split_between_sentences():
    cues = transcript_of(f"{LONG} " * 300).cues
    assert [cue.starts_paragraph for cue in cues] == [True, False, False]
    assert all(len(cue.text) <= MAX_CUE_CHARACTERS and cue.text.endswith(".") for cue in cues)
    assert " ".join(cue.text for cue in cues) == " ".join([LONG] * 300)


@pytest.mark.parametrize("style", ["{}\n{}\n", "{}\n\n{}\n\n", "[{}] {}\n", "{} {}\n", "(00:0{})\n{}\n"])
def test_a_transcript_pasted_with_bare_times_gets_them_as_estimates(style):
    said = {"0:02": "Today we look", "0:41": "at loops and at", "1:05": "Python."}
    transcript = transcript_of("".join(style.format(*each) for each in said.items()))
    assert [(cue.start_ms, cue.slide_marks) for cue in transcript.cues] == [
        (2000, []),
        (41_000, []),
        (65_000, []),
    ]
    assert (sentences(transcript), transcript.times_are_estimated) == (
        ["Today we look at loops and at Python."],
        True,
    )


@every_format
def test_a_meetings_transcript_keeps_its_speakers_out_of_the_text(format_id):
    data = document(format_id, ["Asha Rao 0:03", "Any questions", "Speaker 2 0:09", "why does it stop?"])
    assert [(cue.speaker_of(0), cue.text, cue.start_ms) for cue in read(data, "week3").cues] == [
        ("Asha Rao", "Any questions", 3000),
        ("Speaker 2", "why does it stop?", 9000),
    ]


def test_a_timetable_is_text():
    lines = ["9:00 Welcome", "10:30 Loops", "12:00 Lunch"]
    assert texts("\n".join(lines)) == lines


def test_hindi_typed_in_a_legacy_font_is_refused_with_the_cause():
    assert "is not Unicode" in refusal(b"Hkkjr esa ywi ds ckjs esa vkSj 'krZ dh ckr gS", "week3.txt")


def test_a_file_of_marks_alone_is_refused():
    assert (
        refusal(b"(Refer Slide Time: 00:41)\n", "week3.txt")
        == "week3.txt: the file has no text to translate."
    )


@needs_data
def test_real_nptel_transcripts_lose_no_word_and_the_pdf_reads_as_its_twin():
    folder = DATA / "lectures" / "nptel"
    for path in folder.glob("*.txt"):
        source, transcript = path.read_text(), read(path.read_bytes(), path.name)
        marks = [f"(Refer Slide Time: {time})" for cue in transcript.cues for time in cue.slide_marks]
        assert (len(transcript.title_block), len(marks)) == (6, source.count("Refer"))
        for text in [*transcript.title_block, *marks]:
            source = source.replace(text, "", 1)
        words = [word for word in source.replace("-\n", "-").split() if word != "."]
        assert [word for cue in transcript.cues for word in cue.text.split() if word != "."] == words
        assert not transcript.remarks
    original, twin = (read(path.read_bytes(), path.name) for path in sorted(folder.glob("1-5-*")))
    assert (original.format, original.cues, original.extras) == ("pdf", twin.cues, twin.extras)


@pytest.mark.parametrize(
    ("piece", "times", "limit"),
    [
        ("word ", 1_000_001, "5,000,000 characters"),
        ("a\n", 200_001, "200,000 lines"),
        ("a\f", 2_001, "2,000 pages"),
    ],
)
def test_a_text_past_a_limit_is_refused(piece, times, limit):
    assert (
        refusal((piece * times).encode(), "a.txt")
        == f"a.txt: the file is over the limit of {limit}. Split it."
    )
