"""The text of a Word paragraph, as it reads once every tracked change is accepted."""

from collections.abc import Callable

from lxml.etree import _Element as Element

from mtengine.formats.exponents import lowered, raised

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"

REMOVED = {f"{W}del", f"{W}moveFrom", FALLBACK}
"""A fallback repeats its sibling for older programs."""
NOT_TEXT = REMOVED | {f"{W}{tag}" for tag in ("pPr", "rPr", "sdtPr", "txbxContent", "rt")}
CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
SHIFTS = {"superscript": raised, "subscript": lowered}
# Insert > Symbol stores a position in the Symbol font, not a character.
SYMBOL_FONT = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzDFGLPQSWXY+-=<>£³¹»´¸±¥®¬¶ÑÎåÕòÖ°×",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΞΨ+−=<>≤≥≠≈×÷±∞→←∂∇∈∑∏∫√°⋅",
        strict=True,
    )
)


def paragraph_text(element: Element) -> str:
    """With `\\n` for a line break. Text boxes are left out, as they hold paragraphs of their own."""
    return "".join(map(_text, element))


def setting(properties: Element | None, tag: str) -> str | None:
    """The value of a property such as `jc`: empty if it is there without one, None if it is off."""
    found = None if properties is None else next(properties.iterchildren(W + tag), None)
    value = None if found is None else found.get(f"{W}val", "")
    return None if value in ("0", "false", "off") else value


def _text(element: Element) -> str:
    tag = element.tag
    if tag in READERS:
        return READERS[tag](element)
    return "" if tag in NOT_TEXT else CHARACTERS.get(str(tag)) or paragraph_text(element)


def _run(run: Element) -> str:
    text = paragraph_text(run)
    for style in run.iterchildren(f"{W}rPr"):
        if setting(style, "vanish") is not None:
            return ""
        if shift := SHIFTS.get(setting(style, "vertAlign") or ""):
            return shift(text)
        if (position := setting(style, "position")) and setting(style, "sz") and len(text) < 4:
            return lowered(text) if position.startswith("-") else raised(text)
    return text


def _symbol(symbol: Element) -> str:
    try:
        position = bytes.fromhex(symbol.get(f"{W}char", "")[-2:]).decode("latin-1")
    except ValueError:
        position = ""
    return SYMBOL_FONT.get(position, "\ufffd") if symbol.get(f"{W}font") == "Symbol" else "\ufffd"


def _operand(formula: Element, tag: str, sign: str = "") -> str:
    text = "".join(map(paragraph_text, formula.iterchildren(M + tag)))
    whole = text.isalnum() or (text.startswith("(") and text.find(")") == len(text) - 1)
    return text and sign + (text if whole else f"({text})")


def _sign(formula: Element, tag: str, default: str) -> str:
    found = formula.find(f"*/{M}{tag}")
    return default if found is None else found.get(f"{M}val", "")


def _limits(formula: Element) -> str:
    return _operand(formula, "sub", "_") + _operand(formula, "sup", "^")


def _scripted(formula: Element) -> str:
    return _operand(formula, "e") + _limits(formula)


def _bracketed(formula: Element) -> str:
    inside = _sign(formula, "sepChr", "|").join(map(paragraph_text, formula.iterchildren(f"{M}e")))
    return _sign(formula, "begChr", "(") + inside + _sign(formula, "endChr", ")")


def _joined(between: str, tag: str) -> Callable[[Element], str]:
    return lambda formula: between.join(map(_text, formula.iterchildren(M + tag)))


READERS: dict[object, Callable[[Element], str]] = {
    f"{W}t": lambda text: text.text or "",
    f"{W}r": _run,
    f"{W}sym": _symbol,
    # Equations come out as a person would type them on one line: (a+b)/2, x^2, ∑_(i=1)^n x_i.
    f"{M}t": lambda text: text.text or "",
    f"{M}f": lambda fraction: _operand(fraction, "num") + _operand(fraction, "den", "/"),
    f"{M}sSup": _scripted,
    f"{M}sSub": _scripted,
    f"{M}sSubSup": _scripted,
    f"{M}d": _bracketed,
    f"{M}rad": lambda root: _operand(root, "deg") + _operand(root, "e", "√"),
    f"{M}nary": lambda total: _sign(total, "chr", "∫") + _limits(total) + _operand(total, "e", " "),
    f"{M}acc": lambda accented: _operand(accented, "e") + _sign(accented, "chr", "\u0302"),
    f"{M}limLow": lambda limit: _operand(limit, "e") + _operand(limit, "lim", "_"),
    f"{M}fName": lambda name: f"{paragraph_text(name)} ",
    f"{M}m": _joined("; ", "mr"),
    f"{M}mr": _joined(", ", "e"),
    f"{M}eqArr": _joined("; ", "e"),
}
