"""Decides which model a language pair, or one command, uses."""

from collections.abc import Callable, Sequence
from pathlib import Path

from annotation.models import LanguagePair, ModelVersion
from annotation.services import registry
from mtengine.backends import catalogue
from mtengine.backends.engine import Draft, DraftRequest, Engine, Loading
from mtengine.errors import ModelError

OnLoading = Callable[[Loading], None]


def location(language_pair: LanguagePair, name: str | None, engine: Engine, on_loading: OnLoading) -> str:
    """What the engine should load for `--model NAME`. Registers nothing."""
    version = registry.find(language_pair, name) if name else language_pair.serving
    if version:
        return registry.usable(version).location
    return portable(name) if name else _best_that_loads(language_pair, engine, on_loading)[0]


def translate(
    language_pair: LanguagePair,
    name: str | None,
    texts: Sequence[str],
    engine: Engine,
    on_progress: OnLoading,
) -> list[Draft]:
    """Drafts for text that is not stored."""
    model = location(language_pair, name, engine, on_progress)
    drafts: dict[int, Draft] = {}
    for event in engine.stream(DraftRequest(model, language_pair.source, language_pair.target, tuple(texts))):
        if isinstance(event, Loading):
            on_progress(event)
        else:
            drafts |= event.drafts
            on_progress(Loading("Drafting", len(drafts), len(texts)))
    return [drafts[index] for index in range(len(texts))]


def version(
    language_pair: LanguagePair, name: str | None, engine: Engine, on_loading: OnLoading
) -> ModelVersion:
    """The registered version for `--model NAME`. The first that a pair gets becomes its base."""
    language_pair.refresh_from_db(fields=["serving"])
    if known := registry.find(language_pair, name) if name else language_pair.serving:
        return registry.usable(known)
    if name:
        name, reason = portable(name), "Chosen by an admin."
        _load(language_pair, name, engine, on_loading)
    else:
        name, reason = _best_that_loads(language_pair, engine, on_loading)
    return registry.add_base(language_pair, name=name, reason=reason)


def portable(name: str) -> str:
    """Other processes have other working folders."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else name


def _best_that_loads(language_pair: LanguagePair, engine: Engine, on_loading: OnLoading) -> tuple[str, str]:
    refusals: list[str] = []
    for entry in catalogue.candidates(language_pair.source, language_pair.target):
        try:
            _load(language_pair, entry.name, engine, on_loading)
        except ModelError as error:
            refusals.append(str(error))
        else:
            reason = f"The best model in the catalogue that loads ({entry.size_mb:,} MB, {entry.licence})."
            return entry.name, "\n".join([reason, *(f"Ranked higher: {each}" for each in refusals)])
    if refusals:
        raise ModelError(f"No model for {language_pair.label} could be loaded. {refusals[0]}")
    raise ModelError(f"No model in the catalogue covers {language_pair.label}.")


def _load(language_pair: LanguagePair, name: str, engine: Engine, on_loading: OnLoading) -> None:
    for event in engine.stream(DraftRequest(name, language_pair.source, language_pair.target, ())):
        if isinstance(event, Loading):
            on_loading(event)
