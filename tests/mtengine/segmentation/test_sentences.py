from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mtengine.cues import Cue, Segment, Span
from mtengine.segmentation import MAX_WORDS, segment


def timed(*texts):
    return [Cue(text, 2000 * index, 2000 * (index + 1)) for index, text in enumerate(texts)]


def texts(*cue_texts, language="en"):
    return [each.text for each in segment(timed(*cue_texts), language)]


def test_a_sentence_split_across_three_cues_is_one_segment():
    assert segment(timed("A loop", "runs\nuntil", "it ends."), "en") == [
        Segment("A loop runs until it ends.", 0, 6000, (Span(0, 0, 6), Span(1, 0, 10), Span(2, 0, 8)))
    ]


def test_sentences_in_one_cue_share_its_time_by_length():
    found = segment(timed("- Look. It is a loop!!"), "en")
    assert [(each.text, each.start_ms, each.end_ms) for each in found] == [
        ("Look.", 0, 600),
        ("It is a loop!!", 600, 2000),
    ]


def test_cues_without_times_give_segments_without_times():
    assert segment([Cue("Hello.", None, None)], "en") == [Segment("Hello.", None, None, (Span(0, 0, 6),))]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ask Dr. Rao about it.",
        "See Fig. 3.2 and Eq. 4 on p. 7.",
        "It is linear, i.e. It has no bend.",
        "It costs Rs. 1,87,500 in all.",
        "Call np.array with 3.14 inside.",
        "A. B. Kumar proved it in the U.S. last year.",
        "Lists, sets, etc. are containers.",
        "Well... maybe not.",
        "There are n! orders, and a ? b : c picks one.",
        '"Why?" she asks.',
        "1. Open the file.",
        "We call it x.",
        "It takes 5 ms.",
        'He said "stop.',
        "(We come back to this.)",
        "[CLS] is the first token, and x[i] is [1, 2] here.",
        "NOTE: This matters.",
        "Store x² and ﬁ and ½\u00a0kg as typed.",
    ],
)
def test_a_sentence_ends_at_its_end_and_nowhere_else(sentence):
    assert texts(f"First one. {sentence} Last one.") == ["First one.", sentence, "Last one."]


@pytest.mark.parametrize(
    "sentences", [["It is in the brain,.", "So, we start."], ["It works.", "But we call torch.Tensor here."]]
)
def test_a_missing_space_does_not_hide_the_end_of_a_sentence(sentences):
    assert texts("".join(sentences)) == sentences


def test_a_letter_can_end_a_sentence():
    assert texts("Take the matrix A. Then invert it.") == ["Take the matrix A.", "Then invert it."]


@pytest.mark.parametrize(
    ("language", "sentences", "space"),
    [
        ("hi", ["डॉ. राव विश्वविद्यालय में हैं।", "यह दोहा है॥", "ठीक है?"], " "),
        ("hi", ["यह एक है।", "वह दो है।"], ""),
        ("ur", ["یہ ایک ہے۔", "کیا وہ دو ہے؟", "ہاں۔"], " "),
        ("zh", ["这是循环。", "他说：“停！”", "好吗？"], ""),
        ("km", ["នេះមួយ។", "នោះពីរ។"], " "),
        ("hi", ["ए. पी. जे. कलाम यू.एस. में थे |", "यह P(A | B) और |x| है|", "ठीक है.", "हाँ।"], " "),
        ("pa", ["ਡਾ. ਸਿੰਘ ਇੱਥੇ ਹਨ|", "ਉਹ ਘਰ ਸੀ.", "ਠੀਕ ਹੈ|"], " "),
        ("pa", ["ਇਹ ਇੱਕ ਹੈ|", "ਉਹ ਦੋ ਹਨ|"], ""),
        ("bn", ["ড. সেন এখানে আছেন৷", "ঠিক আছে।"], " "),
        ("mr", ["मि. जोशी आणि प्रा. काळे आले.", "ते बसले."], " "),
        ("gu", ["ડૉ. શાહ યુ.એસ. માં છે.", "તે આવશે."], " "),
        ("ta", ["திரு. மு. க. ராமன் வந்தார்.", '"ஏன்?" என்று கேட்டார்.', "சரி."], " "),
        ("te", ["డా. ఎస్. రావు వచ్చారు.", "సరే."], " "),
        ("kn", ["ಶ್ರೀ. ಎಂ. ರಾವ್ ಬಂದರು.", "ಸರಿ."], " "),
        ("ml", ["ഡോ. ആർ. മേനോൻ വന്നു.", "ശരി."], " "),
        ("my", ["ဒါ တစ်ခု ဖြစ်သည်။", "ဟုတ်ကဲ့။"], " "),
        ("lo", ["ດຣ. ສົມ ມາແລ້ວ.", "ດີຫຼາຍ."], " "),
        ("zh", ["为什么?", "因为它是3.14，对吧!", "“对。”", "好。"], ""),
        ("ja", ["「止まれ。」と言った。", "「はい。」", "ところで次です．", "終わり。"], ""),
        ("ko", ["이것은 3.14입니다.", '"왜요?" 라고 물었다.', "끝."], " "),
        ("vi", ["Mẹ gặp con.", "Mẹ rất vui."], " "),
        ("de", ["Er sagt: „Am 3. Mai geht es los.“", "Es sind 12.", "Das reicht."], " "),
        ("fr", ["Il part.", "« Oui », dit-elle."], " "),
        ("fr", ["M. Martin dit « oui. »", "Vraiment ?", "Non\u00a0!"], " "),
    ],
)
def test_each_script_has_its_own_stops(language, sentences, space):
    assert texts(space.join(sentences), language=language) == sentences


def test_lines_in_a_script_without_spaces_join_without_one():
    assert texts("这是\n一个 for", "loop", "循环。", language="zh") == ["这是一个 for loop循环。"]


@pytest.mark.parametrize(
    "sound", ["(air whooshing)", "[Music]", "♪", "♪ la la ♪", "(door\ncloses)", "[संगीत]"]
)
def test_a_sound_is_a_segment_of_its_own(sound):
    found = segment(timed(sound, "Hello."), "en")
    assert [(each.text, each.is_sound) for each in found] == [
        (sound.replace("\n", " "), True),
        ("Hello.", False),
    ]


@pytest.mark.parametrize("sound", ["[Applause]", "(phone ringing)"])
def test_a_sound_in_the_middle_leaves_the_sentence_whole(sound):
    assert texts("This is", sound, "the result.") == ["This is the result.", sound]


@pytest.mark.parametrize("middle", ["(in pixels)", "(x + y)", "- 1/n", "- x", "[MASK]", "a >> b"])
def test_what_only_looks_like_a_mark_stays_in_the_sentence(middle):
    assert texts("We use", middle, "here.") == [f"We use {middle} here."]


@pytest.mark.parametrize("mark", ["- ", "-", ">> ", "[Instructor] ", "- [Asha] ", "PROFESSOR: ", "MAN:\n"])
def test_a_speaker_mark_is_not_part_of_the_sentence(mark):
    assert texts(f"{mark}In this video,", "we sort.") == ["In this video, we sort."]


def test_a_speaker_may_follow_a_sound_on_its_line():
    assert texts("(door closes) - Who is it?") == ["(door closes)", "Who is it?"]


def test_a_new_speaker_starts_a_new_segment():
    assert texts("- So if we\n- Wait, why?") == ["So if we", "Wait, why?"]
    voices = [Cue("so if we", 0, 1, {"speaker": "A"}), Cue("try\nwait", 1, 2, {"speaker": "A\nB"})]
    assert [each.text for each in segment(voices, "en")] == ["so if we try", "wait"]


def test_a_title_followed_by_silence_is_not_joined_to_the_first_sentence():
    cues = [Cue("Sorting", 0, 1000), Cue("We start here.", 5000, 6000)]
    assert [each.text for each in segment(cues, "en")] == ["Sorting", "We start here."]


def paragraph(text):
    return Cue(text, None, None, {"paragraph": ""})


def test_no_sentence_reaches_into_a_new_paragraph():
    found = segment([paragraph("Sorting"), paragraph("we start here.")], "en")
    assert [each.text for each in found] == ["Sorting", "we start here."]


def test_a_sentence_runs_on_across_a_slide_mark_whatever_the_estimated_times():
    cues = [
        Cue("It was found by", 0, 1000, {"paragraph": ""}),
        Cue("Golgi.", 41_000, 42_000, {"slides": "0:41"}),
    ]
    assert [each.text for each in segment(cues, "en")] == ["It was found by Golgi."]


@pytest.mark.parametrize(
    ("text", "is_sound"),
    [("(see the figure)", False), ("(as in music)", False), ("[Music]", True), ("(laughter)", True)],
)
def test_in_a_document_only_a_named_sound_is_a_sound(text, is_sound):
    assert [(each.text, each.is_sound) for each in segment([paragraph(text)], "en")] == [(text, is_sound)]


def test_a_student_in_a_transcript_is_a_speaker():
    found = segment([paragraph("What is it? Student: a loop"), paragraph("Student: Why?")], "en")
    assert [each.text for each in found] == ["What is it?", "a loop", "Why?"]


WORDS = ["we", "The", "loop.", "Dr.", "x", "3.2", "why?", "...", "»", '"', "है।", "好。好", "a<b", "1."]
WORDS += ["|", "है|वह", "好，好?好", "a,.So", "“", "ครับ", "it's"]


@settings(derandomize=True, deadline=None)
@given(
    cue_words=st.lists(st.lists(st.sampled_from(WORDS) | st.just("on " * 30), max_size=8), max_size=12),
    space=st.sampled_from([" ", "\n", "  "]),
    language=st.sampled_from(["en", "hi", "zh", "th", "de"]),
    extras=st.sampled_from([{}, {}, {"paragraph": ""}]),
)
def test_no_word_is_lost_doubled_or_reordered(cue_words, space, language, extras):
    cues = timed(*(space.join(words) for words in cue_words))
    cues[::3] = [replace(cue, extras=extras) for cue in cues[::3]]
    found = segment(cues, language)
    said = "".join("".join(cue.text for cue in cues).split())
    assert "".join("".join(each.text for each in found).split()) == said
    spans = [span for each in found for span in each.spans]
    assert "".join("".join(cues[span.cue].text[span.start : span.end] for span in spans).split()) == said
    assert all(0 < len(each.text.split()) <= MAX_WORDS for each in found)
    times = [time for each in found for time in (each.start_ms, each.end_ms)]
    assert times == sorted(times)
