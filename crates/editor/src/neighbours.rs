//! What is around a cell, and why it lives or dies.

use std::borrow::Cow;
use std::ops::Range;

use lifeworks::{Pattern, Rule};
use lifeworks_format::numbers::counted;
use lifeworks_pattern::raster::{Window, sample};
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Grid;
use lifeworks_rule::transition::{Parity, Weights};

use crate::wire::Point;

/// Cells times neighbours, past which counts are not worked out. Nobody could read them.
const MOST_LOOKS: usize = 1 << 21;

pub(crate) fn state_at(pattern: &Pattern, cell: &Point) -> u8 {
    sample(pattern, &Window { corner: cell.clone(), size: (1, 1), shift: 0 })[0]
}

/// The states of a rectangle of cells and of all that they can see, across joined edges too.
struct Surroundings<'a> {
    parts: Parts<'a>,
    neighbourhoods: Cow<'a, [Weights]>,
    corner: Parity,
    reach: usize,
    width: usize,
    states: Vec<u8>,
}

impl<'a> Surroundings<'a> {
    fn new(rule: &'a Rule, pattern: &Pattern, corner: &Point, size: (usize, usize)) -> Self {
        let parts = Parts::of(rule);
        let reach = parts.transition.reach() as usize;
        let (left, top, size) =
            (&corner.0 - reach, &corner.1 - reach, (size.0 + 2 * reach, size.1 + 2 * reach));
        let mut states = sample(pattern, &Window { corner: (left.clone(), top.clone()), size, shift: 0 });
        if let (true, Ok(left), Ok(top)) = (parts.grid.is_bounded(), i32::try_from(left), i32::try_from(top))
        {
            for (at, state) in states.iter_mut().enumerate() {
                let cell = (i64::from(left) + (at % size.0) as i64, i64::from(top) + (at / size.0) as i64);
                if let Some((x, y)) = seen_beyond_edge(&parts.grid, cell, reach as i64) {
                    *state = state_at(pattern, &(x.into(), y.into()));
                }
            }
        }
        let corner = Parity { odd_generation: false, odd_x: corner.0.bit(0), odd_y: corner.1.bit(0) };
        Self { parts, neighbourhoods: parts.neighbourhoods(), corner, reach, width: size.0, states }
    }

    fn at(&self, (x, y): (usize, usize), dx: i32, dy: i32) -> u8 {
        let [x, y] =
            [(x, dx), (y, dy)].map(|(at, offset)| (at + self.reach).wrapping_add_signed(offset as isize));
        self.states[y * self.width + x]
    }

    /// The live neighbours of a cell.
    fn count(&self, cell: (usize, usize)) -> usize {
        let lives = |&(dx, dy): &(i32, i32)| {
            (dx, dy) != (0, 0) && self.parts.transition.is_alive(self.at(cell, dx, dy))
        };
        let orientation = self.parts.transition.orientation(self.corner.moved(cell.0 as i64, cell.1 as i64));
        self.neighbourhoods[orientation].iter().map(|(dx, dy, _)| (dx, dy)).filter(lives).count()
    }
}

/// For a place just off a grid, the cell that is seen there.
fn seen_beyond_edge(grid: &Grid, (x, y): (i64, i64), reach: i64) -> Option<(i64, i64)> {
    let (left, top) = grid.corner();
    let (x, y) = (x - left, y - top);
    let is_near =
        |at: i64, side: Option<u32>| side.is_none_or(|side| (-reach..i64::from(side) + reach).contains(&at));
    let is_rim = !grid.contains(x, y) && is_near(x, grid.width) && is_near(y, grid.height);
    is_rim.then(|| grid.resolve(x, y)).flatten().map(|(x, y)| (x + left, y + top))
}

/// The columns and the rows of a view that are on the rule's grid.
fn on_grid(rule: &Rule, window: &Window) -> (Range<usize>, Range<usize>) {
    let grid = Parts::of(rule).grid;
    window.within(grid.corner(), (grid.width, grid.height))
}

/// How many live neighbours each cell in view has, unless that is too much work.
pub(crate) fn counts(rule: &Rule, pattern: &Pattern, window: &Window) -> Option<Vec<u8>> {
    let ((width, height), side) = (window.size, 2 * Parts::of(rule).transition.reach() as usize + 1);
    (window.shift == 0 && width * height * side * side <= MOST_LOOKS).then(|| {
        let around = Surroundings::new(rule, pattern, &window.corner, window.size);
        let (columns, rows) = on_grid(rule, window);
        let count = |(x, y)| if columns.contains(&x) && rows.contains(&y) { around.count((x, y)) } else { 0 };
        (0..width * height).map(|at| count((at % width, at / width)).min(255) as u8).collect()
    })
}

/// `Alive with 1 live neighbour, so it dies of loneliness`. A cell off the grid has no fate.
pub(crate) fn why(rule: &Rule, pattern: &Pattern, cell: &Point, odd_generation: bool) -> Option<String> {
    let transition = Parts::of(rule).transition;
    let here = Window { corner: cell.clone(), size: (1, 1), shift: 0 };
    let (columns, rows) = on_grid(rule, &here);
    if columns.is_empty() || rows.is_empty() {
        return None;
    }
    let around = Surroundings::new(rule, pattern, cell, (1, 1));
    let survivals = Parts::of(rule).totals_in(odd_generation).map(|totals| totals.survival);
    let (state, count) = (around.at((0, 0), 0, 0), around.count((0, 0)));
    let next =
        transition.next(Parity { odd_generation, ..around.corner }, |dx, dy| around.at((0, 0), dx, dy));
    let name = |state: u8| rule.state_name(state).map_or_else(|| format!("state {state}"), str::to_owned);
    if state > 1 || !transition.has_life_and_death() {
        return Some(format!("Now {}, next {}", name(state), name(next)));
    }
    if !transition.has_neighbours() {
        let [now, next] = [state, next].map(|state| if state == 0 { "dead" } else { "alive" });
        return Some(format!("Now {now}, next {next}, as its block of 2×2 cells is replaced"));
    }
    let outcome = match (state, transition.is_alive(next), survivals.filter(|&counts| counts != 0)) {
        (0, true, _) => "is born",
        (0, false, _) => "stays dead",
        (_, true, _) => "survives",
        (.., Some(counts)) if count < counts.trailing_zeros() as usize => "dies of loneliness",
        (.., Some(counts)) if count > counts.ilog2() as usize => "dies of overcrowding",
        _ => "dies",
    };
    let state = if state == 0 { "Dead" } else { "Alive" };
    Some(format!("{state} with {}, so it {outcome}", counted(count, "live neighbour")))
}
