"""Vietnamese does not inflect, but it has two places for a tone mark and two spellings of a final `i`."""

import re
import unicodedata

from mtengine.glossary.inflection.base import Inflection

TONE = re.compile("[\u0300\u0301\u0303\u0309\u0323]")
FINAL_Y = re.compile(r"^([hklmst]|qu)y$")


class Vietnamese(Inflection):
    def spelling(self, word: str) -> str:
        letters = unicodedata.normalize("NFD", word)
        return FINAL_Y.sub(r"\1i", TONE.sub("", letters)) + "".join(TONE.findall(letters))
