from django.contrib import admin

from annotation.admin.base import RecordAdmin
from annotation.models import Cut, Replacement


@admin.register(Cut)
class CutAdmin(RecordAdmin):
    list_display = ["__str__", "unit", "created_at"]
    list_filter = ["unit__translation__lecture__course"]
    search_fields = ["unit__translation__lecture__title"]


@admin.register(Replacement)
class ReplacementAdmin(RecordAdmin):
    list_display = ["find", "replacement", "course", "author", "segments", "is_undone", "created_at"]
    list_filter = ["course", "is_undone"]
    search_fields = ["find", "replacement", "author__username"]
