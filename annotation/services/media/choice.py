"""Which media a lecture has, and who may play or change it."""

from django.db import transaction
from django.db.models import QuerySet

from annotation.models import Lecture, Media, User
from annotation.services import access
from annotation.services.media import links


def files(user: User) -> QuerySet[Media]:
    """The uploads that `user` may play."""
    return Media.objects.filter(kind=Media.Kind.UPLOAD, lecture__course__in=access.courses(user))


def link(*, by: User, lecture: Lecture, address: str) -> Media:
    access.require_manager(by, lecture.course)
    return replace(by=by, lecture=lecture, media=links.read(address))


@transaction.atomic
def replace(*, by: User, lecture: Lecture, media: Media) -> Media:
    remove(by=by, lecture=lecture)
    media.lecture = lecture
    media.save()
    return media


def remove(*, by: User, lecture: Lecture) -> None:
    access.require_manager(by, lecture.course)
    Media.objects.filter(lecture=lecture).delete()
