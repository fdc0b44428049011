"""Runs lifelib for the benchmark, and compiles what it needs beforehand."""

import importlib
import subprocess
import sys
from pathlib import Path

MEGABYTES = 8000

# It is installed only where the benchmark runs, and has no type stubs.
lifelib = importlib.import_module("lifelib")


def advance(pattern_file: str, generations: int, stream: bool) -> None:
    """Prints the population after some generations of Life."""
    session = lifelib.load_rules("b3s23", verify_version=False)
    tree = session.lifetree(memory=MEGABYTES, n_layers=-1 if stream else 1)
    print(tree.load(pattern_file)[generations].population)


def build_tiles(rule: str, tile: str, program: str) -> None:
    """Compiles lifelib's tile engine for one rule."""
    importlib.import_module("lifelib.autocompile").set_rules(rule)
    source = Path(__file__).with_name("lifelib_tiles.cpp")
    flags = ["-std=c++11", "-O3", "-march=native", "-w", f"-DTILE={tile}"]
    headers = f"-I{lifelib.__path__[0]}"
    subprocess.run(["g++", *flags, headers, str(source), "-o", program], check=True)


def main(action: str, *arguments: str) -> None:
    if action == "prepare":
        lifelib.load_rules("b3s23")
    elif action == "build-tiles":
        build_tiles(*arguments)
    else:
        advance(arguments[0], int(arguments[1]), action == "streamlife")


if __name__ == "__main__":
    main(*sys.argv[1:])
