import json

import pytest
from curating import dropping, event, write_reviews

from wikiprose.corpus.logs import append_log
from wikiprose.corpus.reviews import Review, read_reviews
from wikiprose.errors import WikiCleanError

EVENTS = [event(1, verdict="drop", note="ନଦୀ\u2028river"), event(2, drop_paragraphs=dropping("text"))]
LINES = [json.dumps(each, ensure_ascii=False) for each in EVENTS]
TEXT = "\n".join(LINES) + "\n"


def reviews_of(folder, content):
    write_reviews(folder).write_bytes(content)
    return read_reviews(folder)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.strip().encode(),
        f"\n  {LINES[0]} \n\n\t\n{LINES[1]}\n\n".encode(),
        TEXT.replace('"id": 1', '"id": "1"').replace('"drop"', '"Drop"').encode(),
        b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES),
        TEXT.encode() + b"\0" * 40,
    ],
)
def test_a_log_reads_the_same_however_it_was_saved_and_takes_more_events(tmp_path, content):
    clean = reviews_of(tmp_path, TEXT.encode())
    assert clean[0]["orwiki"][1].note == "ନଦୀ\u2028river"
    assert reviews_of(tmp_path, content) == clean
    added = Review(dataset="orwiki", id=3, verdict="keep")
    append_log(tmp_path / "reviews" / "reviews.jsonl", [added])
    assert read_reviews(tmp_path) == ({"orwiki": clean[0]["orwiki"] | {3: added}}, [])


def test_a_line_torn_at_any_byte_loses_nothing_else(tmp_path):
    torn = json.dumps(
        event(9, note='ନଦୀ "a"\u0001', drop_paragraphs=dropping("x")), ensure_ascii=False
    ).encode()
    for end in range(1, len(torn)):
        latest, passed_over = reviews_of(tmp_path, TEXT.encode() + torn[:end])
        assert (list(latest["orwiki"]), passed_over) == ([1, 2], [3])
        with (tmp_path / "reviews" / "reviews.jsonl").open("ab") as log:
            log.write(b"\n" + LINES[0].encode())
        assert list(read_reviews(tmp_path)[0]["orwiki"]) == [2, 1]


def test_an_event_after_a_torn_line_gets_a_line_of_its_own(tmp_path):
    reviews_of(tmp_path, TEXT.encode()[:-30])
    append_log(tmp_path / "reviews" / "reviews.jsonl", [Review(dataset="orwiki", id=3, verdict="fix")])
    latest, torn = read_reviews(tmp_path)
    assert (list(latest["orwiki"]), torn) == ([1, 3], [2])


def test_the_last_event_of_an_article_stands_alone_and_wikis_are_apart(tmp_path):
    other = event(1, verdict="keep") | {"dataset": "kawiki"}
    write_reviews(tmp_path, *EVENTS, other, event(1), event(2, verdict="fix"))
    latest, _ = read_reviews(tmp_path)
    assert {page_id: (each.verdict, each.marks) for page_id, each in latest["orwiki"].items()} == {
        2: ("fix", [])
    }
    assert latest["kawiki"][1].verdict == "keep"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(event(1, verdict="delete")).encode(), "'delete' is not keep, drop, fix"),
        (b'{"id": 1, "verdict": "drop"}', "`dataset`"),
        (json.dumps(event(1, drop_paragraphs=[{"sha1": "abc"}])).encode(), "sha1"),
        (json.dumps(event(1, rewrite_paragraphs=dropping("x"))).encode(), "needs a `text`"),
        (b"{'id': 1}", "one JSON object"),
        ('{"dataset": "orwiki", "id": 1, "note": "é"}'.encode("cp1252"), "in UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, cause):
    with pytest.raises(WikiCleanError, match=f"line 3.*{cause}"):
        reviews_of(tmp_path, TEXT.encode() + line + b"\n")
