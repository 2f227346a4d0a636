"""The published models that cover a language pair, best first."""

from dataclasses import dataclass

from mtengine.backends import codes


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    """On the Hugging Face hub."""
    family: str
    size_mb: int
    """Of the download, roughly."""
    licence: str


NLLB = Entry("facebook/nllb-200-distilled-600M", "NLLB", 2480, "CC BY-NC 4.0")
T5 = Entry("google-t5/t5-small", "T5", 245, "Apache-2.0")
M2M100 = Entry("facebook/m2m100_418M", "M2M-100", 1940, "MIT")
MBART50 = Entry("facebook/mbart-large-50-many-to-many-mmt", "mBART-50", 2450, "MIT")

# Each entry with the languages it reads and those it writes.
RANKING = (
    (NLLB, codes.NLLB, codes.NLLB),
    (T5, ("en",), ("de", "fr", "ro")),
    (M2M100, codes.M2M100, codes.M2M100),
    (MBART50, codes.MBART50, codes.MBART50),
)
# To and from English, these have so much parallel text that a model an eighth of NLLB's size does as well.
OPUS_LANGUAGES = ("cs", "da", "de", "es", "fi", "fr", "it", "nl", "ru", "sv")


def candidates(source: str, target: str) -> list[Entry]:
    """Empty when nothing covers the pair."""
    if codes.find(source, [target]):
        return []
    general = [
        entry for entry, reads, writes in RANKING if codes.find(source, reads) and codes.find(target, writes)
    ]
    return _opus(source, target) + general


def _opus(source: str, target: str) -> list[Entry]:
    pair = [codes.find(tag, ("en", *OPUS_LANGUAGES)) for tag in (source, target)]
    if None in pair or "en" not in pair:
        return []
    return [Entry(f"Helsinki-NLP/opus-mt-{pair[0]}-{pair[1]}", "Marian", 310, "Apache-2.0 or CC BY 4.0")]
