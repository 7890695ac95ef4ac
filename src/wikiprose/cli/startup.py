"""What is safe to do only in a process that is the command's own."""

import io
import os
import sys
from importlib import import_module

import click

OWN_PROCESS = "own process"
_OPTIONAL = (
    "numpy",
    "pandas",
    "cloudpickle",
    *(f"pyarrow._{cloud}fs" for cloud in ("azure", "gcs", "hd", "s3")),
)


def speak_utf8() -> None:
    """Whatever the locale says. Python can leave ASCII arguments and file names only by starting again."""
    if sys.getfilesystemencoding() == "ascii" and os.environ.get("PYTHONUTF8") != "1":
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], {**os.environ, "PYTHONUTF8": "1"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")


def end_as_on_ctrl_c() -> None:
    """On `kill`, and when the terminal closes, unless `nohup` says otherwise."""
    import signal

    if click.get_current_context().obj == OWN_PROCESS:
        for each in signal.Signals:
            if each.name in ("SIGTERM", "SIGHUP") and signal.getsignal(each) == signal.SIG_DFL:
                signal.signal(each, signal.default_int_handler)


def import_arrow_alone() -> None:
    """Keep Arrow from importing what is optional to it, which takes ten times as long as Arrow itself.

    It looks for each only once, and then can neither convert to NumPy and pandas nor reach a cloud's files.
    """
    if click.get_current_context().obj != OWN_PROCESS or "pyarrow" in sys.modules:
        return
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Its own allocator clears 30 MB up front.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a spinning thread for each core.
    hidden = {name: None for name in _OPTIONAL if name not in sys.modules}
    sys.modules.update(hidden)  # type: ignore[arg-type]
    try:
        import_module("pyarrow").array([])
        import_module("pyarrow.parquet")
    finally:
        for name in hidden:
            del sys.modules[name]
