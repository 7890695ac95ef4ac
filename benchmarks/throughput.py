"""How much text `check` and `passages` get through, on inputs so large that start-up hardly counts.

    python benchmarks/grow_dump.py DUMP 200 grown.xml
    python benchmarks/throughput.py grown.xml [CONFIG...] [--runs 3]

The dump is built once. `check` is timed on each config, and `passages` on text datasets of the wiki's
articles, passages, paragraphs and sentences, with an empty cache. Figures are MB of UTF-8 text for each CPU
second of the whole command with one worker, and the best of the runs.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from measuring import WIKI_CLEAN, measure, print_table

from wikiprose.corpus.meta import read_meta
from wikiprose.corpus.paragraphs import split_paragraphs
from wikiprose.corpus.schema import Field
from wikiprose.corpus.shards import read_rows, write_shard

CONFIGS = ("precleaned", "cleaned", "markdown", "passages", "sentences")
FORMATS = ("parquet", "jsonl")
SHORTEST_PARAGRAPH = 80
"""Shorter ones are mostly headings."""


def texts_of(corpus: Path, name: str) -> list[str]:
    config = read_meta(corpus).configs[name]
    return [row[config.text_column or "text"] for row in read_rows(corpus, config)]


def figures(texts: Sequence[str], *seconds: float) -> list[str]:
    size = sum(len(text.encode()) for text in texts)
    return [f"{size / 1e6:.0f}", f"{size // len(texts):,}", *(f"{size / 1e6 / each:.1f}" for each in seconds)]


def time_check(corpus: Path, name: str, runs: int) -> float:
    return min(
        measure([WIKI_CLEAN, "check", corpus, "--config", name, "--workers", 1]).cpu for _ in range(runs)
    )


def datasets(corpus: Path) -> Iterator[tuple[str, list[str]]]:
    yield "articles", texts_of(corpus, "precleaned")
    yield "passages", texts_of(corpus, "passages")
    paragraphs = (each for text in texts_of(corpus, "cleaned") for each in split_paragraphs(text))
    yield "paragraphs", [each for each in paragraphs if len(each) >= SHORTEST_PARAGRAPH]
    yield "sentences", texts_of(corpus, "sentences")


def time_passages(dataset: Path, texts: list[str], runs: int) -> float:
    batches = ([texts[start : start + 1000]] for start in range(0, len(texts), 1000))
    write_shard(dataset, [Field("text", "string", "text")], batches)
    work = dataset.with_name("work")
    options = ["--dump", dataset, "--cache", work / "cache", "--out", work / "corpus", "--workers", 1]
    tries = []
    for _ in range(runs):
        tries.append(measure([WIKI_CLEAN, "build", "passages", *options]).cpu)
        shutil.rmtree(work)
    return min(tries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument(
        "configs", nargs="*", help="to check besides the usual ones, such as a language's own"
    )
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    names, runs = [*CONFIGS, *arguments.configs], arguments.runs
    with tempfile.TemporaryDirectory() as folder:
        corpus, cache = Path(folder, "corpus"), Path(folder, "cache")
        measure([WIKI_CLEAN, "build", *names, "--dump", arguments.dump, "--cache", cache, "--out", corpus])
        print_table(
            ["`check` of", "MB", "bytes a row", "MB/s"],
            [
                [f"`{name}`", *figures(texts_of(corpus, name), time_check(corpus, name, runs))]
                for name in names
            ],
        )
        rows = []
        for kind, texts in datasets(corpus):
            seconds = [time_passages(Path(folder, f"texts.{each}"), texts, runs) for each in FORMATS]
            rows.append([kind, *figures(texts, *seconds)])
        print_table(["`passages` from", "MB", "bytes a row", *(f"{each} MB/s" for each in FORMATS)], rows)


if __name__ == "__main__":
    main()
