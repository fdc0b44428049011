"""Times the wheel's arrays, and its advancing beside the command's. Run it with `cargo xtask bench-python`."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from lifeworks import Pattern

ARRAY_REPEATS = 15
RUN_REPEATS = 7
# A pattern, its rule and generations: one for the dense sweep, one for tiles and one for HashLife.
RUNS = [
    ("soup:4096x4096", "B3/S23:T4096,4096", 8192),
    ("soup:4096x4096", "B3/S23", 8192),
    ("soup:1024x1024", "B3/S23", 2**30),
]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    result = work()
    elapsed = time.perf_counter() - start
    del result
    return 1000 * elapsed


def arrays() -> None:
    print("| 4096² array | In, ms | Out, ms |\n|---|--:|--:|")
    random = np.random.default_rng(1)
    for rule, states in ("B3/S23", 2), ("345/2/4", 4):
        array = random.integers(states, size=(4096, 4096), dtype=np.uint8)
        pattern = Pattern.from_array(array, rule=rule)
        assert np.array_equal(pattern.to_array(), array)
        ways = partial(Pattern.from_array, array, rule=rule), pattern.to_array
        inward, outward = (statistics.median(milliseconds(way) for _ in range(ARRAY_REPEATS)) for way in ways)
        print(f"| Random, {states} states | {inward:.1f} | {outward:.1f} |")


def by_command(command: str, source: str, rule: str, generations: int) -> int:
    line = [command, "run", source, "--rule", rule, "-g", str(generations), "--json"]
    return int(json.loads(subprocess.run(line, check=True, capture_output=True).stdout)["population"])


def by_python(source: str, rule: str, generations: int) -> int:
    return Pattern(source, rule=rule)[generations].population


def runs(command: str) -> None:
    print("\n| Load and advance | Command, ms | Python, ms | Ratio |\n|---|--:|--:|--:|")
    for run in RUNS:
        ways = partial(by_command, command, *run), partial(by_python, *run)
        assert ways[0]() == ways[1]()
        rounds = [[milliseconds(way) for way in ways] for _ in range(RUN_REPEATS)]
        theirs, ours = map(statistics.median, zip(*rounds, strict=True))
        print(f"| `{run[0]}`, {run[1]}, {run[2]:,} | {theirs:.0f} | {ours:.0f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    arrays()
    runs(sys.argv[1])
