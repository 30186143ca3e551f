"""Labelling on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from reviewdb.errors import ReviewdbError

WAIT_SECONDS = 10


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """An executor on the running scheduler at `address`."""
    try:
        from distributed import Client
    except ImportError:
        raise ReviewdbError('--scheduler needs Dask: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise ReviewdbError(f"No Dask scheduler answers at {address}: start one, or correct --scheduler.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise ReviewdbError(f"The scheduler at {address} has no workers: run `dask worker {address}`.") from None
        # Not pure, or Dask would hash every batch to look for one that it has done before.
        yield client.get_executor(pure=False)
