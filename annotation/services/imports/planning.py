"""Works out what each uploaded file is for. The preview and the import follow the same plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from annotation.models import Lecture
from annotation.services import access, corrections
from annotation.services.imports import names, steps
from annotation.services.imports.contents import Contents, Entry
from annotation.services.imports.steps import TIMES, Request, Step
from annotation.services.imports.uploads import Upload, unpacked
from annotation.services.lectures import Reading
from mtengine import exports, formats, languages
from mtengine.alignment.sequences import likeness
from mtengine.errors import InputError
from mtengine.text import comparable

SKIP, AS_NEW = "skip", "new"
SAME_LECTURE, SAME_LANGUAGE = 0.5, 0.8
"""The shares of words that two files have in common."""


@dataclass
class Outcome:
    added: list[Lecture] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """What was done to lectures that were there."""
    skipped: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def preview(request: Request, uploads: Iterable[Upload]) -> Iterator[tuple[Step, steps.Preview]]:
    for step in _Planner(request).plan(uploads):
        try:
            yield step, step.preview()
        except InputError as error:
            yield (refusal := steps.Refusing(request, step.name, error)), refusal.preview()


def carry_out(
    request: Request, uploads: Iterable[Upload], choices: Mapping[int, str] | None = None
) -> Outcome:
    """A bad file imports nothing, and does not stop the others. `choices` overrule steps, by their number."""
    outcome = Outcome()
    for number, planned in enumerate(_Planner(request).plan(uploads)):
        choice = (choices or {}).get(number)
        step = planned.alternative if choice == AS_NEW and planned.alternative else planned
        try:
            done = "" if choice == SKIP else step.carry_out()
        except InputError as error:
            outcome.errors.append(str(error))
            continue
        if done and isinstance(step, steps.Adding):
            outcome.added.append(step.entry.lecture())
        elif done:
            (outcome.changes if step.changes_something else outcome.skipped).append(done)
    return outcome


class _Planner:
    def __init__(self, request: Request) -> None:
        self.request, self.course, self.targets = request, request.course, request.targets
        self.contents = Contents(self.course)
        self.is_manager = access.is_manager(request.by, self.course)
        self.folders: defaultdict[str, set[str]] = defaultdict(set)

    def plan(self, uploads: Iterable[Upload]) -> Iterator[Step]:
        named = [
            (each, names.parse(each.path, self.course.source, self.targets)) for each in unpacked(uploads)
        ]
        originals = {comparable(name.title) for _, name in named if not name.language}
        for _, name in named:
            self.folders[name.title] |= set() if name.language else {name.folder}
        # A translation waits for the lecture that it comes with.
        named.sort(key=lambda file: bool(file[1].language) and comparable(file[1].original) in originals)
        for upload, name in named:
            try:
                yield self._step(upload, name)
            except InputError as error:
                yield steps.Refusing(self.request, upload.name, error)

    def _step(self, upload: Upload, name: names.Name) -> Step:
        content, purpose = upload.read(), self.request.purpose
        if edits := exports.read_edits(content, upload.name):
            return steps.Returning(self.request, upload.name, edits)
        if not self.is_manager:
            raise InputError(
                f"{upload.name}: this is not an XLIFF or side-by-side DOCX that was exported here. "
                "Only a manager of the course can upload other files."
            )
        if purpose in self.targets:
            entry = self._meant(upload, name.original if name.language else name.title)
            return steps.Filling(
                self.request, upload.name, entry, purpose, formats.read(content, upload.name)
            )
        reading = Reading.of(upload.name, content, self.course.source)
        if purpose == TIMES:
            return self._timing(self._meant(upload, name.title), reading)
        adding = self._adding(name, reading)
        step = self._guess(upload, name, reading) or adding
        if step is adding:
            self.contents.entries.append(adding.entry)
        elif not self.request.lecture:
            step.alternative = adding
        return step

    def _guess(self, upload: Upload, name: names.Name, reading: Reading) -> Step | None:
        """What a transcript means for a lecture that is there, if anything."""
        chosen = self.request.lecture and self.contents.of(self.request.lecture)
        if (same := self.contents.same_as(reading)) and (not chosen or chosen.digest == reading.digest):
            return steps.Repeating(self.request, upload.name, chosen or same)
        if name.language:
            for entry in [chosen] if chosen else self.contents.named(name.original)[:1]:
                if likeness(entry.reading().texts, reading.texts) < SAME_LANGUAGE:
                    return steps.Filling(self.request, upload.name, entry, name.language, reading.transcript)
        if not chosen:
            alike = ((likeness(each.reading().texts, reading.texts), each) for each in self._namesakes(name))
            share, chosen = max(alike, key=lambda found: found[0], default=(0, None))
            if not chosen or share < SAME_LECTURE:
                return None
        before = chosen.reading()
        if corrections.has_real_times(reading.transcript) and not corrections.has_real_times(
            before.transcript
        ):
            return self._timing(chosen, reading)
        return self._version(steps.Correcting, chosen, before, corrections.corrected(before, reading))

    def _namesakes(self, name: names.Name) -> list[Entry]:
        return self.contents.named(self._title(name))

    def _title(self, name: names.Name) -> str:
        """Every week's folder may hold a `transcript.srt`."""
        return (
            f"{name.folder} - {name.title}"
            if len(self.folders[name.title]) > 1 and name.folder
            else name.title
        )

    def _adding(self, name: names.Name, reading: Reading) -> steps.Adding:
        entry = Entry(self._title(name), reading.digest, planned=reading)
        remarks = []
        if self._namesakes(name):
            remarks.append("A lecture of this name is there with other text, so this one gets a number.")
        elif name.language and name.original != name.title:
            remarks.append(
                f"Its name says {languages.name(name.language)}, but it is taken as a lecture of its own."
            )
        return steps.Adding(self.request, reading.name, entry, reading, remarks)

    def _timing(self, entry: Entry, subtitles: Reading) -> Step:
        before = entry.reading()
        return self._version(steps.Timing, entry, before, corrections.timed(before, subtitles))

    def _version(self, kind: type[steps.Correcting], entry: Entry, before: Reading, after: Reading) -> Step:
        if list(after.segments) == list(before.segments):
            return steps.Repeating(self.request, after.name, entry)
        entry.planned, entry.digest = after, after.digest
        return kind(self.request, after.name, entry, before, after)

    def _meant(self, upload: Upload, title: str) -> Entry:
        if self.request.lecture:
            return self.contents.of(self.request.lecture)
        if found := self.contents.named(title):
            return found[0]
        raise InputError(
            f"{upload.name}: no lecture is named “{title}”. Rename it, or upload it on its lecture's page."
        )
