"""Dates as people type them, in the forms of https://www.php.net/manual/en/datetime.formats.php

At each place in the text the form that matches most is read, and the earlier one of two that match as much.
"""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, timezone
from functools import cache, lru_cache

from wikiprose.site.dates.numerals import roman
from wikiprose.site.dates.reading import Reading
from wikiprose.site.dates.zones import time_zone
from wikiprose.site.locale import MONTHS, WEEKDAYS

_LONGEST_TEXT = 200
_ORDINALS = "this first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_STEPS = {word: step for step, word in enumerate(_ORDINALS.split())} | {"next": 1, "last": -1, "previous": -1}
_UNITS = {
    "sec": ("seconds", 1),
    "second": ("seconds", 1),
    "min": ("seconds", 60),
    "minute": ("seconds", 60),
    "hour": ("seconds", 3600),
    "day": ("days", 1),
    "week": ("days", 7),
    "fortnight": ("days", 14),
    "month": ("months", 1),
    "year": ("months", 12),
}

# Before the forms are tried, each name of a month or a weekday becomes one private character.
_FIRST_MONTH, _FIRST_WEEKDAY = 0xE001, 0xE010
_NAMES = {
    **{
        name: chr(_FIRST_MONTH + index)
        for index, month in enumerate(MONTHS)
        for name in (month, month[:3], roman(index + 1))
    },
    **{
        name: chr(_FIRST_WEEKDAY + (index - 1) % 7)
        for index, day in enumerate(WEEKDAYS)
        for name in (day, day + "s", day[:3])
    },
}
_NAMES |= {"sept": _NAMES["sep"], "tues": _NAMES["tue"], "wednes": _NAMES["wed"]}
_NAMES |= {"thur": _NAMES["thu"], "thurs": _NAMES["thu"]}
_WORD = re.compile(r"[A-Z][a-z]+/[A-Za-z][A-Za-z/_-]+|[A-Za-z]+")

_PARTS = {
    "y": r"(?P<year>\d{1,4})",
    "yy": r"(?P<year>\d\d)",
    "YY": r"(?P<year>\d{4})",
    "m": r"(?P<month>1[0-2]|0?\d)",
    "MM": r"(?P<month>1[0-2]|0\d)",
    "name": "(?P<month>[\ue001-\ue00c])",
    "d": r"(?P<day>3[01]|[0-2]?\d)(?:st|nd|rd|th)?",
    "DD": r"(?P<day>3[01]|[0-2]\d)",
    "h": r"(?P<hour>2[0-4]|[01]?\d)",
    "h12": r"(?P<hour>1[0-2]|0?[1-9])",
    "HH": r"(?P<hour>2[0-4]|[01]\d)",
    "i": r"(?P<minute>[0-5]?\d)",
    "II": r"(?P<minute>[0-5]\d)",
    "s": r"(?P<second>60|[0-5]?\d)",
    "SS": r"(?P<second>60|[0-5]\d)",
    "meridian": r" *(?P<meridian>[ap])\.?m\.?(?: |$)",
    "gap": r"[ .-]*",
    "comma": r"[,.stndrh ]+",
    "weekday": "(?P<weekday>[\ue010-\ue016])",
    "count": r"(?P<signs>[+-]*) *(?P<count>\d{1,13})",
    "step": f"(?P<step>{'|'.join(_STEPS)})",
    "unit": f"(?P<unit>{'|'.join(sorted(_UNITS, reverse=True))})s?",
}

Fields = dict[str, str | None]
Reader = Callable[[Reading, Fields], None]


def _number(text: str | None) -> int | None:
    if text is None:
        return None
    return ord(text) - _FIRST_MONTH + 1 if text >= chr(_FIRST_MONTH) else int(text)


def _date(reading: Reading, fields: Fields) -> None:
    year = _number(fields.get("year"))
    if year is not None and year < 100 and len(fields["year"] or "") < 4:
        year += 2000 if year < 70 else 1900
    day = _number(fields.get("day"))
    reading.set_date(year, _number(fields["month"]), 1 if day is None and year is not None else day)


def _time(reading: Reading, fields: Fields) -> None:
    hour, minute, second = (int(fields.get(name) or 0) for name in ("hour", "minute", "second"))
    if meridian := fields.get("meridian"):
        hour = hour % 12 + (12 if meridian == "p" else 0)
    reading.set_time(hour, minute, second)


def _date_and_time(reading: Reading, fields: Fields) -> None:
    _date(reading, fields)
    _time(reading, fields)


def _time_or_year(reading: Reading, fields: Fields) -> None:
    if reading.times_read == 1:
        reading.times_read, reading.year = 2, int(f"{fields['hour']}{fields['minute']}")
    else:
        _time(reading, fields)


def _year(reading: Reading, fields: Fields) -> None:
    reading.year = _number(fields["year"])


def _day_of_year(reading: Reading, fields: Fields) -> None:
    reading.set_date(_number(fields["year"]), 1, _number(fields["day"]))


def _out_of_range(reading: Reading, _: Fields) -> None:
    raise ValueError("a year before 0 or after 9999")


def _week_date(reading: Reading, fields: Fields) -> None:
    year, week, day = (int(fields[name] or 1) for name in ("year", "week", "day"))
    # The first week is the one with 4 January in it.
    reading.set_date(year, 1, 3 - date(year, 1, 4).weekday() + 7 * (week - 1) + day)


def _timestamp(reading: Reading, fields: Fields) -> None:
    reading.year, reading.month, reading.day, reading.time = 1970, 1, 1, timedelta()
    reading.zone = UTC
    reading.shift["seconds"] += int(fields["count"] or 0)


def _zone(reading: Reading, fields: Fields) -> None:
    zone = time_zone(fields["zone"] or "")
    if zone is None and reading.zone is None:
        raise ValueError("unknown word")
    reading.zone = reading.zone or zone


def _offset(reading: Reading, fields: Fields) -> None:
    offset = timedelta(hours=int(fields["hour"] or 0), minutes=int(fields["minute"] or 0))
    reading.zone = reading.zone or timezone(-offset if fields["sign"] == "-" else offset)


def _named_day(reading: Reading, fields: Fields) -> None:
    word = fields["word"] or ""
    reading.shift["days"] += {"yesterday": -1, "tomorrow": 1}.get(word, 0)
    if word != "now":
        reading.reset_time()
    if word == "noon":
        reading.set_time(12)


def _count(fields: Fields) -> int:
    count = int(fields["count"] or 0)
    return -count if (fields["signs"] or "").count("-") % 2 else count


def _shift(reading: Reading, fields: Fields) -> None:
    unit, size = _UNITS[fields["unit"] or ""]
    if step := fields.get("step"):
        reading.within_week |= fields["unit"] == "week"
        count = _STEPS[step]
    else:
        count = _count(fields)
    reading.shift[unit] += count * size


def _ago(reading: Reading, _: Fields) -> None:
    if reading.weekday is not None:
        raise ValueError("weekdays are counted back with a minus sign")
    for unit in reading.shift:
        reading.shift[unit] *= -1


def _weekday(reading: Reading, fields: Fields) -> None:
    reading.weekday = ord(fields["weekday"] or "") - _FIRST_WEEKDAY
    reading.weekday_step = _STEPS[fields["step"] or "this"]
    if fields["of"]:
        reading.anchor, reading.weekday_step = "weekday", reading.weekday_step or 1
    reading.reset_time()


def _counted_weekday(reading: Reading, fields: Fields) -> None:
    """`+1 monday`, unlike `next monday`, may be today, and keeps the time of day."""
    count = _count(fields)
    reading.weekday = ord(fields["weekday"] or "") - _FIRST_WEEKDAY
    reading.shift["days"] += 7 * (count - 1 if count > 0 else count)


def _end_of_month(reading: Reading, fields: Fields) -> None:
    reading.anchor = fields["end"] or ""


_FORMS: tuple[tuple[str, Reader], ...] = (
    ("(?P<word>yesterday|tomorrow|today|midnight|noon|now)", _named_day),
    (r"@(?P<count>-?\d+)(?:\.\d*)?", _timestamp),
    ("(?P<end>first|last) day of", _end_of_month),
    ("<h12>(?:[:.]<II>(?:[:.]<SS>)?)?<meridian>", _time),
    (r"t?<h>[:.]<i>(?:[:.]<s>(?:\.\d+)?)?", _time),
    ("t<h>", _time),
    ("t?<HH><II>", _time_or_year),
    ("t?<HH><II><SS>", _time),
    ("<m>/<d>(?:/<y>)?", _date),
    (r"\+0*<YY>-<MM>-<DD>", _date),
    (r"(?:-\d+|\+\d{5,})-<MM>-<DD>", _out_of_range),
    ("<YY>/<m>/<d>/?", _date),
    ("<YY>-<m>", _date),
    ("<y>-<m>-<d>", _date),
    ("<d><gap><name><gap><y>", _date),
    ("<d>[.-]<m>[.-]<YY>", _date),
    (r"<d>\.<m>\.<yy>", _date),
    ("<name><gap><YY>", _date),
    ("<YY><gap><name>", _date),
    ("<name><gap><d><comma><y>", _date),
    ("<name><gap><d>(?:<comma>|$)", _date),
    ("<d><gap><name>", _date),
    ("<YY><MM><DD>", _date),
    ("<YY><MM><DD>t?<HH>:?<II>:?<SS>", _date_and_time),
    ("<YY>:<MM>:<DD> <HH>:<II>:<SS>", _date_and_time),
    (r"<YY>[.-]?(?P<day>00[1-9]|0[1-9]\d|[12]\d\d|3[0-5]\d|36[0-6])", _day_of_year),
    ("<name>-<DD>-<y>", _date),
    ("<y>-<name>-<DD>", _date),
    (r"<YY>-?w(?P<week>0[1-9]|[1-4]\d|5[0-3])(?:-?(?P<day>[0-7]))?", _week_date),
    ("<YY>", _year),
    ("ago", _ago),
    ("(?:<step> +)?<weekday>(?P<of> +of)?", _weekday),
    ("<step> +<unit>", _shift),
    ("<name>", _date),
    ("(?:gmt)?(?P<sign>[+-])<h>(?::?<i>)?", _offset),
    (r"\(?(?P<zone>[a-z]{1,6}|[A-Z][A-Za-z/_-]+)\)?", _zone),
    ("<name><gap><d><comma><h>[:.]<i>(?:[:.]<s>)?(?:<meridian>)?", _date_and_time),
    ("<count> *<unit>", _shift),
    ("<count> *<weekday>", _counted_weekday),
)


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(?<!\?P)<(\w+)>", lambda part: _PARTS[part[1]], form), re.ASCII)


def _longest_form(text: str, position: int) -> tuple[re.Match[str], Reader]:
    found = []
    for form, read in _FORMS:
        if match := _compiled(form).match(text, position):
            found.append((match, read))
            if match.end() == len(text):
                break
    if not found:
        raise ValueError("unknown form")
    return max(found, key=lambda each: each[0].end())


def _fold_word(match: re.Match[str]) -> str:
    word = match[0]
    # The name of a time zone keeps its case, and a Roman numeral needs it.
    return word if "/" in word else _NAMES.get(word) or _NAMES.get(word.lower(), word.lower())


@lru_cache(maxsize=4096)
def _parse(text: str, now: datetime) -> datetime:
    text = _WORD.sub(_fold_word, text).replace("\t", " ").strip()
    reading = Reading()
    position = 0
    while position < len(text):
        if text[position] in " ,.\n":
            position += 1
            continue
        match, read = _longest_form(text, position)
        read(reading, match.groupdict())
        position = match.end()
    return reading.resolve(now)


def parse_date(text: str, now: datetime) -> datetime | None:
    """The moment that `text` describes, if it is one in the years 1 to 9999."""
    if len(text) > _LONGEST_TEXT or not text.isascii():
        return None
    try:
        return _parse(text, now.astimezone(UTC).replace(microsecond=0))
    except (ValueError, OverflowError):
        return None
