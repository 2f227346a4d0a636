"""The commands, each in a process of its own on a home that starts empty."""

import json
import random
import zipfile

import pytest

from mtengine import formats
from mtengine.corpora import read_pairs, write_pairs
from mtengine.pairs import Pair
from tests.data import HF_COURSE, T5, needs_data
from tests.samples import DEMO_PAIRS, FRENCH, LECTURE, NPTEL, SENTENCES

EN_FR = ("--source", "en", "--target", "fr")


@pytest.fixture
def lecture(tmp_path):
    (tmp_path / "week1.srt").write_bytes(LECTURE)
    return tmp_path / "week1.srt"


def cues(path):
    return formats.read(path.read_bytes(), path.name).cues


def test_segment_prints_sentences_with_their_times(installation, lecture):
    rows = [
        json.loads(line) for line in installation.run("segment", lecture, "--language", "en").splitlines()
    ]
    assert rows[0] == {"text": SENTENCES[0], "start_ms": 1000, "end_ms": 5000}
    assert len(rows) == 3


def test_translate_keeps_the_format_or_the_lines(installation, lecture, tmp_path):
    translated = installation.run("translate", lecture, *EN_FR, "--model", T5)
    assert translated.strip().endswith("4\n00:00:10,000 --> 00:00:12,000\nLa maison est petite.")
    (tmp_path / "lines.txt").write_text("The house is small.\n\n42\n")
    lines = installation.run("translate", tmp_path / "lines.txt", *EN_FR, "--model", T5, "--lines")
    assert lines == "La maison est petite.\n\n42\n"


def test_evaluate_prints_scores_with_their_signature(installation, tmp_path):
    (tmp_path / "test.tsv").write_text("en\tfr\nThe house is small.\tLa maison est petite.\n")
    scores = json.loads(installation.run("evaluate", tmp_path / "test.tsv", *EN_FR, "--model", T5, "--json"))
    assert (round(scores["bleu"]), round(scores["chrf"]), scores["ter"]) == (100, 100, 0)
    assert "tok:13a" in scores["signature"]


def test_lectures_go_in_drafted_and_come_out_only_as_asked(installation, lecture, tmp_path):
    installation.run(
        "import_lectures", lecture, "--course", "Physics", *EN_FR, "--target", "de", "--model", T5
    )
    export = (
        "export_lectures",
        "--course",
        "Physics",
        "--target",
        "de",
        "--format",
        "vtt",
        "--out",
        tmp_path,
    )
    assert "Add --drafts" in installation.attempt(*export).stderr
    assert installation.run(*export, "--drafts") == f"{tmp_path / 'week1.de.vtt'}\n"
    assert cues(tmp_path / "week1.de.vtt")[-1].text == "Das Haus ist klein."
    assert f"English to French\tv1\tserving\t{T5}" in installation.run("models", "list")


def test_a_preview_leaves_nothing_and_a_transcript_gets_times_a_translation_and_a_zip(installation, tmp_path):
    for name, content in {"week1.txt": NPTEL, "video.srt": LECTURE, "week1.fr.sbv": FRENCH}.items():
        (tmp_path / name).write_bytes(content)
    course = ("--course", "Physics", *EN_FR)
    assert "3 sentences" in installation.run("import_lectures", tmp_path / "week1.txt", *course, "--preview")
    export = ("export_lectures", "--course", "Physics", "--target", "fr", "--out", tmp_path / "all.zip")
    assert "no course named" in installation.attempt(*export).stderr
    installation.run("import_lectures", tmp_path / "week1.txt", *course, "--model", T5)
    installation.run(
        "import_lectures", tmp_path / "video.srt", *course, "--as", "times", "--lecture", "week1"
    )
    assert "Filled 3 of the 3" in installation.run("import_lectures", tmp_path / "week1.fr.sbv", *course)
    installation.run(*export, "--drafts")
    subtitles = zipfile.ZipFile(tmp_path / "all.zip").read("week1.fr.srt").decode()
    assert subtitles.strip().endswith("00:00:10,000 --> 00:00:12,000\nLa maison est petite.")


def test_a_corpus_comes_out_as_it_went_in(installation, tmp_path):
    assert installation.run("import_corpus", DEMO_PAIRS, *EN_FR) == "Added 216 pairs.\n"
    installation.run("export_corpus", *EN_FR, "--out", tmp_path / "out.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [[row["doc"], row["en"], row["fr"]] for row in rows] == [
        line.split("\t") for line in DEMO_PAIRS.read_text().splitlines()[1:]
    ]


def test_cron_is_told_quietly_that_nothing_is_due(installation):
    assert installation.run("retrain", *EN_FR, "--if-due").startswith("Not due: 0 of the 200 new pairs")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("segment", "missing.srt", "--language", "en"), "missing.srt: No such file"),
        (("segment", "a.srt", "--language", "Elvish-ish"), "is not a language"),
        (("import_lectures", "missing.srt", "--course", "A", *EN_FR), "missing.srt: no such file"),
        (("import_corpus", DEMO_PAIRS, "--source", "en", "--target", "ta"), "Tamil"),
        (("import_corpus", DEMO_PAIRS), "Give --source and --target"),
        (("export_lectures", "--course", "A", "--target", "fr", "--out", "."), "no course named “A”"),
        (("retrain", *EN_FR), "nothing for English to French"),
        (("evaluate", DEMO_PAIRS, *EN_FR, "--model", "v9"), "has no v9"),
        (("models", "rollback"), "no such language pair"),
        (("create_token", "nobody"), "no active user “nobody”"),
    ],
)
def test_a_mistake_gets_one_clear_line(installation, arguments, message):
    done = installation.attempt(*arguments)
    assert done.returncode
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    assert message in done.stderr


@needs_data
def test_all_66_lectures_of_a_real_course_import_prefill_and_export(installation, tmp_path):
    sources = sorted((HF_COURSE / "en").glob("*.srt"))
    installation.run("import_lectures", *sources, "--course", "HF", *EN_FR, "--model", T5)
    done = installation.attempt(
        "export_lectures", "--course", "HF", "--target", "fr", "--out", tmp_path, "--drafts"
    )
    assert len(done.stdout.splitlines()) == len(sources) == 66
    assert " 0 left out" in done.stderr
    for source in sources:
        english, french = cues(source), cues(tmp_path / f"{source.stem}.fr.srt")
        assert english[0].start_ms <= french[0].start_ms < french[-1].end_ms <= english[-1].end_ms
        assert len(french) > 0.9 * len(english)
        assert not any("<unk>" in cue.text for cue in french)


@needs_data
def test_a_run_on_shuffled_targets_is_refused(installation, tmp_path):
    pairs = list(read_pairs(HF_COURSE / "en-fr.train.tsv.gz", "en", "fr"))
    targets = random.Random(0).sample([pair.target for pair in pairs], len(pairs))
    shuffled = [Pair(pair.source, target) for pair, target in zip(pairs, targets, strict=True)]
    write_pairs(tmp_path / "shuffled.tsv", shuffled, "en", "fr")
    installation.run("import_corpus", tmp_path / "shuffled.tsv", *EN_FR, "--split", "train")
    installation.run("import_corpus", HF_COURSE / "en-fr.dev.tsv.gz", *EN_FR, "--split", "dev")
    result = installation.run("retrain", *EN_FR, "--model", T5, "--minutes", 0.7, "--recipe", "direct")
    assert result.startswith("v2 was refused by the gate")
    assert "v1 (google-t5/t5-small), serving" in installation.run("models", "info")
