import io
import re
import zipfile

import pytest

from annotation.models import Pair, State, Translation
from annotation.services import corrections, courses, exports
from mtengine import formats
from mtengine.errors import InputError
from mtengine.exports import EXPORTS
from tests.samples import srt, zipped


def exported(translation, format_id="srt", with_drafts=False):
    return exports.lecture(translation=translation, format_id=format_id, with_drafts=with_drafts)


def cues(file):
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in formats.read(file.content, file.name).cues]


def readable(file):
    is_docx = file.name.endswith(".docx")
    return (
        zipfile.ZipFile(io.BytesIO(file.content)).read("word/document.xml") if is_docx else file.content
    ).decode()


def edited(file, old, new):
    """As another tool would save it."""
    text = readable(file).replace(old, new).encode()
    if not file.name.endswith(".docx"):
        return {file.name: text}
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    return {
        file.name: zipped(
            {name: archive.read(name) for name in archive.namelist()} | {"word/document.xml": text}
        )
    }


@pytest.fixture
def drafted(translation, base):
    for unit in translation.units.all():
        translation.units.filter(pk=unit.pk).update(draft=f"Brouillon {unit.position}.", draft_model=base)
    return translation


def test_subtitles_are_on_the_sources_timing(drafted, unit, confirm):
    confirm(unit, "Bonjour et bienvenue, dans ce cours.")
    file = exported(drafted)
    assert cues(file) == [(1000, 3000, "Bonjour et bienvenue,"), (3000, 5000, "dans ce cours.")]
    assert (file.name, file.unconfirmed, file.left_out) == ("week1.fr.srt", 2, 2)
    assert cues(exported(drafted, "vtt", with_drafts=True))[2] == (6000, 9000, "Brouillon 1.")


@pytest.mark.parametrize("format_id", EXPORTS)
def test_no_format_holds_unconfirmed_text_unless_asked(drafted, unit, confirm, format_id):
    confirm(unit, "Bonjour")
    confirm(drafted.units.get(position=1), "Inachevé", state=State.EDITING)
    text = readable(exported(drafted, format_id))
    assert ("Bonjour" in text, "Brouillon" in text, "Inachevé" in text) == (True, False, False)


def test_an_export_with_nothing_in_it_is_refused(drafted):
    with pytest.raises(InputError, match="no confirmed segments"):
        exported(drafted)


def test_a_title_cannot_lead_an_export_out_of_its_folder(drafted):
    drafted.lecture.title = "../a: b"
    assert exported(drafted, with_drafts=True).name == ".._a_ b.fr.srt"


def test_a_courses_zip_keeps_lectures_apart_and_lists_those_left_out(upload, confirm):
    for number, name in enumerate(["a?.srt", "A*.srt"]):
        confirm(upload(srt([f"Lecture {number}." * (number + 1)]), name).units.first(), "Oui.")
    upload(name="b.srt")
    bundle = exports.several(translations=Translation.objects.all(), format_id="srt", with_drafts=False)
    archive = zipfile.ZipFile(io.BytesIO(bundle.zipped("Physics", "fr").content))
    assert archive.namelist() == ["a_.fr.srt", "A_ (2).fr.srt", "not-exported.txt"]
    assert b"b (French) has no confirmed segments" in archive.read("not-exported.txt")


@pytest.mark.parametrize(
    ("format_id", "state"), [("xliff", State.EDITING), ("docx-side-by-side", State.TRANSLATED)]
)
def test_an_edited_export_is_saved_as_its_uploaders_and_overwrites_no_newer_work(
    drafted, asha, ravi, confirm, bring, format_id, state
):
    file = exported(drafted, format_id, with_drafts=True)
    first, second, third = drafted.units.order_by("position")
    confirm(second, "De Ravi.", author=ravi)
    drafted.units.filter(pk=third.pk).update(draft="Un brouillon plus récent.")
    changed = edited(file, "Brouillon 0", "D’Asha")
    changed = edited(exports.File(file.name, changed[file.name], ""), "Brouillon 1", "Trop tard")
    assert bring(changed, by=asha).changes[0].startswith(f"Segments saved from {file.name}: 1. Changed here")
    assert list(drafted.units.order_by("position").values_list("text", "state")) == [
        ("D’Asha.", state),
        ("De Ravi.", State.TRANSLATED),
        ("", State.UNTOUCHED),
    ]
    assert first.revisions.values_list("author", "note", "draft").get() == (
        asha.pk,
        file.name,
        "Brouillon 0.",
    )
    assert second.revisions.get(version=None).text == "Trop tard."

    bring(edited(file, "Brouillon 0", "Encore mieux"), by=asha)
    bring(changed, by=asha)
    bring({"ravi" + file.name: edited(file, "Brouillon 0", "Une autre copie")[file.name]}, by=asha)
    bring({file.name: file.content}, by=asha)
    assert list(first.revisions.order_by("pk").values_list("text", "version")) == [
        ("D’Asha.", 1),
        ("Encore mieux.", 2),
        ("D’Asha.", 3),
        ("Une autre copie.", None),
        ("Brouillon 0.", 4),
    ]
    assert second.revisions.count() == 2


def test_segments_that_another_tool_confirmed_become_pairs(drafted, asha, bring):
    file = exported(drafted, "xliff", with_drafts=True)
    bring(edited(file, "needs-review-translation", "translated"), by=asha)
    assert Pair.objects.order_by("pk").values_list("target", "draft").first() == ("Brouillon 0.",) * 2


def test_an_edit_of_a_sentence_whose_source_was_fixed_since_is_not_applied(drafted, unit, asha, bring):
    file = exported(drafted, "xliff", with_drafts=True)
    corrections.fix_segment(by=asha, unit_id=unit.pk, text="Something else.", seen=unit.segment.text)
    bring(edited(file, "Brouillon 0", "Bonjour"), by=asha)
    assert (drafted.units.get(position=0).text, unit.revisions.get(version=None).text) == ("", "Bonjour.")


def test_a_file_reaches_only_units_that_it_is_about_and_its_uploader_may_edit(course, drafted, asha, bring):
    file = exported(drafted, "xliff", with_drafts=True)
    foreign = (
        readable(file).replace("Brouillon", "Autre").replace("<source>", "<source>" + "Other text. " * 9)
    )
    assert "was not exported from" in bring({"x.xlf": foreign.encode()}, by=asha).errors[0]
    courses.add_language(by=None, course=course, target="hi")
    asha.memberships.update(language="hi")
    assert "that you may edit" in bring(edited(file, "Brouillon", "Autre"), by=asha).errors[0]
    assert set(drafted.units.values_list("version", flat=True)) == {0}


def test_a_file_does_not_overwrite_unfinished_work_that_it_left_out(drafted, unit, asha, confirm, bring):
    confirm(unit, "Inachevé", state=State.EDITING)
    file = exported(drafted, "xliff")
    filled = re.sub(rb"<target([^>]*?)(/>|></target>)", rb"<target\1>Ailleurs</target>", file.content)
    bring({file.name: filled}, by=asha)
    assert list(drafted.units.order_by("position").values_list("text", flat=True)) == [
        "Inachevé",
        *["Ailleurs"] * 2,
    ]


def test_breaks_meant_for_subtitles_stay_out_of_documents(drafted, unit, confirm):
    confirm(unit, "Bonjour,\n\net bienvenue\nici.")
    assert "Bonjour, et bienvenue ici." in readable(exported(drafted, "txt"))
