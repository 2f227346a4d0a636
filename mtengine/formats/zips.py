"""The ZIP container, which archives and office documents share. Nothing is unpacked to disk."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mtengine.errors import InputError
from mtengine.formats.limits import MAX_UPLOAD_BYTES, MAX_ZIP_MEMBERS, MEGABYTE, check_count, check_size

DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)
ENCRYPTED = 0x1
DIRECTORY_ENTRY = b"PK\x01\x02"
OFFICE_FOLDERS = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_zip(data: bytes, name: str) -> ZipFile:
    check_size(len(data), MAX_UPLOAD_BYTES, name)
    # Listing millions of entries takes minutes. The rough count also sees those of the documents inside.
    check_count(data.count(DIRECTORY_ENTRY) // 50, MAX_ZIP_MEMBERS, "files", name)
    try:
        try:
            # macOS writes names in UTF-8 without saying so.
            return ZipFile(BytesIO(data), metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return ZipFile(BytesIO(data))
    except DAMAGE:
        raise _damaged(name) from None


def read_member(archive: ZipFile, member: ZipInfo, limit: int, name: str) -> bytes:
    if member.flag_bits & ENCRYPTED:
        raise InputError(f"{name}: the file is protected by a password. Pack it again without one.")
    # With the other methods, `zipfile` cannot stop a member that is larger than it claims.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"{name}: the file is packed by an unusual method. Pack it again with Deflate.")
    if member.file_size > limit:
        raise InputError(f"{name}: it unpacks to more than the limit of {limit / MEGABYTE:g} MB. Split it.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except DAMAGE:
        raise _damaged(name) from None


def kind_of(data: bytes) -> str:
    """`docx`, `xlsx`, `pptx`, `odf`, `epub`, `iwork`, `zip` for a plain archive, or nothing for no ZIP."""
    if not is_zip(data):
        return ""
    if data[30:38] == b"mimetype":
        return "epub" if b"epub" in data[38:100] else "odf"
    try:
        names = open_zip(data, "").namelist()
    except InputError:
        # A download that was cut short has lost its directory, but its first name still tells.
        return "docx" if data[30:].startswith((b"[Content_Types]", b"_rels/", b"word/")) else "zip"
    if "[Content_Types].xml" in names or "word/document.xml" in names:
        folders = {name.partition("/")[0] for name in names}
        return next((kind for folder, kind in OFFICE_FOLDERS.items() if folder in folders), "zip")
    return "iwork" if "Index/Document.iwa" in names else "zip"


def _damaged(name: str) -> InputError:
    return InputError(f"{name}: the file is damaged or cut short. Copy or save it again.")
