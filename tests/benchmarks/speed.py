"""Time and peak memory of each stage and interface, beside the peers. usage: python speed.py [CASE...]

With no case it runs small, cameras and tenfold; CASES lists the others. The reviews come from the folder in
REVIEWDB_DATA. The peers need vaderSentiment and the train extra. Run it on an idle machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# The function of large_corpora.py that writes each case, its arguments, and whether to time every interface.
CASES = {
    "small": ("cameras", [200], True),
    "cameras": ("as_published", ["cameras"], True),
    "tenfold": ("cameras", [477_660], True),
    "apps": ("recent", ["en_apps"], True),
    "csv": ("as_csv", ["cameras"], False),
    **{name: ("recent", [name], False) for name in ("es_amazon", "fr_insurers", "de_coffee", "pt_b2w", "nl_backpacks")},
    "fifth-million": ("cameras", [200_000], False),
    "two-million": ("cameras", [2_000_000], False),
    "products": ("spread", [200_000, 100_000, 1], False),
    "categories": ("spread", [200_000, 25_000, 5_000], False),
    "one-product": ("spread", [500_000, 1, 1], False),
    "run-on": ("unpunctuated", [100_000], False),
}
HERE = Path(__file__).resolve().parent
REVIEWDB = Path(sys.executable).with_name("reviewdb")


def call(module, function, *arguments):
    """Everything runs in a process of its own, because a child's peak memory would include this one's."""
    script = f"import sys; sys.path.insert(0, {str(HERE)!r}); import {module}; {module}.{function}(*{arguments!r})"
    return [sys.executable, "-c", script]


def timed(title, arguments, folder, stdout=subprocess.DEVNULL):
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(arguments, cwd=folder, stdout=stdout, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        assert status == 0, errors.read()
    if title:
        print(f"{title:56} {time.perf_counter() - start:8.2f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def measure(case, folder):
    def command(title, *arguments):
        timed(f"{case}: {title}", [REVIEWDB, *arguments], folder)

    def part(title, function, *arguments):
        timed(title and f"{case}: {title}", call("speed_parts", function, *arguments), folder, stdout=None)

    writer, sizes, every_interface = CASES[case]
    timed("", call("large_corpora", writer, *sizes), folder)
    reviews, products = (sorted(Path(folder).glob(f"{name}.*"))[:1] for name in ("reviews", "products"))
    inputs = [str(reviews[0]), *(f"--products={each}" for each in products)]
    part("build --no-report", "staged", "build", *inputs, "--no-report")
    part("", "sizes")
    if case == "two-million":
        part("every macro, three times", "macros")
    if not every_interface:
        return
    command("report", "report")
    command("refresh, with nothing new", "refresh")
    command("rank", "rank")
    busiest = [REVIEWDB, "query", "select mode(product_id) from reviews", "--format", "csv"]
    command("problems", "problems", subprocess.check_output(busiest, cwd=folder, text=True).splitlines()[-1])
    command("alerts", "alerts")
    command("evaluate", "evaluate")
    command("export", "export", "findings.xlsx")
    part("every macro, three times", "macros")
    part("the Python functions", "functions")
    timed("", call("large_corpora", "one_percent_more"), folder)
    part("build --no-report, with 1% more reviews", "staged", "build", "more.parquet", "--no-report")
    command("report, after that", "report")
    if products:
        part("the build, in Python", "python_build")
    for processes in (1, 2):
        part("", "punkt_and_vader", processes)
    part("the transformer's sample", "transformer")


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(CASES):
        sys.exit(f"There is no case {min(unknown)}: choose from {', '.join(CASES)}.")
    with tempfile.TemporaryDirectory() as scratch:
        timed("--help", [REVIEWDB, "--help"], scratch)
        timed("demo", [REVIEWDB, "demo"], scratch)
        timed("label", [REVIEWDB, "label", "A sharp lens, but the battery is poor."], scratch)
    for name in sys.argv[1:] or ["small", "cameras", "tenfold"]:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, scratch)
