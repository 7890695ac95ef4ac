"""A wiki's names, magic words, and number and date forms."""

from wikiprose.site.info import MagicWord, SiteInfo, merge_siteinfo
from wikiprose.site.namespaces import (
    CATEGORY,
    FILE,
    MAIN,
    MEDIA,
    MEDIAWIKI,
    MODULE,
    PROJECT,
    SPECIAL,
    TEMPLATE,
    USER,
)
from wikiprose.site.site import Site
from wikiprose.site.titles import Title

__all__ = [
    "CATEGORY",
    "FILE",
    "MAIN",
    "MEDIA",
    "MEDIAWIKI",
    "MODULE",
    "PROJECT",
    "SPECIAL",
    "TEMPLATE",
    "USER",
    "MagicWord",
    "Site",
    "SiteInfo",
    "Title",
    "merge_siteinfo",
]
