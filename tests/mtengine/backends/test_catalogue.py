import subprocess
import sys

import pytest
from transformers.models.m2m_100 import tokenization_m2m_100
from transformers.models.mbart50 import tokenization_mbart50
from transformers.models.nllb import tokenization_nllb

from mtengine.backends import codes
from mtengine.backends.catalogue import candidates
from tests.data import T5


def names(source, target):
    return [entry.name for entry in candidates(source, target)]


@pytest.mark.parametrize(
    "target", ["hi", "bn", "ta", "te", "kn", "ml", "mr", "gu", "pa", "or", "ur", "ne", "sw"]
)
def test_nllb_comes_first_for_indic_and_low_resource_languages(target):
    assert names("en", target)[0] == "facebook/nllb-200-distilled-600M"


def test_t5_is_offered_only_for_its_three_pairs():
    assert [target for target in ("fr", "fr-CA", "de", "ro", "es", "hi") if T5 in names("en-GB", target)] == [
        "fr",
        "fr-CA",
        "de",
        "ro",
    ]
    assert T5 not in names("fr", "en")


def test_a_small_opus_model_comes_first_between_english_and_french():
    assert names("fr", "en-US")[0] == "Helsinki-NLP/opus-mt-fr-en"


@pytest.mark.parametrize(("source", "target"), [("en", "tlh"), ("en", "hi-Latn"), ("en", "en-GB")])
def test_a_pair_that_nothing_covers_has_no_candidates(source, target):
    assert candidates(source, target) == []


@pytest.mark.parametrize(
    ("tag", "listing", "code"),
    [
        ("zh", codes.NLLB, "zho_Hans"),
        ("zh-TW", codes.NLLB, "zho_Hant"),
        ("ar", codes.NLLB, "arb_Arab"),
        ("fa", codes.NLLB, "pes_Arab"),
        ("fa-AF", codes.NLLB, "prs_Arab"),
        ("ko", codes.NLLB, "kor_Hang"),
        ("ja", codes.NLLB, "jpn_Jpan"),
        ("ms", codes.NLLB, "zsm_Latn"),
        ("fil", codes.NLLB, "tgl_Latn"),
        ("no", codes.NLLB, "nob_Latn"),
        ("ks-Deva", codes.NLLB, "kas_Deva"),
        ("sr-Latn", codes.NLLB, None),
        ("nb", codes.M2M100, "no"),
        ("pt-BR", codes.MBART50, "pt_XX"),
        ("zh-Hant", codes.MBART50, None),
    ],
)
def test_a_tag_finds_the_models_own_code(tag, listing, code):
    assert codes.find(tag, listing) == code


def test_the_language_lists_are_those_of_transformers():
    assert list(codes.NLLB) == tokenization_nllb.FAIRSEQ_LANGUAGE_CODES
    assert list(codes.M2M100) == tokenization_m2m_100.FAIRSEQ_LANGUAGE_CODES["m2m100"]
    assert list(codes.MBART50) == tokenization_mbart50.FAIRSEQ_LANGUAGE_CODES


def test_what_the_web_process_imports_brings_no_model_library():
    script = """
import sys
from mtengine.backends import catalogue, engine, remote
catalogue.candidates("en", "hi")
print({"torch", "transformers", "ctranslate2", "tokenizers", "numpy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
