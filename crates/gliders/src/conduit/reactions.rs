//! Signals that are not ships, such as the Herschel, and finding them among other cells.
//!
//! A reaction never repeats, so it is known by what it looks like in each of its first generations. A conduit may not
//! make it cleanly until some of those have passed, and its time is then counted back to the first.

use lifeworks_pattern::Pattern;
use lifeworks_pattern::islands::union;
use lifeworks_rule::{Isometry, Rule, isometries};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bench::Bench;
use crate::body::{Cells, Time, Vector, cells_of, holds};
use crate::error::Outcome;
use crate::scene::Scene;

/// How long a reaction is followed: a Herschel has let go of its first glider by then.
const OLDEST: Time = 24;

/// Life's, each heading east.
const KNOWN: [(&str, [&str; 4]); 4] = [
    ("Herschel", ["O..", "O.O", "OOO", "..O"]),
    ("B-heptomino", ["O..", "OO.", ".OO", "OO."]),
    ("R-pentomino", [".O.", "OOO", "..O", ""]),
    ("pi-heptomino", ["OOO", "..O", "OOO", ""]),
];
const EAST: (i64, i64) = (1, 0);

/// A reaction in one orientation.
pub(super) struct Facing {
    pub(super) name: &'static str,
    pub(super) heading: Option<Vector>,
    pub(super) is_mirrored: bool,
    /// At each age, without the ships that it has sent out.
    ages: Vec<Cells>,
    /// Those ships.
    sent_out: Vec<Cells>,
}

/// A facing, moved, that was or would have been in its first generation at the time `born`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Reaction {
    facing: usize,
    offset: (i64, i64),
    pub(super) born: Time,
}

/// A facing at an age, and the first cell of its largest cluster then.
type Appearance = (usize, Time, (i64, i64));

#[derive(Default)]
pub(super) struct Reactions {
    facings: Vec<Facing>,
    /// By the shape of their largest clusters.
    by_cluster: FxHashMap<Cells, Vec<Appearance>>,
}

fn moved(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|&(x, y, state)| (x + dx, y + dy, state)).collect()
}

/// The first cell, and all as seen from it.
fn shape(cells: &Cells) -> ((i64, i64), Cells) {
    let (x, y, _) = cells[0];
    ((x, y), moved(cells, (-x, -y)))
}

fn in_reading_order(mut cells: Cells) -> Cells {
    cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
    cells
}

fn image(cells: &Cells, isometry: Isometry) -> Cells {
    let images = cells.iter().map(|&(x, y, state)| (isometry.apply((x, y)), state));
    in_reading_order(images.map(|((x, y), state)| (x, y, state)).collect())
}

/// The groups of cells that touch.
pub(super) fn clusters(cells: &Cells) -> Vec<Cells> {
    let mut unseen: FxHashMap<(i64, i64), u8> = cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
    let mut clusters = Vec::new();
    for &first @ (x, y, _) in cells {
        if unseen.remove(&(x, y)).is_none() {
            continue;
        }
        let (mut cluster, mut done) = (vec![first], 0);
        while let Some(&(x, y, _)) = cluster.get(done) {
            let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
            cluster.extend(around.filter_map(|(x, y)| Some((x, y, unseen.remove(&(x, y))?))));
            done += 1;
        }
        clusters.push(in_reading_order(cluster));
    }
    clusters
}

/// At each age, a reaction's own cells and those of the ships that it has sent out.
fn ages(first: Pattern, bench: &Bench) -> Outcome<Vec<[Cells; 2]>> {
    let mut run = bench.run(first, 0)?;
    let whole = (0..=OLDEST).map(|age| run.cells_at(age)).collect::<Outcome<Vec<_>>>()?;
    let ships = Scene::of(&run.universe.pattern(), OLDEST, bench)?.ships;
    let parted = |(age, cells): (Time, Pattern)| {
        let sent_out =
            union(ships.iter().map(|ship| ship.at(age)).filter(|ship| age > 0 && holds(&cells, ship)));
        Ok([cells_of(&(&cells - &sent_out))?, cells_of(&sent_out)?])
    };
    (0..).zip(whole).map(parted).collect()
}

impl Reactions {
    /// The usual ones, if the rule is Life.
    pub(super) fn known(bench: &Bench) -> Outcome<Self> {
        let mut reactions = Self::default();
        for (name, rows) in KNOWN.into_iter().filter(|_| bench.rule == Rule::default()) {
            let live =
                (0..).zip(rows).flat_map(|(y, row)| row.match_indices('O').map(move |(x, _)| (x as i64, y)));
            reactions.learn(name, Some(EAST), &ages(Pattern::from_cells(live), bench)?, bench);
        }
        Ok(reactions)
    }

    /// Adds one that has no name, and gives it as it lies at time 0. It is known in this phase only, since it may soon
    /// become something as common as a block.
    pub(super) fn learn_unnamed(&mut self, cells: &Pattern, bench: &Bench) -> Outcome<Reaction> {
        Ok(self.learn("reaction", None, &[[cells_of(cells)?, Cells::new()]], bench))
    }

    /// Adds a reaction in each orientation that the rule has. At each age it is its own cells, and its ships'.
    fn learn(
        &mut self,
        name: &'static str,
        heading: Option<(i64, i64)>,
        ages: &[[Cells; 2]],
        bench: &Bench,
    ) -> Reaction {
        let (as_it_lies, mut seen) =
            (Reaction { facing: self.facings.len(), offset: (0, 0), born: 0 }, FxHashSet::default());
        for isometry in isometries(&bench.rule) {
            let (ages, sent_out): (Vec<Cells>, _) =
                ages.iter().map(|[own, ships]| (image(own, isometry), image(ships, isometry))).unzip();
            if !seen.insert(shape(&ages[0]).1) {
                continue;
            }
            for (age, cells) in (0..).zip(&ages) {
                if let Some((first, key)) =
                    clusters(cells).iter().max_by_key(|cluster| cluster.len()).map(shape)
                {
                    self.by_cluster.entry(key).or_default().push((self.facings.len(), age, first));
                }
            }
            let heading = heading.map(|heading| <[i64; 2]>::from(isometry.apply(heading)).map(i128::from));
            self.facings.push(Facing {
                name,
                heading,
                is_mirrored: isometry.is_reflection(),
                ages,
                sent_out,
            });
        }
        as_it_lies
    }

    pub(super) fn facing(&self, reaction: Reaction) -> &Facing {
        &self.facings[reaction.facing]
    }

    /// At a time when it is followed.
    pub(super) fn cells(&self, reaction: Reaction, time: Time) -> Pattern {
        let cells = &self.facing(reaction).ages[(time - reaction.born) as usize];
        Pattern::from_coordinates(moved(cells, reaction.offset))
    }

    /// The ships that it has sent out by then.
    pub(super) fn sent_out(&self, reaction: Reaction, time: Time) -> Pattern {
        let cells = &self.facing(reaction).sent_out[(time - reaction.born) as usize];
        Pattern::from_coordinates(moved(cells, reaction.offset))
    }

    /// Those that are whole among the cells at a time.
    pub(super) fn among(&self, pattern: &Pattern, time: Time) -> Outcome<Vec<Reaction>> {
        let (cells, mut found) = (cells_of(pattern)?, Vec::new());
        let has = |&(x, y, state): &(i64, i64, u8)| {
            cells.binary_search_by_key(&(y, x, state), |&(x, y, state)| (y, x, state)).is_ok()
        };
        for ((x, y), key) in clusters(&cells).iter().map(shape) {
            for &(facing, age, (first_x, first_y)) in self.by_cluster.get(&key).into_iter().flatten() {
                let offset = (x - first_x, y - first_y);
                if moved(&self.facings[facing].ages[age as usize], offset).iter().all(has) {
                    found.push(Reaction { facing, offset, born: time - age });
                }
            }
        }
        Ok(found)
    }
}
