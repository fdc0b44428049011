//! Small patterns stepped one cell at a time, with nothing in common with the solvers.

use lifeworks_pattern::Pattern;
use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Isometry, Parts, Rule, Shape, isometries};
use lifeworks_search::Symmetry;

/// Sorted.
pub type Cells = Vec<(i64, i64, u8)>;
pub type Vector = (i64, i64);

pub fn cells_of(pattern: &Pattern) -> Cells {
    sorted(pattern.coordinates(1 << 20).unwrap())
}

pub fn sorted(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Cells {
    let mut cells: Cells = cells.into_iter().collect();
    cells.sort_unstable();
    cells
}

pub fn moved(cells: &Cells, (dx, dy): Vector) -> Cells {
    cells.iter().map(|&(x, y, state)| (x + dx, y + dy, state)).collect()
}

fn image(cells: &Cells, isometry: Isometry) -> Cells {
    sorted(cells.iter().map(|&(x, y, state)| (isometry.apply((x, y)).0, isometry.apply((x, y)).1, state)))
}

/// The move that takes one pattern to another.
fn shift_between(from: &Cells, to: &Cells) -> Option<Vector> {
    let shift = (to.first()?.0 - from.first()?.0, to[0].1 - from[0].1);
    (moved(from, shift) == *to).then_some(shift)
}

/// Every way to fill these places.
pub fn every_pattern(places: &[Vector], states: u16) -> impl Iterator<Item = Cells> {
    let states = u32::from(states);
    (0..states.pow(places.len() as u32)).map(move |number| {
        let cells = places
            .iter()
            .zip(0..)
            .map(|(&(x, y), digit)| (x, y, (number / states.pow(digit) % states) as u8));
        sorted(cells.filter(|cell| cell.2 != 0))
    })
}

pub fn places(corner: Vector, (width, height): Vector) -> Vec<Vector> {
    (0..width * height).map(|index| (corner.0 + index % width, corner.1 + index / width)).collect()
}

pub fn is_within(cells: &Cells, corner: Vector, (width, height): Vector) -> bool {
    cells
        .iter()
        .all(|&(x, y, _)| (0..width).contains(&(x - corner.0)) && (0..height).contains(&(y - corner.1)))
}

/// Something that comes back.
pub struct Orbit {
    pub phases: Vec<Cells>,
    pub displacement: Vector,
}

pub struct World {
    pub name: String,
    pub rule: Rule,
    pub is_hexagonal: bool,
    isometries: Vec<Isometry>,
}

impl World {
    /// Life-like, isotropic, hexagonal or with no symmetry at all, and sometimes with stages of dying.
    pub fn random(random: &mut fastrand::Rng) -> Self {
        const LETTERS: [&str; 9] =
            ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];
        let kind = random.u8(0..8);
        let mut counts = |least: usize| -> String {
            let mut text = String::new();
            for (count, letters) in LETTERS.iter().enumerate().take(if kind < 2 { 7 } else { 9 }).skip(least)
            {
                let letters: String = letters.chars().filter(|_| kind > 3 && random.bool()).collect();
                if !letters.is_empty() || random.u8(0..100) < if count == least { 70 } else { 35 } {
                    text += &format!("{count}{letters}");
                }
            }
            text
        };
        let (birth, survival) = (counts(2), counts(0));
        let states = ["", "", "", "/C3", "/C4"][random.usize(0..5)];
        let name = match kind {
            0 | 1 => format!("B{birth}/S{survival}{states}H"),
            7 => {
                // Six blocks to a letter, of which the first few, with the fewest live cells, stay dead.
                const SPARSE: &[u8] = b"AAABCEIQgDJS";
                let letters = (1..85).map(|_| char::from(SPARSE[random.usize(..SPARSE.len())]));
                format!("MAPA{}A", letters.collect::<String>())
            }
            _ => format!("B{birth}/S{survival}{states}"),
        };
        let rule: Rule = name.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        Self {
            is_hexagonal: Parts::of(&rule).shape == Shape::Hexagon,
            isometries: isometries(&rule),
            name,
            rule,
        }
    }

    pub fn step(&self, cells: &Cells) -> Cells {
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return Vec::new() };
        let (top, bottom) = cells
            .iter()
            .fold((first.1, first.1), |(top, bottom), cell| (cell.1.min(top), cell.1.max(bottom)));
        let index = |x: i64, y: i64| ((x - first.0 + 2) * (bottom - top + 5) + y - top + 2) as usize;
        let mut grid = vec![0; index(last.0 + 3, top)];
        cells.iter().for_each(|&(x, y, state)| grid[index(x, y)] = state);
        let transition = Parts::of(&self.rule).transition;
        let next = |x: i64, y: i64| {
            transition.next(Parity::default(), |dx, dy| grid[index(x + i64::from(dx), y + i64::from(dy))])
        };
        let around = (first.0 - 1..=last.0 + 1).flat_map(|x| (top - 1..=bottom + 1).map(move |y| (x, y)));
        around.map(|(x, y)| (x, y, next(x, y))).filter(|cell| cell.2 != 0).collect()
    }

    /// If it comes back within `limit` generations, with every phase before that allowed.
    pub fn orbit(
        &self,
        cells: Cells,
        limit: usize,
        is_allowed: impl Fn(&Cells, i64) -> bool,
    ) -> Option<Orbit> {
        let mut phases = vec![cells];
        loop {
            let next = self.step(phases.last()?);
            if let Some(displacement) = shift_between(&phases[0], &next) {
                return Some(Orbit { phases, displacement });
            } else if phases.len() == limit || next.is_empty() || !is_allowed(&next, phases.len() as i64) {
                return None;
            }
            phases.push(next);
        }
    }

    /// The same for every place, phase and orientation.
    pub fn canonical(&self, orbit: &Orbit) -> Cells {
        let images = orbit
            .phases
            .iter()
            .flat_map(|phase| self.isometries.iter().map(|&isometry| image(phase, isometry)));
        images.map(|cells| moved(&cells, (-cells[0].0, -cells[0].1))).min().unwrap()
    }

    pub fn has_symmetry(&self, orbit: &Orbit, symmetry: Symmetry) -> bool {
        let Orbit { phases, displacement } = orbit;
        self.isometries.iter().any(|&isometry| {
            let steps = [(1, 0), (0, 1)].map(|step| isometry.apply(step));
            let is_the_mirror = match displacement {
                (0, 0) => steps == [(-1, 0), (self.is_hexagonal.into(), 1)],
                _ => isometry.is_reflection() && isometry.apply(*displacement) == *displacement,
            };
            let later = if symmetry == Symmetry::Glide { phases.len() / 2 } else { 0 };
            let Some(shift) = shift_between(&image(&phases[0], isometry), &phases[later]) else {
                return false;
            };
            let is_fixed = |at: Vector| isometry.apply(at) == (at.0 - shift.0, at.1 - shift.1);
            let is_through_cells = || places((-20, -20), (40, 40)).into_iter().any(is_fixed);
            match symmetry {
                Symmetry::None => true,
                Symmetry::Odd => is_the_mirror && is_through_cells(),
                Symmetry::Even => is_the_mirror && !is_through_cells(),
                Symmetry::Gutter => {
                    is_the_mirror
                        && is_through_cells()
                        && !phases.concat().iter().any(|&(x, y, _)| is_fixed((x, y)))
                }
                Symmetry::Glide => is_the_mirror && phases.len() % 2 == 0,
                Symmetry::Diagonal => steps == [(0, 1), (1, 0)],
                Symmetry::HalfTurn => steps == [(-1, 0), (0, -1)],
                Symmetry::QuarterTurn => steps == [(0, 1), (-1, 0)],
                _ => unreachable!("{symmetry:?} has no check"),
            }
        })
    }
}
