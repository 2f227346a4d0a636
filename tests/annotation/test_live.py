import os

import pytest

from annotation.live.feeds import EditorFeed
from annotation.models import State, Translation
from annotation.services import comments, presence


def test_a_page_gets_every_thread_and_review_once_and_then_only_news(translation, unit, asha, confirm):
    confirm(unit, "Bonjour", asha)
    confirm(unit, "Salut", state=State.APPROVED)
    comments.add(author=asha, unit_id=unit.pk, text="Why?")
    translation.refresh_from_db()
    feed = EditorFeed(translation.pk, since=translation.counter)
    first = feed.read(asha)
    assert (first["reviews"][0]["submitted"], first["threads"][0]["unit"]) == ("Bonjour", unit.pk)
    assert 'class="approved" width="1"' in first["parts"]["tally"]
    assert feed.read(asha) == {}
    confirm(translation.units.get(position=1), "Oui")
    news = feed.read(asha)
    assert ([each["text"] for each in news["units"]], news["threads"], news["reviews"]) == (["Oui"], [], [])


def test_another_socket_costs_only_the_check_of_its_reader(
    translation, unit, asha, ravi, confirm, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr("annotation.live.feeds.REREAD_SECONDS", 10**9)
    hers, his = EditorFeed(translation.pk), EditorFeed(translation.pk)
    hers.read(asha), his.read(ravi)
    confirm(unit, "Bonjour")
    hers.read(asha)
    with django_assert_num_queries(1):
        assert his.read(ravi)["units"][0]["text"] == "Bonjour"
    ravi.memberships.all().delete()
    with pytest.raises(Translation.DoesNotExist):
        his.read(ravi)


def test_a_seat_moves_without_a_query_and_goes_with_its_page_or_its_process(
    asha, ravi, home, django_assert_num_queries
):
    hers, his = presence.Seat(1, asha), presence.Seat(1, ravi)
    with django_assert_num_queries(0):
        hers.take(12345)
        hers.take(7)
        his.take(9)
        assert [(each.name, each.unit) for each in presence.people(1)] == [("asha", 7), ("ravi", 9)]
    assert presence.people(2) == []
    his.leave()
    [file] = (home / "presence" / "1").iterdir()
    os.utime(file, (0, 0))
    assert (presence.people(1), file.exists()) == ([], False)
