//! Taking patterns apart into objects.

use lifeworks_engine::Halt;
use petgraph::unionfind::UnionFind;

use crate::cells::{Cell, Cells};
use crate::lab::{Alone, Lab};
use crate::orbit::{Orbit, Placed};

/// The parts of one object can lie this far apart, in units of the rule's reach: a shuttle and its blocks, say.
const GAPS: [i64; 5] = [2, 3, 5, 8, 13];
/// Components times cells in all phases, past which something periodic is left in one piece.
const MAX_SPLITTING_WORK: usize = 1 << 24;
/// With more components than this, not every way to halve them is tried.
const MAX_COMPONENTS_TO_TRY: usize = 8;

/// What a pattern holds at one time, each part judged as if it were alone.
#[derive(Default)]
pub(crate) struct Pieces {
    pub(crate) periodic: Vec<Placed>,
    pub(crate) dying: Vec<Cells>,
    pub(crate) changing: Vec<Cells>,
}

impl Pieces {
    /// The cells that are not part of anything periodic.
    pub(crate) fn active(&self) -> Cells {
        self.dying.iter().chain(&self.changing).flat_map(|cells| cells.iter().copied()).collect()
    }
}

/// Finds the objects with periods up to `limit`. Cells that are no object by themselves are tried again
/// together with more and more of what is around them.
pub(crate) fn pieces(cells: &Cells, time: u64, limit: u64, lab: &mut Lab) -> Result<Pieces, Halt> {
    let (mut found, mut unexplained) = (Vec::<Placed>::new(), cells.clone());
    for gap in GAPS.map(|gap| gap * lab.gap() / 2) {
        let mut explained = Vec::new();
        for cluster in cells
            .clusters(gap, &lab.control)?
            .iter()
            .filter(|cluster| cluster.iter().any(|cell| unexplained.has(cell)))
        {
            lab.check()?;
            if let Alone::Repeats(placed) = lab.alone(cluster, time, limit)? {
                explained.push((placed, cluster.clone()));
            }
        }
        let covered: Cells = explained.iter().flat_map(|(_, cluster)| cluster.iter().copied()).collect();
        found.retain(|earlier| !covered.has(&earlier.at(0)[0]));
        found.extend(explained.into_iter().map(|(placed, _)| placed));
        unexplained = unexplained.without(&covered);
        if unexplained.is_empty() {
            break;
        }
    }
    let mut pieces = Pieces { periodic: objects(&found, lab)?, ..Pieces::default() };
    for cluster in unexplained.clusters(lab.gap(), &lab.control)? {
        let dies = matches!(lab.alone(&cluster, time, limit)?, Alone::Dies);
        if dies { &mut pieces.dying } else { &mut pieces.changing }.push(cluster);
    }
    Ok(pieces)
}

/// Splits periodic things as far as each part still evolves by itself just as it did: a traffic light
/// is four blinkers, and a pulsar is one object.
pub(crate) fn objects(groups: &[Placed], lab: &mut Lab) -> Result<Vec<Placed>, Halt> {
    let mut objects = Vec::new();
    for group in groups {
        let parts = match group.orbit.parts.get() {
            Some(parts) => parts,
            None => {
                let parts = split(&group.orbit, lab)?;
                group.orbit.parts.get_or_init(|| parts)
            }
        };
        objects.extend(parts.iter().map(|part| part.moved(group.offset)));
        objects.extend(parts.is_empty().then(|| group.clone()));
    }
    Ok(objects)
}

/// An orbit's cells, labelled by what touches in space or from one generation to the next.
struct Components<'a> {
    orbit: &'a Orbit,
    /// For each phase, the component of each cell.
    labels: Vec<Vec<usize>>,
    count: usize,
}

impl<'a> Components<'a> {
    fn of(orbit: &'a Orbit, lab: &Lab) -> Result<Self, Halt> {
        let starts: Vec<usize> = orbit
            .phases
            .iter()
            .scan(0, |sum, phase| Some(std::mem::replace(sum, *sum + phase.len())))
            .collect();
        let mut sets = UnionFind::new(orbit.weight());
        for (time, now) in orbit.phases.iter().enumerate() {
            lab.check()?;
            let next = orbit.at(time as i64 + 1);
            let both = Cells::envelope([now, &next]);
            let (labels, mut firsts) =
                (both.cluster_labels(lab.gap() / 2, &lab.control)?, vec![None; both.len()]);
            let numbered = (starts[time]..)
                .zip(now.iter())
                .chain((starts[(time + 1) % starts.len()]..).zip(next.iter()));
            for (number, index) in numbered.filter_map(|(number, cell)| Some((number, both.find(cell.at())?)))
            {
                sets.union(number, *firsts[labels[index]].get_or_insert(number));
            }
        }
        let mut numbers = rustc_hash::FxHashMap::default();
        let mut labels = sets.into_labeling().into_iter().map(|root| {
            let next = numbers.len();
            *numbers.entry(root).or_insert(next)
        });
        let labels = orbit.phases.iter().map(|phase| labels.by_ref().take(phase.len()).collect()).collect();
        Ok(Self { orbit, labels, count: numbers.len() })
    }

    /// Each cell at a time, with its component.
    fn labelled(&self, time: usize) -> impl Iterator<Item = (Cell, usize)> {
        self.orbit
            .at(time as i64)
            .to_vec()
            .into_iter()
            .zip(self.labels[time % self.labels.len()].iter().copied())
    }

    fn cells(&self, components: &[usize], time: usize) -> Cells {
        self.labelled(time)
            .filter(|(_, component)| components.contains(component))
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The other components that are beside the first cell to go wrong without them, if any does.
    fn missed_by(&self, components: &[usize], lab: &Lab) -> Result<Option<Vec<usize>>, Halt> {
        let mut universe = lab.bench(&self.cells(components, 0), self.orbit.starts_odd.into());
        for time in 0..self.labels.len() {
            lab.advance(&mut universe, 1)?;
            let (alone, together) =
                (lab.cells(&universe.pattern())?.unwrap_or_default(), self.cells(components, time + 1));
            if let Some(wrong) = alone.without(&together).first().or(together.without(&alone).first()) {
                let is_near =
                    |cell: &Cell| (cell.x - wrong.x).abs().max((cell.y - wrong.y).abs()) <= lab.gap() / 2;
                let near = self
                    .labelled(time)
                    .filter(|(cell, component)| is_near(cell) && !components.contains(component));
                return Ok(Some(near.map(|(_, component)| component).collect()));
            }
        }
        Ok(None)
    }

    /// Joining all that a cell can see may join too much, so look for two halves that each work alone.
    fn halved(&self, components: Vec<usize>, lab: &Lab) -> Result<Vec<Vec<usize>>, Halt> {
        if (3..=MAX_COMPONENTS_TO_TRY).contains(&components.len()) {
            for choice in 1..1u32 << (components.len() - 1) {
                let half = |side: u32| {
                    (0..)
                        .zip(&components)
                        .filter(|(bit, _)| choice >> bit & 1 == side)
                        .map(|(_, &component)| component)
                        .collect::<Vec<_>>()
                };
                if self.missed_by(&half(1), lab)?.is_none() && self.missed_by(&half(0), lab)?.is_none() {
                    return Ok([self.halved(half(0), lab)?, self.halved(half(1), lab)?].concat());
                }
            }
        }
        Ok(vec![components])
    }
}

/// The parts of an orbit, or none if it is one object.
fn split(orbit: &Orbit, lab: &mut Lab) -> Result<Vec<Placed>, Halt> {
    let components = Components::of(orbit, lab)?;
    if components.count == 1 || components.count * orbit.weight() > MAX_SPLITTING_WORK {
        return Ok(Vec::new());
    }
    let (mut waiting, mut whole): (Vec<Vec<usize>>, _) =
        ((0..components.count).map(|component| vec![component]).collect(), Vec::new());
    while let Some(mut set) = waiting.pop() {
        let Some(missed) = components.missed_by(&set, lab)? else {
            whole.push(set);
            continue;
        };
        if missed.is_empty() {
            return Ok(Vec::new());
        }
        for sets in [&mut waiting, &mut whole] {
            set.extend(
                sets.extract_if(.., |other| other.iter().any(|component| missed.contains(component)))
                    .flatten(),
            );
        }
        waiting.push(set);
    }
    let mut parts = Vec::new();
    for set in whole {
        for set in components.halved(set, lab)? {
            match lab.alone(&components.cells(&set, 0), orbit.starts_odd.into(), orbit.period())? {
                Alone::Repeats(part) if set.len() < components.count => parts.push(part),
                _ => return Ok(Vec::new()),
            }
        }
    }
    Ok(parts)
}
