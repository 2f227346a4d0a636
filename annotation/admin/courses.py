from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotation.admin import actions
from annotation.admin.base import RecordAdmin
from annotation.admin.people import MembershipInline
from annotation.models import Course, LanguagePair, Pool, Translation


@admin.register(Course)
class CourseAdmin(RecordAdmin):
    list_display = ["name", "source", "pool", "created_at"]
    list_filter = ["source", "pool"]
    search_fields = ["name", "description"]
    editable = ("name", "description")
    deletable = True
    inlines = [MembershipInline]
    actions = ["prefill", "retrain"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return redirect("course-create")

    @admin.action(description="Prefill missing drafts")
    def prefill(self, request: HttpRequest, courses: QuerySet[Course]) -> None:
        actions.prefill(request, Translation.objects.filter(lecture__course__in=courses))

    @admin.action(description="Retrain their models")
    def retrain(self, request: HttpRequest, courses: QuerySet[Course]) -> None:
        actions.retrain(request, LanguagePair.objects.filter(courses__in=courses).distinct())


@admin.register(Pool)
class PoolAdmin(RecordAdmin):
    list_display = ["name", "is_shared"]
    list_filter = ["is_shared"]
    search_fields = ["name", "courses__name"]
    editable = ("name",)
