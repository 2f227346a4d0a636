"""The lectures that a file may concern: the course's, and those that earlier files of its batch will add."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from annotation.models import Course, Lecture, Transcript
from annotation.services import corrections
from annotation.services.imports import names
from annotation.services.lectures import Reading
from mtengine.errors import InputError
from mtengine.text import comparable


@dataclass(eq=False)
class Entry:
    title: str
    digest: str = ""
    stored: Lecture | None = None
    planned: Reading | None = None
    """What it will be once the steps so far are carried out."""
    names: set[str] = field(default_factory=set)

    @cached_property
    def key(self) -> str:
        return comparable(self.title)

    def reading(self) -> Reading:
        return self.planned or corrections.as_read(self.lecture().current_transcript())

    def lecture(self) -> Lecture:
        if self.stored is None:
            raise InputError(
                _("“%(title)s” was not imported, so nothing could be added to it.") % {"title": self.title}
            )
        return self.stored


class Contents:
    def __init__(self, course: Course) -> None:
        by_id = {each.pk: Entry(each.title, stored=each) for each in course.lectures.all()}
        versions = Transcript.objects.filter(lecture__in=list(by_id)).order_by("pk")
        for lecture_id, file_name, digest in versions.values_list("lecture", "file_name", "digest"):
            by_id[lecture_id].digest = digest
            by_id[lecture_id].names.add(comparable(names.parse(file_name, course.source, []).title))
        self.entries = list(by_id.values())

    def of(self, lecture: Lecture) -> Entry:
        return next(entry for entry in self.entries if entry.stored == lecture)

    def same_as(self, reading: Reading) -> Entry | None:
        return next((entry for entry in self.entries if entry.digest == reading.digest), None)

    def named(self, titles: Sequence[str]) -> list[Entry]:
        """By one of `titles`, in their order, or else by a file that it came from."""
        wanted = list(map(comparable, titles))
        titled = [entry for title in wanted for entry in self.entries if entry.key == title]
        return titled + [entry for entry in self.entries if wanted[-1] in entry.names and entry not in titled]

    def called(self, titles: Sequence[str]) -> Entry | None:
        """The one lecture that `titles` can mean."""
        found = self.named(titles)
        return found[0] if len(found) == 1 or (found and found[0].key in map(comparable, titles)) else None

    def named_like(self, title: str) -> list[Entry]:
        """`week1`, for `week1 (1)` or `week1_corrected`."""
        wanted = comparable(title)
        return [entry for entry in self.entries if wanted.startswith(f"{entry.key} ")]
