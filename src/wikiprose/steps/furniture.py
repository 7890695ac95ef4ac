"""Steps that cut what surrounds the prose, where the wiki has not marked it as such."""

import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile

import regex

from wikiprose.document.inline import MATH, PRONUNCIATION
from wikiprose.document.model import Block, Item, Paragraph, Table
from wikiprose.document.sentences import ends_sentence
from wikiprose.steps.article import Article
from wikiprose.steps.base import step
from wikiprose.steps.blocks import (
    RUNNING_TEXT,
    URL,
    is_citation,
    is_link_only,
    is_prose,
    is_wordy,
    outside_code,
)
from wikiprose.steps.context import Context, learned
from wikiprose.steps.profile import matches_any
from wikiprose.steps.residue import CUT, close_cuts

_MIN_NOTICES = 5
"""Articles of the sample that must share a template's text, or their last paragraph."""
_MIN_TYPED_COPIES = 20
_TYPED_REFERENCE = re.compile(
    r"""\[ (?<![\s(][A-Za-z]\[) (?<!\A\[) (?<!\d\]\[)  # x[1], a[2][3] and a note's own number stay.
        (?: (?<=[.,;]\[) | (?!\d+\][a-z]) )            # So does calix[4]arene.
        \d{1,3}\] (?:\[\d{1,3}\])*""",
    re.VERBOSE,
)
_ARCHIVE_NOTE = re.compile(r"\(?Archived [^.()\n]{4,30} at (?:the Wayback Machine|archive\.today|WebCite)\)?")
_BARE_URL = re.compile(rf"\[?{URL}\]?")
_NAME = regex.compile(r"(?<=[\w,] )\p{Lu}\w{3,}")
_PRONUNCIATION = re.compile(PRONUNCIATION.pattern)


def is_stub_template(article: Article, name: str) -> bool:
    return matches_any((r"(?:.*\W)?stub", *article.profile.stub_templates), name)


@step
def hand_built_boxes(article: Article) -> None:
    """Cut the infoboxes and navigation boxes that a wiki builds from plain tables and frames.

    Running text and lists that a page's own author has set in a box or in columns stay.
    """

    def reason(block: Block) -> str | None:
        if type(block) is Table:
            return "box" if (block.boxed and block.template) or _is_infobox(article, block) else None
        if not block.boxed or type(block) not in RUNNING_TEXT or MATH.start in block.text:
            return None
        if block.template:
            return None if len(block.text) > 200 and is_prose(block) else "box"
        return None if isinstance(block, Item) or is_wordy(block.text) else "box"

    article.remove_blocks(reason)


def _is_infobox(article: Article, table: Table) -> bool:
    """A table above the text, with a title row and then mostly pairs of a label and a value."""
    above_text = takewhile(
        lambda block: isinstance(block, Table) or block.boxed or len(block.text) < 20,
        article.document.sections[0].blocks,
    )
    if len(table.rows) < 3 or len(table.rows[0]) != 1 or not any(block is table for block in above_text):
        return False
    return sum(len(row) <= 2 for row in table.rows) > len(table.rows) / 2


@step
def boilerplate(article: Article, *, typed: bool = True) -> None:
    """Cut stub notices and other paragraphs that the wiki repeats word for word in many articles.

    The opening paragraph stays, and so does what a bot has written about the subject. Without `typed`,
    only what templates wrote is cut.
    """
    repeated = _repeated_paragraphs(article.context)
    opening = _opening(article)
    first = next(article.document.blocks, None)

    def reason(block: Block) -> str | None:
        if block is opening:
            return "notice" if block.template and _is_notice(article, block) else None
        if block is first and opening and _is_hatnote(article, block):
            return "hatnote"
        if block.template:
            if _is_notice(article, block):
                return "notice"
            return "boilerplate" if _wording(article, block) in repeated else None
        if typed and block.text in repeated and not _is_about_subject(article, block, opening):
            return "boilerplate"
        return None

    article.remove_blocks(reason)


def _is_about_subject(article: Article, block: Block, opening: Block | None) -> bool:
    """Whether a repeated paragraph tells more of what the opening names, such as a town's region."""
    if opening is None or not isinstance(block, Paragraph) or block.links or block.boxed:
        return False
    if article.site.info.sitename in block.text or "Wiki" in block.text:
        return False
    return any(name in opening.text for name in _NAME.findall(block.text))


def _is_hatnote(article: Article, block: Block) -> bool:
    """An indented line above the text that points to a page of nearly the same name."""
    name = article.title.partition(" (")[0]
    return (
        isinstance(block, Item)
        and block.path == ":"
        and f"{name} (" in block.text[1:]
        and len(block.text) < 250
    )


def _is_notice(article: Article, block: Block) -> bool:
    return is_stub_template(article, block.template) or any("action=edit" in link.url for link in block.links)


def _opening(article: Article) -> Block | None:
    """The first paragraph that the author typed, or that a template made about the subject."""
    for block in article.document.blocks:
        if (
            isinstance(block, Paragraph)
            and len(block.text) > 10
            and (not block.template or article.title in block.text)
        ):
            return block
    return None


def _wording(article: Article, block: Block) -> str:
    return block.text.replace(article.title, "") if block.template else block.text


@learned
def _repeated_paragraphs(context: Context) -> frozenset[str]:
    """Copies of a whole article repeat its paragraphs too, so only articles that open differently count."""
    points: dict[str, int] = {}
    openings = set()
    for article in context.shared_sample:
        opening = _opening(article)
        if opening is not None and opening.text in openings:
            continue
        openings.add(opening.text if opening else "")
        blocks = [block for block in article.document.blocks if type(block) in RUNNING_TEXT]
        weights = {}
        for block in blocks:
            if (
                block is not opening
                and len(block.text) >= 20
                and (block.template or ends_sentence(block.text))
            ):
                is_notice = block.template or (block is blocks[-1] and isinstance(block, Paragraph))
                weights[_wording(article, block)] = _MIN_TYPED_COPIES // _MIN_NOTICES if is_notice else 1
        for text, weight in weights.items():
            points[text] = points.get(text, 0) + weight
    return frozenset(text for text, count in points.items() if count >= _MIN_TYPED_COPIES)


@step
def link_lines(article: Article) -> None:
    """Cut the list items and lines that are only an external link or a citation, under any heading."""
    templates = article.profile.link_templates

    def reason(block: Block) -> str | None:
        if type(block) not in RUNNING_TEXT:
            return None
        if is_link_only(block) or (block.template and matches_any(templates, block.template)):
            return "external link"
        if type(block) is Item:
            return "citation" if is_citation(block) and len(block.text) < 600 else None
        return "citation" if block.citation and len(block.text) < 300 else None

    article.remove_blocks(reason)


def _cut_matches(article: Article, pattern: re.Pattern[str], where: Callable[[str], object]) -> None:
    """`where` is true of every text with a match, and is quicker than `pattern`."""

    def cut(text: str) -> str:
        while (marked := outside_code(partial(pattern.sub, CUT), text)) != text:
            text = close_cuts(marked)
        return text

    article.rewrite(cut, where, code=False)


@step
def typed_references(article: Article) -> None:
    """Remove reference marks that were typed or pasted, such as [2]."""
    _cut_matches(article, _TYPED_REFERENCE, lambda text: "[" in text)


@step
def bare_urls(article: Article) -> None:
    """Remove the addresses typed into prose, and notes that a link was archived."""
    _cut_matches(article, _BARE_URL, lambda text: "://" in text or "www." in text)
    _cut_matches(article, _ARCHIVE_NOTE, lambda text: "Archived " in text)


@step
def pronunciations(article: Article) -> None:
    """Remove pronunciations, and the brackets that this leaves empty."""
    _cut_matches(article, _PRONUNCIATION, lambda text: PRONUNCIATION.start in text)
