"""Fits the weights of pauses and cue ends, on lectures laid out in every way that tools lay them out."""

from collections.abc import Iterator

import numpy as np

from mtengine.segmentation import timing
from mtengine.segmentation.learning import samples
from mtengine.segmentation.learning.samples import Sample, Token
from mtengine.segmentation.speech import listen
from mtengine.segmentation.weights import Floats

RIDGE = 2.0


def fit(lectures: list[tuple[list[Token], Floats]]) -> tuple[Floats, Floats]:
    """The weights of phrasing and of the evidence, from words and what the network makes of them."""
    cases = [
        (_layout(each), by_words, np.array(each.ends))
        for words, by_words in lectures
        for each in _layouts(words)
    ]
    signs = [timing.signs_of_phrasing(layout, by_words) for layout, by_words, _ in cases]
    shares = [layout.ends_cue[ends].mean() for layout, _, ends in cases]
    phrasing = np.linalg.lstsq(np.array(signs), np.array(shares))[0]
    evidence = np.vstack([timing.evidence(layout, by_words, phrasing) for layout, by_words, _ in cases])
    return phrasing, _logistic_regression(evidence, np.concatenate([ends for *_, ends in cases]))


def _layouts(words: list[Token]) -> Iterator[Sample]:
    captioned = samples.as_captioned(words)
    yield from (captioned, captioned, samples.touching(captioned), samples.untimed(captioned))
    live = samples.hesitant(words)
    for flowed in (
        samples.reflowed(live, 80),
        samples.reflowed(live, 40, pause_ms=1000),
        samples.reflowed(live, 42, lines=2, phrasing=0.1, pause_ms=600),
        samples.reflowed(live, 110, phrasing=0.4, pause_ms=300),
    ):
        yield from (flowed, samples.touching(flowed))
    yield samples.untimed(samples.reflowed(live, 70, pause_ms=600))
    yield samples.as_paragraph(words)


def _layout(sample: Sample) -> timing.Layout:
    speech = listen(sample.cues)
    return timing.layout_of([word for turn in speech.turns for word in turn], speech)


def _logistic_regression(evidence: Floats, ends: Floats) -> Floats:
    """By Newton's method."""
    weights = np.zeros(evidence.shape[1])
    for _ in range(12):
        chances = timing.chances(evidence @ weights)
        curvature = (evidence.T * chances * (1 - chances)) @ evidence + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, evidence.T @ (chances - ends) + RIDGE * weights)
    return weights
