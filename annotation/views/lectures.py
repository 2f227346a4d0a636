"""A lecture's files: the versions of its transcript, and what else can be added to it."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.models import Lecture, Transcript
from annotation.services import access, progress
from annotation.views import media, uploads
from annotation.views.requests import SignedInRequest, attachment


def detail(request: SignedInRequest, pk: int) -> HttpResponse:
    lecture = get_object_or_404(Lecture, pk=pk, course__in=access.courses(request.user))
    context = {
        **uploads.form_context(request.user, lecture.course),
        **media.FORM_CONTEXT,
        "lecture": lecture,
        "transcripts": lecture.transcripts.select_related("uploader").order_by("-pk"),
        "translations": progress.of(access.translations(request.user).filter(lecture=lecture)),
    }
    return render(request, "lectures/detail.html", context)


def original(request: SignedInRequest, pk: int) -> HttpResponse:
    transcript = get_object_or_404(Transcript, pk=pk, lecture__course__in=access.courses(request.user))
    return attachment(transcript.file_name, bytes(transcript.content), "application/octet-stream")
