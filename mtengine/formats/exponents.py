"""Exponents and indices in plain text. Left on the line, the exponent of 10³ would make it 103."""

SUPERSCRIPTS = str.maketrans("0123456789+-−ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿⁱ")
SUBSCRIPTS = str.maketrans("0123456789+-−ijkn", "₀₁₂₃₄₅₆₇₈₉₊₋₋ᵢⱼₖₙ")


def raised(text: str) -> str:
    return _shifted(text, SUPERSCRIPTS)


def lowered(text: str) -> str:
    return _shifted(text, SUBSCRIPTS)


def _shifted(text: str, forms: dict[int, int]) -> str:
    """All of it or none, so that the `nd` of 2nd stays as it is."""
    return text.translate(forms) if all(ord(letter) in forms for letter in text.strip()) else text
