//! Small patterns as lists of cells, and what each cell near them sees.
//!
//! The engines are made for long runs. These searches make millions of runs of a few generations, and must know which
//! neighbours each cell has, so they use a [`Field`].

use lifeworks_pattern::Pattern;
use lifeworks_rule::{Isometry, Rule, isometries};

use crate::local_rule::{LocalRule, MIDDLE};

/// x, y and a state other than 0.
pub type Cell = (i32, i32, u8);
/// In no particular order, unless [`sorted`].
pub type Cells = Vec<Cell>;

/// The offsets of a 3×3 block. A cell's place here is its bit in [`Spot::live`].
pub(crate) const BLOCK: [(i32, i32); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// All that decides a cell's next state.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) state: u8,
    /// The live cells among itself and its neighbours.
    pub(crate) live: u16,
}

/// A [`LocalRule`] that gives each cell its next state.
#[derive(Clone)]
pub(crate) struct Table {
    next: [u8; 512],
    states: u16,
    /// The places in the block that can matter, the centre included.
    pub(crate) places: Vec<usize>,
    pub(crate) isometries: Vec<Isometry>,
}

impl Table {
    /// The rule must be one that can be searched.
    pub(crate) fn new(rule: &Rule) -> Self {
        let local = LocalRule::of_checked(rule);
        let dying = |live: usize| if live >> MIDDLE & 1 == 1 { (2 % local.states) as u8 } else { 0 };
        let next = std::array::from_fn(|live| if local.lives[live] { 1 } else { dying(live) });
        Self { next, states: rule.states(), places: local.slots_that_matter(), isometries: isometries(rule) }
    }

    pub(crate) fn next(&self, spot: Spot) -> u8 {
        match spot.state {
            0 | 1 => self.next[usize::from(spot.live)],
            dying => ((u16::from(dying) + 1) % self.states) as u8,
        }
    }

    /// Whether two things, of which a cell sees this much, together do there other than each would alone.
    pub(crate) fn clash(&self, one: Spot, other: Spot) -> bool {
        let both = Spot { state: one.state | other.state, live: one.live | other.live };
        let (next, other_next) = (self.next(one), self.next(other));
        one.state.min(other.state) > 0 || next.min(other_next) > 0 || self.next(both) != next | other_next
    }

    /// The cells in each orientation, each [`normalised`].
    pub(crate) fn images(&self, cells: &[Cell]) -> impl Iterator<Item = Cells> {
        self.isometries.iter().map(move |isometry| {
            let image = cells.iter().map(|&(x, y, state)| {
                let (x, y) = isometry.apply((x.into(), y.into()));
                (x as i32, y as i32, state)
            });
            normalised(image.collect())
        })
    }

    /// The same for all positions and orientations of these cells.
    pub(crate) fn canonical(&self, cells: &[Cell]) -> Cells {
        self.images(cells).min().unwrap_or_default()
    }
}

pub(crate) fn sorted(mut cells: Cells) -> Cells {
    cells.sort_unstable();
    cells
}

/// The least and the greatest x and y.
pub(crate) fn corners(cells: &[Cell]) -> [(i32, i32); 2] {
    let first = cells.first().map_or((0, 0), |&(x, y, _)| (x, y));
    cells.iter().fold([first; 2], |[least, most], &(x, y, _)| {
        [(least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y))]
    })
}

pub(crate) fn moved(cells: &[Cell], (dx, dy): (i32, i32)) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(x, y, state)| (x + dx, y + dy, state))
}

/// Sorted, with the corner at (0, 0).
pub(crate) fn normalised(cells: Cells) -> Cells {
    let [(left, top), _] = corners(&cells);
    sorted(moved(&cells, (-left, -top)).collect())
}

pub(crate) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_coordinates(cells.iter().map(|&(x, y, state)| (x.into(), y.into(), state)))
}

/// The pattern must lie within 32 bits of (0, 0).
pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    let cells = pattern.coordinates(u64::MAX).unwrap_or_default();
    cells.into_iter().map(|(x, y, state)| (x as i32, y as i32, state)).collect()
}

/// The cells moved to (0, 0), unless there are none or they are more than `side` across.
pub(crate) fn small_cells(pattern: &Pattern, side: u32) -> Option<Cells> {
    let bounds = pattern.bounds().filter(|bounds| *bounds.width().max(bounds.height()) <= side.into())?;
    Some(cells_of(&pattern.translated(-bounds.left(), -bounds.top())))
}

/// The [`Spot`] of each cell in and around one pattern. Loading takes time for its cells, and none for the gaps.
#[derive(Default)]
pub(crate) struct Field {
    corner: (i32, i32),
    size: (i32, i32),
    spots: Vec<Spot>,
    /// The cells whose spot is not empty.
    touched: Vec<(i32, i32)>,
}

impl Field {
    fn index(&self, (x, y): (i32, i32)) -> usize {
        ((y - self.corner.1) * self.size.0 + x - self.corner.0) as usize
    }

    pub(crate) fn load(&mut self, cells: &[Cell], table: &Table) {
        while let Some(at) = self.touched.pop() {
            let index = self.index(at);
            self.spots[index] = Spot::default();
        }
        let [(left, top), (right, bottom)] = corners(cells);
        (self.corner, self.size) = ((left - 1, top - 1), (right - left + 3, bottom - top + 3));
        self.spots.resize(self.spots.len().max((self.size.0 * self.size.1) as usize), Spot::default());
        for &(x, y, state) in cells {
            self.touch((x, y)).state = state;
            if state == 1 {
                self.touch_around((x, y), table);
            }
        }
    }

    fn touch_around(&mut self, (x, y): (i32, i32), table: &Table) {
        for &place in &table.places {
            self.touch((x - BLOCK[place].0, y - BLOCK[place].1)).live |= 1 << place;
        }
    }

    /// A spot that the caller will not leave empty.
    fn touch(&mut self, at: (i32, i32)) -> &mut Spot {
        let index = self.index(at);
        if self.spots[index] == Spot::default() {
            self.touched.push(at);
        }
        &mut self.spots[index]
    }

    pub(crate) fn at(&self, (x, y): (i32, i32)) -> Spot {
        let is_inside = (0..self.size.0).contains(&(x - self.corner.0))
            && (0..self.size.1).contains(&(y - self.corner.1));
        if is_inside { self.spots[self.index((x, y))] } else { Spot::default() }
    }

    /// Each cell whose spot is not empty.
    pub(crate) fn spots(&self) -> impl Iterator<Item = ((i32, i32), Spot)> {
        self.touched.iter().map(|&at| (at, self.spots[self.index(at)]))
    }

    /// The next generation of what was loaded.
    pub(crate) fn next(&self, table: &Table) -> Cells {
        let mut cells = Vec::with_capacity(self.touched.len());
        cells.extend(self.spots().map(|((x, y), spot)| (x, y, table.next(spot))).filter(|cell| cell.2 > 0));
        cells
    }

    pub(crate) fn step(&mut self, cells: &[Cell], table: &Table) -> Cells {
        self.load(cells, table);
        self.next(table)
    }
}
