//! Start files as courses write them: a preamble, a body and a trailer.

use lifeworks_format::read::{self, Options, ReadError, Reading, bare_grid_size};
use lifeworks_pattern::Pattern;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

fn read_with(text: &str, options: &Options) -> Result<Reading, ReadError> {
    read::from_bytes(&mut text.as_bytes(), options)
}

fn read(text: &str) -> Reading {
    read_with(text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn notes(reading: &Reading) -> String {
    reading.notes().collect::<Vec<_>>().join("\n")
}

/// Reports every text that is not a glider at (0, 0) on a board of this size.
fn assert_gliders(texts: &[&str], size: Option<(u64, u64)>) {
    let fault = |text: &&str| match read_with(text, &Options::default()) {
        Err(error) => Some(format!("{text:?}: {error}")),
        Ok(reading) => (*reading.document().pattern() != glider() || bare_grid_size(&reading) != size)
            .then(|| format!("{text:?}: {:?}, {}", bare_grid_size(&reading), notes(&reading))),
    };
    let faults: Vec<String> = texts.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_stated_size_is_the_boards() {
    let drawn = [
        "4\n5\n-X---\n--X--\nXXX--\n-----\n",
        "5\n4\n01000\n00100\n11100\n00000\n",
        "#\n# A glider\n#\n4\n5\n-X---\n--X--\nXXX--\n-----\n#####\nIt moves.\n..Q..\n.....\n",
        "4 // rows\n5 // columns\n100\n.*...\n..*..\n***..\n.....\n",
        "Generation 1:\n4 5\n.*...\n..*..\n***..\n.....\n",
        "width = 5\nheight = 4\n\n.O\n..O\nOOO\n",
        "numRows: 4, numCols: 5\n0,1,0,0,0,\n0,0,1,0,0,\n1,1,1,0,0,\n0,0,0,0,0,\n",
        "Ship\n4\n5\n X\n  X\nXXX\n",
        "4x5\n\n #   \n  #  \n###  \n     \n",
        "4\n5\nfalse true false false false\nfalse false true false false\ntrue true true false false\nfalse false false false false",
        "P1\n# a bitmap\n5 4\n0 1 0 0 0\n0 0 1 0 0\n1 1 1 0 0\n0 0 0 0 0\n",
        "4 5\n01000\n\n00100\n\n11100\n\n00000\n\n100\n",
        "4 5\n.%...\n..%..\n%%%..\n.....\n",
        "4 5\n#######\n#.O...#\n#..O..#\n#OOO..#\n#.....#\n#######\n",
        "4 5\n.O....\n..O...\nOOO...\n......\n......\n......\n",
        "6 7\n*******\n*.O...*\n*..O..*\n*OOO..*\n*.....*\n*******\n",
        "4 5\ndaddd\nddadd\naaadd\nddddd\n50\n1\n",
        "4\n5\n-X---\n--X--\nXXX--\n-----\n-x-x-\nabcde\n!!!!!\n",
        "My glider,,,,\n,,,,\n4,5,,,\n0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0\n0,0,0,0,0\n",
        "4 rows 5 columns\n01000001001110000000\n",
        "Glider:Richard Guy (1970):5:4:0:0:010 001 111",
        r#"{"width": 5, "height": 4, "rules": {"born": [3], "stay": [2, 3]}, "grid": [[0,1,0],[0,0,1],[1,1,1]]}"#,
        r#"World world = new World("Glider:Guy:5:4:0:0:010 001 111");"#,
        r#"{"size": [5, 4], "rows": ["01000", "00100", "11100", "00000"]}"#,
        r#"{"cols": 5, "rows": 4, "cells": [0,1,0,0,0,0,0,1,0,0,1,1,1,0,0,0,0,0,0,0]}"#,
    ];
    let listed = [
        "5 4\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "5\n4\n100\n5\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "1\n50\n5 4\n5\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "5 4\n5\n1 0 2 1 0 2 1 2 2 2\n",
        "5,4\n1,0\n2,1\n0,2\n1,2\n2,2\n-1,-1\nA glider.\n",
        "rows 4\ncols 5\n0 1\n1 2\n2 0\n2 1\n2 2\n",
        "5 4\n1 0 1\n2 1 1\n0 2 1\n1 2 1\n2 2 1\n4 3 0\n",
        r#"{"size": {"x": 5, "y": 4}, "cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]}"#,
    ];
    assert_gliders(&[&drawn[..], &listed[..]].concat(), Some((5, 4)));
    assert_gliders(&["3\n3\n2 1\n3 2\n1 3\n2 3\n3 3\n"], Some((3, 3)));
}

#[test]
fn a_grid_with_no_stated_size_is_as_large_as_it_is_drawn() {
    let texts = [
        " *   \n  *  \n***  \n     \n",
        ".,#,.,.,.,\n.,.,#,.,.,\n#,#,#,.,.,\n.,.,.,.,.,\n",
        "*******\n* O   *\n*  O  *\n*OOO  *\n*     *\n*******\n",
    ];
    assert_gliders(&texts, Some((5, 4)));
}

#[test]
fn a_list_may_be_written_in_any_notation() {
    let texts = [
        "5\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "1 0\n2 1\n0 2\n1 2\n2 2\n-1 -1\n",
        "Glider\n2 2\n1 2\n0 2\n2 1\n1 0\n-1\n",
        "x,y\n1,0\n2,1\n,\n0,2\n1,2\n2,2\n",
        "\"Row\";\"Column\"\n0;1\n1;2\n2;0\n2;1\n2;2\n",
        "# y x\n0 1\n1 2 # the nose\n2 0\n2 1\n2 2\n",
        "(1, 0) (2, 1)\n(0, 2) (1, 2) (2, 2)\n",
        "#####\n#R 23/3\n# 7 7\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "id,y,x,alive\n1,0,1,1\n2,1,2,1\n3,2,0,1\n4,2,1,1\n5,2,2,1\n6,9,9,0\n",
        "1,0;2,1;0,2;1,2;2,2",
        "a 1 0\na 2 1\na 0 2\na 1 2\na 2 2\np\n",
        r#"{"width": 9, "cells": [{"xpos":1,"ypos":0},{"xpos":2,"ypos":1},{"xpos":0,"ypos":2},{"xpos":1,"ypos":2},{"xpos":2,"ypos":2}]}"#,
        "cells:\n  - [1, 0]\n  - [2, 1]\n  - [0, 2]\n  - [1, 2]\n  - [2, 2]\n",
        "glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "[\n [\n  1,\n  0\n ],\n [2, 1], [0, 2], [1, 2], [2, 2]\n]",
        "List.of(new Point(1, 0), new Point(2, 1), new Point(0, 2), new Point(1, 2), new Point(2, 2))",
        r#"[{"y":0,"x":1},{"y":1,"x":2},{"y":2,"x":0},{"y":2,"x":1},{"y":2,"x":2},{"y":7,"x":7,"alive":false}]"#,
        r#"{"alive": [{"row":0,"col":1},{"row":1,"col":2},{"row":2,"col":0},{"row":2,"col":1},{"row":2,"col":2}]}"#,
    ];
    assert_gliders(&texts, None);
}

#[test]
fn rows_are_not_taken_for_numbers() {
    let cases = [
        ("11\n101\n011\n", 6u32),
        ("10\n11\n01\n", 4),
        ("111\n101\n111\n", 8),
        ("0 1\n1 1\n1 0\n1 1\n", 6),
        ("1 0 1 0\n2 0 0 1\n3 1 1 1\n", 5),
        ("1 2 3 4\n0 1 0 0\n0 0 1 0\n1 1 1 0\n", 5),
        ("*****\n*...*\n*****\n", 12),
        ("10 10\n###\n", 3),
        ("XXX\n---\nXXX\n", 6),
        ("3 3\n2 2\n1 1\n", 3),
        ("0 0\n-1 0\n-1 -1\n", 3),
        ("010\n001\n111\n25\n", 5),
    ];
    for (text, population) in cases {
        assert_eq!(read(text).document().pattern().population(), population.into(), "{text:?}");
    }
    let states = Options { rule: Some("/2/4"), ..Options::default() };
    assert_eq!(bare_grid_size(&read_with("3,2,0\n0,1,0\n1,1,1\n", &states).unwrap()), Some((3, 3)));
}

#[test]
fn a_stated_size_may_have_more_cells_than_a_word_can_count() {
    let reading = read("4294967296 4294967296\n1 0\n2 1\n0 2\n1 2\n2 2\n");
    assert_eq!(
        (reading.document().pattern(), bare_grid_size(&reading)),
        (&glider(), Some((1 << 32, 1 << 32)))
    );
}

#[test]
fn what_disagrees_with_its_preamble_is_refused() {
    let cases = [
        (
            "4\n5\n-X---\n--X--\nXXX--\n",
            "line 1: lines 1 and 2 give a board 5 wide and 4 high, but the grid is 5 wide and 3",
        ),
        ("10\n10\n0000100000\n0000010000\n", "truncated"),
        ("2 2\n.O.\n..O\nOOO\n", "correct the size"),
        ("3 5\n.O...\n..Q..\nOOO..\n", "line 3: \"Q\""),
        ("2 6\n010011100110\n", "which number is the width"),
        ("6\n11 10\n12 11\n10 12\n", "line 1: 6 is neither the number of cells"),
        ("cells: 4\n1 0\n2 1\n0 2\n", "states 4 cells, but 3 follow"),
        ("8\n8\n1 0\n2 1\n9 2\n", "line 5: the cell 9, 2 is off the board"),
        ("1 0\n2 1\n0 x\n1 2\n2 2\n", "line 3: a cell is two whole numbers"),
        ("1 0\n2 1\n3\n1 2\n2 2\n", "line 3: a cell is two whole numbers"),
        ("[[1, 0], [2, 1], [0, 2], [1,", "never closed"),
        ("[[1, 0], [2, 1], [0], [1, 2]]", "a cell is two whole numbers"),
        ("0,0,1,2\n1,0\n2,1\n0\n", "line 1"),
        ("Glider::4:4:2:2:010 001 111", "off the board"),
        ("Glider::9:9:2:2:010 0O1 111", "0 and 1 alone"),
        (".o.\n..O\nOOO\n", "--live"),
        (".x.\n..X\nXXX\n", "--live"),
        ("X X X X\nX O O X\nX X X X\n", "--live"),
        ("0,1\n1,0,2\n2,1\n0\n", "state 2"),
        ("x,y\ninf,0\n2,1\n0,2\n", "line 2: a cell is"),
        ("x,y\n,0\n2,1\n0,2\n", "line 2: a cell is"),
        ("1,0\n#DIV/0!,1\n0,2\n3,3\n", "line 2: a cell is"),
        ("1 0\n2 1\nNaN 2\n1 2\n", "line 3: a cell is"),
        ("2\n3\n---\n---\nXXX\n", "correct the size"),
        ("*O.\n..O\nOOO\n", "--live"),
        ("3 3\npqp\nppq\nqqq\n", "--live"),
    ];
    for (text, cause) in cases {
        let message =
            read_with(text, &Options::default()).map(|reading| notes(&reading)).expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn each_choice_is_noted() {
    let cases = [
        ("3\n3\n50\n.O.\n..O\nOOO\n", "the 50 on line 3 is neither"),
        ("16 16\n1 0\n2 1\n0 2\n", "line 1 gives the board's size: 16 wide and 16 high"),
        ("16 16\n1 0\n2 1\n0 20\n", "line 1 is read as a cell"),
        ("1 0\n2 1\n-1 -1\n", "line 3 is taken to close the list"),
        ("*****\n*.O.*\n*****\n", "frame"),
        ("!Name: Mixed\n.O.\n..*\nOOO\n", "'*' and 'O' alive"),
        ("2 3\n.O.\n.O.\n2 3\nOOO\n...\n", "holds 2 patterns"),
    ];
    for (text, note) in cases {
        assert!(notes(&read(text)).contains(note), "{text:?}: {}", notes(&read(text)));
    }
}

#[test]
fn the_live_symbols_can_be_named() {
    for (text, live) in
        [("3 3\npqp\nppq\nqqq\n", "q"), (".o.\n..O\nOOO\n", "oO"), ("3\n3\n-X-\n--X\nXXX\n", "X")]
    {
        let reading = read_with(text, &Options { live: Some(live), ..Options::default() }).unwrap();
        assert_eq!(*reading.document().pattern(), glider(), "{text:?}");
    }
}

#[test]
fn one_of_several_starts_can_be_picked() {
    let texts = [
        "2 2\n**\n*.\n3 3\n.*.\n..*\n***\n",
        "Block::4:4:1:1:11 11\nGlider::9:9:0:0:010 001 111\n",
        "Pair\n4 4\n4 5\n\nGlider\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "[block]\nalive = [[0, 0], [0, 1], [1, 0], [1, 1]]\n[glider]\nalive = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]",
        r#"{"blinker": [[1, 1, 1], [0, 0, 0]], "glider": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}"#,
    ];
    for text in texts {
        let reading = read_with(text, &Options { pick: 2.try_into().ok(), ..Options::default() });
        assert_eq!(*reading.expect(text).document().pattern(), glider(), "{text:?}");
    }
}

#[test]
fn a_record_keeps_its_names_and_its_offset() {
    let reading = read("Glider:Richard Guy:20:20:3:1:010 001 111");
    let document = reading.document();
    assert_eq!((document.name(), document.author()), (Some("Glider"), Some("Richard Guy")));
    assert_eq!(*document.pattern(), glider().translated(3, 1));
}

const TITLES: [&str; 4] = ["", "My start\n", "# Lab 3, 10 marks\n", "// a comment\n\n"];
/// `A` and `B` stand for the two sides, in the order of the body's own axes.
const SIZES: [&str; 7] = ["A\nB\n", "A B\n", "A,B\n", "AxB\n", "A\nB\n\n", "A B\n500\n", "A B 500\n"];
const TRAILERS: [&str; 4] = ["", "\n\n", "\n# It runs for 30 steps.\n", "\nThat is all.\n"];
/// Dead, alive and what lies between cells.
const STYLES: [[&str; 3]; 9] = [
    ["-", "X", ""],
    ["0", "1", ""],
    [".", "#", ""],
    [" ", "*", ""],
    ["0", "1", " "],
    ["0", "1", ","],
    [".", "O", " "],
    ["false", "true", " "],
    ["0", "1", "\t"],
];

/// A board's width and height and its live cells.
fn boards() -> impl Strategy<Value = (usize, usize, Vec<(usize, usize)>)> {
    (4..13usize, 4..13usize).prop_flat_map(|(width, height)| {
        let cells = prop::collection::btree_set((0..width, 0..height), 3..20).prop_map(|mut cells| {
            cells.insert((2, 2));
            cells.into_iter().collect()
        });
        (Just(width), Just(height), cells)
    })
}

fn assert_reads(text: &str, cells: &[(usize, usize)], width: usize, height: usize) {
    let reading = read(text);
    let wanted = Pattern::from_cells(cells.iter().map(|&(x, y)| (x as i64, y as i64)));
    assert!(*reading.document().pattern() == wanted, "{text}\n{}", notes(&reading));
    assert_eq!(bare_grid_size(&reading), Some((width as u64, height as u64)), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_preamble_goes_with_any_drawing(
        (width, height, cells) in boards(),
        title in prop::sample::select(&TITLES[..]),
        size in prop::sample::select(&SIZES[..]),
        [dead, alive, between] in prop::sample::select(&STYLES[..]),
        trailer in prop::sample::select(&TRAILERS[..]),
    ) {
        let row = |y| (0..width).map(|x| if cells.contains(&(x, y)) { alive } else { dead }).collect::<Vec<_>>().join(between) + "\n";
        let size = size.replace('A', &height.to_string()).replace('B', &width.to_string());
        let rows: String = (0..height).map(row).collect();
        assert_reads(&format!("{title}{size}{rows}{trailer}"), &cells, width, height);
    }

    #[test]
    fn any_preamble_goes_with_any_list(
        (width, height, cells) in boards(),
        title in prop::sample::select(&TITLES[..]),
        size in prop::sample::select(&SIZES[..]),
        is_counted in any::<bool>(),
        entry in prop::sample::select(&["X Y\n", "X,Y\n", "(X, Y)\n", "X\tY\n"][..]),
        closing in prop::sample::select(&["", "-1 -1\n", "-1\n"][..]),
        trailer in prop::sample::select(&TRAILERS[..]),
    ) {
        // A second number that equals the count may be the count, after the side of a square.
        prop_assume!(is_counted || ![width, height].contains(&cells.len()));
        let size = size.replace('A', &width.to_string()).replace('B', &height.to_string());
        let count = if is_counted { format!("{}\n", cells.len()) } else { String::new() };
        let entries: String = cells.iter().map(|(x, y)| entry.replace('X', &x.to_string()).replace('Y', &y.to_string())).collect();
        assert_reads(&format!("{title}{size}{count}{entries}{closing}{trailer}"), &cells, width, height);
    }

    #[test]
    fn no_jumble_of_numbers_and_rows_panics(text in r"([0-9]{1,2}|-1|[ ,x.#O:\[\]{}é]|rows|\n|\n){0,40}") {
        if let Err(error) = read_with(&text, &Options::default()) {
            prop_assert!(!error.to_string().is_empty());
        }
    }
}
