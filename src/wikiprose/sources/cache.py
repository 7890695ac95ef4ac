"""The cache folder: where it is, how files are identified in it, and how it is filled safely."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from wikiprose.errors import WikiCleanError
from wikiprose.sources.model import Input

_QUICK_TO_HASH = 32 << 20
_CLOCK_TICK_SECONDS = 2


def default_cache() -> Path:
    if folder := os.environ.get("WIKI_CLEAN_CACHE"):
        return Path(folder).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("wiki-clean", appauthor=False)


def cache_key(*parts: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()[:32]


def build_once(folder: Path, fill: Callable[[Path], object], attempt: str = "") -> None:
    """Make `folder` with `fill` unless it exists. It appears whole, and a second process waits for it.

    `fill` gets an empty folder, or what an `attempt` of the same name left when it was interrupted.
    """
    if folder.exists():
        return
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.exists():
            return
        partial = folder.with_name(f"{folder.name}.partial-{attempt or os.urandom(6).hex()}")
        for abandoned in set(folder.parent.glob(f"{folder.name}.partial-*")) - {partial}:
            shutil.rmtree(abandoned, ignore_errors=True)
        partial.mkdir(exist_ok=True)
        try:
            fill(partial)
        except BaseException as error:
            if not attempt or isinstance(error, WikiCleanError):
                shutil.rmtree(partial, ignore_errors=True)
            raise
        partial.rename(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that no reader ever sees in part."""
    with replacing(path) as temporary:
        temporary.write_bytes(content)


def digest(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def stamp(path: Path) -> tuple[int, ...]:
    """Changes with every write to the file. Unlike the modification time, ctime cannot be set back."""
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def checksum(path: Path, cache: Path) -> str:
    """The file's SHA-256, remembered for a large file until it is written to."""
    status = path.stat()
    # A write within the same tick of the file system's clock would leave the stamp as it is.
    if status.st_size < _QUICK_TO_HASH or time.time() - status.st_ctime < _CLOCK_TICK_SECONDS:
        return digest(path)
    memo = cache / "checksums" / cache_key(os.fsencode(path.resolve()), str(stamp(path)))
    if not memo.exists():
        write_whole(memo, digest(path).encode())
    return memo.read_text(encoding="utf-8")


def origin_note(path: Path) -> Path:
    return path.with_name(f".{path.name}.url")


def origin(path: Path) -> str | None:
    """Where a file in the cache was downloaded from."""
    note = origin_note(path)
    return note.read_text(encoding="utf-8") if note.is_file() else None


def describe(path: Path, cache: Path, url: str | None = None) -> Input:
    # Under a C locale, a name that is not ASCII arrives as escaped bytes.
    name = os.fsencode(path.name).decode(errors="replace")
    return Input(name, path.stat().st_size, checksum(path, cache), url or origin(path))
