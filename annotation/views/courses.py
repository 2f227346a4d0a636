import re
from itertools import groupby
from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.models import Course, Role, Translation, User
from annotation.services import access, courses, drafting, progress
from annotation.views import uploads
from annotation.views.forms import CourseForm, MemberForm
from annotation.views.requests import SignedInRequest, explaining_errors
from mtengine import languages
from mtengine.errors import InputError


def index(request: SignedInRequest) -> HttpResponse:
    visible = access.courses(request.user).annotate(lecture_count=Count("lectures")).order_by("name")
    listed = visible.select_related("pool").prefetch_related("language_pairs")
    return render(request, "courses/index.html", {"courses": listed})


def unsent(request: SignedInRequest) -> HttpResponse:
    """Links to the lectures that a browser names as `TRANSLATION:CREATED`, since ids can be used again."""
    named = request.GET.getlist("lecture")
    ids = [match[1] for each in named if (match := re.match(r"([0-9]{1,18}):", each))]
    found = access.translations(request.user).filter(pk__in=ids).select_related("lecture", "language_pair")
    same = [each for each in found if f"{each.pk}:{int(each.lecture.created_at.timestamp())}" in named]
    return render(request, "courses/unsent.html", {"translations": same})


def create(request: SignedInRequest) -> HttpResponse:
    access.require_admin(request.user)
    form = CourseForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(courses.create(by=request.user, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "courses/create.html", {"form": form})


def detail(request: SignedInRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    context = {
        **lecture_table(request.user, course),
        **uploads.form_context(request.user, course),
        "memberships": course.memberships.select_related("user").order_by("-role", "user__username"),
        "roles": Role.choices,
    }
    return render(request, "courses/detail.html", context)


def lecture_table(user: User, course: Course) -> dict[str, Any]:
    rows = progress.of(access.translations(user).filter(lecture__course=course))
    notices = {row.translation.language_pair: row.notice for row in rows if row.notice}
    return {
        "course": course,
        "is_manager": access.is_manager(user, course),
        "lectures": [
            (lecture, list(cells)) for lecture, cells in groupby(rows, lambda row: row.translation.lecture)
        ],
        "notices": list(notices.items()),
    }


@require_POST
def change_languages(request: SignedInRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    change = courses.remove_language if "remove" in request.POST else courses.add_language
    with explaining_errors(request):
        change(by=request.user, course=course, target=languages.parse(request.POST.get("language", "")))
    return redirect(course)


@require_POST
def add_person(request: SignedInRequest, pk: int) -> HttpResponse:
    course, form = get_object_or_404(access.courses(request.user), pk=pk), MemberForm(request.POST)
    access.require_manager(request.user, course)
    with explaining_errors(request):
        if not form.is_valid():
            raise InputError(_("Give a username and a role."))
        membership = courses.add_member(by=request.user, course=course, **form.cleaned_data)
        messages.success(request, _("%(user)s can now work on this course.") % {"user": membership.user})
    return redirect(course)


@require_POST
def prefill(request: SignedInRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(access.courses(request.user), pk=pk)
    drafting.request_prefill(by=request.user, translations=Translation.objects.filter(lecture__course=course))
    return HttpResponse(status=204)
