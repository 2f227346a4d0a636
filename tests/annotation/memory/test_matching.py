import random

import pytest

from annotation.memory import entries, files, likeness, matching, shelf
from annotation.models import Corpus, Pair, State
from annotation.services import corpus, corrections, courses
from benchmarks import memory as benchmark
from benchmarks.installation import eventually
from tests.data import DATA, needs_data
from tests.samples import SENTENCES, numbered, srt

SMALL = "The house is small."


@pytest.fixture
def found(language_pair):
    def find(text):
        return [(match.score, match.entry.target) for match in matching.find(language_pair.pk, text)[0]]

    return find


def test_a_confirmation_is_a_match_at_once_and_follows_its_corrections(unit, confirm, found):
    assert found(SENTENCES[0]) == []
    confirm(unit, "Bonjour.")
    assert found(SENTENCES[0]) == [(100, "Bonjour.")]
    confirm(unit, "Salut", state=State.EDITING)
    assert found(SENTENCES[0]) == []
    confirm(unit, "Salut.")
    assert found(SENTENCES[0]) == [(100, "Salut.")]


def test_a_pair_follows_its_source_once_it_is_confirmed_again(unit, confirm, found, admin):
    confirm(unit, "Bonjour.")
    assert found(SENTENCES[0]) == [(100, "Bonjour.")]
    corrections.fix_segment(by=admin, unit_id=unit.pk, text="Quite other words.", seen=SENTENCES[0])
    assert found(SENTENCES[0]) == found("Quite other words.") == []
    confirm(unit, "Autre chose.")
    assert (found(SENTENCES[0]), found("Quite other words.")) == ([], [(100, "Autre chose.")])


def test_matches_come_best_first_from_seventy_percent(remember, found):
    remember(
        ("The horse is tall.", "grand"),
        ("the house is small.", "casse"),
        ("A mouse was smelt.", "loin"),
        (SMALL, "exact"),
    )
    assert found("The  house is small.") == [(100, "exact"), (99, "casse"), (84, "grand")]


@pytest.mark.parametrize(
    ("stored", "wanted", "changes"),
    [
        ("यह विश्वविद्यालय बहुत पुराना है।", "यह विश्वविद्यालय बहुत बड़ा है।", [" पुराना", " बड़ा"]),
        ("இந்த பல்கலைக்கழகம் பழையது", "இந்த பல்கலைக்கழகம் புதியது", [" பழையது", " புதியது"]),
        ("我们今天学习神经网络。", "我们明天学习神经网络。", ["今", "明"]),
        ("วันนี้เราเรียนคณิตศาสตร์", "วันนี้เขาเรียนคณิตศาสตร์", ["ร", "ข"]),
        ("Yes, we can do it.", "Yes we can do it.", [","]),
        ("Examples", "Example", ["Examples", "Example"]),
    ],
)
def test_a_fuzzy_match_shows_what_differs_in_any_script(
    remember, api, asha, translation, stored, wanted, changes
):
    remember((stored, "traduit"))
    [match] = (
        api(asha).get(f"/api/v1/translations/{translation.pk}/matches/", {"q": wanted}).json()["results"]
    )
    assert [text for kind, text in match["difference"] if kind != "same"] == changes
    assert "".join(text for kind, text in match["difference"] if kind != "added") == stored


def test_composed_and_decomposed_letters_match_exactly(remember, found):
    remember(("A caf\u00e9.", "Un café."))
    assert found("A cafe\u0301.") == [(100, "Un café.")]


def test_a_unit_is_not_its_own_match_and_identical_matches_are_folded(upload, confirm, api, asha):
    units = list(upload(srt([SMALL] * 3)).units.order_by("position"))
    for unit, text in zip(units, ["La mienne.", "Petite.", "Petite."], strict=True):
        confirm(unit, text)
    [match] = api(asha).get(f"/api/v1/units/{units[0].pk}/matches/").json()["results"]
    assert (match["target"], match["copies"], match["origin"]) == ("Petite.", 2, "week1")
    assert match["url"] == units[2].get_absolute_url()


def test_a_pool_is_shared_without_naming_lectures_and_never_left(
    admin, upload, confirm, api, asha, outsider, unit
):
    for name, private in (("Shared", False), ("Secret", True)):
        other = courses.create(by=admin, name=name, source="en", targets=["fr"], private=private)
        confirm(upload(name=f"{name}.srt", course=other).units.get(position=0), f"De {name}.")
    address = f"/api/v1/units/{unit.pk}/matches/"
    results = api(asha).get(address).json()["results"]
    assert [(each["target"], each["origin"], each["url"]) for each in results] == [
        ("De Shared.", "Another course", "")
    ]
    assert api(outsider).get(address).status_code == 404
    assert api(outsider).get(f"/api/v1/translations/{unit.translation_id}/matches/?q=a").status_code == 404


@pytest.mark.parametrize(
    ("text", "status"), [("", 400), (" ", 400), ("a" * 20_001, 400), ("\0", 200), ("a", 200)]
)
def test_odd_queries_are_answered_or_refused(api, asha, translation, text, status):
    assert api(asha).get(f"/api/v1/translations/{translation.pk}/matches/", {"q": text}).status_code == status


def test_the_memory_is_the_current_pairs_of_every_split(remember, language_pair):
    remember(*((text, "x") for text in numbered(3)))
    remember((SMALL, "x"), name="test.tsv", split="test")
    first, second, *_ = Pair.objects.order_by("pk")
    Pair.objects.filter(pk=first.pk).update(is_withdrawn=True)
    Pair.objects.filter(pk=second.pk).update(source_changed=True)
    held = {entry.id for entry in entries.where(language_pair.pk, "1", [])}
    assert held == set(corpus.current_pairs(language_pair).values_list("pk", flat=True))
    assert len(held) == 2


def test_withdrawn_and_deleted_pairs_vanish_and_hide_no_other(remember, found):
    remember(("The horse is tall.", "grand"))
    remember(*((SMALL, f"n° {number}") for number in range(100)), name="bad.tsv")
    assert found(SMALL)[0] == (100, "n° 99")
    Pair.objects.filter(source=SMALL).update(is_withdrawn=True)
    assert found(SMALL) == [(84, "grand")]
    Corpus.objects.get(name="old.tsv").delete()
    assert found(SMALL) == []


def test_a_lookup_makes_three_queries(remember, api, asha, unit, django_assert_num_queries):
    remember((SENTENCES[0], "Bonjour."))
    with django_assert_num_queries(3):
        assert api(asha).get(f"/api/v1/units/{unit.pk}/matches/").json()["results"][0]["origin"] == "old.tsv"


@pytest.fixture
def restart(monkeypatch):
    """Makes twenty rows a lot, and returns a way to forget what this process holds."""
    monkeypatch.setattr(shelf, "UNSTORED_ROWS", 20)
    return shelf._held.clear


def test_a_new_process_maps_the_stored_index_and_reads_only_what_came_since(
    restart, remember, language_pair, unit, confirm, found
):
    remember(*((text, text.upper()) for text in numbered(50)))
    confirm(unit, "Bonjour.")
    restart()
    index, is_complete = shelf.current(language_pair.pk)
    assert is_complete
    assert set(index.recent.astype("uint32").tolist()) == {unit.pairs.get().pk}
    assert found(numbered(50)[7])[0] == (100, numbered(50)[7].upper())
    assert found(SENTENCES[0]) == [(100, "Bonjour.")]


def test_an_index_of_another_database_is_not_used(restart, remember, language_pair):
    remember(*((text, "x") for text in numbered(50)))
    assert files.load(language_pair.pk)
    Pair.objects.filter(pk=Pair.objects.latest("pk").pk).update(digest="restored")
    assert files.load(language_pair.pk) is None


@pytest.mark.django_db(transaction=True)
def test_a_damaged_index_is_made_again_while_lookups_go_on(restart, remember, language_pair):
    remember((SMALL, "Petite."), *((text, "x") for text in numbered(50)))
    restart()
    path = files.path(language_pair.pk)
    path.write_bytes(path.read_bytes()[:-800])
    assert matching.find(language_pair.pk, SMALL) == ([], False)
    assert (
        eventually(lambda: matching.find(language_pair.pk, SMALL)[0], seconds=30)[0].entry.target == "Petite."
    )
    with shelf._renewing:
        assert files.load(language_pair.pk)


def test_seventy_percent_is_a_match_and_less_is_not():
    assert (likeness.score("abcdefghij", "abcdefgxyz"), likeness.score("abcdefghij", "abcdefwxyz")) == (70, 0)


@needs_data
def test_the_best_match_is_found_as_often_as_a_full_scan_finds_it():
    real = benchmark.sentences(DATA / "parallel/python-docs/en-fr.train.tsv.gz")
    queries = random.Random(0).sample(real[1::2], 1000)
    found, cases = benchmark.recall(benchmark.remember(real), real, queries)
    assert cases > 120
    assert found / cases >= 0.98
