"""The ZIP file around a document's body."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from mtengine.exports.base import TranslatedLecture
from mtengine.exports.escaping import in_xml
from mtengine.exports.word import styles
from mtengine.exports.word.text import paragraph_of

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
PACKAGE_TYPE = "application/vnd.openxmlformats-package"
MEDIA_TYPE = f"{WORD_TYPE}.document"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# A4, in twentieths of a point.
PAGE_WIDTH, PAGE_HEIGHT = 11906, 16838
SIDE_PARTS = ("styles", "settings", "footer")
# Without this, Word opens the file in the compatibility mode of Word 2007.
SETTINGS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)
PAGE_NUMBER = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'


def pack(lecture: TranslatedLecture, body: Iterable[str], margin: int = 1440) -> bytes:
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relationships(
            document=(f"{RELATIONS}/officeDocument", "word/document.xml"),
            core=(f"{SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
        ),
        "word/document.xml": _part("document", f"<w:body>{''.join(body)}{_section(margin)}</w:body>"),
        "word/_rels/document.xml.rels": _relationships(
            **{part: (f"{RELATIONS}/{part}", f"{part}.xml") for part in SIDE_PARTS}
        ),
        "word/styles.xml": _part("styles", styles.definitions(lecture.source, lecture.target)),
        "word/settings.xml": _part("settings", SETTINGS),
        "word/footer.xml": _part("ftr", paragraph_of(styles.Style.FOOTER, PAGE_NUMBER, "en")),
        "docProps/core.xml": _properties(lecture),
    }
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(ZipInfo(name), DECLARATION + xml, ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()


def _part(root: str, content: str) -> str:
    namespaces = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}"'
    return f"<w:{root} {namespaces}>{content}</w:{root}>"


def _section(margin: int) -> str:
    return (
        '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>'
        f'<w:pgSz w:w="{PAGE_WIDTH}" w:h="{PAGE_HEIGHT}"/>'
        f'<w:pgMar w:top="1200" w:right="{margin}" w:bottom="1200" w:left="{margin}" '
        'w:header="600" w:footer="600" w:gutter="0"/></w:sectPr>'
    )


def _content_types() -> str:
    types = {f"/word/{part}.xml": f"{WORD_TYPE}.{part}" for part in SIDE_PARTS}
    types |= {
        "/word/document.xml": f"{MEDIA_TYPE}.main",
        "/docProps/core.xml": f"{PACKAGE_TYPE}.core-properties",
    }
    return (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{PACKAGE_TYPE}.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(f'<Override PartName="{part}" ContentType="{kind}+xml"/>' for part, kind in types.items())
        + "</Types>"
    )


def _relationships(**links: tuple[str, str]) -> str:
    listed = (
        f'<Relationship Id="{key}" Type="{kind}" Target="{part}"/>' for key, (kind, part) in links.items()
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{"".join(listed)}</Relationships>'


def _properties(lecture: TranslatedLecture) -> str:
    return (
        f'<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{in_xml(lecture.title)}</dc:title><dc:language>{lecture.target}</dc:language>"
        "</cp:coreProperties>"
    )
