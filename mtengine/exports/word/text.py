"""Paragraphs and runs."""

import re

from mtengine.exports.escaping import in_xml
from mtengine.exports.word import scripts
from mtengine.exports.word.styles import Style

LATIN = r"A-Za-zÀ-ÖØ-öø-\u024f\u0370-\u052f\u1e00-\u1eff"
COMPLEX = r"\u0590-\u109f\u1780-\u17ff\u1c50-\u1c7f\u200f\uabc0-\uabff\ufb1d-\ufdff\ufe70-\ufefc"
BRACKETED = "|".join(rf"\{left}[^{COMPLEX}\{left}\{right}]*+\{right}" for left, right in ("()", "[]", "{}"))
# Word mirrors a bracket by the direction of its run, so both of a pair must be in runs of one kind.
LATIN_STRETCH = re.compile(
    rf"([{LATIN}]++(?:[^{LATIN}{COMPLEX}0-9()\[\]{{}}\n]*+(?:[{LATIN}0-9]++|{BRACKETED}))*+)"
)
OPEN_TEXT = '<w:t xml:space="preserve">'


def paragraph(style: Style, text: str, language: str = "en") -> str:
    return paragraph_of(style, runs(text, language), language)


def paragraph_of(style: Style, content: str, language: str) -> str:
    properties = f'<w:pStyle w:val="{style}"/>{scripts.bidi(language)}'
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def runs(text: str, language: str, style: str = "") -> str:
    """Latin words within a complex script get runs of their own, to keep their direction and font."""
    look = f'<w:rStyle w:val="{style}"/>' if style else ""
    flag = scripts.run_flag(language)
    parts = LATIN_STRETCH.split(text) if flag else [text]
    return "".join(_run(part, look if at % 2 else look + flag) for at, part in enumerate(parts) if part)


def _run(text: str, properties: str) -> str:
    content = in_xml(text).replace("\r\n", "\n").replace("\r", "\n")
    content = content.replace("\n", f"</w:t><w:br/>{OPEN_TEXT}").replace("\t", f"</w:t><w:tab/>{OPEN_TEXT}")
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{OPEN_TEXT}{content}</w:t></w:r>"
