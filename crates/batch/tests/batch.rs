//! Batches against the transition function, a cell at a time.

use lifeworks_batch::{Batch, BatchError, with_simd};
use lifeworks_engine::{Control, Halt};
use lifeworks_kernel::Simd;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule};

type Size = (usize, usize);

/// `next` is given a cell's place, and the state at any offset from it.
fn stepped(
    boards: &[u8],
    (width, height): Size,
    wraps: bool,
    next: impl Fn(Parity, &dyn Fn(i32, i32) -> u8) -> u8,
) -> Vec<u8> {
    let seen = |at: i32, side: usize| {
        (wraps || (0..side as i32).contains(&at)).then(|| at.rem_euclid(side as i32) as usize)
    };
    let cell = |index: usize| {
        let (board, x, y) = (index - index % (width * height), index % width, index / width % height);
        next(Parity::default().moved(x as i64, y as i64), &|dx, dy| {
            let place = seen(x as i32 + dx, width).zip(seen(y as i32 + dy, height));
            place.map_or(0, |(x, y)| boards[board + y * width + x])
        })
    };
    (0..boards.len()).map(cell).collect()
}

fn holds_to(rule: &Rule, sizes: &[(Size, usize)], next: impl Fn(Parity, &dyn Fn(i32, i32) -> u8) -> u8) {
    let mut random = fastrand::Rng::with_seed(5);
    for (&(size, count), wraps) in sizes.iter().flat_map(|size| [(size, false), (size, true)]) {
        let state = |_| if random.bool() { random.u16(..rule.states()) as u8 } else { random.u8(..2) };
        let mut history = vec![(0..size.0 * size.1 * count).map(state).collect::<Vec<u8>>()];
        for done in 0..3 {
            let next = |parity: Parity, at: &dyn Fn(i32, i32) -> u8| next(parity.after(done), at);
            history.push(stepped(&history[history.len() - 1], size, wraps, next));
        }
        let population = |index: usize| {
            let board = history[index % 4].chunks(size.0 * size.1).nth(index / 4).unwrap();
            board.iter().filter(|&&state| state != 0).count() as u64
        };
        for simd in Simd::available() {
            let batch = with_simd(Batch::new(rule, size.0, size.1).wrap(wraps), simd);
            let (mut later, mut populations) = (vec![9; history[0].len()], vec![9; 4 * count]);
            batch.step_into(&history[0], 3, &mut later, Some(&mut populations), &Control::new()).unwrap();
            assert!(later == history[3], "{rule} {size:?} {wraps} {simd:?}");
            assert_eq!(populations, (0..4 * count).map(population).collect::<Vec<_>>(), "{rule} {size:?}");
        }
    }
}

const SIZES: [(Size, usize); 8] = [
    ((1, 1), 9),
    ((2, 5), 3),
    ((32, 6), 11),
    ((33, 1), 2),
    ((62, 3), 1),
    ((63, 4), 2),
    ((124, 2), 1),
    ((131, 7), 3),
];

#[test]
fn every_family_follows_its_transition_function() {
    let squares =
        ["Life", "B36/S125", "B2-a/S12", "B2/S34H", "B13/S01V", "W30", "345/2/4", "23/3/3", "12/34/200"];
    let others = [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R2,C3,S2-6,B4-5,NN",
        "LifeHistory",
        "WireWorld",
        "B3/S23|B2/S",
        "2/2/3|/3/3",
        "b2s23d",
    ];
    let tilings = ["B4/S456L", "B346/S23P", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"]
        .map(|rule| (rule, &[((2, 2), 3), ((10, 6), 7)][..]));
    for (rule, sizes) in squares.into_iter().chain(others).map(|rule| (rule, &SIZES[..])).chain(tilings) {
        let rule: Rule = rule.parse().unwrap();
        holds_to(&rule, sizes, |parity, at| Parts::of(&rule).transition.next(parity, at));
    }
}

#[test]
fn under_b0_a_board_holds_the_cells_themselves() {
    for (rule, range, births, survivals) in [
        ("B013/S23", 1, &[0, 1, 3][..], &[2, 3][..]),
        ("B01245/S0125", 1, &[0, 1, 2, 4, 5], &[0, 1, 2, 5]),
        ("B04/S3468", 1, &[0, 4], &[3, 4, 6, 8]),
        ("R2,C2,S9-12,B0,10-11", 2, &[0, 10, 11], &[9, 10, 11, 12]),
        ("R2,C2,S9-10,24,B0,10-11", 2, &[0, 10, 11], &[9, 10, 24]),
    ] {
        holds_to(&rule.parse().unwrap(), &SIZES, |_, at| {
            let block: u8 = (-range..=range).flat_map(|y| (-range..=range).map(move |x| at(x, y))).sum();
            [births, survivals][usize::from(at(0, 0))].contains(&(block - at(0, 0))).into()
        });
    }
}

#[test]
fn under_critters_a_board_holds_the_cells_themselves() {
    let table = [15, 14, 13, 3, 11, 5, 6, 1, 7, 9, 10, 2, 12, 4, 8, 0];
    let rule = format!("M{}", table.map(|block: u8| block.to_string()).join(",")).parse().unwrap();
    holds_to(&rule, &[((2, 2), 3), ((10, 6), 7)], |parity, at| {
        let [x, y] = [parity.odd_x, parity.odd_y].map(|is_odd| i32::from(is_odd ^ parity.odd_generation));
        let block: u8 = (0..4).map(|bit| at(bit % 2 - x, bit / 2 - y) << bit).sum();
        table[usize::from(block)] >> (2 * y + x) & 1
    });
}

#[test]
fn boards_that_threads_share_are_as_they_would_be_alone() {
    let (batch, mut random) = (Batch::new(&Rule::default(), 20, 15).wrap(true), fastrand::Rng::with_seed(1));
    let boards: Vec<u8> = (0..300 * 500).map(|_| random.u8(..2)).collect();
    let alone: Vec<u8> = boards.chunks(300).flat_map(|board| batch.step(board, 40).unwrap()).collect();
    assert!(batch.step(&boards, 40).unwrap() == alone);
}

#[test]
fn what_does_not_fit_is_refused() {
    for (rule, (width, height), cells, cause) in [
        ("Life", (2, 2), &[0, 1, 2, 0][..], "state 2"),
        ("WireWorld", (2, 2), &[0, 1, 4, 0], "state 4"),
        ("Life", (2, 2), &[0; 5], "whole number of boards"),
        ("Life", (0, 2), &[], "whole number of boards"),
        ("Life:T2,2", (2, 2), &[0; 4], ":T2,2"),
        ("B4/S456L", (3, 2), &[0; 6], "even"),
    ] {
        let error = Batch::new(&rule.parse().unwrap(), width, height).wrap(true).step(cells, 1).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let (batch, control) = (Batch::new(&Rule::default(), 1, 1), Control::new());
    assert_eq!(batch.step(&[], u64::MAX), Ok(Vec::new()));
    assert!(batch.step_into(&[1], 1, &mut [], None, &control).is_err());
    assert!(batch.step_into(&[1], u64::MAX, &mut [0], Some(&mut []), &control).is_err());
    control.cancel();
    assert_eq!(
        batch.step_into(&[1], u64::MAX, &mut [0], None, &control),
        Err(BatchError::Halted(Halt::Cancelled))
    );
}
