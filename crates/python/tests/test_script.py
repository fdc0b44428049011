import json
import os
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

import lifeworks
from lifeworks import InputError, Pattern, run_script


@pytest.fixture
def written(tmp_path):
    def write(source, name="a.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)
        return tmp_path / name

    return write


def test_the_example_runs_from_the_command_and_from_python(command):
    example = Path(__file__).with_name("phases.py")
    report = json.loads(command("script", example, "3o!", "--answer", "2", "--json").stdout)
    assert (report["population"], report["messages"]) == ("6", ["2 generations."])
    result = run_script(example, "3o!", answers=[2])
    assert (result.pattern, result.messages) == (Pattern("3o5bo$8bo$8bo!"), ("2 generations.",))


def test_values_have_the_types_that_they_have_in_golly(written):
    source = """
from golly import *
assert __name__ == "__main__" and golly.getpos(",") == ("1", "1") and getselrect() == [0, 0, 3, 3]
copy()
assert getclip() == [3, 3, 1, 0, 2, 1, 0, 2, 1, 2, 2, 2] and getcolor("paste") == (255, 0, 0)
assert transform((1, 2.0), True, 0) == [2, 2] and show("shown") is None
setgen(str(10**30))
setclipstr("text")
try:
    exit("early")
finally:
    setcell(9, 9, 1)
"""
    result = run_script(written(source), Pattern("bo$2bo$3o!"), select="all")
    assert (result.pattern.generation, result.pattern.population) == (10**30, 6)
    assert (result.messages, result.clipboard) == (("shown", "early"), "text")


def test_lua_runs_too_and_can_open_python(written):
    written("import golly\ngolly.run(4)", "inner.py")
    folder = os.getcwd()
    assert run_script(written("golly().open('inner.py')", "a.lua"), "glider").pattern == Pattern("glider")[4]
    assert os.getcwd() == folder


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ngolly.overlay('create 9 9')", r"^a.py:2: g.overlay: Lifeworks has no overlay$"),
        ("import parts\nparts.fail()", r"^a.py:2: parts.py:2: ZeroDivisionError: [^\n]*$"),
        ("print 'hello'", r"(?s)^a.py:1: SyntaxError.*Python 2"),
        ("\nraise OSError, 'old'", r"(?s)^a.py:2: .*Python 2"),
        ("for x in xrange(3): pass", r"(?s)^a.py:1: NameError.*Python 2"),
        ("golly.setcell(3 / 2, 0, 1)", r"(?s)^a.py:1: g.setcell: .* the float 1.5.*Python 2"),
        ("x = = 1", r"^a.py:1: SyntaxError: invalid syntax$"),
        ("raise SystemExit(4)", r"^a.py:1: SystemExit: 4$"),
    ],
)
def test_an_error_names_its_line_and_its_cause(written, source, message):
    library = written("def fail():\n    1 / 0", "library/parts.py").parent
    with pytest.raises(InputError, match=message):
        run_script(written(source), libraries=library)
    assert "parts" not in sys.modules
    assert str(library) not in sys.path


def test_what_a_script_prints_stays_out_of_the_json(command, written):
    done = command("script", written("print('said', input())"), "--json", input="typed")
    assert (json.loads(done.stdout)["population"], done.stderr) == ("0", "said typed\n")


def test_the_editor_runs_python(script, written, tmp_path):
    path = written("print('aside')\ngolly.run(1)\ngolly.show(str(golly.getrect()))")
    line = [script, "edit", "3o!", path, "--no-open", "--port", "0", "--autosave", tmp_path / "autosave"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as editor:
        try:
            address = editor.stdout.readline().strip()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def post(**request):
                return json.load(opener.open(address + "script", json.dumps(request).encode()))

            seen = post(want="run_named", tab=2, ink=1, view={"middle": ["0", "0"], "mag": 0, "size": [9, 9]})
            while (news := post(want="news", seen=seen))["isRunning"]:
                seen = news["number"]
            assert (news["error"], news["message"]) == (None, "[1, -1, 1, 3]")
        finally:
            editor.kill()


def test_a_notebook_calls_the_interface_directly(capsys):
    import golly as g

    g.new("")
    g.putcells(g.parse("bo$2bo$3o!"))
    g.run(4)
    g.show("moved")
    with pytest.raises(SystemExit):
        g.exit()
    assert g.current_pattern() == lifeworks.Pattern("bo$2bo$3o!")(1, 1)
    assert capsys.readouterr().out == "moved\n"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.lua", "print('started') while true do end"),
        ("a.py", "print('started')\nwhile True: pass"),
        ("a.py", "golly.setrule('B2/S'); print('started'); golly.run(2**40)"),
    ],
)
def test_ctrl_c_reaches_any_loop(written, script, name, source):
    path = str(written(source, name))
    in_python = (
        f"import lifeworks\ntry: lifeworks.run_script({path!r}, 'acorn')\nexcept KeyboardInterrupt: exit(130)"
    )
    for line in [sys.executable, "-c", in_python], [script, "script", path, "acorn"]:
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline() == "started\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(120) == 130
