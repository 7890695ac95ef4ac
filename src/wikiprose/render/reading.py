"""From wikitext that has been expanded to a `Document`."""

from wikiprose.document.model import Document
from wikiprose.render.html import FragmentReader
from wikiprose.render.markup.passes import Markup
from wikiprose.site import Site


class WikitextReader:
    def __init__(self, site: Site) -> None:
        self.markup = Markup(site)
        self._html = FragmentReader()

    def read(self, expanded: str) -> Document:
        marked = self.markup.convert(expanded)
        document = self._html.read(marked.html)
        document.categories = list(dict.fromkeys(marked.categories))
        document.flags |= marked.switches
        return document
