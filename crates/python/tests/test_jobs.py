"""Checkpoints and the editor."""

import json
import os
import signal
import subprocess
import sys
import urllib.request

import pytest
from conftest import wait_until

from lifeworks import InputError, Note, Pattern


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_run_that_was_killed_is_resumed(tmp_path, stop):
    # It stays chaotic, so no machine gets to the end.
    start, path, scratch = Pattern("soup:64x64", rule="B34/S34:T64,64"), tmp_path / "a.mc", tmp_path / "tmp"
    scratch.mkdir()
    program = f"""from lifeworks import Pattern
Pattern("soup:64x64", rule="{start.rule}").advance(10**15, checkpoint="a.mc", checkpoint_every=0.05, threads=1)"""
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}
    ) as running:
        try:
            wait_until(lambda: path.exists() and path.stat().st_size)
        finally:
            running.send_signal(stop)
    # The command has ended once it has cleared its files away.
    wait_until(lambda: not any(scratch.iterdir()))
    goal = Pattern(path).generation + 7
    with pytest.warns(Note, match="resuming") as caught:
        end = start.advance(goal, checkpoint=path)
    assert (end, end.generation, caught[0].filename) == (start[goal], goal, __file__)


def test_a_checkpoint_is_the_commands_and_is_never_anothers(command, tmp_path, drift):
    path, gun = tmp_path / "a.mc", Pattern("gosper-gun")
    assert command("run", "gosper-gun", "-g", 100, "--checkpoint", path).returncode == 0
    with pytest.warns(Note, match="generation 100"):
        assert gun.advance(10**30, checkpoint=path).comments == gun.comments
    kept = path.read_bytes()
    with pytest.raises(InputError, match="not from a run of this pattern"):
        gun(1, 0).advance(10**31, checkpoint=path)
    assert path.read_bytes() == kept
    with pytest.raises(FileNotFoundError):
        gun.advance(checkpoint=tmp_path / "missing" / "a.mc")
    dot = Pattern.from_array([[2]], rule=drift)
    drift.unlink()
    assert dot.advance(5, checkpoint=tmp_path / "b.mc") == dot(5, 0)


def test_an_identity_has_numbers_of_any_length_and_says_what_it_lacks():
    far = 10**5000
    found = Pattern("3o$bo!")(far, 0).identify(timeout=3600)
    assert (found.lifespan, found.scene[0].bounds.left, found.cut_short) == (9, far, ())
    cramped = Pattern("soup:400x400", rule="B/S012345678").identify(timeout=3600, memory=20 << 20)
    assert (cramped.kind, cramped.statistics, dict(cramped.cut_short)["statistics"]) == (
        "still life",
        None,
        "memory",
    )


def test_the_editor_shows_a_pattern_until_ctrl_c(tmp_path):
    program = """from lifeworks import Pattern, edit
edit("acorn", Pattern("glider", rule="HighLife")[8], port=0, open=False, autosave="kept")"""
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as editor:
        try:
            address = editor.stdout.readline().strip()
            request = json.dumps({"tab": 3, "make": "pattern", "extension": "rle"}).encode()
            assert Pattern(fetch(address + "export", request).read()) == Pattern("glider", rule="HighLife")[8]
        finally:
            editor.send_signal(signal.SIGINT)
        editor.communicate(timeout=120)
    assert editor.returncode == 0
