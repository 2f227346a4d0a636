"""Compares the translation memory with a full scan, and times it.

    python -m benchmarks.memory DATA_FOLDER [--split dev] [--entries 100000 1000000]

To reach a given size, python-docs is padded with sentences made of the first half of one real sentence and
the second half of another.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

import django
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from annotation.memory import likeness
from mtengine import corpora

QUERIES = 8000
_numbers = count()


def sentences(path: Path, language: str = "en", other: str = "fr") -> list[str]:
    return [pair.source for pair in corpora.read_pairs(path, language, other)]


def remember(sources: Sequence[str]) -> int:
    """Makes a memory of them, and returns its language pair's id."""
    from django.db import transaction

    from annotation.models import Origin, Pair, Pool
    from annotation.services import bulk, pools

    language_pair = pools.language_pair(Pool.objects.create(name="Benchmark"), "en", "fr")
    corpus = language_pair.corpora.create(origin=Origin.IMPORT, name="benchmark")
    rows = ((corpus.pk, source, source[::-1], str(next(_numbers))) for source in sources)
    with transaction.atomic():
        bulk.insert(Pair, ("corpus_id", "source", "target", "digest"), rows)
    return language_pair.pk


def recall(language_pair_id: int, sources: Sequence[str], queries: Sequence[str]) -> tuple[int, int]:
    """How often the memory's best fuzzy match scores as a full scan's does, and how often the scan has one.

    Exact matches are left out on both sides, as they are too easy.
    """
    from annotation.memory import matching, shelf

    shelf.complete(language_pair_id)
    distinct = list({likeness.tidy(source) for source in sources})
    folded = [source.casefold() for source in distinct]
    found = cases = 0
    for query in map(likeness.tidy, queries):
        scanned = process.extract(
            query.casefold(), folded, scorer=Levenshtein.normalized_similarity, score_cutoff=0.699, limit=2
        )
        if best := _best_fuzzy(likeness.score(query, distinct[place]) for *_, place in scanned):
            cases += 1
            found += _best_fuzzy(match.score for match in matching.find(language_pair_id, query)[0]) >= best
    return found, cases


def _best_fuzzy(scores: Iterable[int]) -> int:
    return max((score for score in scores if score < likeness.EXACT), default=0)


def spliced(real: Sequence[str]) -> Iterator[str]:
    chance = random.Random(0)
    long = [words for sentence in real if len(words := sentence.split()) >= 6]
    while True:
        first, second = chance.choice(long), chance.choice(long)
        yield " ".join(first[: len(first) // 2] + second[len(second) // 2 :])


def reworded(real: Sequence[str], number: int) -> list[str]:
    """Sentences with a quarter of their characters replaced, in three places, by those of another."""
    chance, result = random.Random(0), []
    for sentence in chance.sample(real, number):
        for _ in range(3):
            size = len(sentence) // 12
            start = chance.randrange(len(sentence) - size + 1)
            sentence = sentence[:start] + chance.choice(real)[:size] + sentence[start + size :]
        result.append(sentence)
    return result


def cpu_ms(action: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - started)


def through_the_view(language_pair_id: int) -> Callable[[str], bytes]:
    """A translator's lookup, from the permission check to the rendered reply."""
    from rest_framework.test import APIRequestFactory, force_authenticate

    from annotation.api.memory import TextMatches
    from annotation.models import Course, LanguagePair, User
    from annotation.services import lectures

    name, language_pair = f"n{next(_numbers)}", LanguagePair.objects.get(pk=language_pair_id)
    course = Course.objects.create(name=name, source="en", pool=language_pair.pool)
    course.language_pairs.add(language_pair)
    member = course.memberships.create(user=User.objects.create_user(name))
    reading = lectures.Reading.of("a.txt", b"Good morning.", "en")
    translation = lectures.create(by=None, course=course, title=name, reading=reading).translations.get()
    view = TextMatches.as_view()

    def look_up(query: str) -> bytes:
        request = APIRequestFactory().get("/", {"q": query})
        force_authenticate(request, member.user)
        response = view(request, pk=translation.pk).render()
        assert response.status_code == 200
        return bytes(response.content)

    return look_up


def print_recall(
    name: str, sources: Sequence[str], queries: Sequence[str], memory: int | None = None
) -> None:
    found, cases = recall(memory or remember(sources), sources, queries)
    print(f"| {name} | {len(sources):,} | {found} of {cases} | {found / cases:.1%} |", flush=True)


def print_speed(sources: Sequence[str], queries: Sequence[str]) -> None:
    from annotation.memory import concordance, files, shelf

    memory = remember(sources)
    making = cpu_ms(shelf.complete, memory)
    look_up = through_the_view(memory)
    loading = cpu_ms(files.load, memory)
    times = sorted(cpu_ms(look_up, query) for query in queries[:1000])
    searching = cpu_ms(concordance.search, memory, "a phrase that is nowhere")
    print_recall("python-docs, padded", sources, queries[: 2 * 10**8 // len(sources)], memory)
    print(
        f"CPU time: a lookup in the view {statistics.median(times):.2f} ms (95% within {times[950]:.2f}), "
        f"making the index {making / 1000:.1f} s, opening it {loading:.1f} ms, "
        f"a concordance search that finds nothing {searching:.0f} ms. "
        f"The index has {files.path(memory).stat().st_size / 1e6:.0f} MB."
    )


def main(data: Path, split: str, sizes: Sequence[int]) -> None:
    docs = data / "parallel/python-docs"
    parts = ("train", "dev", "test")[: 2 + (split == "test")]
    real = [each for part in parts for each in sentences(docs / f"en-fr.{part}.tsv.gz")]
    # Held-out pages have few matches. Settings were chosen on the even rows, and the odd ones report.
    queries = random.Random(0).sample(real[split == "test" :: 2], QUERIES)
    print("| Text | Entries | Best match found | |\n|---|---|---|---|")
    training, held_out = (sentences(docs / f"en-fr.{part}.tsv.gz") for part in ("train", split))
    print_recall("python-docs, held-out pages", training, held_out)
    print_recall("python-docs, each against the rest", real, queries)
    for language in ("hi", "ta", "ur", "th", "zh"):
        news = sentences(data / "multiparallel/ntrex/train.tsv.gz", language, "en")
        print_recall(f"ntrex, {language}, reworded", news, reworded(news, 300))
    for size in sizes:
        print_speed(list(islice(chain(real, spliced(real)), size)), queries)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--entries", type=int, nargs="*", default=[100_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TRANSLINGUA_HOME=home, DJANGO_SETTINGS_MODULE="translingua.settings")
        django.setup()
        from translingua.schema import ensure_schema

        ensure_schema()
        main(options.data, options.split, options.entries)
