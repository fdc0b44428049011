//! Two proofs that a rule has no glider, both from what happens just outside a pattern's bounding box.

use lifeworks_rule::transition::{Parity, TransitionFunction};

/// Up to this reach, every way to fill one side of a cell is tried.
const MAX_REACH: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    /// Nothing is ever born outside the box.
    Confined,
    /// The box grows at two opposite sides in every generation.
    Spreading,
}

pub fn barrier(transition: &TransitionFunction) -> Option<Barrier> {
    if transition.reach() <= MAX_REACH && transition.only_state_one_counts() && is_confined(transition) {
        return Some(Barrier::Confined);
    }
    is_spreading(transition).then_some(Barrier::Spreading)
}

fn parities() -> impl Iterator<Item = Parity> {
    (0..8).map(|bits| Parity::default().after(bits as u64 >> 2).moved(bits & 1, bits >> 1 & 1))
}

fn is_confined(transition: &TransitionFunction) -> bool {
    let reach = transition.reach() as i32;
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(|(right, down): (i32, i32)| {
        let is_born = |cells: u32, parity| {
            let state = |dx: i32, dy: i32| {
                let (depth, along) = (dx * right + dy * down, dx * down + dy * right);
                u8::from(depth > 0 && cells >> ((depth - 1) * (2 * reach + 1) + along + reach) & 1 == 1)
            };
            transition.next(parity, state) != 0
        };
        !parities().any(|parity| (0..1 << (reach * (2 * reach + 1))).any(|cells| is_born(cells, parity)))
    })
}

/// The first live cell in reading order is all that the cell to its north-west sees, and likewise for the last.
fn is_spreading(transition: &TransitionFunction) -> bool {
    let lone_corner_gives_birth =
        |corner| parities().all(|parity| transition.next(parity, |dx, dy| u8::from((dx, dy) == corner)) == 1);
    transition.states() == 2
        && transition.reach() == 1
        && [(1, 1), (-1, -1)].into_iter().all(lone_corner_gives_birth)
}
