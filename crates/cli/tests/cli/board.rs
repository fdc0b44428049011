use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::json;

use crate::{GLIDER, Outcome, lifeworks, lifeworks_in};

fn with_input(arguments: &str, input: &str) -> Outcome {
    lifeworks_in(Path::new("."), arguments, input)
}

#[test]
fn the_classroom_board_has_two_generations_of_nineteen_rows() {
    let out = lifeworks("board").out;
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(
        [lines[0], lines[1], lines[20], lines[21]],
        ["Generation 0", "O O . . . . . . . . . . . . . . . . .", "", "Generation 1"]
    );
    assert_eq!((lines.len(), lines.iter().filter(|line| line.len() == 37).count()), (41, 38));
    // Two cells die; a block, a beehive, a glider and a blinker are left.
    assert_eq!(
        [&lines[1..20], &lines[22..]].map(|rows| rows.concat().matches('O').count()),
        [2 + 18, 4 + 6 + 5 + 3]
    );
}

#[test]
fn a_bare_grid_keeps_its_size_and_any_other_pattern_is_centred() {
    assert_eq!(
        with_input("board -", "...\nOOO\n...").out,
        "Generation 0\n. . .\nO O O\n. . .\n\nGeneration 1\n. O .\n. O .\n. O .\n"
    );
    assert!(with_input("board - --wrap", "...\nOOO\n...").out.ends_with("O O O\nO O O\nO O O\n"));
    assert_eq!(lifeworks("board o! --size 5x3 -g 0").out, "Generation 0\n. . . . .\n. . O . .\n. . . . .\n");
    let too_wide = lifeworks("board 25o!");
    assert_eq!((too_wide.status, too_wide.error.contains("--size 25x19")), (2, true));
}

#[test]
fn fates_are_marked_and_changes_are_coloured() {
    let out = with_input("board - --why -g 0", "OOO..\nOO..O\n.....").out;
    assert!(
        out.starts_with("Generation 0\nO X O . .\nO X + . L\n. . . . .\n") && out.contains("X  overcrowding"),
        "{out}"
    );
    let coloured = cargo_bin_cmd!("lifeworks")
        .args(["board", "o!", "--size", "1"])
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    assert_eq!(coloured.stdout, b"Generation 0\nO\n\nGeneration 1\n\x1b[31m\x1b[43m.\x1b[0m\n");
}

/// A student's program, with a bug that is named by a word of its diagnosis.
fn homework(bug: &str) -> String {
    let rows = ["OO...O.O", "O..OO..O", "..OO.O..", "O...O..O", "OO.O..OO"];
    let mut board: Vec<Vec<bool>> = rows.iter().map(|row| row.chars().map(|c| c == 'O').collect()).collect();
    let mut out = String::new();
    for generation in 0..3 {
        let drawn = board
            .iter()
            .map(|row| row.iter().map(|&alive| if alive { "* " } else { "- " }).collect::<String>() + "\n");
        out += &format!("Step {generation}:\n{}", drawn.collect::<String>());
        let old = board.clone();
        for (y, x) in (0..5i32).flat_map(|y| (0..8i32).map(move |x| (y, x))) {
            let seen = if bug == "in place" { &board } else { &old };
            let at = |y: i32, x: i32| {
                (bug == "wrapped" || (0..5).contains(&y) && (0..8).contains(&x))
                    && seen[y.rem_euclid(5) as usize][x.rem_euclid(8) as usize]
            };
            let count = (0..9)
                .filter(|&i| (i != 4 || bug == "counts itself") && at(y + i / 3 - 1, x + i % 3 - 1))
                .count();
            if bug != "skipped" || (1..4).contains(&y) && (1..7).contains(&x) {
                board[y as usize][x as usize] = count == 3 || count == 2 && old[y as usize][x as usize];
            }
        }
    }
    out
}

#[test]
fn a_check_names_the_bug() {
    for bug in ["in place", "wrapped", "counts itself", "skipped"] {
        let outcome = with_input("board --check -", &homework(bug));
        let (cells, diagnosis) = outcome.out.split_once(" bug (").unwrap();
        assert!(
            outcome.status == 1 && cells.starts_with("Generation 1, from line 8") && diagnosis.contains(bug),
            "{}",
            outcome.out
        );
    }
}

#[test]
fn a_check_passes_what_is_right_and_finds_a_single_slip() {
    let printed = lifeworks(&format!("board {GLIDER} -g 3")).out;
    for (arguments, text) in [
        ("board --check -", &homework("none")),
        ("board --check - --wrap", &homework("wrapped")),
        ("board --check -", &printed),
    ] {
        assert_eq!(with_input(arguments, text).status, 0);
    }
    let slipped = with_input("board --check -", &printed.replace("Generation 2\n.", "Generation 2\nO"));
    assert!(
        slipped.out.contains("row 0, column 0 should be . : it was dead with 0 live neighbours")
            && !slipped.out.contains("Likely")
    );
    assert_eq!(with_input("board 3o! --check -", &printed).status, 1);
    assert_eq!(with_input("board --check -", "Exception in thread main").status, 2);
}

#[test]
fn a_check_reads_blanks_frames_and_colours() {
    let blank = |text: &str| text.replace('-', " ");
    let each_row = |text: &str, restyle: &dyn Fn(&str) -> String| -> String {
        let line = |line: &str| if line.starts_with("Step") { line.to_owned() } else { restyle(line) };
        text.lines().map(|text| line(text) + "\n").collect()
    };
    let tight = |row: &str| blank(&row.replace(' ', ""));
    for (bug, status) in [("none", 0), ("in place", 1)] {
        let text = homework(bug);
        let styles = [
            blank(&text),
            each_row(&text, &tight),
            each_row(&text, &|row| tight(row).replace(' ', "  ").replace('*', "██")),
            each_row(&text, &|row| format!("|{}|", tight(row))).replace(":\n", ":\n+--------+\n"),
            each_row(&text, &|row| format!("| {}\n+---+---+", blank(&row.replace(' ', " | ")))),
            (0..3).fold(text.replace('*', "\x1b[32m*\x1b[0m"), |text, step| {
                text.replace(&format!("Step {step}:\n"), "\x1b[H\x1b[2J")
            }),
        ];
        for styled in styles {
            let outcome = with_input("board --check - --json", &styled);
            assert_eq!(outcome.status, status, "{styled}{}", outcome.error);
            assert_eq!(outcome.json()["cells"], with_input("board --check - --json", &text).json()["cells"]);
        }
    }
}

#[test]
fn a_check_names_a_wrong_count() {
    for (rule, words) in [
        ("B23/S23", "dead cell with 2"),
        ("B345678/S23", "dead cell with more"),
        ("B3/S3", "live cell with 2"),
        ("B3/S2345678", "live cell with more"),
    ] {
        let printed = lifeworks(&format!("board soup:8x8:1 -g 3 --rule {rule}")).out;
        let found = with_input("board --check - --json", &printed).json();
        let bugs = found["likely_bugs"].as_array().unwrap();
        assert!(bugs.len() == 1 && bugs[0].as_str().unwrap().contains(words), "{rule}: {bugs:?}");
    }
}

#[test]
fn a_pass_says_what_it_could_not_test() {
    let hidden = with_input("board --check -", &lifeworks("board --wrap -g 20").out);
    assert!(
        hidden.out.starts_with("Correct so far") && hidden.out.contains("wrapped edges"),
        "{}",
        hidden.out
    );
    let shown = with_input("board --check - --json", &lifeworks("board --exam --wrap").out);
    assert_eq!((shown.status, &shown.json()["bugs"]), (1, &json!(["wrapped"])));
    assert!(with_input("board --check -", &lifeworks("board --exam").out).out.starts_with("Correct: "));

    let crashed = lifeworks("board").out + "Exception in thread \"main\" java.lang.NullPointerException\n";
    assert!(with_input("board --check -", &crashed).out.contains("The program crashed at line 42"));
    let empty = with_input("board --check -", &"...\n...\n...\n\n".repeat(3));
    assert_eq!((empty.status, empty.error.contains("proves nothing")), (2, true), "{}", empty.error);
}

#[test]
fn each_array_is_the_exam() {
    let exam = lifeworks("board --exam -g 0").out;
    for language in ["java", "python", "c", "javascript"] {
        let array = lifeworks(&format!("board --exam --array {language}")).out;
        let cells: String = array.lines().skip(1).flat_map(str::chars).filter(char::is_ascii_digit).collect();
        let expected: String = exam.chars().filter(|c| ".O".contains(*c)).collect();
        assert_eq!(cells, expected.replace('.', "0").replace('O', "1"));
    }
}

#[test]
fn the_catalogue_has_the_board_that_is_printed() {
    let arguments = ["board", "classroom board", "-g", "40"];
    let from_catalogue = cargo_bin_cmd!("lifeworks").args(arguments).output().unwrap().stdout;
    assert_eq!(String::from_utf8(from_catalogue).unwrap(), lifeworks("board -g 40").out);
}

#[test]
fn the_start_may_follow_the_output() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("start.txt"), "...\nOOO\n...\n").unwrap();
    let outcome = lifeworks_in(folder.path(), "board --check - start.txt --json", ".O.\n.O.\n.O.\n");
    assert_eq!((outcome.status, &outcome.json()["correct"]), (0, &json!(true)));
}

#[cfg(unix)]
#[test]
fn a_class_is_marked_whole_and_its_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("=1+1.txt", &lifeworks("board --exam").out);
    write("<img src=x>.txt", &(lifeworks("board --exam --wrap").out + "panicked at <script>\n"));
    write("empty.txt", "");
    write("zoe.txt", &lifeworks("board").out);
    write("zoe.java", "class Life {}");
    write("zz.py", "print()");

    let marked = lifeworks_in(folder.path(), "board --check . --json -o marks.html", "");
    let results = marked.json()["results"].as_array().unwrap().clone();
    let verdicts: Vec<&str> = results.iter().map(|result| result["verdict"].as_str().unwrap()).collect();
    assert_eq!(
        (marked.status, &verdicts[..]),
        (2, &["wrong", "correct", "unreadable", "correct so far", "unreadable"][..])
    );
    let page = std::fs::read_to_string(folder.path().join("marks.html")).unwrap();
    assert!(page.contains("&lt;img src=x&gt;") && page.contains("&lt;script&gt;") && page.contains("<svg"));
    assert!(!page.contains("<img") && !page.contains("<script"));

    let table = lifeworks_in(folder.path(), "board --check =1+1.txt zoe.txt -o -", "");
    assert_eq!(
        (table.status, table.out.lines().nth(1).unwrap()),
        (0, "'=1+1.txt,correct,,,,,,to generation 1")
    );
}

#[test]
fn a_run_must_reach_the_generation_that_was_set() {
    let (folder, printed) = (tempfile::tempdir().unwrap(), lifeworks("board --exam -g 3").out);
    std::fs::write(folder.path().join("ada.txt"), &printed).unwrap();
    assert_eq!(with_input("board --exam -g 3 --check -", &printed).status, 0);
    let short = with_input("board --exam -g 4 --check -", &printed);
    assert_eq!((short.status, short.error.contains("generation 3 of the 4")), (1, true), "{}", short.error);
    let class = lifeworks_in(folder.path(), "board --exam -g 10 --check .", "");
    assert_eq!(
        (class.status, class.out.contains("unfinished  to generation 3 of 10")),
        (1, true),
        "{}",
        class.out
    );
}

#[test]
fn each_student_gets_a_page_and_saved_results_are_never_marked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| lifeworks_in(folder.path(), arguments, "");
    std::fs::create_dir(folder.path().join("bob")).unwrap();
    std::fs::write(folder.path().join("ada.txt"), run("board --exam").out).unwrap();
    std::fs::write(folder.path().join("bob/out.txt"), run("board --exam --wrap").out).unwrap();
    let first = run("board --check . -o marks.csv -o marks.json -o marks.html -o pages/");
    let page = |name| std::fs::read_to_string(folder.path().join("pages").join(name)).unwrap();
    assert!(page("bob/out.txt.html").contains("wrapped") && !page("ada.txt.html").contains("bob"));
    let again = run("board --check .");
    assert_eq!((again.status, &again.out), (1, &first.out));
    assert!(again.error.contains("left out 5 files"), "{}", again.error);
}
