//! The 16×16 squares at the bottom of the tree.

/// A leaf's side is 2 to this power.
pub const LEAF_LEVEL: u32 = 4;
/// Cells along a leaf's side.
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// One bit of the state of each cell in a leaf: a word for each row, with the leftmost cell lowest.
pub type Plane = [u16; LEAF_SIDE];

const BLANK: Plane = [0; LEAF_SIDE];

/// 16×16 cells in one to eight bit planes. Plane `p` holds bit `p` of each cell's state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaf {
    /// Kept inline, so that two-state leaves need no second allocation.
    lowest: Plane,
    /// Never ends with a blank plane, so that equal cells give equal leaves.
    higher: Box<[Plane]>,
}

impl Leaf {
    /// The leaf whose planes `0..count` are given by `plane`.
    pub fn from_planes(count: usize, mut plane: impl FnMut(usize) -> Plane) -> Self {
        let lowest = plane(0);
        let mut higher: Vec<Plane> = (1..count).map(plane).collect();
        while higher.pop_if(|last| *last == BLANK).is_some() {}
        Self { lowest, higher: higher.into() }
    }

    /// How many planes are stored.
    pub fn plane_count(&self) -> usize {
        1 + self.higher.len()
    }

    /// Plane `index`, which is blank past those stored.
    pub fn plane(&self, index: usize) -> &Plane {
        match index {
            0 => &self.lowest,
            _ => self.higher.get(index - 1).unwrap_or(&BLANK),
        }
    }

    /// The cells whose state is not 0.
    pub fn occupied(&self) -> Plane {
        self.higher.iter().fold(self.lowest, |all, plane| std::array::from_fn(|y| all[y] | plane[y]))
    }

    /// The state of one cell.
    pub fn state(&self, x: usize, y: usize) -> u8 {
        (0..self.plane_count()).fold(0, |state, p| state | ((self.plane(p)[y] >> x & 1) as u8) << p)
    }

    pub(crate) fn population(&self) -> u32 {
        self.occupied().iter().map(|row| row.count_ones()).sum()
    }

    /// The highest state in a leaf that is not empty.
    pub(crate) fn highest_state(&self) -> u8 {
        if self.higher.is_empty() {
            return 1;
        }
        // Narrow the candidates from the highest bit down.
        let (mut candidates, mut state) = ([u16::MAX; LEAF_SIDE], 0);
        for p in (0..self.plane_count()).rev() {
            let with_bit: Plane = std::array::from_fn(|y| candidates[y] & self.plane(p)[y]);
            if with_bit != BLANK {
                candidates = with_bit;
                state |= 1 << p;
            }
        }
        state
    }
}
