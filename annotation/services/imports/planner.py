"""Works out what each uploaded file is for. In doubt, it leaves the lectures that are there alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from annotation.services import access, corrections
from annotation.services.imports import names, steps
from annotation.services.imports.contents import Contents, Entry
from annotation.services.imports.names import Name
from annotation.services.imports.steps import AS_CORRECTION, AS_NEW, TIMES, TRANSCRIPT, Request, Step
from annotation.services.imports.uploads import Upload, unpacked
from annotation.services.lectures import Reading
from annotation.wording import language_name
from mtengine import cues, exports, formats
from mtengine.alignment.sequences import likeness
from mtengine.errors import InputError
from mtengine.text import comparable

SAME_LECTURE, SAME_TEXT, SAME_LANGUAGE = 0.5, 0.7, 0.8
"""Shares of words in common. A bilingual file has up to two thirds in common with its source."""


class Planner:
    def __init__(self, request: Request) -> None:
        self.request, self.course, self.contents = request, request.course, Contents(request.course)
        self.chosen = request.lecture and self.contents.of(request.lecture)
        self.is_manager = access.is_manager(request.by, self.course)
        self.folders: defaultdict[str, set[str]] = defaultdict(set)

    def plan(self, uploads: Iterable[Upload]) -> Iterator[Step]:
        source, targets = self.course.source, self.request.targets
        files = [(upload, names.parse(upload.path, source, targets)) for upload in unpacked(uploads)]
        for _upload, name in files:
            if not name.language:
                self.folders[comparable(name.title)].add(name.folder)
        namesakes = Counter(upload.name for upload, _name in files)
        # A translation waits for the lecture that it comes with.
        files.sort(key=lambda file: bool(file[1].language) and comparable(file[1].stem) in self.folders)
        for upload, name in files:
            label = "/".join(upload.path.split("/")[-2:]) if namesakes[upload.name] > 1 else upload.name
            try:
                yield self._step(label, upload.read(), name)
            except InputError as error:
                yield steps.Refusing(self.request, label, error)

    def _step(self, label: str, content: bytes, name: Name) -> Step:
        purpose = self.request.purpose
        if edits := exports.read_edits(content, label):
            return steps.Returning(self.request, label, edits)
        if not self.is_manager:
            raise InputError(
                _(
                    "%(name)s: this is not an XLIFF or side-by-side DOCX that was exported here. Only a "
                    "manager of the course can upload other files."
                )
                % {"name": label}
            )
        if purpose in self.request.targets:
            return self._filling(label, self._meant(label, name), purpose, formats.read(content, label))
        reading = Reading.of(label, content, self.course.source)
        if purpose == TIMES:
            return self._timing(self._meant(label, name), reading)
        if self.chosen:
            return self._translation(name, reading) or self._update(self.chosen, reading)
        adding = self._adding(name, reading)
        step = self._repeat(reading) or self._translation(name, reading) or self._guess(name, adding)
        if step is adding:
            self.contents.entries.append(adding.entry)
        else:
            step.alternatives[AS_NEW] = adding
        return step

    def _repeat(self, reading: Reading) -> Step | None:
        same = self.contents.same_as(reading)
        return steps.Repeating(self.request, reading.name, same) if same else None

    def _translation(self, name: Name, reading: Reading) -> Step | None:
        if not name.language or self.request.purpose == TRANSCRIPT:
            return None
        entry = self.chosen or self.contents.called(name.titles(name.stem))
        if not entry or likeness(entry.reading().texts, reading.texts) >= SAME_LANGUAGE:
            return None
        if name.language not in self.request.targets:
            cause = _("It seems to be %(language)s, which is not a language of this course.") % {
                "language": language_name(name.language)
            }
            return steps.Ignoring(self.request, reading.name, cause)
        return self._filling(reading.name, entry, name.language, reading.transcript)

    def _guess(self, name: Name, adding: steps.Adding) -> Step:
        reading, namesakes = adding.reading, self.contents.named(name.titles(name.title))
        if name.is_paperwork:
            return steps.Ignoring(self.request, reading.name, _("By its name, it is not a lecture."))
        alike = [*namesakes, *self.contents.named_like(name.title)]
        shares = {entry: likeness(entry.reading().texts, reading.texts) for entry in alike}
        entry = max(shares, key=shares.__getitem__, default=None)
        if not entry or shares[entry] < SAME_LECTURE:
            return adding
        if entry in namesakes and (shares[entry] >= SAME_TEXT or self._gives_times(reading, entry.reading())):
            return self._update(entry, reading)
        adding.remarks.append(
            _("It shares %(share)s of its words with “%(title)s”.")
            % {"share": f"{shares[entry]:.0%}", "title": entry.title}
        )
        adding.alternatives[AS_CORRECTION] = self._correction(entry, reading)
        return adding

    def _update(self, entry: Entry, reading: Reading) -> Step:
        correction = self._correction(entry, reading)
        if not self._gives_times(reading, correction.before):
            return self._planned(correction)
        step = self._timing(entry, reading)
        step.alternatives[AS_CORRECTION] = correction
        return step

    def _gives_times(self, reading: Reading, lecture: Reading) -> bool:
        """Subtitles do not replace a text that was written without them: it is usually the better one."""
        has_its_own = lecture.transcript.has_times and "times" not in lecture.transcript.extras
        is_open = self.request.purpose != TRANSCRIPT
        return is_open and not has_its_own and corrections.has_real_times(reading.transcript)

    def _adding(self, name: Name, reading: Reading) -> steps.Adding:
        # Every week's folder may hold a `transcript.srt`.
        is_ambiguous = len(self.folders.get(comparable(name.title), ())) > 1
        entry = Entry(
            name.titles(name.title)[0] if is_ambiguous else name.title, reading.digest, planned=reading
        )
        adding = steps.Adding(self.request, reading.name, entry, reading)
        if any(each.key == entry.key for each in self.contents.entries):
            adding.remarks.append(
                _("A lecture of this name is there with other text, so this one gets a number.")
            )
        elif name.language in self.request.targets and name.stem != name.title:
            adding.remarks.append(
                _("Its name says %(language)s, but no lecture fits it.")
                % {"language": language_name(name.language)}
            )
        return adding

    def _correction(self, entry: Entry, reading: Reading) -> steps.Correcting:
        before = entry.reading()
        return steps.Correcting(
            self.request, reading.name, entry, before, corrections.corrected(before, reading)
        )

    def _timing(self, entry: Entry, subtitles: Reading) -> Step:
        before = entry.reading()
        after = corrections.timed(before, subtitles)
        return self._planned(steps.Timing(self.request, subtitles.name, entry, before, after))

    def _planned(self, step: steps.Correcting) -> Step:
        is_same_file = not isinstance(step, steps.Timing) and step.reading.digest == step.before.digest
        if is_same_file or _as_shown(step.reading) == _as_shown(step.before):
            return steps.Repeating(self.request, step.name, step.entry)
        step.entry.planned, step.entry.digest = step.reading, step.reading.digest
        return step

    def _filling(self, label: str, entry: Entry, language: str, translated: cues.Transcript) -> Step:
        if not access.is_manager(self.request.by, self.course, language):
            raise InputError(
                _("%(name)s: you are not a manager of this course in %(language)s.")
                % {"name": label, "language": language_name(language)}
            )
        return steps.Filling(self.request, label, entry, language, translated)

    def _meant(self, label: str, name: Name) -> Entry:
        called = (self.contents.called(name.titles(title)) for title in (name.title, name.stem))
        if entry := self.chosen or next(filter(None, called), None):
            return entry
        raise InputError(
            _("%(name)s: no one lecture is named “%(stem)s”. Rename it, or upload it on its lecture's page.")
            % {"name": label, "stem": name.stem}
        )


def _as_shown(reading: Reading) -> list[tuple[object, ...]]:
    return [(segment.text, segment.start_ms, segment.end_ms) for segment in reading.segments]
