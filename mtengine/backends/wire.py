"""The engine's protocol: a JSON request, answered by one JSON object a line.

An empty line only shows that the engine is alive. The last line is `end` or `error`, so a stream that
was cut short cannot pass for a whole one.
"""

import json
from dataclasses import asdict, astuple
from typing import Any

from mtengine.backends.engine import Draft, Drafted, DraftRequest, Event, Loading, Priority
from mtengine.errors import EngineDownError, InputError, ModelError, UserError
from mtengine.glossary import Kind, Term

DRAFTS_PATH = "/drafts"
HEALTH_PATH = "/health"
MAX_REQUEST_BYTES = 64 << 20
KEEP_ALIVE_SECONDS = 2.0
KEEP_ALIVE = b"\n"
END = b'{"end": true}\n'
ERRORS = {kind.__name__: kind for kind in (EngineDownError, InputError, ModelError)}


def authorization(token: str) -> bytes:
    return f"Bearer {token}".encode()


def dump_request(request: DraftRequest) -> bytes:
    return json.dumps(asdict(request), ensure_ascii=False).encode()


def load_request(body: bytes) -> DraftRequest:
    try:
        fields = json.loads(body)
        model, source, target, texts = (fields[name] for name in ("model", "source", "target", "texts"))
        priority = Priority(fields.get("priority", Priority.PREFILL))
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError("The request must be JSON with a model, a source, a target and texts.") from error
    if not isinstance(texts, list) or not all(
        isinstance(text, str) for text in (model, source, target, *texts)
    ):
        raise InputError("The model, the languages and each of the texts must be strings.")
    glossaries, glossary_of = _glossaries(fields, len(texts))
    with_others = bool(fields.get("with_others"))
    return DraftRequest(model, source, target, tuple(texts), priority, glossaries, glossary_of, with_others)


def _glossaries(fields: dict[str, Any], texts: int) -> tuple[tuple[tuple[Term, ...], ...], tuple[int, ...]]:
    try:
        glossaries = tuple(
            tuple(Term(str(term["source"]), str(term["target"]), Kind(term["kind"])) for term in terms)
            for terms in fields.get("glossaries") or [[]]
        )
        indices = tuple(map(int, fields.get("glossary_of", ())))
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise InputError(
            "Each glossary must be a list of terms with a source, a target and a kind."
        ) from error
    if len(indices) not in {0, texts} or not all(0 <= index < len(glossaries) for index in indices):
        raise InputError("`glossary_of` must name one of the glossaries for each text.")
    return glossaries, indices


def dump_event(event: Event) -> bytes:
    if isinstance(event, Loading):
        return _line({"loading": asdict(event)})
    return _line({"drafts": [(index, *astuple(draft)) for index, draft in event.drafts.items()]})


def dump_error(error: UserError) -> bytes:
    return _line({"error": type(error).__name__, "message": str(error)})


def load_event(line: str) -> Event | None:
    """None at the end. Raises the error that the line reports."""
    match json.loads(line):
        case {"drafts": drafts}:
            return Drafted({index: _draft(*fields) for index, *fields in drafts})
        case {"loading": loading}:
            return Loading(**loading)
        case {"error": kind, "message": message}:
            raise ERRORS.get(kind, ModelError)(message)
        case {"end": True}:
            return None
    raise ValueError("not a line of the engine's protocol")


def _draft(text: str, flag: str, confidence: int, unsure: list[list[int]], others: list[str]) -> Draft:
    return Draft(text, flag, confidence, tuple((start, end) for start, end in unsure), tuple(others))


def _line(content: object) -> bytes:
    # ASCII only, since readers also break lines at U+2028 and its kin.
    return json.dumps(content).encode() + b"\n"
