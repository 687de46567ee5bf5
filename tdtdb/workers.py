"""Where the stateless work runs: on a thread beside the decisions, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from tdtdb.errors import TdtdbError

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    executor: Executor
    depth: int  # how many jobs may be under way or waiting; it bounds memory

    def ahead(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        """Each item with its result, in order, while the next few are being worked on."""
        return ((item, future.result()) for item, future in self.started(job, items))

    def started(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Future[Result]]]:
        """As `ahead`, for a caller that needs to know which item failed. The first few start at once."""
        items = iter(items)
        started = deque((item, self.executor.submit(job, item)) for item in islice(items, self.depth))

        def in_turn() -> Iterator[tuple[Item, Future[Result]]]:
            for item in items:
                started.append((item, self.executor.submit(job, item)))
                yield started.popleft()
            while started:
                yield started.popleft()

        return in_turn()


@contextmanager
def workers(scheduler: str | None = None) -> Iterator[Workers]:
    """The workers of the Dask scheduler at this address, or else one thread."""
    if scheduler is None:
        executor = ThreadPoolExecutor(1)
        try:
            yield Workers(executor, 1)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise TdtdbError("--scheduler needs Dask: pip install 'tdtdb[cluster]'") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TdtdbError(f"no Dask scheduler answers at {scheduler} ({error}); start `dask scheduler`") from None
    with client:
        yield Workers(client.get_executor(pure=False), 2 * max(1, sum(client.nthreads().values())))
