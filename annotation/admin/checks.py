from django.contrib import admin

from annotation.admin.base import RecordAdmin, shortened
from annotation.models import Dismissal


@admin.register(Dismissal)
class DismissalAdmin(RecordAdmin):
    deletable = True
    list_display = [shortened("message"), "check_id", "unit", "author", "created_at"]
    list_select_related = ["author", "unit__translation__lecture", "unit__translation__language_pair"]
    list_filter = ["check_id", "unit__translation__lecture__course", "author"]
    search_fields = ["message", "unit__segment__text"]
