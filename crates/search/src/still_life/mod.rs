//! Strict still lifes, by their number of cells.
//!
//! A pattern is grown from its first cell in reading order, and all later cells start unknown. If some cell would
//! change were the unknown ones dead, one of its unknown neighbours must be alive, and that is tried both ways. If none
//! would, the pattern is still, and any larger strict one that holds it has another cell within two of it. So each
//! still life is reached once in each orientation, and is kept in one.

mod repairs;
mod strict;

use lifeworks_engine::{Control, check};
use lifeworks_format::numbers::counted;
use lifeworks_rule::Rule;

use self::repairs::{ALIVE, DEAD, Repairs, WEIGHTS};
use self::strict::is_strict;
use crate::listing::field::{BLOCK, Cells, Table, normalised};
use crate::listing::{Bench, Listing, Refusal, Stop};

/// As many as cannot reach the edge of the board, two cells at a time.
const MOST_CELLS: u32 = 60;
const WIDTH: usize = 256;
const HEIGHT: usize = 132;
const FIRST_CELL: usize = 4 * WIDTH + WIDTH / 2;
/// A task starts from half of the live cells, or this many.
const MOST_CELLS_GIVEN: u32 = 8;
const STEPS_BETWEEN_CHECKS: u32 = 1 << 12;

/// A cell of the board, and whether it was made alive.
type Decision = (u16, bool);

/// The search for the strict still lifes of one size.
pub struct StillLifes {
    rule: Rule,
    table: Table,
    repairs: Repairs,
    cells: u32,
    /// Only the cells before the first are known.
    blank: Vec<u16>,
    starts: Vec<Vec<Decision>>,
}

/// A pattern of which some cells are known.
struct Board<'a> {
    search: &'a StillLifes,
    /// For each cell, what is known of its block: an index of [`Repairs`].
    blocks: Vec<u16>,
    decisions: Vec<Decision>,
    population: u32,
    /// The cells that have a live one in their block, and for each cell how many it has.
    touched: Vec<u16>,
    touches: Vec<u8>,
}

fn offset(place: usize) -> isize {
    BLOCK[place].1 as isize * WIDTH as isize + BLOCK[place].0 as isize
}

/// The cells in whose block a cell lies, each with the weight that it has there.
fn watchers(cell: u16) -> impl DoubleEndedIterator<Item = (usize, u16)> {
    (0..9).map(move |place| (usize::from(cell).wrapping_add_signed(-offset(place)), WEIGHTS[place]))
}

impl<'a> Board<'a> {
    fn new(search: &'a StillLifes, decisions: &[Decision]) -> Self {
        let (blocks, touches) = (search.blank.clone(), vec![0; WIDTH * HEIGHT]);
        let mut board =
            Self { search, blocks, decisions: Vec::new(), population: 0, touched: Vec::new(), touches };
        for &decision in decisions {
            board.decide(decision);
        }
        board
    }

    /// Says whether the cells around can still be stable.
    fn decide(&mut self, (cell, is_alive): Decision) -> bool {
        self.decisions.push((cell, is_alive));
        self.population += u32::from(is_alive);
        let mut most_needed = 0;
        for (watcher, weight) in watchers(cell) {
            self.blocks[watcher] += weight * if is_alive { ALIVE } else { DEAD };
            most_needed = most_needed.max(self.search.repairs.of(self.blocks[watcher]).needed);
            if is_alive {
                if self.touches[watcher] == 0 {
                    self.touched.push(watcher as u16);
                }
                self.touches[watcher] += 1;
            }
        }
        self.population + u32::from(most_needed) <= self.search.cells
    }

    fn undo(&mut self) {
        let Some((cell, is_alive)) = self.decisions.pop() else { return };
        self.population -= u32::from(is_alive);
        for (watcher, weight) in watchers(cell) {
            self.blocks[watcher] -= weight * if is_alive { ALIVE } else { DEAD };
            if is_alive {
                self.touches[watcher] -= 1;
                if self.touches[watcher] == 0 {
                    self.touched.pop();
                }
            }
        }
    }

    fn is_still(&self) -> bool {
        self.touched.iter().all(|&cell| self.search.repairs.of(self.blocks[usize::from(cell)]).needed == 0)
    }

    /// The unknown cell to try next, unless there is none or too few live cells are left to make the pattern still.
    fn next_cell(&self) -> Option<u16> {
        let repair_at = |cell: u16| self.search.repairs.of(self.blocks[usize::from(cell)]);
        let is_far = |one: u16, other: u16| {
            (one / WIDTH as u16).abs_diff(other / WIDTH as u16) > 2
                || (one % WIDTH as u16).abs_diff(other % WIDTH as u16) > 2
        };
        // No cell can help two that are far apart, so their needs add up.
        let (mut far_apart, mut count, mut needed) = ([0; MOST_CELLS as usize], 0, 0);
        let mut most_pressing: Option<u16> = None;
        for &cell in self.touched.iter().filter(|&&cell| repair_at(cell).needed > 0) {
            if far_apart[..count].iter().all(|&other| is_far(cell, other)) {
                needed += u32::from(repair_at(cell).needed);
                if self.population + needed > self.search.cells {
                    return None;
                }
                far_apart[count] = cell;
                count += 1;
            }
            if most_pressing.is_none_or(|other| repair_at(cell).choices < repair_at(other).choices) {
                most_pressing = Some(cell);
            }
        }
        let is_open = |cell: &u16| repair_at(*cell).place.is_some();
        let cell = most_pressing.or_else(|| self.touched.iter().copied().find(is_open))?;
        Some(cell.wrapping_add_signed(offset(repair_at(cell).place?.into()) as i16))
    }

    /// Shows `visit` each way to go on, and goes further where it says so.
    fn grow<E>(&mut self, visit: &mut impl FnMut(&Self) -> Result<bool, E>) -> Result<(), E> {
        if !visit(self)? {
            return Ok(());
        }
        let known = self.decisions.len();
        while let Some(cell) = self.next_cell() {
            if self.decide((cell, true)) {
                self.grow(visit)?;
            }
            self.undo();
            if !self.decide((cell, false)) {
                break;
            }
        }
        while self.decisions.len() > known {
            self.undo();
        }
        Ok(())
    }

    fn cells(&self) -> Cells {
        let live = self.decisions.iter().filter(|decision| decision.1).map(|decision| i32::from(decision.0));
        normalised(live.map(|cell| (cell % WIDTH as i32, cell / WIDTH as i32, 1)).collect())
    }
}

impl StillLifes {
    /// The rule must be one that can be searched.
    pub fn new(rule: &Rule, cells: u32, control: &Control) -> Result<Self, Refusal> {
        if cells == 0 {
            return Err(Refusal::Unsuitable("a still life has at least one cell".to_owned()));
        }
        if cells > MOST_CELLS {
            return Err(Refusal::TooLarge(format!("the limit for a still life is {MOST_CELLS} cells")));
        }
        let (table, mut blank) = (Table::new(rule), vec![0; WIDTH * HEIGHT]);
        for (watcher, weight) in (WIDTH + 1..FIRST_CELL).flat_map(|cell| watchers(cell as u16)) {
            blank[watcher] += weight * DEAD;
        }
        let repairs = Repairs::new(&table);
        let mut search = Self { rule: rule.clone(), table, repairs, cells, blank, starts: Vec::new() };
        let mut starts = Vec::new();
        Board::new(&search, &[(FIRST_CELL as u16, true)]).grow(&mut |board| {
            let is_start = board.population >= MOST_CELLS_GIVEN.min(cells / 2);
            starts.extend(is_start.then(|| board.decisions.clone()));
            check(control).map(|()| !is_start)
        })?;
        search.starts = starts;
        Ok(search)
    }
}

impl Listing for StillLifes {
    fn rule(&self) -> &Rule {
        &self.rule
    }

    fn scope(&self) -> String {
        format!("strict still life of {}", counted(self.cells, "cell"))
    }

    fn tasks(&self) -> usize {
        self.starts.len()
    }

    fn run(&self, task: usize, bench: &mut Bench) -> Result<(), Stop> {
        let mut steps = 0u32;
        Board::new(self, &self.starts[task]).grow(&mut |board| {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
                bench.check()?;
            }
            if board.population == self.cells && board.is_still() {
                let cells = board.cells();
                if self.table.images(&cells).all(|image| image >= cells)
                    && is_strict(&cells, &self.table, bench)?
                {
                    bench.keep(cells, None)?;
                }
            }
            Ok(board.population < self.cells)
        })
    }
}

#[cfg(test)]
mod tests;
