"""Abbreviations in the scripts of India, which have no capitals to show an initial.

Unicode lays these scripts out alike, so one list in Devanagari serves them all.
"""

import re

from mtengine.segmentation.punctuation import BRAHMIC

LETTER = re.compile(f"[{BRAHMIC}]")
DEVANAGARI, SINHALA, BLOCK = 0x900, 0xD80, 0x80
TO_DEVANAGARI = {code: DEVANAGARI + code % BLOCK for code in range(DEVANAGARI, SINHALA)}
# Malayalam's final consonants have no counterpart.
TO_DEVANAGARI |= str.maketrans("ൻർൽൾ", "नरलल")
# Spellers differ on the length of vowels, and on the signs that silence or alter a consonant.
ROUGHLY = str.maketrans("िुॆॊॉॅइऎऒऐऩॹ", "ीूेोाेईएओएनज", "़्ੱ\u200c\u200d")
ENGLISH_LETTERS = """ए बी सी डी ई एफ एःप जी एच आई आय जे के एल एम एं एन ओ पी क्यू आर एस टी यू वी व्ही भी डब्ल्यू
    डब्लू एक्स वाई वाय जेड झेड"""
TITLES = "डॉ डो ड प्रो प्रा श्री श्रीमती सौ कु मि मिस मो पं स्व रु रू तिरु तिरुमति तिरुमिकु उदा"
# Tamil, Telugu, Kannada and Malayalam shorten names to a syllable, and hardly end sentences with one.
DRAVIDIAN_SYLLABLE = re.compile("(?=[\u0b80-\u0d7f])..?")
PUNJABI_WAS = "ਸੀ"
"""Also the letter C."""
DOTTED = re.compile(rf"[{BRAHMIC}]\.[{BRAHMIC}]{{1,4}}$")
SHORT_FORMS = frozenset(f"{ENGLISH_LETTERS} {TITLES}".translate(ROUGHLY).split())


def is_abbreviation(stem: str) -> bool:
    if DOTTED.search(stem) or (DRAVIDIAN_SYLLABLE.fullmatch(stem) and not stem[1:].isalpha()):
        return True
    return stem != PUNJABI_WAS and stem.translate(TO_DEVANAGARI).translate(ROUGHLY) in SHORT_FORMS
