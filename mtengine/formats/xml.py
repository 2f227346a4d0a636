"""XML from strangers: no entity is resolved and nothing is fetched."""

from lxml import etree

from mtengine.errors import InputError

MAX_DEPTH = 256
"""libxml2's own limit, while `huge_tree` is off."""


def parse(data: bytes, name: str) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        too_deep = "Excessive depth" in error.msg
        cause = f"it is nested more than {MAX_DEPTH} deep" if too_deep else error.msg.partition(", line ")[0]
        raise InputError(f"{name}, line {error.lineno}: the XML cannot be read: {cause.strip()}.") from None
    for entity in root.iter(etree.Entity):
        raise InputError(
            f"{name}, line {entity.sourceline}: the entity {entity.text} is not read. "
            "Write its text in its place."
        )
    return root
