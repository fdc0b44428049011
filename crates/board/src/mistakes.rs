//! The bugs that first programs usually have, as other ways to step a board.

use crate::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mistake {
    InPlace,
    InPlaceByColumns,
    OtherEdges,
    NegativeIndex,
    CountsItself,
    EdgesKept,
    EdgesCleared,
    NeverUpdated,
    BornWithTwo,
    BornWithMore,
    DiesWithTwo,
    NeverCrowded,
}

use Mistake::*;

/// Their advice is about Life's own counts.
const ONLY_IN_LIFE: [Mistake; 4] = [BornWithTwo, BornWithMore, DiesWithTwo, NeverCrowded];

/// In the order in which they are blamed, where several fit.
const ALL: [Mistake; 12] = [
    NeverUpdated,
    OtherEdges,
    EdgesKept,
    EdgesCleared,
    NegativeIndex,
    InPlace,
    CountsItself,
    InPlaceByColumns,
    BornWithTwo,
    BornWithMore,
    DiesWithTwo,
    NeverCrowded,
];

impl Mistake {
    pub(crate) fn explanation(self, board: &Board) -> &'static str {
        match self {
            InPlace | InPlaceByColumns => {
                "cells are updated in place, so later cells count neighbours that have already changed. \
                 Write each generation into a second board, and swap the two at the end."
            }
            OtherEdges if board.wraps => {
                "the edges are not wrapped. The cell past one edge should be the cell on the opposite edge."
            }
            OtherEdges => {
                "the edges are wrapped, so cells on opposite sides count as neighbours. Cells off the board \
                 should count as dead; if you meant to wrap, check with --wrap."
            }
            NegativeIndex => {
                "only the top and left edges are wrapped, as when index -1 picks the last item in Python. \
                 Test both ends of each index."
            }
            CountsItself => {
                "a cell counts itself as one of its neighbours. Leave out the middle of the 3×3 block."
            }
            EdgesKept => {
                "the edges are skipped, so the outermost cells never change. Loop over every row and column."
            }
            EdgesCleared => {
                "the edges are skipped, so the outermost cells are always dead. Loop over every row and column."
            }
            NeverUpdated => {
                "the board never changes. The new generation may be worked out and then not kept or not printed."
            }
            BornWithTwo => "a dead cell with 2 live neighbours is born. Two only keep a live cell alive.",
            BornWithMore => "a dead cell with more than 3 live neighbours is born. It takes exactly 3.",
            DiesWithTwo => {
                "a live cell with 2 live neighbours dies. It should be carried over to the new board."
            }
            NeverCrowded => "a live cell with more than 3 live neighbours survives. It should die.",
        }
    }
}

fn step(board: &Board, mistakes: &[Mistake]) -> Board {
    let has = |mistake| mistakes.contains(&mistake);
    let wraps = if has(NegativeIndex) { [true, false] } else { [board.wraps != has(OtherEdges); 2] };
    let mut order: Vec<_> = board.positions().filter(|_| !has(NeverUpdated)).collect();
    if has(InPlaceByColumns) {
        order.sort_unstable();
    }
    let mut next = board.clone();
    for (x, y) in order {
        let (alive, seen) =
            (board.is_alive(x, y), if has(InPlace) || has(InPlaceByColumns) { &next } else { board });
        let neighbours = seen.count_around(x, y, wraps) - u8::from(alive && !has(CountsItself));
        let on_edge = x == 0 || y == 0 || x == board.width - 1 || y == board.height - 1;
        next.cells[y * board.width + x] = match on_edge {
            true if has(EdgesKept) => alive,
            true if has(EdgesCleared) => false,
            _ => match (alive, neighbours) {
                (false, 2) if has(BornWithTwo) => true,
                (false, 4..) if has(BornWithMore) => true,
                (true, 2) if has(DiesWithTwo) => false,
                (true, 4..) if has(NeverCrowded) => true,
                _ => board.lives(alive, neighbours),
            },
        };
    }
    next
}

/// The one or two mistakes that explain the most boards in a row, if any explain the first.
/// Each of `later` is a number of generations after the one before it, and a board.
pub(crate) fn diagnose(start: &Board, later: &[(u64, &Board)]) -> Vec<Mistake> {
    let is_life = (0..=8).all(|count| {
        start.lives(false, count) == (count == 3) && start.lives(true, count) == matches!(count, 2 | 3)
    });
    let known: Vec<Mistake> =
        ALL.into_iter().filter(|mistake| is_life || !ONLY_IN_LIFE.contains(mistake)).collect();
    let singles = known.iter().map(|&mistake| vec![mistake]);
    let pairs = (1..known.len())
        .flat_map(|first| known[first + 1..].iter().map(move |&second| (first, second)))
        .map(|(first, second)| vec![known[first], second]);
    let explained = |mistakes: &[Mistake]| {
        let mut board = start.clone();
        let follows = |&&(generations, printed): &&(u64, &Board)| {
            (0..generations).for_each(|_| board = step(&board, mistakes));
            board == *printed
        };
        later.iter().take_while(follows).count()
    };
    let scored =
        singles.chain(pairs).map(|mistakes| (explained(&mistakes), mistakes)).filter(|scored| scored.0 > 0);
    scored.min_by_key(|scored| std::cmp::Reverse(scored.0)).map(|scored| scored.1).unwrap_or_default()
}
