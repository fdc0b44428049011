"""The classroom board, and the homework check."""

import copy
import io
import json
import pickle
import subprocess

import numpy as np
import pytest

from lifeworks import Board, InputError, check_board

BLINKER = "...\nOOO\n...\n"


def test_homework_is_checked_in_any_form(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-out.txt").write_text(command("board", "--wrap", "-g", 3).stdout, encoding="utf-16")
    assert check_board("-out.txt", wrap=True)

    wrong = check_board(io.StringIO(".O.\n.O.\n...\n"), start=BLINKER)
    assert (bool(wrong), wrong.generation, wrong.line, wrong.cells) == (False, 1, 1, ((1, 2),))
    assert "row 2, column 1" in str(wrong)
    with pytest.raises(InputError, match=r"^output: no board"):
        check_board(b"Hello")


def test_a_check_says_what_the_command_says_and_starts_no_process(command, tmp_path, monkeypatch):
    path = tmp_path / "wrapped.txt"
    path.write_text(command("board", "--exam", "--wrap").stdout)
    words, facts = (command("board", "--check", path, *more).stdout for more in ([], ["--json"]))
    monkeypatch.setattr(subprocess, "Popen", None)

    check = check_board(path, start=Board.exam())
    assert (check.report, check.bugs) == (words.rstrip(), ("wrapped",))
    assert list(check.likely_bugs) == json.loads(facts)["likely_bugs"]
    assert check_board(path, wrap=True).untested == ()
    assert "wrapped" in check_board(f"{Board.classroom()}\n\n{Board.classroom().next_generation()}").untested
    with pytest.raises(InputError, match=r"missing\.txt: cannot read"):
        check_board(tmp_path / "missing.txt")


@pytest.mark.filterwarnings("ignore::lifeworks.Note")
def test_every_way_to_make_a_board_gives_the_same():
    drawn = Board(3, 3)
    for x in range(3):
        drawn.set(x, 1)
    rows = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    made = [
        Board.from_rows(rows),
        Board.from_rows(np.array(rows, dtype=bool)),
        Board.from_rows(BLINKER.split()),
        Board.from_text(BLINKER),
        Board.from_text("3\n3\n---\nXXX\n---"),
        Board.from_text(str(drawn)),
    ]
    assert made == [drawn] * len(made)
    assert (drawn.to_rows(), drawn.population, drawn.get(0, 1), drawn.get(1, 0)) == (rows, 3, True, False)


def test_a_board_knows_each_fate():
    board = Board.from_text("OOO..\nOO..O\n.....")
    fates = [board.fate(x, y) for x, y in [(0, 0), (1, 0), (2, 1), (4, 1), (4, 2)]]
    assert fates == ["survival", "overcrowding", "birth", "loneliness", "stays dead"]
    assert board.fates() == "O X O . .\nO X + . L\n. . . . ."
    assert (board.live_neighbors(1, 1), str(board.next_generation())) == (
        4,
        "O . O . .\nO . O . .\n. . . . .",
    )


def test_copies_keep_the_edges_and_the_rule_and_share_nothing():
    board = Board.exam(wrap=True, rule="HighLife")
    for other in (copy.copy(board), pickle.loads(pickle.dumps(board))):
        assert (other, other.wrap, str(other.rule)) == (board, True, "B36/S23")
        other.set(0, 0, alive=False)
        assert board.get(0, 0)
    assert board != Board.exam()


def test_bad_boards_and_cells_are_refused():
    for x, y in [(-1, 0), (0, 19), (2**70, 0)]:
        with pytest.raises(IndexError, match="off the 19×19 board"):
            Board().get(x, y)
    for make, cause in [
        (lambda: Board(0, 3), "width"),
        (lambda: Board(3, 5000), "2000"),
        (lambda: Board(rule="Brian's Brain"), "rules like B3/S23"),
        (lambda: Board.from_rows([[1, 0], [1]]), "row 1 has 1"),
        (lambda: Board.from_rows([[1, 2]]), "not 2"),
        (lambda: Board().set(0, 0, "."), "not '.'"),
    ]:
        with pytest.raises(InputError, match=cause):
            make()
