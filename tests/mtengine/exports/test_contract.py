from dataclasses import replace

import pytest
from lxml import etree

from mtengine import formats
from mtengine.cues import Cue
from mtengine.errors import InputError
from mtengine.exports import EXPORTS, Status, read_edits
from mtengine.recueing.limits import Limits
from tests.mtengine.exports.lectures import AWKWARD, export, lines_of, spoken, translated, unfinished

every_export = pytest.mark.parametrize("plugin", EXPORTS.values(), ids=EXPORTS)


def shown(plugin, lecture):
    """All the text that a reader of the file gets."""
    data = plugin.write(lecture)
    if plugin.is_subtitles:
        return " ".join(" ".join(cue.text for cue in formats.read(data, "out").cues).split())
    if plugin.extension.endswith(".docx"):
        return "\n".join(lines_of(data))
    return "".join(etree.fromstring(data).itertext()) if "xml" in plugin.media_type else data.decode()


def test_the_menu_has_its_order_and_no_two_exports_share_a_name():
    assert " ".join(EXPORTS) == (
        "srt vtt sbv bilingual-srt bilingual-vtt txt docx docx-side-by-side docx-nptel xliff tmx"
    )
    assert len({each.extension for each in EXPORTS.values()}) == len(EXPORTS)
    assert len({each.label for each in EXPORTS.values()}) == len(EXPORTS)


@every_export
def test_every_translation_appears_once_and_in_order(plugin):
    words = shown(plugin, spoken("Un chat.", "Deux chiens.", "Trois loups."))
    assert [words.count(text) for text in ("Un chat.", "Deux chiens.", "Trois loups.")] == [1, 1, 1]
    assert words.index("chat") < words.index("chiens") < words.index("loups")


@every_export
def test_text_that_looks_like_markup_stays_text(plugin):
    lecture = replace(spoken(AWKWARD), title='<A> & "B"', limits=Limits(line_length=80))
    assert AWKWARD in shown(plugin, lecture)


@every_export
def test_control_characters_do_not_break_the_file(plugin):
    words = shown(plugin, replace(spoken("avant\x00\x0b\x1f\ufffe après"), title="a\x01b"))
    assert "avant" in words and "après" in words


@every_export
def test_the_same_lecture_gives_the_same_bytes(plugin):
    assert plugin.write(unfinished()) == plugin.write(unfinished())


@every_export
def test_the_source_appears_only_in_exports_that_show_both_languages(plugin):
    shows_both = plugin.id not in ("srt", "vtt", "sbv", "txt", "docx")
    assert ("This is sentence" in shown(plugin, unfinished())) == shows_both


@every_export
def test_only_subtitles_need_times(plugin):
    lecture = translated([Cue("Hello.", None, None)], ["Bonjour."])
    if plugin.is_subtitles:
        with pytest.raises(InputError, match=r"has no times.*Attach subtitles.*document format"):
            plugin.write(lecture)
    else:
        assert "Bonjour." in shown(plugin, lecture)


@every_export
def test_only_exports_that_come_back_are_read_as_edits(plugin):
    edits = read_edits(plugin.write(unfinished()), "back")
    texts = edits and [row.text for row in edits.rows]
    assert texts == (["Un.", "Deux.", "Trois.", ""] if plugin.comes_back else None)


def test_a_memory_holds_confirmed_pairs_only():
    tmx = etree.fromstring(export("tmx", unfinished()))
    assert tmx.xpath("//prop/text() | //seg/text()") == ["Week 1", "This is sentence 1.", "Un."]


def test_a_memory_with_nothing_confirmed_is_refused():
    with pytest.raises(InputError, match="no confirmed translations"):
        export("tmx", spoken(("Un.", Status.DRAFT), " "))


def test_xliff_states_tell_drafts_and_gaps_from_translations():
    xliff = etree.fromstring(export("xliff", unfinished()))
    assert [(each.text, *each.attrib.values()) for each in xliff.iter("{*}target")] == [
        ("Un.", "translated"),
        ("Deux.", "needs-review-translation", "mt-suggestion"),
        ("Trois.", "needs-review-translation"),
        (None, "needs-translation"),
    ]
    assert [each.get("approved") for each in xliff.iter("{*}trans-unit")] == ["yes", None, None, None]
    assert [note.text for note in xliff.iter("{*}note")] == ["00:00:00", "00:00:03", "00:00:06", "00:00:09"]
