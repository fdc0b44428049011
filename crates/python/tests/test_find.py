"""Searches, here and on a Dask cluster on loopback."""

import json
import pickle

import distributed
import pytest
from conftest import wait_until

from lifeworks import Finder, InputError, LimitError, Note, Pattern

ENDLESS = Finder.oscillator(19, (12, 12))


def codes(findings):
    return sorted(find.apgcode for find in findings)


def test_each_goal_gives_what_was_asked_for():
    assert Finder.ship("c/4d", box=(4, 4)).find()[0].name == "glider"
    assert Finder.ship("c/4d", box=(4, 4), exclude="glider").find().result == "none"
    assert Finder.oscillator(2, (3, 3), symmetry="odd").find()[0].name == "blinker"
    assert Finder.densest((4, 4)).find()[0].pattern.population == 8
    assert len(Finder.collision(2).find(all=True)) == 71
    assert {"xs7_178c": 1} in [
        find.leaves for find in Finder.catalyst("glider", using="eater").find(all=True)
    ]

    target = Pattern("glider")(10**20, -5)
    assert Finder.parent(target, generations=2).find()[0].pattern[2] == target
    assert Finder.parent(word="Hi").find()[0].pattern[1].bounds.height == 7
    typed = Finder.completion("2o$o?!").find()
    assert typed[0].pattern == Finder.completion(Pattern("2o$o!"), unknown=Pattern("$bo!")).find()[0].pattern
    assert pickle.loads(pickle.dumps(typed))[0].name == "block"
    assert "p cnf" in Finder.parent("glider").dimacs()


def test_what_makes_no_sense_is_refused(drift):
    for search, words in [
        (lambda: Finder.ship("c/4"), "a width or a box"),
        (lambda: Finder.ship("c/4", width=5, symmetry="mirror"), "`odd`"),
        (lambda: Finder.oscillator(2, 5), "pair"),
        (lambda: Finder.still_life(4, rule=drift), "Drift"),
        (lambda: Finder.still_life(4).find(order=1), "no meaning"),
        (lambda: Finder.collision(2, rule="Seeds").find(), "ship="),
    ]:
        with pytest.raises(InputError, match=words):
            search()
    with pytest.raises(LimitError):
        Finder.still_life(99).find()


def test_a_search_that_is_stopped_says_so_and_resumes(tmp_path):
    def stop(fraction, found):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ENDLESS.find(checkpoint=tmp_path / "kept", progress=stop)
    with pytest.warns(Note, match="resuming"):
        findings = ENDLESS.find(checkpoint=tmp_path / "kept", timeout=0.05)
    assert (findings.result, findings.stopped_by, findings.ruled_out) == ("unknown", "time", None)


@pytest.fixture(scope="module")
def client():
    options = {"processes": False, "protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_cluster_gives_the_same_answers(client):
    for search in Finder.still_life(9), Finder.oscillator(2, (5, 5)), Finder.oscillator(3, (4, 4)):
        here, there = search.find(all=True), search.find(all=True, scheduler=client, parts=5)
        assert (codes(there), there.result, there.ruled_out) == (codes(here), here.result, here.ruled_out)
    here, there = (Finder.densest((5, 5)).find(**how) for how in ({}, {"scheduler": client, "parts": 3}))
    assert (there[0].pattern.population, there.ruled_out) == (16, here.ruled_out)
    with pytest.raises(LimitError):
        Finder.still_life(99).find(scheduler=client, parts=1)


def test_workers_drop_a_search_that_is_no_longer_wanted(client):
    assert ENDLESS.find(scheduler=client, parts=2, timeout=0.5).result == "unknown"
    wait_until(lambda: not any(client.run(lambda dask_worker: len(dask_worker.state.executing)).values()))


def test_the_command_reaches_the_cluster_and_keeps_its_parts(client, command, tmp_path):
    line = (
        "find",
        "still-life",
        "--cells",
        10,
        "--all",
        "--json",
        "--parts",
        4,
        "--checkpoint",
        tmp_path / "kept",
    )
    first = command(*line, "--scheduler", client.scheduler.address)
    assert json.loads(first.stdout)["count"] == 25
    again = command(*line, "--scheduler", client.scheduler.address)
    assert (again.stdout, "resuming" in again.stderr) == (first.stdout, True)
