"""A census on a real Dask scheduler and worker processes, all on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading

import distributed
import pytest
from conftest import wait_until

from lifeworks import ClusterError, census

SOUPS = 1500
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack, self.workers = folder, stack, {}
        contact = folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def start(self, *line, **options):
        process = self._stack.enter_context(
            subprocess.Popen(list(map(str, line)), cwd=self._folder, **options)
        )
        self._stack.callback(process.kill)
        return process

    def _dask(self, *arguments):
        return self.start(sys.executable, "-m", "dask", *arguments, *LOOPBACK)

    def add_worker(self):
        name = f"worker-{len(self.workers)}"
        flags = "--name", name, "--nthreads", "1", "--no-nanny", "--local-directory", self._folder
        self.workers[name] = self._dask("worker", self.address, *flags)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def client(cluster):
    """A client, once two workers have joined."""
    while sum(worker.poll() is None for worker in cluster.workers.values()) < 2:
        cluster.add_worker()
    with distributed.Client(cluster.address, set_as_default=False) as client:
        wait_until(lambda: len(client.nthreads()) == 2)
        yield client


def test_a_killed_worker_neither_loses_a_soup_nor_counts_one_twice(cluster, client, tmp_path):
    victim, database, told = cluster.workers["worker-0"], tmp_path / "a.db", []
    killer = threading.Timer(1, victim.kill)

    def progress(done, total):
        # It is frozen first, so that it is given work that it never finishes.
        if not told:
            victim.send_signal(signal.SIGSTOP)
            killer.start()
        told.append(done)

    tally = census(SOUPS, seed="alpha", db=database, scheduler=cluster.address, progress=progress)
    assert victim.wait(120) == -signal.SIGKILL
    assert 0 < told[0] < told[-1] == SOUPS
    assert tally == census(0, db=database) == census(SOUPS, seed="alpha")


def test_a_client_of_ones_own_is_used_and_left_open(client):
    settings = {"start": 5, "seed": "b", "rule": "B38/S23", "symmetry": "C2_4"}
    assert census(100, scheduler=client, **settings) == census(100, **settings)
    assert client.submit(abs, -1).result() == 1


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_restarted_command_resumes(cluster, client, script, command, tmp_path, stop):
    database, flags = tmp_path / "a.db", ("--scheduler", cluster.address, "--json")
    census(0, seed="alpha", db=database)
    running = cluster.start(
        script, "census", "--soups", "1e12", "--db", database, *flags, stdout=subprocess.DEVNULL
    )
    wait_until(lambda: census(0, db=database).soups)
    running.send_signal(stop)
    assert running.wait(60) == (130 if stop == signal.SIGINT else -signal.SIGKILL)
    # Its Dask client has gone with it.
    wait_until(lambda: not any(client.processing().values()))

    total = census(0, db=database).ranges[-1].stop + 200
    resumed = command("census", "--soups", total, "--db", database, *flags)
    assert "counted already" in resumed.stderr
    assert resumed.stdout == command("census", "--soups", total, "--seed", "alpha", "--json").stdout


def test_a_worker_that_lacks_the_package_is_named_and_lives(client):
    hide = "import sys; sys.modules['lifeworks._cluster'] = None"
    client.run(exec, hide)
    try:
        with pytest.raises(ClusterError, match="a worker lacks Lifeworks"):
            census(50, scheduler=client)
    finally:
        client.run(exec, "import sys; del sys.modules['lifeworks._cluster']")
    assert len(client.nthreads()) == 2


def test_a_scheduler_that_is_not_there_is_named(command):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        impatient = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.2s"}
        said = command("census", "--scheduler", address, env=impatient)
        assert said.returncode == 3
        assert f"cannot reach a Dask scheduler at {address}" in said.stderr

        said = command(
            "census", "--scheduler", address, env=os.environ | {"LIFEWORKS_PYTHON": "no-such-python"}
        )
        assert said.returncode == 2
        assert "lifeworks[dask]" in said.stderr


def test_a_lost_scheduler_is_an_error_and_the_file_is_whole(cluster, client, tmp_path):
    database = tmp_path / "a.db"
    with pytest.raises(ClusterError, match="lost"):
        census(
            10**12,
            seed="alpha",
            db=database,
            scheduler=cluster.address,
            progress=lambda *_: cluster.scheduler.kill(),
        )
    total = census(0, db=database).ranges[-1].stop
    assert census(total, db=database) == census(total, seed="alpha")
