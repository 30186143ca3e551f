"""Labelling leaves no trace outside the warehouse."""

import os
import subprocess
import sys

import pytest

from reviewdb import demo

ON_A_WORKER = """
import multiprocessing, reviewdb, sys
from concurrent.futures import ProcessPoolExecutor
with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as workers:
    reviewdb.open(executor=workers).build(sys.argv[1])
"""
PROGRAMS = {
    "command line": ["-m", "reviewdb", "build"],
    "api": ["-c", "import reviewdb, sys; reviewdb.open().build(sys.argv[1])"],
    "worker": ["-c", ON_A_WORKER],
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_build_leaves_an_empty_home_empty(program, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    # ONNX Runtime also keeps quiet where it sees a variable such as CI, so the child gets a bare environment.
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    environment |= {"HOME": str(home), "USERPROFILE": str(home)}
    subprocess.run([sys.executable, *PROGRAMS[program], demo.REVIEWS], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "reviews.duckdb").exists()
    assert list(home.rglob("*")) == []
