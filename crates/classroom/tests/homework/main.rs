//! The check against every bug, in many styles of printing and from many starts.

mod printing;
mod slips;
mod student;

use fastrand::Rng;
use lifeworks_classroom::report::Report;
use lifeworks_classroom::{Board, BoardChecker};

use crate::printing::Style;
use crate::student::{BUGS, Grid, run};

fn grid(board: &Board) -> Grid {
    (0..board.height()).map(|y| (0..board.width()).map(|x| board.is_alive(x, y)).collect()).collect()
}

fn random_start(rng: &mut Rng) -> Grid {
    let height = rng.usize(5..=14);
    let width = if rng.bool() { height } else { rng.usize(5..=20) };
    let placed = |rle: &str| grid(&rle.parse::<Board>().unwrap().resized(width, height).unwrap());
    match rng.u8(..12) {
        0 => grid(&Board::classroom()),
        1 => grid(&Board::exam()),
        2 => placed("x = 3, y = 3\nbo$2bo$3o!"),
        3 => placed("x = 3, y = 3\nb2o$2o$bo!"),
        4 => placed("x = 3, y = 1\n3o!"),
        5 => placed("x = 4, y = 3\nb2o$o2bo$b2o!"),
        6 => placed("x = 3, y = 3\no$bo$2bo!"),
        _ => {
            let density = rng.u8(20..=50);
            (0..height).map(|_| (0..width).map(|_| rng.u8(..100) < density).collect()).collect()
        }
    }
}

/// `CASES` and `SEED` in the environment make it a longer search, or show one case.
#[test]
fn no_verdict_is_false_and_few_are_withheld() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (cases, first_seed): (u64, u64) = (setting("CASES", 400), setting("SEED", 0));
    let (mut false_verdicts, mut refusals) = (Vec::new(), Vec::new());
    for seed in first_seed..first_seed + cases {
        let rng = &mut Rng::with_seed(seed);
        let (start, style, generations) = (random_start(rng), Style::random(rng), rng.usize(1..=5));
        let bug = if rng.u8(..3) == 0 { "none" } else { rng.choice(BUGS).unwrap() };
        let boards = run(&start, generations, bug);
        let is_right = boards == run(&start, generations, "none");
        let case = format!("seed {seed}, {bug}, {}×{}, {style:?}", start[0].len(), start.len());
        let output = style.print(&boards);
        if cases == 1 {
            println!("{output}");
        }
        match BoardChecker::new().check(&output) {
            Ok(check) => {
                let named = if is_right { check.untested() } else { check.bugs() };
                let can_be_named = bug != "none" && (bug != "transposed" || start.len() == start[0].len());
                if check.is_correct() != is_right || can_be_named && !named.contains(&bug) {
                    false_verdicts.push(format!(
                        "{case}\n  {:?}: {}",
                        check.bugs(),
                        Report::of(&check).reading
                    ));
                }
            }
            Err(cause) => refusals.push(format!("{case}\n  {cause}")),
        }
    }
    println!("{} refused:\n{}", refusals.len(), refusals.join("\n"));
    assert!(false_verdicts.is_empty(), "{} false:\n{}", false_verdicts.len(), false_verdicts.join("\n\n"));
    assert!(refusals.len() as u64 * 50 <= cases);
}

#[test]
fn the_exam_names_each_bug_alone_and_leaves_none_untested() {
    let (start, rng) = (grid(&Board::exam()), &mut Rng::with_seed(1));
    let mut check = |bug, wraps| {
        BoardChecker::new().wrap(wraps).check(&Style::random(rng).print(&run(&start, 3, bug))).unwrap()
    };
    for bug in BUGS {
        assert_eq!(check(bug, false).bugs(), [bug]);
    }
    assert_eq!(check("none", true).bugs(), ["not-wrapped"]);
    for passed in [check("none", false), check("wrapped", true)] {
        assert!(passed.is_correct() && passed.untested().is_empty(), "{passed}");
    }
}
