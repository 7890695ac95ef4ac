"""How annotations, reviews and translations name a piece of text."""

import codecs
import hashlib

SEPARATOR = "\n\n"


def split_paragraphs(text: str) -> list[str]:
    """Paragraph `i` of a text is item `i`. In Markdown, paragraph 0 is the title."""
    return text.split(SEPARATOR)


def utf8(text: str | bytes) -> bytes:
    """Unlike `str.encode`, this leaves the UTF-8 with the string, where msgspec and Arrow then find it."""
    return codecs.readbuffer_encode(text)[0]


def sha1(text: str) -> str:
    return hashlib.sha1(utf8(text), usedforsecurity=False).hexdigest()
