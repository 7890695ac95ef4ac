"""Progress bars, for terminals and notebooks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[int], object]
"""Is told how many more units are done."""


@contextmanager
def progress_bar(label: str, total: int | None, shown: bool, unit: str = "B") -> Iterator[Progress | None]:
    if not shown:
        yield None
        return
    from tqdm.auto import tqdm

    with tqdm(desc=label, total=total, unit=unit, unit_scale=True, leave=False) as bar:
        yield bar.update
