import random
from collections import Counter

import pytest

from annotation.models import Revision, State, Unit
from annotation.services import accounts, comments, corrections, courses, cutting, editing, exports
from mtengine import formats
from mtengine.errors import InputError
from mtengine.exports import EXPORTS
from tests.annotation.services.test_corrections import pairs, rows
from tests.annotation.services.test_exports import edited, readable
from tests.samples import FRENCH, LECTURE, NPTEL, SENTENCES, srt

TEXTS = ["Bonjour, et bienvenue dans ce cours.", "On appelle model.fit() si a < b.", "La maison est petite."]
HALVES = ["Good morning,", "and welcome to this course."]


@pytest.fixture
def translation(course, upload, confirm):
    courses.add_language(by=None, course=course, target="hi")
    upload()
    for each in Unit.objects.all():
        confirm(each, TEXTS[each.position])
    return course.lectures.get().translations.get(language_pair__target="fr")


@pytest.fixture
def hindi(translation):
    return translation.lecture.translations.get(language_pair__target="hi")


@pytest.fixture
def split(admin):
    def before(translation, position, word, **options):
        unit = translation.units.get(position=position)
        at = word if isinstance(word, int) else unit.segment.text.index(word)
        return cutting.split(by=admin, unit_id=unit.pk, version=unit.version, at=at, **options)

    return before


@pytest.fixture
def join(admin):
    def with_next(translation, position):
        one, other = translation.units.order_by("position")[position : position + 2]
        return cutting.join(
            by=admin, unit_id=one.pk, version=one.version, next_id=other.pk, next_version=other.version
        )

    return with_next


@pytest.fixture
def fix(admin):
    def reword(translation, position, text):
        unit = translation.units.get(position=position)
        corrections.fix_segment(by=admin, unit_id=unit.pk, text=text, seen=unit.segment.text)

    return reword


def sign_in(client, user):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {accounts.create_token(user)}"


def column(translation, name="segment__text"):
    return list(translation.units.order_by("position").values_list(name, flat=True))


def exported(translation, format_id="srt"):
    translation.refresh_from_db()
    return exports.lecture(translation=translation, format_id=format_id, with_drafts=True)


def subtitles(translation):
    cues = formats.read(exported(translation).content, "a.srt").cues
    return [(cue.start_ms, cue.end_ms, cue.text) for cue in cues]


def test_a_split_divides_source_text_and_time_in_one_language(course, translation, hindi, split):
    before = rows(hindi)
    first, second = split(translation, 0, "and")
    assert rows(translation)[:3] == [
        (HALVES[0], "Bonjour,", "to-check"),
        (HALVES[1], "et bienvenue dans ce cours.", "to-check"),
        (SENTENCES[1], TEXTS[1], "translated"),
    ]
    assert [(each.start_ms, each.end_ms, each.spans) for each in (first.segment, second.segment)] == [
        (1000, 2120, [[0, 0, 13]]),
        (2120, 5000, [[0, 14, 25], [1, 0, 15]]),
    ]
    assert pairs(translation) == set(zip(SENTENCES[1:], TEXTS[1:], strict=True))
    courses.add_language(by=None, course=course, target="ta")
    assert (rows(hindi), column(translation.lecture.translations.last())) == (before, SENTENCES)


def test_a_part_that_gets_no_text_is_untouched_and_waits_for_a_draft(translation, split):
    split(translation, 2, "is", text_at=len(TEXTS[2]))
    assert rows(translation)[2:] == [("The house", TEXTS[2], "to-check"), ("is small.", "", "untouched")]
    assert column(translation, "draft_model")[3] is None


def test_a_join_keeps_both_texts_and_histories(translation, join):
    (unit,) = join(translation, 1)
    assert rows(translation)[1:] == [(" ".join(SENTENCES[1:]), " ".join(TEXTS[1:]), "to-check")]
    assert (unit.segment.start_ms, unit.segment.end_ms, len(pairs(translation))) == (6000, 12000, 1)
    join(translation, 0)
    assert set(Unit.with_retired.filter(position=None).values_list("successor", flat=True)) == {
        translation.units.get().pk
    }


def test_comments_follow_a_join_and_come_back(translation, join, split, asha):
    comments.add(author=asha, unit_id=column(translation, "pk")[2], text="Petite ?")
    join(translation, 1)
    assert column(translation, "comments") == [0, 1]
    split(translation, 1, "The house")
    assert column(translation, "comments") == [0, 0, 1]


def test_a_draft_is_joined_to_a_persons_text_but_two_drafts_are_made_anew(upload, join, confirm):
    translation = upload()
    translation.units.update(draft="Brouillon.")
    assert [(each.state, each.draft) for each in join(translation, 1)] == [(State.UNTOUCHED, "")]
    translation.units.update(draft="Brouillon.")
    confirm(translation.units.get(position=0), "Bonjour.")
    assert join(translation, 0)[0].text == "Bonjour. Brouillon."


def test_the_opposite_actions_restore_units_texts_states_and_pairs(translation, split, join):
    def everything():
        return (
            rows(translation),
            pairs(translation),
            column(translation, "pk"),
            column(translation, "segment"),
        )

    before = everything()
    split(translation, 0, "and")
    join(translation, 1)
    join(translation, 1)
    split(translation, 1, "The house")
    split(translation, 1, "We call")
    join(translation, 0)
    assert everything() == before
    assert set(column(translation, "former_source")) == {""}


def test_the_opposite_action_restores_an_approval(translation, split, join, confirm):
    confirm(translation.units.get(position=0), TEXTS[0], state=State.APPROVED)
    split(translation, 0, "and")
    assert [(each.state, each.review) for each in join(translation, 0)] == [(State.APPROVED, "")]


def test_the_opposite_action_keeps_work_done_since(translation, split, join, confirm):
    confirm(split(translation, 0, "and")[1], "et soyez les bienvenus.")
    join(translation, 0)
    assert rows(translation)[0] == (SENTENCES[0], "Bonjour, et soyez les bienvenus.", "to-check")


def test_a_late_save_to_a_joined_segment_comes_back_with_it(translation, join, split, asha):
    last = translation.units.get(position=2)
    join(translation, 1)
    editing.save(author=asha, unit_id=last.pk, edit=editing.Edit(last.version, "Tapé trop tard"))
    split(translation, 1, "The house")
    assert rows(translation)[2] == (SENTENCES[2], "Tapé trop tard", "editing")


def test_the_api_refuses_stale_pages_bad_places_and_outsiders(translation, client, asha, outsider):
    first, second, third = column(translation, "pk")

    def post(action, **body):
        return client.post(f"/api/v1/units/{first}/{action}/", body, "application/json").status_code

    sign_in(client, outsider)
    assert post("split", version=1, at=14) == post("join", version=1, next_id=second, next_version=1) == 404
    sign_in(client, asha)
    assert [14, 9] in client.get(f"/api/v1/units/{first}/split/").json()["places"]
    assert post("split", version=0, at=14) == post("join", version=1, next_id=second, next_version=0) == 409
    assert post("join", version=1, next_id=third, next_version=1) == 409
    assert {post("split", version=1, at=at) for at in (-1, 0, 2, 999)} == {400}
    assert post("split", version=1, at=14, text_at=999) == 400
    assert column(translation) == SENTENCES
    assert post("split", version=1, at=14) == 200


@pytest.mark.parametrize(
    ("name", "content", "position", "cause"),
    [
        ("a.srt", srt(["Is it so?", ">> It is so."]), 0, "speaker changes"),
        ("a.srt", srt(["It is so.", "[Music]"]), 0, "A sound"),
        (
            "a.vtt",
            b"WEBVTT\n\n00:01.000 --> 00:04.000\n<v A>Is it so?\n<v B>It is so.\n",
            0,
            "speaker changes",
        ),
        ("a.txt", NPTEL, 1, "paragraph or slide"),
    ],
)
def test_a_join_that_no_export_could_show_is_refused(upload, join, name, content, position, cause):
    with pytest.raises(InputError, match=cause):
        join(upload(content, name), position)


@pytest.mark.parametrize("format_id", EXPORTS)
def test_every_export_has_the_split_and_joined_text(translation, split, join, confirm, format_id):
    split(translation, 0, "and")
    join(translation, 1)
    for unit in translation.units.all():
        confirm(unit, f"Texte{unit.position}.")
    content = readable(exported(translation, format_id))
    assert [content.count(f"Texte{n}") for n in range(4)] == [1, 1, 1, 0]


def test_a_split_follows_the_cues_after_a_word_was_fixed(translation, split, fix):
    fix(translation, 0, "A very good evening, and welcome to this course.")
    second = split(translation, 0, "to this")[1].segment
    assert (second.start_ms, second.spans) == (3000, [[1, 0, 15]])


def test_a_corrected_transcript_keeps_unchanged_cuts(translation, split, join, confirm, bring):
    confirm(split(translation, 0, "and")[0], "Salut,")
    join(translation, 2)
    before = rows(translation), column(translation, "pk"), pairs(translation)
    bring({"a.srt": srt(["Hello.", *SENTENCES])}, lecture=translation.lecture)
    assert (rows(translation)[1:], column(translation, "pk")[1:], pairs(translation)) == before
    assert column(translation, "segment__start_ms") == [0, 4000, 5366, 8000]
    bring({"a.srt": srt([f"Other words, number {n}." for n in range(7)])}, lecture=translation.lecture)
    bring({"a.srt": LECTURE}, lecture=translation.lecture)
    assert (rows(translation), column(translation, "pk"), pairs(translation)) == before


def test_a_corrected_word_marks_only_the_part_that_has_it(translation, split, confirm, bring):
    for unit in split(translation, 0, "and"):
        confirm(unit, unit.text)
    bring({"week1.srt": LECTURE.replace(b"morning", b"day")})
    assert [row[::2] for row in rows(translation)[:2]] == [
        ("Good day,", "to-check"),
        (HALVES[1], "translated"),
    ]


def test_attached_times_reach_the_parts(upload, split, confirm, bring):
    translation = upload(NPTEL, "week1.txt")
    confirm(split(translation, 0, "to this")[1], "à ce cours.")
    before = rows(translation)
    bring({"week1.srt": LECTURE})
    assert rows(translation) == before
    ((start, end, text),) = subtitles(translation)
    assert (abs(start - 3000) < 700, end, text) == (True, 5000, "à ce cours.")


def test_a_fix_reaches_every_language_however_each_is_cut(translation, hindi, split, join, fix):
    split(translation, 0, "and")
    join(hindi, 0)
    fix(translation, 0, "Good evening, all,")
    assert column(translation)[:2] == ["Good evening, all,", HALVES[1]]
    fix(hindi, 0, "Good evening, all, and welcome to this class. We run model.fit() when a < b.")
    assert column(translation)[:3] == [
        "Good evening, all,",
        "and welcome to this class.",
        "We run model.fit() when a < b.",
    ]
    assert column(translation, "text")[:3] == ["Bonjour,", "et bienvenue dans ce cours.", TEXTS[1]]
    assert " ".join(column(hindi)) == " ".join(column(translation))


def test_a_fix_that_takes_all_of_a_parts_words_retires_it_with_its_text(translation, hindi, split, fix):
    split(translation, 0, "and")
    fix(hindi, 0, "and welcome to this course.")
    assert rows(translation)[0] == (HALVES[1], "et bienvenue dans ce cours.", "to-check")
    assert Unit.with_retired.get(position=None).text == "Bonjour,"


def test_an_existing_translation_fills_the_languages_own_segments(upload, split, bring):
    translation = upload()
    split(translation, 0, "and")
    bring({"week1.fr.sbv": FRENCH})
    assert column(translation, "text")[::3] == ["Bonjour,", "La maison est petite."]


def test_a_file_exported_before_a_join_goes_into_the_history_and_one_after_applies(translation, join, bring):
    old = exported(translation, "xliff")
    join(translation, 1)
    assert "Segments saved from week1.fr.xlf" in bring(edited(old, "petite", "grande")).changes[0]
    assert Revision.objects.get(text__contains="grande").is_stale
    bring(edited(exported(translation, "xliff"), "petite", "rouge"))
    assert column(translation, "text")[1] == f"{TEXTS[1]} La maison est rouge."


@pytest.mark.parametrize("seed", range(8))
def test_no_word_is_lost_through_random_cuts_fixes_and_uploads(
    upload, split, join, fix, confirm, bring, seed
):
    chance = random.Random(seed)
    sentences = [f"Now {' '.join(f's{n}w{k}' for k in range(chance.randint(2, 9)))} ends." for n in range(6)]

    def as_file():
        words, size = " ".join(sentences).split(), chance.randint(3, 8)
        return srt([" ".join(words[at : at + size]) for at in range(0, len(words), size)])

    translation = upload(as_file())
    for unit in translation.units.all():
        confirm(unit, " ".join(f"t{unit.position}w{k}" for k in range(12)))
    written = Counter(" ".join(column(translation, "text")).split())
    for step in range(25):
        position = chance.randrange(len(sources := column(translation)))
        unit, action = translation.units.get(position=position), chance.choice("sssjjjefu")
        spaces = [at + 1 for at, letter in enumerate(sources[position]) if letter == " "]
        if action == "s" and spaces:
            split(translation, position, chance.choice(spaces))
        elif action == "j" and position + 1 < len(sources):
            join(translation, position)
        elif action == "e":
            confirm(unit, f"{unit.text} e{step}")
            written[f"e{step}"] += 1
        elif action == "f":
            fix(translation, position, sources[position].replace("w1", "v1"))
        elif action == "u":
            place = chance.randrange(len(sentences))
            sentences[place] = sentences[place].replace("w0", f"w0x{step}")
            bring({"a.srt": as_file()}, lecture=translation.lecture)
        listed = translation.lecture.current_transcript().current_segments()
        assert " ".join(column(translation)) == " ".join(each.text for each in listed)
        assert Counter(" ".join(column(translation, "text")).split()) == written
        assert column(translation, "position") == list(range(translation.units.count()))
        cues = subtitles(translation)
        assert Counter(" ".join(text for _, _, text in cues).split()) == written
        assert all(0 <= start < end <= listed.last().end_ms for start, end, _ in cues)


@pytest.mark.parametrize("seed", range(6))
def test_uploads_that_move_full_stops_and_drop_words_lose_no_translation(
    upload, split, join, confirm, bring, seed
):
    chance, words = random.Random(seed), [f"Word{n}" for n in range(40)]

    def as_file():
        kept = [word + "." * (chance.random() < 0.2) for word in words if chance.random() > 0.05]
        return srt([" ".join(kept[at : at + 5]) for at in range(0, len(kept), 5)])

    translation, written = upload(as_file()), set()
    for step in range(15):
        position = chance.randrange(len(sources := column(translation)))
        unit = translation.units.get(position=position)
        confirm(unit, f"{unit.text} a{step} b{step}")
        written |= {f"a{step}", f"b{step}"}
        if step % 4 == 3:
            bring({"a.srt": as_file()}, lecture=translation.lecture)
        elif chance.random() < 0.5 and " " in sources[position]:
            split(translation, position, sources[position].rindex(" ") + 1)
        elif position + 1 < len(sources):
            join(translation, position)
        listed = translation.lecture.current_transcript().current_segments()
        assert " ".join(column(translation)) == " ".join(each.text for each in listed)
        assert set(" ".join(Unit.with_retired.values_list("text", flat=True)).split()) == written
