"""A census on this machine."""

import json
import pickle
import signal

import pytest

from lifeworks import InputError, Pattern, Rule, Tally, census


def test_the_counts_are_the_commands(command):
    flags = "--soups 60 --start 7 --seed é --rule HighLife --symmetry D2_+1 --json"
    said = json.loads(command("census", *flags.split()).stdout)
    tally = census(60, start=7, seed="é", rule="HighLife", symmetry="D2_+1", threads=1)
    assert (tally.objects, tally.outcomes, tally.ranges) == (
        said["objects"],
        said["outcomes"],
        [range(7, 67)],
    )
    assert {code: tally.name(code) for code in said["names"]} == said["names"]


def test_samples_and_lifespans_are_of_real_soups():
    tally = census(30, seed="a")
    rarest = tally.objects.most_common()[-1][0]
    assert tally.soup(tally.samples(rarest)[0]).identify().objects[rarest] > 0
    number, lifespan = next(iter(tally.longest_lived.items()))
    assert tally.soup(number).identify().lifespan == lifespan


def test_a_hexagonal_rule_is_explored_and_its_rarest_find_opened(command, tmp_path):
    rule, database = Rule("3,5/2H"), tmp_path / "hex.db"
    said = json.loads(command("rule", rule, "--explore", "--soups", 20, "--timeout", "1h", "--json").stdout)
    found = rule.explore(soups=20, timeout=3600)
    assert (found.verdict, str(found)) == (said["verdict"], said["summary"])
    assert {name: vars(criterion) for name, criterion in found.criteria.items()} == said["criteria"]
    for key in "gliders", "objects":
        assert getattr(found, key) == {Pattern(each["rle"]): each["count"] for each in said[key]} != {}
    assert pickle.loads(pickle.dumps(found)) == found

    tally = census(50, seed="a", rule=rule, db=database)
    assert census(0, db=database) == tally
    rarest = tally.objects.most_common()[-1][0]
    assert (tally.pattern(rarest).apgcode, tally.pattern(rarest).rule) == (rarest, rule)
    with pytest.raises(InputError, match="periodic"):
        tally.pattern("zz_LINEAR")


def test_a_density_is_the_commands(command):
    flags = "--soups 20 --seed a --rule B2/S34H --symmetry D12 --density 0.2 --json"
    said = json.loads(command("census", *flags.split()).stdout)
    tally = census(20, seed="a", rule="B2/S34H", symmetry="D12", density=0.2)
    assert (tally.symmetry, tally.objects) == ("D12_20pct", said["objects"])


def test_soups_are_given_as_patterns_or_in_a_file(tmp_path):
    random = census(8, seed="a", rule="23/3/3")
    patterns = [random.soup(number) for number in range(8)]
    (tmp_path / "soups.rle").write_text("".join(pattern.to_text("rle") for pattern in patterns))
    tally = census(patterns=iter(patterns))
    assert (tally.objects, tally.symmetry, tally.soup(3)) == (random.objects, "stdin", patterns[3])
    assert census(3, patterns=tmp_path / "soups.rle") + census(patterns=patterns, start=3) == tally
    with pytest.raises(InputError, match="stored tally"):
        Tally(tally.to_text()).soup(0)


def test_tallies_add_up_and_pickle():
    first, second = census(20, seed="a"), census(3e1, start="2e1", seed="a")
    assert pickle.loads(pickle.dumps(first)) + Tally(second.to_text()) == census(50, seed="a")
    with pytest.raises(InputError, match="twice"):
        first + first
    with pytest.raises(InputError, match="not of"):
        first + census(1, seed="b")


def test_ctrl_c_keeps_what_was_run_and_the_same_file_resumes(command, tmp_path):
    database = tmp_path / "a.db"

    def press(done, total):
        if done:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        census(10**12, seed="a", db=database, progress=press)
    kept = census(0, db=database)
    assert kept.soups > 0
    total, told = kept.ranges[-1].stop + 20, []
    assert command("census", "--db", database, "--soups", total - 10).returncode == 0
    assert census(total, db=database, progress=lambda *at: told.append(at)) == census(total, seed="a")
    assert min(told) >= (total - 10, total)
    assert told[-1] == (total, total)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"soups": -1}, "soups must be"),
        ({"start": 10**15}, "limit"),
        ({"symmetry": "C9"}, "symmetry"),
        ({"rule": "Life:T9,9"}, "unbounded"),
        ({"seed": "a\nb"}, "one line"),
        ({"db": __file__}, "not a census database"),
        ({"scheduler": ""}, "address"),
        ({"density": 30}, "from 0 to 1"),
        ({"symmetry": "stdin"}, "patterns"),
        ({"patterns": []}, "0 patterns"),
        ({"patterns": [Pattern()], "seed": "a"}, "leave out"),
        ({"patterns": [Pattern(), Pattern(rule="HighLife")]}, "one rule"),
    ],
)
def test_mistakes_are_named(settings, words):
    with pytest.raises(InputError, match=words):
        census(**settings)
