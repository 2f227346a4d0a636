"""What can be done with a file. Each step shows what it would do, or does it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from annotation.models import Course, Lecture, ModelVersion, User
from annotation.services import corrections, filling, lectures, round_trips
from annotation.services.imports.contents import Entry
from annotation.services.lectures import Reading
from annotation.services.round_trips import Change, Fate
from annotation.wording import language_name
from mtengine import cues, formats, oddities
from mtengine.alignment import versions
from mtengine.errors import InputError
from mtengine.exports.base import Edits
from mtengine.formats.times import brief

TIMES, TRANSCRIPT = "times", "transcript"
AS_NEW, AS_CORRECTION = "new", "correction"


@dataclass(frozen=True)
class Request:
    by: User | None
    course: Course
    targets: Sequence[str]
    purpose: str
    """`TIMES`, `TRANSCRIPT`, the target that the files are translations into, or empty to guess."""
    lecture: Lecture | None
    """The lecture that the files are for, whatever their names."""
    models: Sequence[ModelVersion]

    @classmethod
    def of(
        cls,
        by: User | None,
        course: Course,
        purpose: str = "",
        lecture: Lecture | None = None,
        models: Sequence[ModelVersion] = (),
    ) -> "Request":
        targets = list(course.language_pairs.values_list("target", flat=True))
        if purpose not in ("", TIMES, TRANSCRIPT, *targets):
            raise InputError(
                _("“%(course)s” is not being translated into “%(purpose)s”.")
                % {"course": course, "purpose": purpose}
            )
        return cls(by, course, targets, purpose, lecture, models)


class Line(NamedTuple):
    start_ms: int | None
    text: str
    beside: str = ""
    label: str = ""


@dataclass
class Preview:
    summary: str
    remarks: Sequence[str] = ()
    lines: Sequence[Line] = ()
    is_estimated: bool = False
    heading: str = field(default_factory=lambda: _("Sentences"))


@dataclass
class Step(ABC):
    label: ClassVar[Promise]
    request: Request
    name: str
    alternatives: dict[str, "Step"] = field(default_factory=dict, kw_only=True)
    """What else the person may choose, for when the guess is wrong."""

    @property
    def promise(self) -> str:
        """What the preview offers, and the import must still find."""
        entry = getattr(self, "entry", None)
        return f"{self.label}: {entry.title}" if entry else str(self.label)

    @abstractmethod
    def preview(self) -> Preview: ...

    def carry_out(self) -> str:
        """Returns what it did."""
        return f"{self.name}: {self.preview().summary}"

    @property
    def changes_something(self) -> bool:
        return not isinstance(self, Refusing | Repeating | Ignoring)


@dataclass
class Refusing(Step):
    label = gettext_lazy("Cannot be imported")
    error: InputError

    def preview(self) -> Preview:
        return Preview(str(self.error))

    def carry_out(self) -> str:
        raise self.error


@dataclass
class Ignoring(Step):
    label = gettext_lazy("Left out")
    cause: str

    def preview(self) -> Preview:
        return Preview(self.cause)


@dataclass
class Repeating(Step):
    label = gettext_lazy("Already there")
    entry: Entry

    def preview(self) -> Preview:
        if self.entry.stored:
            return Preview(_("This is already in the course, as “%(title)s”.") % {"title": self.entry.title})
        return Preview(_("This is already in the upload, as “%(title)s”.") % {"title": self.entry.title})


@dataclass
class Adding(Step):
    label = gettext_lazy("New lecture")
    entry: Entry
    reading: Reading
    remarks: list[str] = field(default_factory=list)

    def preview(self) -> Preview:
        return _of_reading(self.reading, self.request, f"“{self.entry.title}”.", self.remarks)

    def carry_out(self) -> str:
        by, course, models = self.request.by, self.request.course, self.request.models
        self.entry.stored = lectures.create(
            by=by, course=course, title=self.entry.title, reading=self.reading, models=models
        )
        self.entry.planned = None
        return _("Added “%(title)s”.") % {"title": self.entry.stored}


@dataclass
class Correcting(Step):
    label = gettext_lazy("Corrected transcript")
    entry: Entry
    before: Reading
    reading: Reading

    def preview(self) -> Preview:
        lines, unchanged, tally = self._changes()
        warning = _("Most of its sentences differ from the lecture's. Check that it is the right file.")
        remarks = [warning] * (2 * unchanged < len(self.before.segments))
        preview = _of_reading(self.reading, self.request, "", remarks)
        summary = _("Updates “%(title)s”. Sentences: %(tally)s.") % {
            "title": self.entry.title,
            "tally": tally,
        }
        return replace(
            preview, summary=summary, lines=lines, heading=_("Changes, with the old text beside them")
        )

    def _changes(self) -> tuple[list[Line], int, str]:
        """The sentences that differ, how many do not, and both in words."""
        old, new = self.before.segments, self.reading.segments
        heirs = versions.heirs(self.before.texts, self.reading.texts)
        formerly: dict[int, str] = {}
        for place, heir in sorted(heirs.items()):
            formerly[heir] = f"{formerly.get(heir, '')} {old[place].text}".lstrip()
        lines = [
            Line(
                segment.start_ms,
                segment.text,
                formerly.get(place, ""),
                _("changed") if place in formerly else _("new"),
            )
            for place, segment in enumerate(new)
            if versions.exact(segment.text) != versions.exact(formerly.get(place, ""))
        ]
        unchanged = len(new) - len(lines)
        lines += [
            Line(each.start_ms, "", each.text, _("removed")) for n, each in enumerate(old) if n not in heirs
        ]
        counts = Counter(line.label for line in lines)
        tally = ", ".join(f"{n:,} {label}" for label, n in {_("unchanged"): unchanged, **counts}.items())
        return lines, unchanged, tally

    def carry_out(self) -> str:
        corrections.add_version(by=self.request.by, lecture=self.entry.lecture(), reading=self.reading)
        self.entry.planned = None
        return self._done()

    def _done(self) -> str:
        tally = self._changes()[2]
        return _("Updated “%(title)s”. Sentences: %(tally)s.") % {"title": self.entry.title, "tally": tally}


@dataclass
class Timing(Correcting):
    label = gettext_lazy("Times")

    def preview(self) -> Preview:
        return _of_reading(
            self.reading, self.request, _("Gives its times to “%(title)s”.") % {"title": self.entry.title}
        )

    def _done(self) -> str:
        return _("“%(title)s” has the times of %(name)s.") % {"title": self.entry.title, "name": self.name}


@dataclass
class Filling(Step):
    label = gettext_lazy("Existing translation")
    entry: Entry
    language: str
    translated: cues.Transcript

    def preview(self) -> Preview:
        lecture = self.entry.reading()
        texts = filling.texts_for(lecture, self.name, self.translated, self.language)
        remarks = list(oddities.of_script(texts, self.language))
        if lecture.transcript.times_are_estimated:
            remarks.append(
                _("The lecture's times are estimates, so it will match poorly. Attach subtitles first.")
            )
        return Preview(
            _(
                "Has %(language)s for %(count)s of the %(total)s sentences of “%(title)s”. Those that"
                " nobody has worked on are filled, to be checked."
            )
            % {
                "language": language_name(self.language),
                "count": f"{sum(map(bool, texts)):,}",
                "total": f"{len(texts):,}",
                "title": self.entry.title,
            },
            remarks,
            [
                Line(each.start_ms, each.text, text)
                for each, text in zip(lecture.segments, texts, strict=True)
            ],
        )

    def carry_out(self) -> str:
        translation = self.entry.lecture().translations.get(language_pair__target=self.language)
        filled, total = filling.fill(
            by=self.request.by, translation=translation, name=self.name, translated=self.translated
        )
        return _("Filled %(filled)s of the %(total)s segments of %(translation)s, for a person to check.") % {
            "filled": f"{filled:,}",
            "total": f"{total:,}",
            "translation": translation,
        }


@dataclass
class Returning(Step):
    label = gettext_lazy("Edited export")
    edits: Edits

    def preview(self) -> Preview:
        changes = list(
            round_trips.review(
                by=self.request.by, course=self.request.course, name=self.name, rows=self.edits.rows
            )
        )
        labels = {Fate.APPLIED: "", Fate.OVERTAKEN: _("newer work"), Fate.UNKNOWN: _("not found")}
        lines = [
            Line(None, each.row.source, each.row.text, labels[each.fate])
            for each in changes
            if each.fate in labels
        ]
        count, remarks = self._account(changes)
        return Preview(
            _("Segments that it changes: %(count)s.") % {"count": f"{count:,}"},
            remarks,
            sorted(lines, key=lambda line: not line.label),
        )

    def carry_out(self) -> str:
        by, course = self.request.by, self.request.course
        count, remarks = self._account(
            round_trips.take_in(by=by, course=course, name=self.name, rows=self.edits.rows)
        )
        saved = _("Segments saved from %(name)s: %(count)s.") % {"name": self.name, "count": f"{count:,}"}
        return " ".join([saved, *remarks])

    def _account(self, changes: Sequence[Change]) -> tuple[int, list[str]]:
        fates = Counter(change.fate for change in changes)
        if fates[Fate.UNKNOWN] and fates[Fate.UNKNOWN] == sum(
            bool(row.text.strip()) for row in self.edits.rows
        ):
            raise InputError(
                _("%(name)s: it was not exported from a lecture of this course that you may edit.")
                % {"name": self.name}
            )
        remarks = {
            Fate.OVERTAKEN: _(
                "Changed here, unseen by the file: %s. They keep that work, and the file's text goes "
                "into their history."
            ),
            Fate.UNKNOWN: _("Rows that match no segment, and are left out: %s."),
        }
        return fates[Fate.APPLIED], [
            text % f"{fates[fate]:,}" for fate, text in remarks.items() if fates[fate]
        ]


def _of_reading(reading: Reading, request: Request, opening: str, remarks: Sequence[str] = ()) -> Preview:
    transcript, segments = reading.transcript, reading.segments
    facts = [
        formats.FORMATS[transcript.format].label,
        ngettext("%(count)s sentence", "%(count)s sentences", len(segments))
        % {"count": f"{len(segments):,}"},
    ]
    if end_ms := max(segment.end_ms or 0 for segment in segments):
        length = _("about %(time)s long") if transcript.times_are_estimated else _("%(time)s long")
        facts.append(length % {"time": brief(end_ms - end_ms % 1000)})
    return Preview(
        f"{opening} {', '.join(facts)}.",
        [*remarks, *oddities.find(transcript, segments, request.course.source)],
        [Line(segment.start_ms, segment.text) for segment in segments],
        transcript.times_are_estimated,
    )
