"""Ways to build, review and translate the corpus of `curated_wiki`."""

import hashlib
import json

from click.testing import CliRunner
from curated_wiki import PAGES
from made_up_wiki import rows_of, write_dump

import wiki_clean
from wikiprose.cli import cli


def sha1(text):
    return hashlib.sha1(text.encode()).hexdigest()


def build(folder, *configs, pages=PAGES, **options):
    dump = write_dump(folder.parent / "orwiki.xml", pages, "or")
    return wiki_clean.build(*configs, dump=dump, out=folder, workers=1, **options)


def event(page_id, **decision):
    return {"ts": "2026-12-01T10:00:00Z", "dataset": "orwiki", "id": page_id, "verdict": None, **decision}


def dropping(*texts):
    return [{"para": 99, "sha1": sha1(text)} for text in texts]


def write_reviews(folder, *events):
    path = folder / "reviews" / "reviews.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in events), encoding="utf-8")
    return path


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def text_of(folder, config, page_id):
    return "\n\n".join(row["text"] for row in rows_of(folder, config) if row["id"] == page_id)


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def fill_in(batch, translations):
    """Translate a batch of JSON lines by `{source: translation}`."""
    lines = [line | {"translation": translations.get(line["source"], "")} for line in lines_of(batch)]
    batch.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")


def exported(folder, *options):
    assert run("translate", "export", folder, *options).exit_code == 0
    return sorted(folder.glob("translations/*/batches/*"))


def translate(folder, translations):
    """Export a batch, fill it in and merge it."""
    fill_in(*exported(folder), translations)
    assert run("translate", "merge", folder, "--by", "Ada").exit_code == 0
