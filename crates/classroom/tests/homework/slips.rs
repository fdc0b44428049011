//! Outputs that are neither plainly right nor a known bug, each from the exam.

use lifeworks_classroom::{Board, BoardCheck, BoardChecker, BoardError};

use crate::grid;
use crate::student::{Grid, run};

fn generations(count: usize) -> Vec<Grid> {
    run(&grid(&Board::exam()), count, "none")
}

fn drawn(board: &Grid) -> String {
    format!("{}\n", Board::from_rows(board).unwrap())
}

fn spaced<'a>(boards: impl IntoIterator<Item = &'a Grid>) -> String {
    boards.into_iter().map(|board| drawn(board) + "\n").collect()
}

fn check(output: &str) -> Result<BoardCheck, BoardError> {
    BoardChecker::new().start(Board::exam()).check(output)
}

#[track_caller]
fn assert_says(output: &str, is_correct: bool, words: &str) {
    let check = check(output).unwrap();
    let said = check.to_string().replace('\n', " ");
    assert!(check.is_correct() == is_correct && said.contains(words), "{check}");
}

#[test]
fn what_proves_nothing_is_refused() {
    let all_alike = spaced(&generations(2)).replace(['.', 'O'], "?");
    for (output, cause) in [(spaced(&generations(0)), "only the start"), (all_alike, "print differently")] {
        assert!(check(&output).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn what_may_be_right_is_not_called_wrong() {
    let boards = generations(2);
    assert_says(&spaced([0, 1, 2, 2].map(|at| &boards[at])), true, "printed again");
    let other = |rle: &str| run(&grid(&rle.parse::<Board>().unwrap().resized(19, 19).unwrap()), 2, "none");
    let three_runs = [boards.clone(), other("x = 3, y = 3\nb2o$2o$bo!"), other("x = 9, y = 1\n9o!")].concat();
    let rows = |board: &Grid| -> String {
        (1..).zip(drawn(board).lines().step_by(2)).map(|(y, row)| format!("\x1b[{y}d{row}\n")).collect()
    };
    for (output, cause) in [
        (spaced([0, 1, 1].map(|at| &boards[at])), "print more generations"),
        (spaced(&three_runs), "--from 4"),
        (boards.iter().map(rows).collect(), "curses"),
    ] {
        assert!(check(&output).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_board_full_of_live_cells_is_no_divider() {
    let full = vec![vec![true; 19]; 19];
    assert_says(&spaced(generations(1).iter().chain([&full, &full])), false, "Generation 2");
}

#[test]
fn generations_that_are_left_out_are_pointed_out() {
    let boards = generations(6);
    assert_says(&spaced(boards.iter().step_by(2)), true, "too many steps");
    assert_says(&spaced([0, 1, 3, 4].map(|at| &boards[at])), false, "a later generation");
}

#[test]
fn one_array_under_two_names_is_pointed_out() {
    let mut boards = generations(1);
    boards.extend(run(&boards[1], 2, "in-place").split_off(1));
    assert_says(&spaced(&boards), false, "board = next");
}

#[test]
fn a_right_program_may_print_oddly() {
    let boards = generations(3);
    let joined_heading = |(at, board)| format!("Generation {at}1\n{}", drawn(board));
    let padded = |board: &Grid| {
        let rows = board.iter().map(|row| [&[false], &row[..], &[false]].concat());
        [vec![vec![false; 21]], rows.collect(), vec![vec![false; 21]]].concat()
    };
    let wrapped_row = |row: &Vec<bool>| {
        let cells: Vec<&str> = row.iter().map(|&alive| if alive { " True" } else { "False" }).collect();
        format!(" [{}\n {}]\n", cells[..12].join(" "), cells[12..].join(" "))
    };
    let mut cleared_late = spaced(&boards);
    cleared_late.insert_str(1000, "\x1b[H\x1b[2J");
    for output in [
        boards.iter().enumerate().map(joined_heading).collect(),
        spaced(&boards.iter().map(padded).collect::<Vec<_>>()),
        boards.iter().map(|board| board.iter().map(wrapped_row).collect::<String>() + "\n").collect(),
        cleared_late,
        spaced(&boards).replace("\n\n", "\x1b[E\x1b[H").replace('\n', "\x1b[E"),
    ] {
        assert_says(&output, true, "generations 0 to 3");
    }
}

/// Node's `console.log` puts seven cells on a line, and `JSON.stringify` with an indent one.
#[test]
fn a_row_may_be_a_list_over_several_lines() {
    for cells_in_line in [7, 1] {
        let listed = |row: &Vec<bool>| {
            let cells: Vec<String> = row.iter().map(|&is_alive| u8::from(is_alive).to_string()).collect();
            let lines: Vec<String> = cells.chunks(cells_in_line).map(|cells| cells.join(", ")).collect();
            format!("  [\n    {}\n  ]", lines.join(",\n    "))
        };
        let logged =
            |board: &Grid| format!("[\n{}\n]\n", Vec::from_iter(board.iter().map(listed)).join(",\n"));
        let mut boards = generations(3);
        assert!(check(&boards.iter().map(logged).collect::<String>()).unwrap().is_correct());
        boards[2][5][9] ^= true;
        assert_says(&boards.iter().map(logged).collect::<String>(), false, "has 1 wrong cell.");
    }
}
