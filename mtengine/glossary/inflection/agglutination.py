"""Languages that string number, case and particles onto a stem: Tamil and its neighbours.

The tables are model-written, and in the form that `sounds` gives: an ending that starts with a vowel sign
is written with the vowel's own letter.
"""

import re

from mtengine.glossary.inflection.base import Inflection, replaced
from mtengine.glossary.inflection.sounds import is_vowel, sounds, table

SHORTEST_STEM = 3
BOUND = "-"
"""Marks a stem that needs an ending: `மரம்` has the stem `மரத்த்`, which is no word by itself."""


class Agglutination(Inflection):
    def __init__(self, *slots: str, stems: str = "", forms: str = "", elided: str = "") -> None:
        """A word takes at most one ending from each slot.

        `stems` is how a word's end changes before endings, and `forms` how it may without any.
        `elided` is a last vowel that drops before another.
        """
        self.endings = re.compile("".join(f"(?:{'|'.join(map(sounds, slot.split()))})?" for slot in slots))
        self.to_stems, self.to_forms, self.elided = table(stems), table(forms), elided

    def spelling(self, word: str) -> str:
        return sounds(word)

    def stems(self, word: str) -> set[str]:
        forms = {word, *replaced(word, self.to_forms)}
        return forms | {stem + BOUND for stem in forms | replaced(word, self.to_stems)}

    def readings(self, word: str) -> set[str]:
        cuts = [cut for cut in range(SHORTEST_STEM, len(word)) if self.endings.fullmatch(word, cut)]
        before_vowels = (word[:cut] + self.elided for cut in cuts if is_vowel(word[cut]))
        return {word, *(stem + BOUND for stem in (*(word[:cut] for cut in cuts), *before_vowels))}


TAMIL = Agglutination(
    "கள் க்கள் உகள் உக்கள் ய் வ்",
    "இன் இற்",
    """ஐ இல் இன் ஆல் உக்கு க்கு கு உக்காக க்காக காக உக்கான க்கான கான உக்குள் க்குள் குள் உடன் ஓடு உடைய
    இடம் இடமிருந்து இலிருந்து இலான இலுள்ள இடையே அது ஆக ஆன ஆனது ஆகிய ஆகும் உள்ள உ படி அல்ல""",
    "க் ச் த் ப் உம் யும் வும் ம் உமே ஏ யே வே ஓ யோ ஆ யா தான்",
    stems="""
    அம் > அத்த் அங்
    டு > ட்டு
    று > ற்று
    ல் > ல்ல் ற்
    ள் > ள்ள் ட்
    ண் > ண்ண்
    ன் > ன்ன்
    ய் > ய்ய்
    """,
    forms="""
    அம் > அ
    அன் > அர்
    கள் க்கள் > -
    """,
    elided="உ",
)
TELUGU = Agglutination(
    "లు ల ల్ ఉలు ఉల ఉల్",
    "ను ని న్ని కు కి నికి లో లోని లోకి లోను తో పై పైన గా చే నుండి నుంచి కోసం వల్ల న ఐన లా కై ఇ ఉ",
    "నే ఏ ఊ నూ ఓ కే",
    stems="""
    అం > ఆ
    ఉ ఇ > -
    డు > -
    """,
    forms="""
    అం > అ అము
    ము > ం
    డు > డి ళ్ల ళ్ళ ళ్లు ళ్ళు
    లు > - ల
    టు > ట్
    """,
)
KANNADA = Agglutination(
    "ಗಳು ಗಳ್ ರು ರ್ ಅರು ಅರ್ ಯರು ಯರ್ ಯ್ ವ್ ದ್ ನ್ ಇನ್",
    """ಅ ಉ ಅನ್ನು ಅನ್ನ ಅಲ್ಲಿ ಅಲ್ಲಿನ ಅಲ್ಲಿರುವ ಇಂದ ಇಂದಾಗಿ ಇಗೆ ಗೆ ಕ್ಕೆ ಕ್ಕಾಗಿ ಇಗಾಗಿ ಗಾಗಿ ಒಂದಿಗೆ ಒಳಗೆ ಆಗಿ ಆದ
    ಆಗಿದೆ ಆಗಿತ್ತು ಅಂತೆ ಅನ್ನೂ ಅಲ್ಲೂ ಇಗೂ ಗೂ ಕ್ಕೂ ಅವರೆಗೆ ಇಗಿಂತ ಕ್ಕಿಂತ ಅತ್ತ ಊ ಏ""",
    "ಯೇ ಯೂ",
    elided="ಉ",
)
MALAYALAM = Agglutination(
    "കള് ഉകള് ക്കള് അള് മാര് യ് വ്",
    "ഇന് ത്ത്",
    """എ ഇല് ഇലെ ഇലേക്ക് ഇലൂടെ ഉടെ റെ ക്ക് ക്കു ക്കായി ക്കുള്ള ക്കുള്ളില് ക്കിടയില് ഉള്ളില് ഓട് ഓടെ ഓളം
    ആല് ആയി ആയ ഉള്ള ഉമായി""",
    "ഉം യും ഓ യോ ആണ് ഉണ്ട്",
    stems="""
    അം > അങ്ങ്
    ട് > ട്ട്
    ര് > റ്
    റ് > റ്റ്
    ആവ് > ആ
    """,
    forms="""
    അം > അ അത്ത്
    രന് > ര്
    അന് > അര്
    """,
)
MARATHI = Agglutination(
    "आ आं ं",
    """ला ना ने नं नी चा ची चे चं च्या त तील तून स साठी वर वरील वरून मध्ये मधील मधून कडे कडून मुळे शी बद्दल
    सह सोबत नुसार पासून पर्यंत पूर्वी नंतर पैकी पेक्षा हून विषयी द्वारे दरम्यान""",
    "ही च",
    stems="""
    अ > आ
    आ ई ए > य्
    ऊक > उक् उकी
    """,
    forms="""
    अ > ए ई
    आ > ए
    """,
)
GUJARATI = Agglutination("ઓ આ આં", "ને નો ની નું ના નાં માં માંથી થી એ", stems="અ ઓ ઉં > -")
BENGALI = Agglutination("টি টা গুলি গুলো সমূহ দে দের রা এরা", "র এর কে তে এ য় য়ে য়ের", "ও ই", elided="অ")
