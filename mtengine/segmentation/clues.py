"""Hints at the end of a sentence that need no learning: commas, capitals and a few telling words."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from mtengine import languages

MARKS = dict.fromkeys(",，、،၊", 2.5) | dict.fromkeys(";:；：؛—", 4.0)
CAPITAL = 3.0

Hints = dict[str, float]
"""Patterns for a whole word, and what each adds to the log odds."""

AFTER: dict[str, Hints] = {
    "fr": {
        "les?|la|une?|des?|du|à|aux?|et|ou|en|dans|pour|sur|avec|par|que|qui|ce|nous|vous|est|si|mais": -3
    },
    "hi": {"है|हैं|था|थे|थी|थीं|हूँ|हूं|चाहिए|.+(?:ेगा|ेगी|ेंगे|एगा|एगी|एंगे|ोगा|ोगी|ोंगे)": 4, "का|की|के|को|में|से|ने|कि|और": -2},
    "ko": {".+(?:니다|[었았했였는한된있없이]다|[어아해세에예]요|죠)": 5},
    "th": {
        '.*(?:ครับ|ค่ะ|คะ|[?!]["”]?)': 5,
        r"[^\p{Thai}]*|.*(?:\d|ว่า|คือ|เช่น|และ|หรือ|ของ|ได้แก่|[เแโใไ])": -3,
        ".*(?:แล้ว|ด้วย|ได้|กล่าว|นี้|ขึ้น|เลย|ไป|มา|มาก|กัน|อยู่)": 1,
        ".{7,}": 1,  # Thai puts spaces only between clauses and sentences.
    },
    "ur": {"ہے|ہیں|تھا|تھے|تھی|تھیں|ہوں|گا|گی|گے|چاہیے": 4, "کا|کی|کے|کو|میں|سے|نے|کہ|اور": -2},
}
BEFORE: dict[str, Hints] = {
    "fr": {
        "donc|alors|mais|ensuite|maintenant|voici|voilà|cependant|enfin|nous|vous|il|je|cela|c['’]est|si": 1.5
    },
    "hi": {"कि|और|जो|जि[सन].*|तो|या|क्योंकि|जब|है|हैं|था|थे|थी": -4},
    "th": {
        "(?:และ|หรือ|ที่|ซึ่ง|เพื่อ|โดย|ของ|กับ|จะ|ได้|ว่า|ก็|ๆ|เช่น|เป็น|คือ|ให้|จาก|ถึง|เพราะ"
        "|เนื่องจาก|รวม|พร้อม|ยัง|จึง).*": -4,
        '["“]?(?:เขา|เธอ|ฉัน|ผม|เรา|พวก|คุณ|มัน|นี่|นั่น|นาย|อย่างไรก็|นอกจากนี้|ดังนั้น|ทั้งนี้|ต่อไป|ตอนนี้).*': 2,
        "(?:การ|แต่|หาก|ถ้า|เมื่อ|หลังจาก|สำหรับ).*": 1.2,
        r"[\d(ะาำ].*|.{1,4}": -2,
    },
    "ur": {"کہ|اور|جو|جس|جن|تو|یا|کیونکہ|جب|ہے|ہیں|تھا|تھے|تھی": -4},
}


def bonuses(words: Sequence[str], language: str) -> list[float]:
    """For each word, what to add to the log odds that a sentence ends after it."""
    distinct = set(words)
    after = {word: MARKS.get(word[-1], 0.0) for word in distinct}
    before = {word: CAPITAL * _opens_with_a_capital(word, distinct) for word in distinct}
    for found, hints in ((after, AFTER), (before, BEFORE)):
        for pattern, bonus in hints.get(languages.primary(language), {}).items():
            for word in filter(regex.compile(pattern, regex.IGNORECASE).fullmatch, distinct):
                found[word] += bonus
    return [after[word] + before[following] for word, following in pairwise([*words, words[0]])]


def _opens_with_a_capital(word: str, words: set[str]) -> bool:
    """A word that is also written small is no name. Nor is `I` or `I'm` a sign of anything."""
    return word[0].isupper() and word[1:2].islower() and word.lower() in words
