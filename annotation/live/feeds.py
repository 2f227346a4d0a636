"""What each live page is sent. A feed checks its reader's rights every time it is read."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Count, Max, Q, Sum
from django.template.loader import render_to_string

from annotation.api.schemas import unit_json
from annotation.models import Job, LanguagePair, Translation, User
from annotation.services import access
from annotation.views import courses, editor, models


class Feed(ABC):
    def __init__(self, pk: int, since: int = 0) -> None:
        self.pk = pk
        self.since = since
        self._sent: dict[str, str] = {}

    @staticmethod
    @abstractmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]:
        """For each id, that id and values that change whenever its page should. One query."""

    @abstractmethod
    def read(self, user: User) -> dict[str, Any]:
        """What has changed since the last read."""

    def changed_parts(self, template: str, context: dict[str, Any], *names: str) -> dict[str, Any]:
        """Each named partial replaces the content of the element with that id."""
        parts: dict[str, str] = {name: render_to_string(f"{template}#{name}", context) for name in names}
        changed = {name: html for name, html in parts.items() if html != self._sent.get(name)}
        self._sent = parts
        return {"parts": changed} if changed else {}


class EditorFeed(Feed):
    @staticmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]:
        return Translation.objects.filter(pk__in=pks).values_list("pk", "counter", "prefill__changed_at")

    def read(self, user: User) -> dict[str, Any]:
        context = editor.status(user, self.pk)
        message = self.changed_parts("editor.html", context, "tally", "drafting", "drafter", "download")
        translation = context["translation"]
        changed = translation.units.filter(changed__gt=self.since).select_related("segment")
        if translation.counter > self.since:
            self.since = translation.counter
            message |= {"units": [unit_json(unit) for unit in changed], "since": self.since}
            message["layout"] = translation.layout
        return message


class CourseFeed(Feed):
    @staticmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]:
        by_course = Translation.objects.filter(lecture__course__in=pks).values_list("lecture__course")
        return by_course.annotate(Count("pk"), Sum("counter"), Max("prefill__changed_at"))

    def read(self, user: User) -> dict[str, Any]:
        context = courses.lecture_table(user, access.courses(user).get(pk=self.pk))
        return self.changed_parts("courses/detail.html", context, "lectures")


class ModelsFeed(Feed):
    @staticmethod
    def fingerprints(pks: Collection[int]) -> Iterable[tuple[Any, ...]]:
        last_report = Max("jobs__changed_at", filter=Q(jobs__kind=Job.Kind.RETRAIN))
        return (
            LanguagePair.objects.filter(pk__in=pks)
            .values_list("pk", "serving")
            .annotate(last_report=last_report)
        )

    def read(self, user: User) -> dict[str, Any]:
        return self.changed_parts(
            "models/detail.html", models.overview(user, self.pk), "training", "versions"
        )
