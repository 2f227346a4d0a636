"""From the lines of a document to a transcript. Plain text, DOCX and PDF all go this one way."""

from collections.abc import Sequence

from mtengine.cues import Transcript
from mtengine.errors import InputError
from mtengine.formats.limits import MAX_CUES, MAX_DOCUMENT_CHARACTERS, MAX_DOCUMENT_LINES, check_count
from mtengine.formats.prose import garbling, stamps
from mtengine.formats.prose.estimates import estimate
from mtengine.formats.prose.layout import Page
from mtengine.formats.prose.pages import join_pages
from mtengine.formats.prose.passages import passages
from mtengine.formats.prose.titles import split_title_block
from mtengine.formats.prose.wrapping import unwrap


def transcript(format_id: str, pages: list[Page], name: str, remarks: Sequence[str] = ()) -> Transcript:
    """`remarks` are the reader's own."""
    check_count(sum(map(len, pages)), MAX_DOCUMENT_LINES, "lines", name)
    text = "\n".join(line.text for page in pages for line in page)
    check_count(len(text), MAX_DOCUMENT_CHARACTERS, "characters", name)
    garbling.refuse_legacy_text(text, name)
    lines, about_pages = join_pages(pages)
    title_block, lines = split_title_block(lines)
    parts = passages(stamps.paragraphs(lines) or unwrap(lines))
    if not any(part.text for part in parts):
        raise InputError(f"{name}: the file has no text to translate. {' '.join(remarks)}".strip())
    check_count(len(parts), MAX_CUES, "paragraphs", name)
    cues, about_times = estimate(parts)
    extras = {"title_block": "\n".join(title_block), "times": "" if cues[0].start_ms is None else "estimated"}
    kept = {key: value for key, value in extras.items() if value}
    return Transcript(format_id, cues, kept, (*remarks, *about_pages, *about_times))
