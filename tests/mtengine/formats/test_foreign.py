import gzip

import pytest

from tests.mtengine.formats.samples import refusal, texts, zipped

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (OLE + bytes(600), "an old Office file, such as a .doc. Save it as DOCX"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        (
            zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
            "an OpenDocument file. Save it as DOCX",
        ),
        (zipped({"[Content_Types].xml": "", "ppt/presentation.xml": ""}), "a PowerPoint presentation"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "an Excel workbook"),
        (zipped({"1.srt": ""}), "a ZIP archive. Unpack it"),
        (gzip.compress(b"Hello."), "an archive, but not a ZIP"),
        (rb"{\rtf1\ansi Hello.}", "an RTF document"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"\0\0\0\x18ftypmp42", "a video or sound recording"),
        (b"ID3\x04\0", "a video or sound recording"),
        (b"\n<!doctype html>\n<title>Week 3</title>", "an HTML page"),
        ("<html><p>Hello.</p></html>".encode("utf-16"), "an HTML page"),
        (b'<?xml version="1.0"?>\n<tt xmlns="urn:x"/>', "a TTML subtitle file. Convert it to SRT"),
        (b'<?xml version="1.0"?>\n<!DOCTYPE tmx>\n<tmx version="1.4"/>', "a TMX or XLIFF file"),
        (b"<transcript>\n<text>Hello.</text>\n</transcript>", "an XML file"),
        (b'[\n  {\n    "text": "Hello."}]', "a JSON file"),
        (b"[Script Info]\nTitle: Week 3", "SubStation Alpha"),
        (b"{0}{25}Hello.", "MicroDVD"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused_with_what_it_is(data, what):
    message = refusal(data, "week3.txt")
    assert message.startswith("week3.txt: ") and what in message


@pytest.mark.parametrize(
    "text", ["<p> opens a paragraph.", "ID3 builds trees.", "BM25 ranks pages.", "{x} is a set."]
)
def test_prose_that_starts_like_another_format_is_prose(text):
    assert texts(text) == [text]


@pytest.mark.parametrize("name", ["week3.srt", "WEEK3.VTT", "week3.sbv"])
def test_subtitles_that_have_lost_their_times_are_not_read_as_prose(name):
    assert refusal(b"1\nHello.\n\n2\nBye.\n", name).startswith(f"{name}: no subtitle times were found")


def test_subtitles_whose_times_are_all_damaged_are_refused_with_the_first_line():
    assert "week3.srt, line 2: " in refusal(b"1\n00:00:0x,000 --> 00:00:0y,000\nHello.\n", "week3.srt")
