from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiprose.site.dates import format_date, parse_date, restyle_date
from wikiprose.site.locale import locale_for

NOW = datetime(2023, 8, 20, 12, tzinfo=UTC)
ENGLISH = locale_for("en")

READINGS = {
    "2001-02-03 00:00": "2001-2-3|01-02-03|20010203|2001-034|2001/02/03|2/3/2001|3.2.2001|3rd February 2001|"
    "Feb. 3, 2001|3-Feb-2001|3 II 2001|Saturday, February 3, 2001|+2001-02-03T00:00:00Z|"
    "+00000002001-02-03T00:00:00Z",
    "2001-02-03 02:05": "2001-02-03T04:05:06+02:00|20010203020506|04:05, 3 February 2001 (CEST)",
    "2001-07-01 16:30": "2001-07-01 12:30 America/New_York|July 1, 2001 4:30 p.m.",
    "2001-02-01 00:00": "February 2001|2001-02|first day of February 2001",
    "2001-03-03 00:00": "31 February 2001|2001-01-31 +1 month",
    "2000-11-30 00:00": "2001-00-00",
    "2001-05-14 00:00": "second monday of May 2001|2001-W20",
    "2001-05-25 00:00": "last friday of May 2001",
    "0800-05-06 00:00": "800-05-06|6 May 800",
    "2023-02-20 00:00": "February",
    "2023-08-20 12:00": "|now|noon",
    "2023-08-21 00:00": "tomorrow|Monday|next monday",
    "2023-08-13 12:00": "1 week ago|-7 days",
    "2023-08-14 12:00": "this week|-1 monday",
    "2023-08-21 12:00": "next week|+1 monday",
    "2024-03-10 00:00": "1 March 2024 2 sundays|2024-03-03 +2 sunday|2024-03-10 +1 sunday",
    "2023-09-30 12:00": "last day of next month",
    "2001-09-09 01:46": "@1000000000",
    # Four digits are a time if they can be one, so a year after a comma may be lost.
    "2023-02-03 20:01": "3 February, 2001",
}


@pytest.mark.parametrize(("moment", "texts"), READINGS.items())
def test_dates_are_read(moment, texts):
    for text in texts.split("|"):
        assert format_date("Y-m-d H:i", parse_date(text, NOW).astimezone(UTC), ENGLISH) == moment, text


@pytest.mark.parametrize(
    "text",
    [
        "unknown",
        "800",
        "2001-13-01",
        "3 février 2001",
        "44 BC",
        "-0044-03-15",
        "+12001-05-03T00:00:00Z",
        "2 fridays ago",
        "9999-12-31 +1 day",
        "now " * 99,
    ],
)
def test_other_text_is_no_date(text):
    assert parse_date(text, NOW) is None


WORDS = "0 1 31 2001 9999 9999999999999 - + / : . , T W @ may monday last of day year ago pm UTC Asia/X"


@given(st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=8).map("".join))
def test_any_text_is_a_date_that_can_be_written_or_none(text):
    if moment := parse_date(text, NOW):
        assert format_date("Y xiY xmF xjF xhxjY r W", moment, ENGLISH).startswith(f"{moment.year:04}")


@pytest.mark.parametrize(
    ("language", "pattern", "written"),
    [
        ("en", "l jS F y, g:i A", "Sunday 20S August 23, 12:00 PM"),
        ("en", "D M N w z W t L U", "Sun Aug 7 0 231 33 31 0 1692532800"),
        ("en", "c / r", "2023-08-20T12:00:00+00:00 / Sun, 20 Aug 2023 12:00:00 +0000"),
        ("en", r'"Year" \Y xx xrY "', 'Year Y x MMXXIII "'),
        ("en", "xij xiF xiY, xmj xmF xmY, xjj xjF xjY", "29 Mordad 1402, 3 Safar 1445, 3 Elul 5783"),
        ("en", "xkY xoY xtY xhxjY", "2566 112 令和5 ה'תשפ\"ג"),
        ("ru", "j xg", "20 августа"),
        ("fa", "j xnj xNj jxN j", "۲۰ 20 20 20 ۲۰"),
    ],
)
def test_format_codes(language, pattern, written):
    assert format_date(pattern, NOW, locale_for(language)) == written


@pytest.mark.parametrize(
    ("day", "pattern", "written"),
    [
        ("2024-03-24", "xjj xjF", "14 Adar II"),
        ("2025-03-20", "xiY-xin-xij", "1403-12-30"),
        ("1552-10-23", "xmj xmn", "5 11"),
    ],
)
def test_leap_years_and_julian_dates(day, pattern, written):
    assert format_date(pattern, datetime.fromisoformat(day), ENGLISH) == written


def test_dates_are_restyled():
    assert restyle_date("2001-02-03", "dmy", ENGLISH) == "3 February 2001"
    assert restyle_date("3 feb", "mdy", ENGLISH) == "February 3"
    assert restyle_date("February 3, 2001", "ISO 8601", ENGLISH) == "2001-02-03"
    assert restyle_date("3 cats", "mdy", ENGLISH) == "3 cats"
