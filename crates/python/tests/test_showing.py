"""Pictures, the notebook, and all that the documentation says."""

import doctest
import inspect
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import lifeworks
from lifeworks import InputError, LimitError, Note, Pattern

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "flags", "settings"),
    [
        ("a.png", "-g 7 --theme dark --cell-size 5", {"generations": 7, "theme": "dark", "cell_size": 5}),
        ("a.gif", "--fps 5 --no-follow --color age", {"fps": 5, "follow": False, "color": "age"}),
        (
            "a.svg",
            "--strip --skip 1 --step 2 --no-grid",
            {"strip": True, "skip": 1, "step": 2, "grid": False},
        ),
        ("a.apng", "--region=-2,-3,9,8 --size 90", {"region": (-2, -3, 9, 8), "size": 90}),
        (
            "b.gif",
            "--size 64x48 --zoom-to 0,0,9,9 --zoom-to all --duration 0.4",
            {"size": (64, 48), "zoom_to": [(0, 0, 9, 9), "all"], "duration": 0.4},
        ),
        (
            "b.apng",
            "--size 64 --zoom-to 0,0,9,9 -g 0",
            {"size": 64, "zoom_to": (0, 0, 9, 9), "generations": 0},
        ),
        ("a.mp4", "--size 64x48 --fit -g 9", {"size": (64, 48), "fit": True, "generations": 9}),
    ],
)
def test_pictures_are_the_commands(command, tmp_path, name, flags, settings):
    theirs, ours = tmp_path / name, tmp_path / f"ours-{name}"
    assert command("render", "glider", "-o", theirs, *flags.split()).returncode == 0
    assert Pattern("glider").render(ours, **settings).data == ours.read_bytes() == theirs.read_bytes()


def test_bad_pictures_are_refused(tmp_path):
    glider = Pattern("glider")
    unknown = {"format": "jpg"}, {"theme": "pink"}, {"color": 1}, {"size": 90, "cell_size": 3}
    moving = {"zoom_to": "all"}, {"zoom_to": "most"}, {"size": (9, 99)}, {"size": (99,)}, {"duration": 0}
    for settings in *unknown, *moving, {"fps": 0}, {"fps": "5"}, {"step": 0}, {"region": (0, 0, 0, 5)}:
        with pytest.raises(InputError):
            glider.render(**settings)
    with pytest.raises(LimitError, match="cell_size"):
        glider.render(cell_size=10**6)
    with pytest.raises(InputError, match="render it again"):
        glider.render().save(tmp_path / "a.gif")


def test_a_rate_that_cannot_be_met_is_noted():
    with pytest.warns(Note, match="play at 50 frames a second, not 60"):
        Pattern("toad").render(format="gif", fps=60)


def test_a_video_needs_ffmpeg(monkeypatch, tmp_path):
    video = Pattern("toad").render(format="webm", size=(33, 17), generations=1)
    assert video._repr_mimebundle_()["text/html"].startswith("<video")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="needs ffmpeg"):
        Pattern("toad").render(tmp_path / "a.mp4")
    assert not list(tmp_path.iterdir())


def test_any_pattern_can_show_itself():
    for pattern in Pattern(), Pattern("gosper-gun")[10**30], Pattern("soup:9x9", rule="B2/S34H"):
        assert pattern._repr_png_().startswith(b"\x89PNG")


def test_the_notebook_runs_and_shows_pictures(tmp_path):
    notebook = nbformat.read(HERE / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in data for data in shown)
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert any('src="data:image/gif;base64,R0lGOD' in page for page in pages)
    assert not any("<script" in page or "://" in page for page in pages)


def test_the_examples_in_docstrings_and_the_manual_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner, parser = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), doctest.DocTestParser()
    manual = (HERE / "python.md").read_text(encoding="utf-8").replace("```", "")
    runner.run(parser.get_doctest(manual, {}, "python.md", None, 0))
    runner.run(parser.get_doctest(lifeworks.__doc__, dict(vars(lifeworks)), "lifeworks", None, 0))
    for name in lifeworks.__all__:
        for test in doctest.DocTestFinder().find(getattr(lifeworks, name), name, False, vars(lifeworks)):
            runner.run(test)
    assert runner.failures == 0
    assert runner.tries > 20


def test_all_that_is_public_has_a_docstring():
    for thing in (getattr(lifeworks, name) for name in lifeworks.__all__):
        members = [member for name, member in vars(thing).items() if not name.startswith("_")]
        routines = [member for member in members if inspect.isroutine(member) or isinstance(member, property)]
        assert all(each.__doc__ for each in [thing, *routines]), thing


def test_the_stubs_match_the_compiled_module(tmp_path):
    line = [sys.executable, "-m", "mypy.stubtest", "lifeworks._native"]
    checked = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
