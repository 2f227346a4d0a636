"""A model version, as lines of text."""

from typing import Any

from annotation.models import ModelVersion


def summary(version: ModelVersion) -> str:
    serving = "serving" if version.language_pair.serving_id == version.pk else ""
    dev = version.report.get("dev")
    cells = [
        f"v{version.number}",
        serving,
        version.name,
        version.get_verdict_display(),
        figures(dev and dev["new"]),
    ]
    return "\t".join([str(version.language_pair), *cells])


def details(version: ModelVersion) -> list[str]:
    facts = {
        "Version": f"{version}{', serving' if version.language_pair.serving_id == version.pk else ''}",
        "Language pair": version.language_pair,
        "Verdict": f"{version.get_verdict_display()}. {version.reason}",
        "Model": version.location if version.has_weights else "Its weights were removed.",
        "Trained from": version.parent,
        "Snapshot": version.snapshot and version.snapshot.path,
        **version.report.get("counts", {}),
    }
    return [*(f"{label}: {fact}" for label, fact in facts.items() if fact is not None), *scores(version)]


def scores(version: ModelVersion) -> list[str]:
    rows = [
        (f"{stage['name']} (validation)", f"{figures(stage['scores'])}  {stage['note']}".strip())
        for stage in version.report.get("stages", [])
    ]
    for split in ("dev", "test"):
        if comparison := version.report.get(split):
            held_out = f"{comparison['pairs']} {split} pairs"
            rows += [(f"{version.rival} on {held_out}", figures(comparison["old"]))]
            rows += [(f"{version} on {held_out}", figures(comparison["new"]))]
    width = max((len(label) for label, _ in rows), default=0)
    return [f"{label:<{width}}  {text}" for label, text in rows]


def figures(scores: dict[str, Any] | None) -> str:
    return "BLEU {bleu:.1f}  chrF++ {chrf:.1f}  TER {ter:.1f}".format(**scores) if scores else ""
