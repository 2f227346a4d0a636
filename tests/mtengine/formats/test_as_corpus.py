"""Transcripts and translation memories, given where a corpus file is expected."""

import pytest

from mtengine.corpora import read_pairs, read_sentences, write_pairs
from mtengine.errors import InputError
from mtengine.pairs import Pair
from tests.mtengine.formats.samples import document

SRT = b"1\n00:00:01,000 --> 00:00:02,000\n[Music] A loop\n\n2\n00:00:02,000 --> 00:00:03,000\nstops. Why?\n"
PARAGRAPHS = ["A loop", "(Refer Slide Time: 00:41)", "stops. Why?"]


@pytest.mark.parametrize(
    "data", [SRT, *(document(each, PARAGRAPHS) for each in ("txt", "docx", "pdf"))], ids=len
)
def test_a_transcript_gives_its_sentences_and_not_its_lines(tmp_path, data):
    (tmp_path / "week3").write_bytes(data)
    assert list(read_sentences(tmp_path / "week3", "en")) == ["A loop stops.", "Why?"]


def test_markup_is_never_stored_as_sentences(tmp_path):
    (tmp_path / "page.txt").write_text("<html>\n<p>A loop stops.</p>\n</html>")
    with pytest.raises(InputError, match="this is an HTML page"):
        list(read_sentences(tmp_path / "page.txt", "en"))


def test_a_translation_memory_gives_its_pairs(tmp_path):
    pairs = [Pair("A loop stops.", "Une boucle s'arrête.")]
    write_pairs(tmp_path / "memory.tmx", pairs, "en", "fr")
    assert list(read_pairs(tmp_path / "memory.tmx", "en", "fr")) == pairs
