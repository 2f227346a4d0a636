import pytest

from annotation.models import Pair, State, Unit
from annotation.services.editing import Edit, save
from mtengine.errors import InputError


def history(unit):
    return list(unit.revisions.order_by("pk").values_list("author__username", "text", "version"))


def test_every_save_is_a_revision(unit, asha):
    save(author=asha, unit_id=unit.pk, edit=Edit(0, "Bon"))
    saved, _ = save(author=asha, unit_id=unit.pk, edit=Edit(1, "Bonjour", State.TRANSLATED))
    assert (saved.text, saved.state, saved.version) == ("Bonjour", State.TRANSLATED, 2)
    assert history(unit) == [("asha", "Bon", 1), ("asha", "Bonjour", 2)]


def test_a_stale_save_changes_nothing_and_both_texts_stay_in_the_history(unit, asha, ravi):
    save(author=asha, unit_id=unit.pk, edit=Edit(0, "Bonjour"))
    current, revision = save(author=ravi, unit_id=unit.pk, edit=Edit(0, "Salut", State.TRANSLATED))
    assert revision.is_stale
    assert (current.text, current.version) == ("Bonjour", 1)
    assert history(unit) == [("asha", "Bonjour", 1), ("ravi", "Salut", None)]
    assert not Pair.objects.exists()


def test_a_retried_request_is_no_conflict_even_after_someone_else_has_saved(unit, asha, ravi):
    edit = Edit(0, "Bonjour", request_id="one")
    save(author=asha, unit_id=unit.pk, edit=edit)
    save(author=ravi, unit_id=unit.pk, edit=Edit(1, "Salut"))
    current, revision = save(author=asha, unit_id=unit.pk, edit=edit)
    assert (revision.version, current.text) == (1, "Salut")
    assert len(history(unit)) == 2


def test_a_retry_without_a_request_id_makes_no_second_revision(unit, asha):
    for _ in range(2):
        _, revision = save(author=asha, unit_id=unit.pk, edit=Edit(0, "Bonjour"))
    assert not revision.is_stale
    assert len(history(unit)) == 1


def test_text_is_stored_as_typed(unit, confirm):
    typed = " x² ﬁ ½ क्‍ष e\u0301 <b> "
    confirm(unit, typed)
    assert Unit.objects.get(pk=unit.pk).text == typed


def test_an_empty_translation_cannot_be_confirmed(unit, confirm):
    with pytest.raises(InputError, match="empty translation"):
        confirm(unit, "  ")


def test_a_confirmation_becomes_a_pair_with_the_draft_it_corrected(unit, base, confirm):
    Unit.objects.update(draft="Bon matin", draft_model=base)
    confirm(unit, "Bonj", state=State.EDITING)
    assert not Pair.objects.exists()
    confirm(unit, "Bonjour")
    pair = Pair.objects.get()
    assert (pair.source, pair.target, pair.draft) == (unit.segment.text, "Bonjour", "Bon matin")
    assert (pair.draft_model, pair.corpus.origin) == (base, "post-edit")


def test_the_pair_has_the_draft_that_was_on_screen_and_not_a_newer_one(unit, asha, base, add_version):
    Unit.objects.update(draft="Newer", draft_model=add_version())
    save(author=asha, unit_id=unit.pk, edit=Edit(0, "Bon", shown_draft="Older", shown_model=base.pk))
    save(author=asha, unit_id=unit.pk, edit=Edit(1, "Bonjour", State.TRANSLATED))
    assert Pair.objects.values_list("draft", "draft_model").get() == ("Older", base.pk)


def test_a_draft_confirmed_unchanged_counts(unit, base, confirm):
    Unit.objects.update(draft="Bonjour", draft_model=base)
    confirm(unit, None)
    assert Pair.objects.get().target == "Bonjour"


def test_a_reopened_segment_withdraws_its_pair_which_returns_in_the_same_split(unit, confirm):
    confirm(unit, "Bonjour")
    Pair.objects.update(split="dev")
    confirm(unit, "Bonjour à", state=State.EDITING)
    assert Pair.objects.get().is_withdrawn
    confirm(unit, "Bonjour à tous")
    assert Pair.objects.values_list("target", "split", "is_withdrawn").get() == (
        "Bonjour à tous",
        "dev",
        False,
    )


def test_an_outsider_cannot_save(unit, outsider, confirm):
    with pytest.raises(Unit.DoesNotExist):
        confirm(unit, "Bonjour", author=outsider)
