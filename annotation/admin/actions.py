"""Actions that more than one list offers."""

from collections.abc import Iterable

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest

from annotation.admin.base import actor
from annotation.models import LanguagePair, ModelVersion, Translation
from annotation.services import drafting, registry, schedule
from annotation.views.requests import explaining_errors


def prefill(request: HttpRequest, translations: QuerySet[Translation]) -> None:
    if count := drafting.request_prefill(by=actor(request), translations=translations):
        messages.success(request, f"Queued {count} for drafting.")
    else:
        messages.info(request, "All of these have their drafts, or are being drafted.")


def retrain(request: HttpRequest, language_pairs: Iterable[LanguagePair]) -> None:
    for language_pair in language_pairs:
        with explaining_errors(request):
            schedule.request_run(by=actor(request), language_pair=language_pair)
            messages.success(request, f"Retraining {language_pair}.")


def roll_back(request: HttpRequest, versions: Iterable[ModelVersion]) -> None:
    for version in versions:
        with explaining_errors(request):
            messages.success(request, f"{registry.roll_back(by=actor(request), version=version)}.")
