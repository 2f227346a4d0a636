"""Batching and retries, with a scripted model, since a real one cannot be made to fail on demand."""

import threading
from contextlib import closing

import pytest

from mtengine.backends import devices, store
from mtengine.backends.engine import FLAG_MESSAGES, Draft, DraftRequest, Priority
from mtengine.backends.families import Codec
from mtengine.backends.flow import Flow
from mtengine.backends.runner import GREEDY, Output, Runner
from mtengine.backends.scheduler import Scheduler
from mtengine.errors import ModelError
from tests.data import T5

SENTENCE = "We train the model."
GOOD = "Nous formons le modèle."
FAULTS = {
    "empty": "",
    "looping": "Nous formons le modèle le modèle le modèle le modèle.",
    "too_long": "Nous formons le modèle, a déclaré hier le président de la Commission européenne.",
    "lost_letter": "Nous formons le modÿle.",
}


class Scripted(Runner):
    cores = devices.Cores(lanes=1, threads_per_lane=1)
    batch_tokens = 512

    def __init__(self, answer):
        self.answer = answer
        self.seen = []

    def run(self, codec, sources, decoding):
        texts = [codec.decode(source[len(codec.source_prefix) :]) for source in sources]
        self.seen += texts
        return [Output(codec.target_ids(self.answer(text, decoding))) for text in texts]


@pytest.fixture(scope="module")
def codec(model_cache):
    return Codec.load(store.prepare(T5, model_cache).weights, "en", "fr")


@pytest.fixture
def scheduler():
    with closing(Scheduler(lanes=1)) as scheduler:
        yield scheduler


@pytest.fixture
def stream(codec, scheduler):
    def start(model, texts, target="fr"):
        request = DraftRequest(T5, "en", target, tuple(texts))
        return Flow(request, model, Codec.of(codec.vocabulary, "en", target), scheduler).drafts()

    return start


@pytest.fixture
def draft(stream):
    def one(text, answer, target="fr"):
        [event] = stream(Scripted(answer), [text], target)
        return event.drafts[0]

    return one


def echo(text, decoding):
    return text


@pytest.mark.parametrize("flag", FAULTS)
def test_a_fault_is_mended_by_other_decoding(draft, flag):
    assert draft(SENTENCE, lambda text, decoding: FAULTS[flag] if decoding == GREEDY else GOOD) == Draft(GOOD)


@pytest.mark.parametrize("flag", FAULTS)
def test_a_fault_that_stays_is_flagged(draft, flag):
    result = draft(SENTENCE, lambda text, decoding: FAULTS[flag])
    assert result.flag == flag
    assert flag in FLAG_MESSAGES
    assert "unk" not in result.text
    assert "\ufffd" not in result.text


def test_output_in_the_wrong_script_is_retried_and_then_flagged(stream):
    model = Scripted(lambda text, decoding: GOOD)
    [event] = stream(model, [SENTENCE], "hi")
    assert event.drafts == {0: Draft(GOOD, "wrong_script")}
    assert model.seen == [SENTENCE, SENTENCE]


@pytest.mark.parametrize(
    "second", ["then we carefully measure how well it does on new text.", "and wait 250 s."]
)
def test_a_dropped_clause_is_recovered_by_translating_in_halves(draft, second):
    text = f"First we train the model, {second}"
    assert draft(text, lambda text, decoding: text.partition(",")[0]).text.endswith(second)


def test_a_lost_placeholder_is_retried_in_another_form(draft):
    answers = {
        "We call Z1 twice.": "Nous appelons deux fois.",
        "We call [1] twice.": "On appelle [1] deux fois.",
    }
    assert draft("We call f(x) twice.", lambda text, _: answers[text]) == Draft("On appelle f(x) deux fois.")


def test_code_that_the_model_always_drops_is_put_back_and_flagged(draft):
    result = draft("We call f(x) twice.", lambda text, decoding: "Nous appelons deux fois.")
    assert result == Draft("Nous appelons f(x) deux fois.", "misplaced")


def test_a_sound_cue_that_becomes_a_sentence_is_left_as_it_was(draft):
    assert draft("[Music]", lambda text, decoding: FAULTS["too_long"]) == Draft("[Music]", "too_long")


def test_sentences_are_joined_without_spaces_in_a_script_that_has_none(draft):
    assert draft("Yes. No.", echo, "zh").text == "Yes.No."


def test_code_is_not_cut_at_a_full_stop_inside_it(stream):
    model = Scripted(echo)
    list(stream(model, ['Type `say("Hi. Bye.")` now. Then wait.']))
    assert sorted(model.seen) == ["Then wait.", "Type Z1 now."]


@pytest.mark.parametrize(
    "text", ["word " * 3000, "- " * 3000 + "ok", "(" * 3000 + "ok", "ok " + "a_" * 3000, "ok" + "." * 3000]
)
def test_the_model_never_gets_more_than_it_can_read(stream, codec, text):
    model = Scripted(echo)
    [event] = stream(model, [text])
    assert "".join(event.drafts[0].text.split()) == "".join(text.split())
    assert all(len(codec.source_ids(seen)) < 200 for seen in model.seen)


def test_a_repeated_sentence_is_translated_once(stream):
    model = Scripted(echo)
    texts = ["Thank you.", "Good. Thank you.", "Call f(x).", "Call g(y).", "Thank you."]
    drafts = {index: d.text for event in stream(model, texts) for index, d in event.drafts.items()}
    assert drafts == dict(enumerate(texts))
    assert sorted(model.seen) == ["Call Z1.", "Good.", "Thank you."]


def test_the_first_texts_come_first_and_closing_cancels_the_rest(stream, scheduler):
    release = threading.Event()
    texts = [f"Open page {number}." for number in range(5000)]
    model = Scripted(lambda text, decoding: text if text in texts[:6] or release.wait(30) else "")
    events = stream(model, texts)

    assert sorted(next(events).drafts) == list(range(6))
    events.close()
    release.set()

    scheduler.submit(list, Priority.REFRESH, opening=False).result(30)
    assert len(model.seen) < 100


def test_a_model_that_fails_ends_the_request_and_not_the_engine(draft):
    def fail(text, decoding):
        raise ModelError("Out of memory.")

    with pytest.raises(ModelError, match="Out of memory"):
        draft(SENTENCE, fail)
    assert draft(SENTENCE, echo) == Draft(SENTENCE)


@pytest.fixture
def release(scheduler):
    """Keeps the only lane busy until it is set."""
    started, release = threading.Event(), threading.Event()
    scheduler.submit(lambda: (started.set(), release.wait(30)), Priority.PREFILL, opening=False)
    started.wait(30)
    yield release
    release.set()


def test_waiting_batches_run_by_priority_and_then_by_arrival(scheduler, release):
    order = []
    batches = {
        "refresh": Priority.REFRESH,
        "old": Priority.PREFILL,
        "new": Priority.PREFILL,
        "person": Priority.WAITING,
    }
    futures = [
        scheduler.submit(lambda n=name: order.append(n), p, opening=False) for name, p in batches.items()
    ]
    release.set()
    for future in futures:
        future.result(30)
    assert order == ["person", "old", "new", "refresh"]


def test_a_new_requests_opening_batch_does_not_wait_for_an_older_ones_bulk(scheduler, release):
    bulk = scheduler.submit(list, Priority.PREFILL, opening=False)
    assert (
        scheduler.submit(lambda: "first drafts", Priority.PREFILL, opening=True).result(20) == "first drafts"
    )
    assert not bulk.done()
