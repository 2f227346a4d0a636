"""Read-only: terms change on a course's Glossary page, where drafts and open editors follow."""

from django.contrib import admin

from annotation.admin.base import RecordAdmin
from annotation.models import GlossaryTerm, Termbase


@admin.register(Termbase)
class TermbaseAdmin(RecordAdmin):
    list_display = ["course", "language"]
    list_filter = ["language"]
    search_fields = ["course__name"]


@admin.register(GlossaryTerm)
class GlossaryTermAdmin(RecordAdmin):
    list_display = ["__str__", "kind", "termbase"]
    list_filter = ["kind", "termbase__language", "termbase__course"]
    list_select_related = ["termbase__course"]
    search_fields = ["source", "target", "note"]
