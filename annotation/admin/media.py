from django.contrib import admin

from annotation.admin.base import RecordAdmin, shortened
from annotation.models import Media


@admin.register(Media)
class MediaAdmin(RecordAdmin):
    """A row is made on a lecture's page. Deleting it deletes an upload's file."""

    list_display = [shortened("name"), "lecture", "kind", "size", "created_at"]
    list_filter = ["kind", "lecture__course"]
    search_fields = ["name", "lecture__title"]
    deletable = True
