"""Takes apart what people write in one cell: `bias (of an estimator)`, `dự đoán / suy luận`."""

import re

from mtengine.glossary.terms import Kind, Term

# Not the brackets of `f(x)` or `fit()`.
REMARK = re.compile(r"(?<!\S)\([^()]+\)(?!\S)|(?<=[a-z]{4})\((?:e?s|[a-z]{3,4})\)")
OR = re.compile(r"\s+/\s+|\s*;\s*")


def terms_in(source: str, target: str, note: str) -> list[Term]:
    """What is taken out of a cell goes into the note."""
    plain_source, plain_target = (REMARK.sub("", cell).strip() or cell for cell in (source, target))
    written = [cell for cell, plain in ((source, plain_source), (target, plain_target)) if cell != plain]
    note = " · ".join(filter(None, (*written, note)))
    # With a stroke on both sides, as in `source data / distribution`, nobody can tell what goes with what.
    targets = [plain_target] if "/" in source else list(filter(None, OR.split(plain_target))) or [""]
    return [Term(plain_source, each, Kind.PREFERRED, note) for each in targets]
