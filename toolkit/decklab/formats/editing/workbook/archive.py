"""A workbook's ZIP archive. Each part that is not changed is copied byte for byte."""

import io
from collections.abc import Iterator
from copy import copy
from zipfile import ZipFile

from lxml import etree

Element = etree._Element


class Archive:
    def __init__(self, data: bytes) -> None:
        with ZipFile(io.BytesIO(data)) as archive:
            self._entries = archive.infolist()
            self.parts = {entry.filename: archive.read(entry) for entry in self._entries}
        self._opened: dict[str, tuple[Element, bytes]] = {}

    def xml(self, name: str) -> Element:
        """What is done to it is saved."""
        if name not in self._opened:
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            root = etree.fromstring(self.parts[name], parser)
            self._opened[name] = root, _text(root)
        return self._opened[name][0]

    def encoded(self) -> bytes:
        changed = {
            name: new for name, (root, old) in self._opened.items() if (new := _text(root)) != old
        }
        with ZipFile(content := io.BytesIO(), "w") as archive:
            for entry in self._entries:
                if (name := entry.filename) in self.parts:
                    archive.writestr(copy(entry), changed.get(name, self.parts[name]))
        return content.getvalue()


def _text(root: Element) -> bytes:
    tree = root.getroottree()
    standalone = tree.docinfo.standalone or None
    return etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=standalone)


def named(root: Element, *names: str) -> Iterator[Element]:
    """In any namespace, since strict files and extensions have their own."""
    return root.iter(*(f"{{*}}{name}" for name in names))


def local_name(element: Element) -> str:
    return etree.QName(element).localname


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def remove(element: Element) -> None:
    parent_of(element).remove(element)


def add(parent: Element, name: str, index: int) -> Element:
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))
    parent.insert(index, child)
    return child
