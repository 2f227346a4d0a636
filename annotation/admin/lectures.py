from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.admin import actions
from annotation.admin.base import RecordAdmin, shortened
from annotation.models import Cue, Lecture, Segment, SubtitleLimits, Transcript, Translation
from annotation.views.forms import LimitsForm


@admin.register(Lecture)
class LectureAdmin(RecordAdmin):
    list_display = ["title", "course", "created_at"]
    list_filter = ["course"]
    search_fields = ["title", "course__name"]
    editable = ("title",)
    deletable = True
    actions = ["prefill"]

    @admin.action(description="Prefill missing drafts")
    def prefill(self, request: HttpRequest, lectures: QuerySet[Lecture]) -> None:
        actions.prefill(request, Translation.objects.filter(lecture__in=lectures))


@admin.register(Transcript)
class TranscriptAdmin(RecordAdmin):
    list_display = ["file_name", "lecture", "format", "created_at"]
    list_filter = ["format", "lecture__course"]
    search_fields = ["file_name", "lecture__title"]
    exclude = ["content"]


@admin.register(Cue, Segment)
class TimedTextAdmin(RecordAdmin):
    list_display = [shortened("text"), "transcript", "position", "start_ms", "end_ms"]
    list_filter = ["transcript__lecture__course"]
    search_fields = ["text", "transcript__file_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Cue | Segment]:
        return super().get_queryset(request).select_related("transcript").defer("transcript__content")


@admin.register(SubtitleLimits)
class SubtitleLimitsAdmin(RecordAdmin):
    """A row is made on a course's Download page. Deleting it brings back the defaults."""

    editable = tuple(LimitsForm.Meta.fields)
    list_display = ["language", *editable]
    list_filter = ["lines"]
    search_fields = ["language"]
    deletable = True
