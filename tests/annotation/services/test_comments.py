import pytest

from annotation.models import State, Thread, Unit
from annotation.services import comments
from tests.annotation.test_api import client_of
from tests.samples import srt


def post(user, unit, **body):
    return client_of(user).post(f"/api/v1/units/{unit.pk}/comments/", body, content_type="application/json")


def resolve(user, thread, is_resolved=True):
    body = {"is_resolved": is_resolved}
    return client_of(user).patch(f"/api/v1/threads/{thread}/", body, content_type="application/json")


def open_threads(unit):
    return Unit.objects.get(pk=unit.pk).comments


def test_a_thread_is_answered_resolved_and_reopened(unit, asha, ravi):
    thread = post(asha, unit, text="Formal?").json()["id"]
    assert (resolve(ravi, thread).json()["resolved_by"], open_threads(unit)) == ("ravi", 0)
    assert (resolve(asha, thread, False).json()["resolved_by"], open_threads(unit)) == (None, 1)
    resolve(ravi, thread)
    post(ravi, unit, text="On second thoughts, no.", thread=thread)
    [listed] = client_of(asha).get(f"/api/v1/units/{unit.pk}/comments/").json()["results"]
    assert [each["author"] for each in listed["comments"]] == ["asha", "ravi"]
    assert open_threads(unit) == 1


def test_a_retry_adds_no_second_comment(unit, asha):
    replies = [post(asha, unit, text="Formal?", request_id="a").json() for _ in range(2)]
    assert (len(replies[1]["comments"]), Thread.objects.count()) == (1, 1)


@pytest.mark.parametrize(("text", "message"), [(" ", "blank"), ("a" * 2001, "2000"), ("a\0", "Null")])
def test_a_bad_comment_is_refused_with_its_cause(unit, asha, text, message):
    reply = post(asha, unit, text=text)
    assert (reply.status_code, message in reply.text) == (400, True)


def test_threads_are_for_their_own_lectures_members(unit, upload, asha, outsider):
    thread = post(asha, unit, text="Formal?").json()["id"]
    elsewhere = upload(srt(["Quite another matter."]), name="week2.srt").units.get()
    replies = [
        post(outsider, unit, text="Hello"),
        resolve(outsider, thread),
        client_of(outsider).get(f"/api/v1/units/{unit.pk}/comments/"),
        post(asha, elsewhere, text="Hello", thread=thread),
    ]
    assert [reply.status_code for reply in replies] == [404] * 4


def test_threads_follow_sentences_that_a_new_transcript_joins(upload, bring, asha):
    rest = ["The house is small.", "We meet again on Monday."]
    translation = upload(srt(["We start with the gradient.", "It points up the hill.", *rest]))
    for unit in translation.units.order_by("position")[:2]:
        post(asha, unit, text=f"On {unit.position}")
    bring({"week1.srt": srt(["We start with the gradient, and it points up the hill.", *rest])})
    joined = translation.units.get(position=0)
    shown = comments.on_unit(reader=asha, unit_id=joined.pk)
    assert [each.thread.comments.get().text for each in shown] == ["On 0", "On 1"]
    assert open_threads(joined) == 2


def test_a_course_with_threads_and_reviews_can_be_deleted(course, unit, asha, confirm):
    post(asha, unit, text="Formal?")
    confirm(unit, "Bonjour", state=State.APPROVED)
    course.delete()
    assert not Thread.objects.exists()
