"""Hindi's plural and oblique forms, agreement and verb forms, and those of Punjabi and Urdu."""

import re

from mtengine.glossary.inflection.base import Inflection, replaced
from mtengine.glossary.inflection.sounds import sounds, table

HINDI = """
    ओं > अ आ -
    एं > अ -
    ए ई > आ
    उओं उएं > ऊ
    इयों इयां > ई इ इया
    ने नी ता ते ती कर > ना
    एगा एगी एंगे एंगी एं इए > अना ना
    आया आए आई > आना
"""
HINDI_IRREGULAR = {
    "करना": "कर करके किया किए की कीजिए",
    "होना": "हो हुआ हुए हुई होगा होगी होंगे",
    "देना": "दे दिया दिए दी दें देगा देगी देंगे",
    "लेना": "ले लिया लिए ली लें लेगा लेगी लेंगे",
}
# `हिन्दी` and `हिंदी`, `गये` and `गए`, `डॉक्टर` and `डाक्टर`, as sounds.
HINDI_SPELLINGS = [
    (re.compile("ङ(?=[क-घ])|ञ(?=[च-झ])|[णन](?=[ट-ढ])|न(?=[त-धस])|म(?=[प-भ])"), "ं"),
    (re.compile("(?<=[अ-औ])य(?=[एई]ं?$)"), ""),
    (re.compile("ऑ"), "आ"),
]
PUNJABI = """
    ਆਂ > ਅ ਆ -
    ਵਾਂ > -
    ਇਆਂ ਏ ਇਓਂ > ਆ
    ਓਂ > ਅ
"""
URDU = """
    وں > - ہ ا
    یں اں ؤں ئیں ات ان > -
    ے > ہ ا
"""
# Arabic keyboards' letters for Urdu's own, and vowel marks, which are optional.
URDU_LETTERS = str.maketrans("يكه", "یکہ", "\u064b\u064e\u064f\u0650\u0651\u0652")


class Declension(Inflection):
    """For languages that write case as a word of its own, and change only the end of the noun before it."""

    def __init__(self, rules: str) -> None:
        self.endings = table(rules)

    def spelling(self, word: str) -> str:
        return sounds(word).translate(URDU_LETTERS)

    def readings(self, word: str) -> set[str]:
        return {word, *replaced(word, self.endings, shortest=2)}


class Hindi(Declension):
    def __init__(self) -> None:
        super().__init__(HINDI)
        self.irregular = {
            self.spelling(form): sounds(verb)
            for verb, forms in HINDI_IRREGULAR.items()
            for form in forms.split()
        }

    def spelling(self, word: str) -> str:
        word = sounds(word)
        for pattern, replacement in HINDI_SPELLINGS:
            word = pattern.sub(replacement, word)
        return word

    def readings(self, word: str) -> set[str]:
        return super().readings(word) | {self.irregular.get(word, word)}
