"""Settings for the whole process, which the command line may make and a library should leave to its host."""

import gc
import os
import sys


def tune() -> None:
    """Call this before Polars and NumPy are imported."""
    # Imports, names and pages make many objects and few cycles, so looking for cycles as often as usual wastes time.
    gc.set_threshold(100_000)
    # A thread that runs many short queries waits this long after each, while another is running Python.
    sys.setswitchinterval(0.0005)
    # The matrices are thin, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Each batch needs the memory that the last one freed, and fetching it from the system again costs a tenth of
    # labelling's time. Polars has a setting for that; glibc keeps blocks up to the largest that has been freed.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:3000,oversize_threshold:0")
    bytes(31 << 20)
