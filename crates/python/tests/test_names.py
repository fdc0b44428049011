"""Names from folders of patterns."""

import pickle

import pytest

import lifeworks
from lifeworks import Names, Pattern

# A still life that no catalogue is likely to name.
RULE = "B3/S0234"
ODDITY = "o!"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.rle").write_text(f"#N My dot\nx = 1, y = 1, rule = {RULE}\n{ODDITY}")
    return tmp_path / "mine"


def test_identify_takes_a_folder_or_its_names(folder):
    dot, names = Pattern(ODDITY, rule=RULE), Names(folder)
    assert dot.identify().name is None
    for given in folder, str(folder), names, pickle.loads(pickle.dumps(names)):
        assert dot.identify(names=given).name == "My dot"
    (folder / "a.rle").unlink()
    (folder / "broken.rle").write_text("x = 1, y = 1, rule = B9\no!")
    with pytest.warns(lifeworks.Note) as notes:
        assert dot.identify(names=folder).name is None
    assert "broken.rle" in str(notes[0].message)
    assert (len(names), dot.identify(names=names).name) == (1, "My dot")
    with pytest.raises(lifeworks.InputError, match="cannot take names"):
        Names(folder / "missing")


def test_a_census_names_its_objects(folder):
    tally = lifeworks.census(patterns=[Pattern(ODDITY, rule=RULE)], names=folder)
    stored = lifeworks.Tally(tally.to_text())
    assert [tally.name("xs1_1"), stored.name("xs1_1")] == ["My dot", None]
    assert stored.name("xs1_1", names=folder) == "My dot"
