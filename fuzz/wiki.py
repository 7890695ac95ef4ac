"""A small wiki to try inputs on, and the pieces of syntax that they are made of."""

from datetime import UTC, datetime

from wikiprose.render.pages import MemoryPages
from wikiprose.render.renderer import Renderer
from wikiprose.site import Site

NOW = datetime(2024, 1, 1, 12, tzinfo=UTC)

PAGES = {
    "Template:Echo": "{{{1|}}}",
    "Template:Named": "<span>{{{a|none}}}</span>{{{2|}}}",
    "Template:Twice": "{{{1}}}<noinclude>hidden</noinclude> {{Echo|{{{1}}}}}",
    "Template:Item": "* {{{1|}}}",
    "Template:Top": '{| class="wikitable"\n',
    "Template:End": "|}",
    "Template:Box": '{| class="infobox"\n|{{{1|}}}\n|}',
    "Template:Loop": "{{Loop}}",
    "Module:Echo": """return {
        first = function(frame) return frame.args[1] end,
        again = function(frame) return frame:preprocess(mw.text.unstripNoWiki(frame.args[1] or "")) end,
        half = function(frame) local text = frame.args[1] or "" return text:sub(1, #text / 2) end,
    }""",
}

BRACES = [
    *"{{ }} {{{ }}} { } | = [[ ]] -{ }- <!-- --> {{!}} {{=}} {{Top}} {{End}} {{Loop}} {{Missing}}".split(),
    *"{{Echo| {{Named|a= {{Twice| {{Item| {{Box| {{#if: {{#ifeq: {{#switch: {{#iferror: {{#tag:".split(),
    *"{{#invoke:Echo|first| {{#invoke:Echo|again| {{#invoke:Echo|half| {{#property:P1}} {{#lst:".split(),
    *"{{lc: {{padleft: {{formatnum: {{urlencode: {{anchorencode: {{#titleparts: {{plural: {{int:".split(),
    *"<ref> </ref> <nowiki> </nowiki> <nowiki/> <poem> </poem> <math> </math> <pre> </pre>".split(),
    *"<noinclude> </noinclude> <includeonly> </includeonly> <onlyinclude> </onlyinclude>".split(),
    *("\n", " ", "\n==", "==\n", "word", "1"),
]
MARKUP = [
    *"[[ ]] [ ] | || !! '' ''' = : ; < > ( ) , & &amp; &#1; &#x7f; -{ }- zh-hans: % __TOC__".split(),
    *"[[File:a.png| thumb| [[Category: [[fr: [http://a.example <br> <div> </div> <span> </span>".split(),
    *"<table> </table> <tr> <td> </td> <li> <dd> <ul> <b> </b> <sup> </sup> <code> <p> <h2>".split(),
    *"<ref>a</ref> <math>a</math> <poem> </poem> <pre> </pre> <rt> <q> <blockquote> {{Missing}}".split(),
    *('<span class="error">', '<div style="float:left">', '<cite class="citation">', '<a b="', '"'),
    *("\n", "\n\n", " ", "\n*", "\n#", "\n:", "\n;", "\n==", "==\n", "\n----", "word", "1"),
    *("\n{|", "\n|-", "\n|", "\n!", "\n|+", "\n|}"),
]
PROSE = [
    *'( ) [ ] « » " „ “ - $ ` * {{ [1] A. <br> &nbsp; &lt;b> {{Missing}} <math>x</math> <sup>2</sup>'.split(),
    *("WORD ", "WORD ", "WORD. ", "The WORD is very old and long. ", "Le pont est dans les bois. ", "e.g. "),
    *(", ", "; ", ": ", ". ", "XIV ", "1931 ", "/a/ ", "http://a.example ", "[http://a.example WORD]"),
    *("\n", "\n\n", "\n* ", "\n# ", "\n a\n", "\n==WORD==\n", "\n===WORD===\n", "\n==References==\n"),
    *("<code>[[a]]</code>", "\n{|class=wikitable\n|a||b\n|}\n", "\n{|\n|WORD\n|}\n"),
]
"""What the cleaning steps look for. `WORD` stands for a word of the wiki's language."""


def renderer(language: str = "en", pages: dict[str, str] = PAGES) -> Renderer:
    site = Site.for_language(language)
    return Renderer(site, MemoryPages(site, pages), NOW)
