"""The command line: arguments in, one call, formatted rows out."""

import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from threading import Timer
from traceback import walk_stack
from types import FrameType

from tdtdb.cli.arguments import parse
from tdtdb.errors import TdtdbError, UsageError


class _Stop:
    """Turns Ctrl-C and SIGTERM into KeyboardInterrupt, and remembers it, as a library may raise another error."""

    signal = 0

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.signal = number
        if not any(caller.f_code.co_name == "__del__" for caller, _ in walk_stack(frame)):
            raise KeyboardInterrupt
        Timer(0.01, signal.raise_signal, [number]).start()  # an error in a finaliser is printed, and stops nothing


class _NoPandas:
    """pyarrow imports pandas wherever it is installed, which doubles the time of a short command. None needs it."""

    def find_spec(self, name: str, *more: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name, name=name)


def _tune_process() -> None:
    """Worth a tenth of an ingest's time, but not a library's to do to its caller's process."""
    import ctypes

    sys.setswitchinterval(0.0003)  # the deciding thread lets go of the interpreter's lock often, and needs it back
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "mallopt"):
        for setting, megabytes in ((-1, 256), (-2, 64), (-3, 32)):  # trim threshold, top pad, mmap threshold
            libc.mallopt(setting, megabytes << 20)  # or each large array's pages are fetched from the system anew


def main(argv: Sequence[str] | None = None) -> int:
    """The exit status: 0 done, 1 failed, 2 wrong usage, and 128 and up for a signal."""
    arguments, stop = parse(sys.argv[1:] if argv is None else list(argv)), _Stop()
    if argv is None and not getattr(arguments, "scheduler", None):
        sys.meta_path.insert(0, _NoPandas())
    if argv is None and arguments.command in ("ingest", "rebuild", "tune"):
        _tune_process()
    handlers = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=sys.stdout.encoding if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        from tdtdb.cli import commands

        status = getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
        return status or 0
    except BaseException as error:
        return _failure(error, arguments, stop.signal)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _failure(error: BaseException, arguments: Namespace, stopped_by: int) -> int:
    from tdtdb.cells import one_line

    if stopped_by:
        kept = "Whole windows are kept. " if arguments.command == "ingest" else ""
        print(f"tdtdb: stopped. {kept}To resume, run the same command again.", file=sys.stderr)
        return 128 + stopped_by
    if isinstance(error, OSError):  # of standard output, which must not be flushed again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
    elif not isinstance(error, TdtdbError | MemoryError):
        if sys.flags.dev_mode or not isinstance(error, Exception):
            raise error
        error = TdtdbError(f"a fault in tdtdb ({error!r:.300}); please report it, with what PYTHONDEVMODE=1 prints")
    cause = "out of memory; free some, and run the same command again" if isinstance(error, MemoryError) else error
    print(f"tdtdb: {one_line(str(cause))}", file=sys.stderr)
    return 2 if isinstance(error, UsageError) else 1
