from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest

from mtengine.errors import InputError
from mtengine.formats.archives import natural_order, unpack
from mtengine.formats.limits import MAX_ZIP_MEMBERS
from tests.mtengine.formats.samples import docx, paragraph, pdf, zipped

# Where a directory entry keeps its flags and its member's size.
FLAGS, SIZE = 8, 24


def unpacked(data):
    return [(path, c if isinstance(c, bytes) else str(c)) for path, c in unpack(data, "course.zip")]


def with_first_entry(data, field, value):
    at = data.index(b"PK\x01\x02") + field
    return data[:at] + value + data[at + len(value) :]


def test_names_sort_as_a_person_would_sort_them():
    names = ["1.srt", "Intro.srt", "intro2.srt", "week2.srt", "week2.1.srt", "week2/a.srt", "Week10.srt"]
    assert sorted(names[3:] + names[:3], key=natural_order) == names


def test_members_come_in_natural_order_without_folders_and_litter():
    litter = ["a/", "__MACOSX/a/._2.srt", "a/.DS_Store", "Thumbs.db", "a/~$notes.docx"]
    data = zipped({"a/10.srt": "ten", "a\\2.srt": "two", "../हिंदी.txt": "hi"} | dict.fromkeys(litter, ""))
    assert unpacked(data) == [("a/2.srt", b"two"), ("a/10.srt", b"ten"), ("हिंदी.txt", b"hi")]


@pytest.mark.parametrize(
    "data",
    [
        b"Hello.",
        b"",
        pdf(["Hi."]),
        docx(paragraph("Hi.")),
        docx("")[:-30],
        zipped({"mimetype": "opendocument"}),
    ],
    ids=["text", "empty", "pdf", "docx", "cut docx", "odt"],
)
def test_anything_but_a_plain_zip_comes_back_as_it_is(data):
    assert unpacked(data) == [("course.zip", data)]


def test_a_document_in_a_zip_stays_whole():
    document = docx(paragraph("Hi."))
    assert unpacked(zipped({"a.docx": document}, ZIP_STORED)) == [("a.docx", document)]


def test_a_name_in_utf_8_that_does_not_say_so_is_read():
    data = zipped({"leXXon.srt": "x"}).replace(b"XX", "ç".encode())
    assert unpacked(data) == [("leçon.srt", b"x")]


GOOD = zipped({"1.srt": "first", "2.srt": "second"}, ZIP_STORED)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (GOOD.replace(b"first", b"worst"), "1.srt: the file is damaged"),
        (with_first_entry(GOOD, FLAGS, b"\x01"), "1.srt: the file is protected by a password"),
        (with_first_entry(GOOD, SIZE, b"\x02"), "1.srt: the file is damaged"),
        (with_first_entry(GOOD, SIZE, (201_000_000).to_bytes(4, "little")), "more than the limit of 200 MB"),
    ],
    ids=["corrupt", "encrypted", "larger than it claims", "too large"],
)
def test_one_bad_member_does_not_stop_the_others(data, cause):
    (_, error), second = unpacked(data)
    assert cause in error and second == ("2.srt", b"second")


def test_a_method_whose_expansion_cannot_be_bounded_is_refused():
    assert "Pack it again with Deflate" in unpacked(zipped({"1.srt": "x"}, ZIP_BZIP2))[0][1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (GOOD[:-30], "the file is damaged or cut short"),
        (zipped({}), "the ZIP holds no files"),
        (
            zipped({f"{n}.srt": "" for n in range(MAX_ZIP_MEMBERS + 1)}),
            "the file is over the limit of 2,000 files",
        ),
        (with_first_entry(GOOD, SIZE, b"\0\0\0\x7f"), "the ZIP unpacks to more than the limit of 500 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_zip_is_refused_before_any_member(data, cause):
    with pytest.raises(InputError, match=f"course.zip: {cause}"):
        next(unpack(data, "course.zip"))
