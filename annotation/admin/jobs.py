from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.admin.base import RecordAdmin, actor, shortened
from annotation.models import Job
from annotation.services import schedule
from annotation.views.requests import explaining_errors


@admin.register(Job)
class JobAdmin(RecordAdmin):
    list_display = ["__str__", "language_pair", "state", shortened("message"), "attempt", "created_at"]
    list_filter = ["kind", "state", "language_pair"]
    search_fields = ["message", "log"]
    exclude = ["curve"]
    actions = ["cancel"]

    @admin.action(description="Cancel")
    def cancel(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        for job in jobs:
            with explaining_errors(request):
                schedule.cancel(by=actor(request), job=job)
                messages.success(request, f"Cancelled {job}.")
