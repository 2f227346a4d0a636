"""The look of a document. It is all in styles, so that one change in Word reaches every paragraph."""

from enum import StrEnum

from mtengine.exports.marks import Mark
from mtengine.exports.word import scripts

FILLS = {Mark.DRAFT: "FFF2CC", Mark.UNCONFIRMED: "DDEBF7", Mark.GAP: "FADBD8"}
BOLD = "<w:b/><w:bCs/>"
KEEP_WITH_NEXT = "<w:keepNext/>"
CENTRED = '<w:jc w:val="center"/>'


class Style(StrEnum):
    TITLE = "Title"
    NOTICE = "Notice"
    SLIDE = "Slide"
    SOURCE = "Source"
    TRANSLATION = "Translation"
    COLUMN = "Column"
    KEY = "Key"
    FOOTER = "Footer"


def shading(fill: str) -> str:
    return f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'


def mark_style(mark: Mark) -> str:
    return mark.name.capitalize()


def definitions(source: str, target: str) -> str:
    """The content of `styles.xml`. The schema fixes the order of properties, and Word enforces it."""
    grey, font = '<w:color w:val="595959"/>', scripts.LATIN_FONT
    paragraphs = {
        Style.TITLE: (
            scripts.bidi(source) + _spacing(120, 360) + "<w:contextualSpacing/>" + CENTRED,
            _in_language(source, BOLD + _size(14)),
        ),
        Style.NOTICE: (_spacing(60, 160), '<w:i/><w:iCs/><w:color w:val="8A3B00"/>' + _size(10)),
        Style.SLIDE: (KEEP_WITH_NEXT + _spacing(240, 80), BOLD + _size(10)),
        Style.SOURCE: (scripts.bidi(source), _in_language(source, grey + _size(11))),
        Style.TRANSLATION: (scripts.bidi(target), _in_language(target, _size(11))),
        Style.COLUMN: (KEEP_WITH_NEXT, BOLD + _size(10)),
        Style.KEY: (_spacing(40, 40), "<w:noProof/>" + grey + _size(7)),
        Style.FOOTER: (CENTRED, grey + _size(9)),
    }
    return (
        "<w:docDefaults><w:rPrDefault><w:rPr>"
        f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}" w:cs="{font}"/>{_size(11)}{scripts.proofing("en")}'
        "</w:rPr></w:rPrDefault>"
        f"<w:pPrDefault><w:pPr><w:widowControl/>{_spacing(80, 120)}</w:pPr></w:pPrDefault></w:docDefaults>"
        '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>'
        + "".join(_paragraph_style(style, *properties) for style, properties in paragraphs.items())
        + "".join(_character_style(mark_style(mark), shading(fill)) for mark, fill in FILLS.items())
    )


def _paragraph_style(name: str, paragraph: str, run: str) -> str:
    return (
        f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/>'
        f"<w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>"
    )


def _character_style(name: str, run: str) -> str:
    return (
        f'<w:style w:type="character" w:styleId="{name}"><w:name w:val="{name}"/>'
        f"<w:rPr>{run}</w:rPr></w:style>"
    )


def _in_language(language: str, look: str) -> str:
    return scripts.fonts(language) + look + scripts.proofing(language)


def _size(points: int) -> str:
    return f'<w:sz w:val="{2 * points}"/><w:szCs w:val="{2 * points}"/>'


def _spacing(before: int, after: int) -> str:
    return f'<w:spacing w:before="{before}" w:after="{after}"/>'
