"""What the parts of a date's description add up to."""

from collections import Counter
from datetime import date, datetime, timedelta, tzinfo

from msgspec import Struct, field


class Reading(Struct):
    """What has been read so far. Whatever stays unset is taken from the present moment."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: timedelta | None = None
    zone: tzinfo | None = None
    has_date: bool = False
    times_read: int = 0
    shift: Counter[str] = field(default_factory=Counter)
    """In `months`, `days` and `seconds`."""
    weekday: int | None = None
    """From Monday, which is 0."""
    weekday_step: int = 0
    """0 is today or the coming one, 1 the next after today, -1 the last before today."""
    within_week: bool = False
    """Whether a week was named, as in `next week`. Without a weekday, that means its Monday."""
    anchor: str = ""
    """Where in the month to go: its `first` or `last` day, or its nth `weekday`."""

    def set_date(self, year: int | None, month: int | None, day: int | None) -> None:
        if self.has_date:
            raise ValueError("two dates")
        self.has_date = True
        self.year = self.year if year is None else year
        self.month, self.day = month, day

    def set_time(self, hour: int, minute: int = 0, second: int = 0) -> None:
        if self.times_read:
            raise ValueError("two times")
        self.times_read = 1
        self.time = timedelta(hours=hour, minutes=minute, seconds=second)

    def reset_time(self) -> None:
        self.time, self.times_read = timedelta(), 0

    def resolve(self, now: datetime) -> datetime:
        day = _day(
            now.year if self.year is None else self.year,
            now.month if self.month is None else self.month,
            1 if self.anchor else now.day if self.day is None else self.day,
        )
        if (self.weekday is not None or self.within_week) and self.anchor != "weekday":
            day = self._to_weekday(day, self.weekday or 0)
        day = _day(day.year, day.month + self.shift["months"], day.day + self.shift["days"])
        if self.anchor == "last":
            day = _day(day.year, day.month + 1, 0)
        elif self.anchor == "first":
            day = day.replace(day=1)
        elif self.weekday is not None and self.anchor:
            start = (
                _day(day.year, day.month + 1, 1) if self.weekday_step < 0 else _day(day.year, day.month, 0)
            )
            day = self._to_weekday(start, self.weekday)
        time = self.time
        if time is None:
            time = timedelta() if self.has_date else now - now.replace(hour=0, minute=0, second=0)
        midnight = datetime(day.year, day.month, day.day, tzinfo=self.zone or now.tzinfo)
        return midnight + time + timedelta(seconds=self.shift["seconds"])

    def _to_weekday(self, day: date, weekday: int) -> date:
        ahead = weekday - day.weekday()
        if self.within_week:
            return day + timedelta(ahead)
        if self.weekday_step > 0:
            return day + timedelta(ahead % 7 or 7) + timedelta(weeks=self.weekday_step - 1)
        return day + timedelta(ahead % 7) + timedelta(weeks=self.weekday_step)


def _day(year: int, month: int, day: int) -> date:
    """Months and days beyond their range carry over: 31 February is in March."""
    years, month = divmod(month - 1, 12)
    return date(year + years, month + 1, 1) + timedelta(day - 1)
