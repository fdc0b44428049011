"""The command in the wheel, Ctrl-C and the GIL."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import urllib.parse
import urllib.request

import pytest
from conftest import wait_until

import lifeworks
from lifeworks import Pattern, Universe

# It stays chaotic, so no engine gets to the end.
CHAOS = "soup:256x256", "B34/S34:T256,256"


def chaos():
    return Pattern(CHAOS[0], rule=CHAOS[1])


def test_the_wheel_is_installed_with_its_command(command):
    assert "site-packages" in lifeworks.__file__
    assert command("--version").stdout == f"lifeworks {lifeworks.__version__}\n"
    assert (
        json.loads(command("run", "-", "-g", 1103, "--json", input="b2o$2o$bo!").stdout)["population"]
        == "116"
    )
    assert command("no-such-command").returncode == 2


def test_the_editor_is_in_the_wheel(script, tmp_path):
    line = [script, "edit", "glider", "--no-open", "--port", "0", "--autosave", tmp_path]
    fetch = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    ).open
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as editor:
        try:
            address = editor.stdout.readline().strip()
            page = fetch(address).read().decode()
            first_script = re.search(r'<script[^>]* src="([^"]+)"', page)[1]
            assert "import " in fetch(urllib.parse.urljoin(address, first_script)).read().decode()
        finally:
            editor.kill()


def test_neither_numpy_nor_dask_is_imported_unasked():
    program = (
        "import lifeworks, sys; lifeworks.Pattern('acorn')[9]; print({'numpy', 'dask'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"


def test_ctrl_c_makes_the_command_save_and_stop(script, tmp_path):
    line = [
        script,
        "run",
        CHAOS[0],
        "--rule",
        CHAOS[1],
        "-g",
        "1e15",
        "--every",
        "1e14",
        "-o",
        tmp_path / "a.rle",
    ]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert "stopped at generation" in running.communicate(timeout=60)[1]
    assert running.returncode == 130
    assert Pattern(tmp_path / "a.rle")


def interrupted(call):
    """Ctrl-C comes from a Python thread, which can run only if the call has released the GIL."""
    presser = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    try:
        # On a busy machine, the press may come before the call.
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            presser.start()
            call()
    finally:
        presser.cancel()


@pytest.mark.parametrize(
    "call",
    [
        lambda chaos: chaos[10**15],
        lambda chaos: chaos.identify(max_generations=10**15, timeout=10**6),
        lambda chaos: chaos.render(generations=10**15),
        lambda chaos: chaos.rule.explore(soups=10**15, timeout=10**6),
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    start = chaos()
    interrupted(lambda: call(start))


def test_an_interrupted_universe_is_whole():
    universe = Universe(chaos())
    interrupted(lambda: universe.advance(10**15))
    assert universe.pattern == chaos()[universe.generation]


def test_ctrl_c_saves_a_checkpoint(tmp_path):
    path = tmp_path / "a.mc"
    interrupted(lambda: chaos().advance(10**15, checkpoint=path, checkpoint_every=3600))
    saved = Pattern(path)
    assert saved == chaos()[saved.generation]


def test_the_editor_runs_in_this_process_and_leaves_nothing_behind(tmp_path, drift, monkeypatch, capsys):
    monkeypatch.setattr(subprocess, "Popen", None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(lifeworks.LimitError, match=f"cannot listen on port {port}"):
            lifeworks.edit(port=port, open=False, autosave=tmp_path)
    with pytest.raises(lifeworks.InputError, match="missing"):
        lifeworks.edit(tmp_path / "missing.rle", port=port, open=False, autosave=tmp_path)
    dot, fetched = Pattern.from_array([[2]], rule=drift), []
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open

    def visit():
        try:
            address = wait_until(lambda: re.search(r"http\S+", capsys.readouterr().out))[0]
            request = json.dumps({"tab": 2, "make": "pattern", "extension": "rle"}).encode()
            fetched.append(fetch(address + "export", request).read())
        finally:
            os.kill(os.getpid(), signal.SIGINT)

    # The second start needs the port that the first has given up.
    for _ in range(2):
        threading.Thread(target=visit).start()
        lifeworks.edit(dot, port=port, open=False, autosave=tmp_path)
    assert [b"rule = Drift\nB!" in text for text in fetched] == [True, True]
