"""Turn customer reviews into a DuckDB warehouse that ranks products by feature."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from reviewdb.errors import ReviewdbError

if TYPE_CHECKING:
    from reviewdb.analysis.ranking.prank import prank
    from reviewdb.api.warehouse import Warehouse
    from reviewdb.api.warehouse import Warehouse as open
    from reviewdb.labelling.tagger import label_spans
    from reviewdb.pipeline.labeller import explain, opinions_in

# ONNX Runtime writes a device id and queues a usage event when it is imported, unless this is set by then.
# Set here, it covers the command line, the API, training and cluster workers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["ReviewdbError", "Warehouse", "explain", "label_spans", "open", "opinions_in", "prank"]

# Imported on first use, so that `reviewdb --help` does not wait for DuckDB and Polars.
_EXPORTS = {
    "Warehouse": ("api.warehouse", "Warehouse"),
    "open": ("api.warehouse", "Warehouse"),
    "explain": ("pipeline.labeller", "explain"),
    "opinions_in": ("pipeline.labeller", "opinions_in"),
    "label_spans": ("labelling.tagger", "label_spans"),
    "prank": ("analysis.ranking.prank", "prank"),
}


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'reviewdb' has no attribute {name!r}")
    module, attribute = _EXPORTS[name]
    return getattr(import_module(f"reviewdb.{module}"), attribute)


def __dir__() -> list[str]:
    return __all__
