from unicodedata import normalize

import pytest

from mtengine.finding import Search, replaced


@pytest.mark.parametrize(
    ("search", "text", "result"),
    [
        (Search("a.b", r"\1"), "a.b axb", r"\1 axb"),
        (Search("été", "hiver"), "Été, ÉTÉ, été", "Hiver, Hiver, hiver"),
        (Search("été", "hiver", match_case=True), "Été, été", "Été, hiver"),
        (Search("été", "hiver"), normalize("NFD", "à l’été né"), normalize("NFD", "à l’hiver né")),
        (Search("e", "a"), normalize("NFD", "née"), normalize("NFD", "néa")),
        (Search("việt", "x"), "viê\u0323t", "x"),
        (Search("\u095bरा", "कुछ"), "\u091c\u093cरा \u095bरा", "कुछ कुछ"),
        (Search("कम", "अधिक", whole_word=True), "कम कमी रकम कम।", "अधिक कमी रकम अधिक।"),
        (Search("模型", "网络", whole_word=True), "这个模型很好", "这个网络很好"),
        (Search("fit", "x", whole_word=True), "用fit和 refit Fit", "用x和 refit X"),
        (Search("c++", "C", whole_word=True), "c++17 abc++", "C17 abc++"),
    ],
)
def test_plain_text_is_found_in_any_script_and_encoding(search, text, result):
    assert replaced(text, search.hits(text)) == result
