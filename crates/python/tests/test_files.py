"""Reading, saving and pickling."""

import dataclasses
import gzip
import io
import pickle

import pytest

import lifeworks
from lifeworks import InputError, Note, Pattern, Rule, Universe

GLIDER = "bo$2bo$3o!"


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "glider ü.rle.gz"
    path.write_bytes(gzip.compress(GLIDER.encode()))
    sources = [
        path,
        str(path),
        path.read_bytes(),
        io.BytesIO(path.read_bytes()),
        io.StringIO(GLIDER),
        ".O.\n..O\nOOO",
    ]
    assert {Pattern(source) for source in sources} == {Pattern(GLIDER)}
    assert Pattern("xq4_153").apgcode == Pattern("Glider").apgcode == "xq4_153"


def test_the_readers_notes_are_warnings():
    two = "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n"
    with pytest.warns(Note, match="2 patterns") as caught:
        assert Pattern(two).population == 1
    assert caught[0].filename == __file__
    assert Pattern(two, pick=2).population == 2


@pytest.mark.parametrize(
    "arguments", [("glidr",), ("x = 3, y = 1\n2o?o!",), ("glider", "B9/S23"), ("soup:0x",)]
)
def test_errors_have_the_commands_words(command, arguments):
    with pytest.raises(InputError) as caught:
        Pattern(arguments[0], rule=(*arguments, None)[1])
    said = command("run", arguments[0], *(f"--rule={rule}" for rule in arguments[1:]))
    assert (said.returncode, said.stderr) == (2, f"error: {caught.value}\n")


@pytest.mark.parametrize("name", ["a.rle", "a.MC.gz", "a.cells", "a.lif", "a.txt"])
def test_saved_files_are_the_commands(command, tmp_path, name):
    theirs, ours = tmp_path / name, tmp_path / f"ours-{name}"
    assert command("run", "acorn", "-g", 50, "-o", theirs).returncode == 0
    Pattern("acorn")[50].save(ours)
    assert ours.read_bytes() == theirs.read_bytes()


def test_what_means_something_else_elsewhere_is_a_warning(tmp_path):
    with pytest.warns(Note, match="macrocell") as caught:
        Pattern("glider")(2 * 10**9, 0).save(tmp_path / "far.rle")
    assert caught[0].filename == __file__
    with pytest.warns(Note, match="3D"):
        Rule("4555")


def test_a_failed_save_says_why_and_loses_nothing(tmp_path):
    path, glider = tmp_path / "old.rle", Pattern(GLIDER)
    glider.save(path)
    with pytest.raises(lifeworks.LimitError, match="macrocell"):
        Pattern("gosper-gun")[10**30].save(path)
    with pytest.raises(InputError, match="outside the grid"):
        glider.with_rule("Life:T8,8")(3, 0).save(path)
    assert Pattern(path) == glider
    with pytest.raises(FileNotFoundError, match=r"No such file or directory: .*a\.rle"):
        glider.save(tmp_path / "missing" / "a.rle")
    with pytest.raises(InputError, match="no format"):
        glider.save(tmp_path / "a.doc")


def restored(value):
    return pickle.loads(pickle.dumps(value))


def test_patterns_pickle_whole():
    off_its_grid = Pattern("glider", rule="Life:T8,8")(100, 0)
    patterns = [
        Pattern(),
        Pattern("gosper-gun")[10**30],
        Pattern("soup:9x9", rule="345/2/4")[3],
        off_its_grid,
    ]
    for pattern in patterns:
        facts = [(p, p.generation, p.name, p.author, p.comments) for p in (pattern, restored(pattern))]
        assert facts[0] == facts[1]


def test_everything_else_pickles():
    glider = Pattern("glider")
    results = glider.identify(), glider.render(), lifeworks.catalog()[0]
    for value in glider.rule, glider.bounds, *results:
        assert restored(value) == value
    assert restored(Universe(glider).advance(3)).advance().pattern == glider(-1, -1)
    assert restored(InputError("why")).args == ("why",)


def test_a_rule_file_travels_in_the_pickle(drift):
    beside = drift.with_name("dot.rle")
    beside.write_text("x = 1, y = 1, rule = Drift\nB!")
    embedded = "".join(f"#C @|{line}\n" for line in drift.read_text().splitlines()) + beside.read_text()
    rule = Rule(drift)
    dots = [
        Pattern(beside),
        Pattern("x = 1, y = 1\nB!", rule=drift),
        Pattern("x = 1, y = 1\nB!", rule="Drift", rules=drift.parent),
        Pattern(embedded),
    ]
    drift.unlink()
    for dot in [
        *dots,
        Pattern("x = 1, y = 1\nB!", rule=rule),
        Pattern.from_array([[2]], rule=restored(dots[-1].rule)),
    ]:
        assert restored(dot)[5] == restored(dot | dot)(5, 0)
    assert Pattern(dots[-1][:, :].to_text())[1] == dots[-1](1, 0)


def test_results_are_pickled_with_a_version():
    first = b"ccopy_reg\n_reconstructor\n(clifeworks\nPicture\nc__builtin__\nobject\nNtR(I1\n(dVformat\nVsvg\nsVdata\nC\x01xstb."
    assert pickle.loads(first) == lifeworks.Picture(format="svg", data=b"x")
    with pytest.raises(InputError, match="later version"):
        pickle.loads(first.replace(b"I1\n", b"I2\n"))
    for result in filter(dataclasses.is_dataclass, vars(lifeworks).values()):
        assert result.__setstate__ is lifeworks.Picture.__setstate__


def test_the_first_version_of_pickle_is_still_read():
    first = (
        b"ccopy_reg\n_reconstructor\n(clifeworks\nPattern\nc__builtin__\nobject\nNtR(I1\n"
        b"ccopy_reg\n_reconstructor\n(clifeworks\nRule\nc__builtin__\nobject\nNtR(I1\nVB36/S23\nC\x00tb"
        b"C\x21[M2]\n#G 7\n**$**$\n4 0 0 0 1\n#N b\n\ntb."
    )
    block = pickle.loads(first)
    assert (block, block.generation, block.name) == (Pattern("block", rule="HighLife")(0, 1), 7, "b")
    with pytest.raises(InputError, match="later version"):
        pickle.loads(first.replace(b"I1\n", b"I2\n", 1))
