"""What Word must be told about a language."""

from functools import cache

import langcodes

from mtengine import languages
from mtengine.recueing.limits import INDIC_SCRIPTS

LATIN_FONT = "Calibri"
# Fonts that come with Windows. Elsewhere, a word processor puts in one of its own for the script.
COMPLEX_FONTS = (
    dict.fromkeys(INDIC_SCRIPTS, "Nirmala UI")
    | dict.fromkeys(languages.RIGHT_TO_LEFT_SCRIPTS, "Arial")
    | dict.fromkeys(["Khmr", "Laoo", "Thai"], "Leelawadee UI")
    | {"Mymr": "Myanmar Text", "Tibt": "Microsoft Himalaya"}
)
# Urdu is read in Nastaliq, and Arial has only Naskh.
LANGUAGE_FONTS = {"ur": "Noto Nastaliq Urdu"}
EAST_ASIAN_FONTS = {
    "Hans": "Microsoft YaHei",
    "Hant": "Microsoft JhengHei",
    "Jpan": "Yu Gothic",
    "Kore": "Malgun Gothic",
}


def fonts(language: str) -> str:
    script = languages.script(language)
    if script in COMPLEX_FONTS:
        font = LANGUAGE_FONTS.get(languages.primary(language), COMPLEX_FONTS[script])
        return f'<w:rFonts w:cs="{font}"/>'
    return f'<w:rFonts w:eastAsia="{EAST_ASIAN_FONTS[script]}"/>' if script in EAST_ASIAN_FONTS else ""


def proofing(language: str) -> str:
    """Word keeps three languages, one for each kind of script. Latin words in the others count as English."""
    script = languages.script(language)
    if script in COMPLEX_FONTS:
        return f'<w:lang w:val="en-US" w:bidi="{_locale(language)}"/>'
    if script in EAST_ASIAN_FONTS:
        return f'<w:lang w:val="en-US" w:eastAsia="{_locale(language)}"/>'
    return f'<w:lang w:val="{_locale(language)}"/>'


@cache
def bidi(language: str) -> str:
    """What makes a paragraph start at the right."""
    return "<w:bidi/>" if languages.direction(language) == "rtl" else ""


@cache
def run_flag(language: str) -> str:
    """What makes Word apply the complex-script font, size and language to a run."""
    if bidi(language):
        return "<w:rtl/>"
    return "<w:cs/>" if languages.script(language) in COMPLEX_FONTS else ""


def _locale(language: str) -> str:
    """Proofing tools are named with a region: `hi-IN` for `hi`, and `zh-TW` for `zh-Hant`."""
    given = langcodes.get(language)
    script = None if given.script in EAST_ASIAN_FONTS else given.script
    return "-".join(filter(None, [given.language, script, given.maximize().territory]))
