from mtengine.alignment.retiming import retime
from mtengine.cues import Cue, Transcript
from mtengine.segmentation import segment


def retimed(paragraphs, subtitles):
    transcript = Transcript("txt", tuple(Cue(text, None, None, {"paragraph": "1"}) for text in paragraphs))
    return retime(transcript, segment(transcript.cues, "en"), [Cue(*cue) for cue in subtitles])


def test_sentences_take_the_times_of_their_words_despite_mishearings_and_overlaps():
    transcript, segments = retimed(
        ["We use fast tokenizers. Nobody heard this. They split all our text.", "STUDENT: Why is that?"],
        [
            ("um we use fast organizers", 1000, 3500),
            ("they split all our text", 8000, 12000),
            ("why is that", 10000, 13000),
        ],
    )
    (start, first_end), unheard, *rest = [(each.start_ms, each.end_ms) for each in segments]
    assert 1000 < start < 1500
    assert unheard == (first_end, 8000)
    assert rest == [(8000, 10000), (10000, 13000)]
    assert [cue.starts_paragraph for cue in transcript.cues] == [True, False, False, True]
    for each in segments:
        assert [transcript.cues[span.cue].text[span.start : span.end] for span in each.spans] == [each.text]
    assert transcript.cues[-1].text == "STUDENT: Why is that?"
    assert not transcript.times_are_estimated


def test_times_stay_estimates_where_the_subtitles_stop_early():
    sentences = [f"This is point{n} of part{n}." for n in range(60)]
    transcript, segments = retimed(
        sentences, [(text, 2000 * n, 2000 * n + 2000) for n, text in enumerate(sentences[:35])]
    )
    assert (segments[34].end_ms, segments[35].end_ms) == (70_000, 72_000)
    assert transcript.times_are_estimated
