import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

DRIFT = """@RULE Drift
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
var w={0,1,2}
a,b,c,d,w,w
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.02)
    return value


@pytest.fixture
def drift(tmp_path):
    """The path of a rule file under which everything moves east."""
    path = tmp_path / "Drift.rule"
    path.write_text(DRIFT)
    return path


@pytest.fixture(scope="session")
def script():
    """The command that the wheel installed."""
    return str(Path(sys.executable).with_name("lifeworks"))


@pytest.fixture(scope="session")
def command(script):
    def run(*arguments, **options):
        line = [script, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, timeout=120, **options)

    return run


def pytest_configure():
    # A job that a shell puts in the background ignores Ctrl-C, and so would all that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
