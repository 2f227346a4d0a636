import pytest
import sacrebleu

from mtengine.errors import InputError
from mtengine.evaluation import chrf_from, chrf_statistics, score

OUTPUTS = ["Nous appelons la méthode fit sur l'objet.", "Le taux d'apprentissage est trop grand, hélas."]
REFERENCES = ["On appelle la méthode fit sur l'objet.", "Hélas, le taux d'apprentissage est trop élevé."]


def test_french_scores_are_those_of_plain_sacrebleu():
    scores = score(OUTPUTS, REFERENCES, "fr")
    assert scores.bleu == sacrebleu.corpus_bleu(OUTPUTS, [REFERENCES]).score
    assert scores.chrf == sacrebleu.corpus_chrf(OUTPUTS, [REFERENCES], word_order=2).score
    assert scores.ter == sacrebleu.corpus_ter(OUTPUTS, [REFERENCES]).score


def test_backticks_and_curly_apostrophes_earn_and_cost_nothing():
    typeset = [text.replace("'", "’").replace("fit", "`fit`") for text in REFERENCES]
    assert score(OUTPUTS, typeset, "fr") == score(OUTPUTS, REFERENCES, "fr")
    assert score(typeset, REFERENCES, "fr").ter == 0
    assert "backticks removed, ’ read as '" in score(OUTPUTS, typeset, "fr").signature


@pytest.mark.parametrize(
    ("language", "output", "reference", "tokeniser"),
    [
        ("zh", "我们今天训练一个模型。", "我们明天训练一个模型。", "zh"),
        ("zh-Hant", "我們今天訓練一個模型。", "我們明天訓練一個模型。", "zh"),
        ("ja", "今日はモデルを学習させます。", "明日はモデルを学習させます。", "char"),
        ("th", "วันนี้เราจะฝึกแบบจำลองใหม่", "พรุ่งนี้เราจะฝึกแบบจำลองใหม่", "char"),
        ("hi", "आज हम एक नया मॉडल बनाएँगे ।", "कल हम एक नया मॉडल बनाएँगे।", "intl"),
    ],
)
def test_one_wrong_word_costs_only_a_little_in_any_script(language, output, reference, tokeniser):
    scores = score([output], [reference], language)
    assert 60 < scores.bleu < 100
    assert 0 < scores.ter <= 50
    assert f"tok:{tokeniser}|" in scores.signature


def test_sentence_statistics_add_up_to_the_corpus_score():
    totals = [sum(column) for column in zip(*chrf_statistics(OUTPUTS, REFERENCES), strict=True)]
    assert chrf_from(totals) == score(OUTPUTS, REFERENCES, "fr").chrf


def test_empty_outputs_score_nothing():
    scores = score(["", ""], REFERENCES, "fr")
    assert (scores.bleu, scores.chrf, scores.ter) == (0, 0, 100)


@pytest.mark.parametrize(("outputs", "references"), [([], []), (OUTPUTS[:1], REFERENCES)])
def test_outputs_without_a_reference_each_are_refused(outputs, references):
    with pytest.raises(InputError, match="Cannot score"):
        score(outputs, references, "fr")
