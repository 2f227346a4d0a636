from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from annotation.services import access
from annotation.services.prepared import prepared


def test_a_prepared_query_answers_each_caller_as_the_queryset_would(translation, admin, asha, outsider):
    def build(user, position, text):
        return access.units(user).select_related("segment").filter(position=position).exclude(text=text)

    quick = prepared(build)
    translation.units.filter(position=1).update(text="a")
    for user in (admin, asha, outsider):
        for arguments in [(0, "a"), (1, "a"), (1, "b"), (2**70, "")]:
            assert quick(user, *arguments) == list(build(user, *arguments))
    assert quick(asha, 2, "a")[0].segment.text == "The house is small."
    asha.is_active = False
    assert quick(asha, 0, "a") == []


def test_an_expired_session_or_a_disabled_user_is_signed_out(client, asha):
    client.force_login(asha)
    assert client.get("/").status_code == 200
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").status_code == 302
    client.force_login(asha)
    asha.is_active = False
    asha.save()
    assert client.get("/").status_code == 302
