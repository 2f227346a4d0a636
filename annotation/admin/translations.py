from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.admin import actions
from annotation.admin.base import RecordAdmin, shortened
from annotation.models import Revision, Translation, Unit


@admin.register(Translation)
class TranslationAdmin(RecordAdmin):
    list_display = ["lecture", "lecture__course", "language_pair", "prefill__state"]
    list_select_related = ["lecture__course", "language_pair__pool", "prefill"]
    list_filter = ["lecture__course", "language_pair", "prefill__state"]
    search_fields = ["lecture__title"]
    actions = ["prefill_missing"]

    @admin.action(description="Prefill missing drafts")
    def prefill_missing(self, request: HttpRequest, translations: QuerySet[Translation]) -> None:
        actions.prefill(request, translations)


@admin.register(Unit)
class UnitAdmin(RecordAdmin):
    list_display = [
        shortened("segment.text", "source"),
        shortened("working_text", "text"),
        "state",
        "translation",
    ]
    list_select_related = ["segment", "translation__lecture", "translation__language_pair"]
    list_filter = ["state", "translation__lecture__course", "translation__language_pair", "draft_flag"]
    search_fields = ["segment__text", "text", "draft"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Unit]:
        return Unit.with_retired.all()


@admin.register(Revision)
class RevisionAdmin(RecordAdmin):
    list_display = [shortened("text"), "unit", "author", "state", "version", "created_at"]
    list_select_related = ["author", "unit__translation__lecture", "unit__translation__language_pair"]
    list_filter = ["state", "kind", "author", "unit__translation__lecture__course", "created_at"]
    search_fields = ["text", "author__username"]
