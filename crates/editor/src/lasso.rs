//! The cells that a freehand loop encloses.

use lifeworks::{BigInt, Rule};
use lifeworks_layer::Selection;
use lifeworks_pattern::Builder;

use crate::drawing::lines;
use crate::wire::{Outcome, Point, refuse};

/// A loop is held cell by cell, so it may be no wider or taller than this.
const WIDEST: u32 = 1 << 13;

/// The loop goes through the middles of the `points` and back to the first. It holds the cells that it passes
/// through, and those that it goes round, however often and whichever way.
pub(crate) fn enclosed(points: &[&Point], rule: &Rule) -> Outcome<Option<Selection>> {
    let Some(&origin) = points.first() else { return Ok(None) };
    let closed: Vec<&Point> = points.iter().copied().chain([origin]).collect();
    let offset = |to: &BigInt, from: &BigInt| i16::try_from(to - from).ok().map(i64::from);
    let corners: Option<Vec<(i64, i64)>> =
        closed.iter().map(|point| offset(&point.0, &origin.0).zip(offset(&point.1, &origin.1))).collect();
    let is_small = |corners: &Vec<(i64, i64)>| {
        let span = |along: fn(&(i64, i64)) -> i64| {
            corners.iter().map(along).max().unwrap_or(0) - corners.iter().map(along).min().unwrap_or(0)
        };
        span(|corner| corner.0).max(span(|corner| corner.1)) < WIDEST.into()
    };
    let Some(corners) = corners.filter(is_small) else {
        return refuse("a lasso is at most 8,192 cells across; select a rectangle instead");
    };
    // Drawn first, since it refuses a loop that is too long.
    let edge = lines(&closed, 1, rule)?;
    let mut inner = Builder::default();
    let mut winding = 0;
    for pair in crossings(&corners).windows(2) {
        let ((y, left, turn), (_, right, _)) = (pair[0], pair[1]);
        // A row's turns add up to 0, so no run goes on into the next.
        winding += turn;
        for x in (left..right).step_by(64).filter(|_| winding != 0) {
            inner.put_cells(x, y, 1, u64::MAX >> (64 - (right - x).min(64)));
        }
    }
    Ok(Selection::of_mask(&inner.finish().translated(origin.0.clone(), origin.1.clone()) | &edge))
}

/// Wherever the loop crosses a row: the row, the first cell not to its left, and whether it goes down or up.
/// They are in reading order.
fn crossings(corners: &[(i64, i64)]) -> Vec<(i64, i64, i64)> {
    let mut all = Vec::new();
    for side in corners.windows(2) {
        let turn = (side[1].1 - side[0].1).signum();
        let (top, bottom) = if turn > 0 { (side[0], side[1]) } else { (side[1], side[0]) };
        let (across, down) = (bottom.0 - top.0, bottom.1 - top.1);
        all.extend((0..down).map(|row| (top.1 + row, top.0 - (-across * row).div_euclid(down), turn)));
    }
    all.sort_unstable();
    all
}
