"""`compare --history` over a hundred runs, against only parsing them. Run: python -m benchmarks.history RESULTS_FOLDER

The folder's tests are repeated up to the size of a whole run. Take one in which some fail. Every fifth run has its
tests in a new order, so that its failures have to be grouped into causes anew.
"""

import itertools
import json
import resource
import sys
import tempfile
import time
from pathlib import Path

from rdma_conformance.reporting.comparison.pages import write_history
from rdma_conformance.reporting.stored import load_run

RUNS, TESTS, RUNS_ALIKE = 100, 5000, 5


def main(source: Path, folder: Path) -> None:
    results = load_run(source)
    repeated = zip(range(TESTS), itertools.cycle(results["tests"]))
    tests = [test | {"id": f"{test['id']}-{number}"} for number, test in repeated]
    files = []
    for number in range(RUNS // RUNS_ALIKE):
        file = folder / f"{number}.json"
        file.write_text(json.dumps(results | {"tests": tests[number:] + tests[:number]}))
        files += [file] * RUNS_ALIKE

    started = time.process_time()
    write_history(files, page := folder / "history.html")
    whole = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    started = time.process_time()
    for file in files:
        json.loads(file.read_bytes())
    parsing = time.process_time() - started
    print(f"{RUNS} runs of {TESTS:,} tests, {file.stat().st_size / 1e6:.1f} MB each: {whole:.1f} s and {peak} MB")
    print(f"That is {whole / parsing:.1f} times as long as parsing them. The page has {page.stat().st_size >> 10} kB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]), Path(temporary))
