"""The languages that the interface has been translated into."""

from pathlib import Path

DOMAINS = ("django", "djangojs")


def offered(folder: Path) -> list[tuple[str, str]]:
    """English, and those with both catalogues. Django's own would translate only a few words of a page."""
    found = [
        locale.name.replace("_", "-").lower()
        for locale in sorted(folder.glob("*"))
        if all((locale / "LC_MESSAGES" / f"{domain}.mo").is_file() for domain in DOMAINS)
    ]
    return [(code, code) for code in ("en", *found)]
