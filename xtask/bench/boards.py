"""Steps many small boards on a torus, with Lifeworks or with a line of NumPy. Prints the seconds and the population.

Usage: boards.py lifeworks|numpy BOARDS SIDE GENERATIONS. Python takes longer to start than the work does, so this
times the call itself.
"""

import statistics
import sys
import time

import lifeworks  # type: ignore[import-not-found, unused-ignore]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray  # type: ignore[import-not-found, unused-ignore]

# Calls are repeated for this long, and the median counts.
SECONDS = 0.5
AROUND = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


def with_numpy(boards: NDArray[np.uint8], generations: int) -> NDArray[np.uint8]:
    for _ in range(generations):
        boards = (
            sum(np.roll(boards, shift, (1, 2)) for shift in AROUND) | boards == 3
        ).view(np.uint8)
    return boards


def with_lifeworks(boards: NDArray[np.uint8], generations: int) -> NDArray[np.uint8]:
    return lifeworks.step(boards, "B3/S23", generations, wrap=True)


def main() -> None:
    step = {"lifeworks": with_lifeworks, "numpy": with_numpy}[sys.argv[1]]
    count, side, generations = map(int, sys.argv[2:])
    boards = (
        lifeworks.Pattern(f"soup:{side}x{side * count}")
        .to_array()
        .reshape(count, side, side)
    )
    times: list[float] = []
    while sum(times) < SECONDS:
        start = time.perf_counter()
        later = step(boards, generations)
        times.append(time.perf_counter() - start)
    print(f"{statistics.median(times):.6f} {later.sum()}")


if __name__ == "__main__":
    main()
