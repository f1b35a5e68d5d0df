"""Walking through XML that may not be trusted."""

from collections.abc import Callable, Mapping

from decklab.formats.files import refusal

_DEEPEST = 100


def walk_xml(
    xml: str | bytes,
    file: str,
    start: Callable[[str, Mapping[str, str], int], None],
    end: Callable[[str, Mapping[str, str], str], None] | None = None,
) -> None:
    """Call `start` with each element's name, attributes and line, and `end` with its name,
    attributes and all the text inside it. Raises ExpatError if the XML is ill-formed.

    Entities are refused: they are how a small file grows huge, or reads other files.
    """
    from xml.parsers import expat

    parser = expat.ParserCreate()
    texts: list[str] = []
    # The attributes of each open element, and where its text begins.
    opened: list[tuple[dict[str, str], int]] = []

    def on_doctype(_name: str, _system: object, _public: object, has_declarations: int) -> None:
        if has_declarations:
            message = "The file declares XML entities or defaults. Remove its DOCTYPE."
            raise refusal("unreadable-file", message, file, parser.CurrentLineNumber)

    def on_start(name: str, attributes: dict[str, str]) -> None:
        opened.append((attributes, len(texts)))
        if len(opened) > _DEEPEST:
            raise refusal("limit", f"The XML is nested over the limit of {_DEEPEST} deep.", file)
        start(name, attributes, parser.CurrentLineNumber)

    def on_end(name: str) -> None:
        attributes, first = opened.pop()
        if end:
            end(name, attributes, "".join(texts[first:]))

    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = on_doctype
    parser.StartElementHandler = on_start
    parser.EndElementHandler = on_end
    parser.CharacterDataHandler = texts.append
    parser.Parse(xml, True)
