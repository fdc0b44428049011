//! Known parts in a scene: guns, and sets of still lifes such as the Snark.
//!
//! A part's record has the keys of its *anchors*: one telling cluster of cells, and for a gun another at every
//! [`STRIDE`] generations. Each cluster of the scene is looked up, in that many generations. Only where one is an
//! anchor is the part itself laid over the scene.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use lifeworks_engine::Halt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::STRIDE;
use super::key::{Key, Shapes, Sort};
use super::recognition::Recogniser;
use super::record::Record;
use crate::cells::{Cell, Cells};
use crate::identity::{Identity, Kind};
use crate::lab::{Alone, Lab};

/// Guns are looked for in no larger scene, and with no longer period.
const MAX_CELLS_FOR_GUNS: usize = 50_000;
const MAX_GUN_PERIOD: u64 = 1024;
/// Fewer cells than this lie together by chance.
const MIN_PART_CELLS: usize = 11;
/// How long a signal may take to pass through a reflector or a conduit.
const MAX_PASSAGE: u64 = 512;
/// That of the glider and the other natural spaceships.
const SHIP_PERIOD: u64 = 4;

pub(crate) struct Part<'a> {
    pub(crate) record: Record<'a>,
    /// A gun or a still life.
    pub(crate) kind: Kind,
    pub(crate) cells: Cells,
}

fn later(cells: &Cells, generations: u64, lab: &Lab) -> Result<Cells, Halt> {
    let mut universe = lab.bench(cells, 0);
    lab.advance(&mut universe, generations)?;
    Ok(lab.cells(&universe.pattern())?.unwrap_or_default())
}

/// The clusters that are kept, given what each does alone.
fn kept(cells: &Cells, time: u64, lab: &mut Lab, keep: impl Fn(&Alone) -> bool) -> Result<Vec<Cells>, Halt> {
    let mut found = Vec::new();
    for cluster in cells.clusters(lab.gap(), &lab.control)? {
        found.extend(keep(&lab.alone(&cluster, time, SHIP_PERIOD)?).then_some(cluster));
    }
    Ok(found)
}

fn is_still(alone: &Alone) -> bool {
    matches!(alone, Alone::Repeats(placed) if placed.orbit.period() == 1 && !placed.orbit.moves())
}

fn is_no_ship(alone: &Alone) -> bool {
    !matches!(alone, Alone::Repeats(placed) if placed.orbit.moves())
}

fn joined(clusters: &[Cells]) -> Cells {
    clusters.iter().flat_map(|cluster| cluster.iter().copied()).collect()
}

/// None, unless the pattern is a part.
pub(super) fn anchors(
    cells: &Cells,
    identity: &Identity,
    shapes: &Shapes,
    lab: &mut Lab,
) -> Result<Vec<Key>, Halt> {
    let small =
        |number: &num_bigint::BigUint| u64::try_from(number).ok().filter(|&number| number <= MAX_GUN_PERIOD);
    match identity.kind {
        Kind::Gun => {
            let onset = identity.holds_from.as_ref().map_or(Some(0), small);
            let timing =
                identity.period.as_ref().and_then(small).zip(onset).filter(|(period, onset)| onset <= period);
            timing.map_or(Ok(Vec::new()), |(period, _)| gun_anchors(cells, 2 * period, shapes, lab))
        }
        Kind::StillLife | Kind::Settles
            if identity.scene.iter().all(|seen| seen.object.kind != Kind::Oscillator) =>
        {
            let still = kept(cells, 0, lab, is_still)?;
            let keys: FxHashSet<Key> =
                still.iter().map(|cluster| shapes.key(Sort::Anchor, cluster, 0)).collect();
            let all = joined(&still);
            // Copies of one object, such as a honey farm, are better listed as those.
            let is_part = keys.len() > 1
                && all.len() >= MIN_PART_CELLS
                && (all == *cells || recovers(&all, cells, lab)?);
            let largest = still.iter().max_by_key(|cluster| cluster.len()).filter(|_| is_part);
            Ok(largest.map(|cluster| shapes.key(Sort::Anchor, cluster, 0)).into_iter().collect())
        }
        _ => Ok(Vec::new()),
    }
}

/// A gun as it is given may lack some sparks in its first period, so both that and the next are recorded.
fn gun_anchors(cells: &Cells, span: u64, shapes: &Shapes, lab: &mut Lab) -> Result<Vec<Key>, Halt> {
    let (mut keys, mut now) = (Vec::new(), cells.clone());
    for _ in 0..=span.div_ceil(STRIDE) {
        let changing = kept(&now, 0, lab, |alone| is_no_ship(alone) && !is_still(alone))?;
        let clusters = if changing.is_empty() { kept(&now, 0, lab, is_no_ship)? } else { changing };
        let Some(largest) = clusters.iter().max_by_key(|cluster| cluster.len()) else { break };
        keys.push(shapes.key(Sort::Anchor, largest, 0));
        now = later(&now, STRIDE, lab)?;
    }
    Ok(keys)
}

/// Whether still lifes are all back after the rest of the cells has disturbed them, as catalysts are.
fn recovers(still: &Cells, cells: &Cells, lab: &Lab) -> Result<bool, Halt> {
    let (mut was_disturbed, mut has_recovered) = (false, false);
    lab.each_phase(lab.bench(cells, 0), MAX_PASSAGE, |_, phase| {
        let is_whole = phase.has_all(still);
        has_recovered |= was_disturbed && is_whole;
        was_disturbed |= !is_whole;
        Ok(())
    })?;
    Ok(has_recovered)
}

/// A part in one phase, and its anchor as that will lie some generations later.
struct Template {
    kind: Kind,
    cells: Cells,
    /// The anchor's images, each with the number of its isometry.
    anchors: Vec<(usize, Cells)>,
}

impl Recogniser {
    /// The largest parts that do not overlap. One that is the whole scene is left to be taken apart.
    pub(crate) fn parts(&self, scene: &Cells, time: u64, lab: &mut Lab) -> Result<Vec<Part<'_>>, Halt> {
        let (mut templates, mut found) = (FxHashMap::default(), Vec::new());
        let (mut universe, mut now) = (lab.bench(scene, time), scene.clone());
        for delay in 0..if scene.len() <= MAX_CELLS_FOR_GUNS { STRIDE } else { 1 } {
            for cluster in now.clusters(lab.gap(), &lab.control)? {
                let key = self.shapes.key(Sort::Anchor, &cluster, time + delay);
                for record in self.with_key(key) {
                    lab.check()?;
                    let ages = (0..).step_by(STRIDE as usize).zip(record.keys_of(Sort::Anchor));
                    for (age, _) in ages.filter(|&(age, anchor)| anchor == key && age >= delay) {
                        let template = match templates.entry((record.keys.as_ptr(), age, delay)) {
                            Entry::Occupied(known) => known.into_mut(),
                            Entry::Vacant(new) => {
                                new.insert(self.template(record, key, [age - delay, delay], lab)?)
                            }
                        };
                        let Some(template) = template else { continue };
                        let placed = self.laid_over(template, &cluster, scene).filter(|cells| cells != scene);
                        found.extend(placed.map(|cells| Part { record, kind: template.kind, cells }));
                    }
                }
            }
            lab.advance(&mut universe, 1)?;
            match lab.cells(&universe.pattern())? {
                Some(next) if next != now && next.len() <= 2 * MAX_CELLS_FOR_GUNS => now = next,
                _ => break,
            }
        }
        found.sort_by_key(|part| Reverse(part.cells.len()));
        let mut taken = FxHashSet::default();
        found.retain(|part| {
            let is_free = part.cells.iter().all(|cell| !taken.contains(cell));
            taken.extend(part.cells.iter().copied().filter(|_| is_free));
            is_free
        });
        Ok(found)
    }

    fn template(
        &self,
        record: Record,
        anchor: Key,
        [age, delay]: [u64; 2],
        lab: &mut Lab,
    ) -> Result<Option<Template>, Halt> {
        let Some(first) = record.cells(self.shapes.transition()) else { return Ok(None) };
        let (now, then) = (later(&first, age, lab)?, later(&first, age + delay, lab)?);
        let (kind, cells) = match record.verdict().kind {
            Kind::Gun => (Kind::Gun, joined(&kept(&now, age, lab, is_no_ship)?)),
            _ => (Kind::StillLife, joined(&kept(&now, age, lab, is_still)?)),
        };
        // A loop without the glider that runs round it is no gun.
        if kind == Kind::Gun && later(&cells, 1, lab)? == cells {
            return Ok(None);
        }
        let mut clusters = then.clusters(lab.gap(), &lab.control)?;
        clusters.retain(|cluster| self.shapes.key(Sort::Anchor, cluster, 0) == anchor);
        let isometries = || self.shapes.isometries.iter().enumerate();
        let images = clusters
            .iter()
            .flat_map(|cluster| isometries().map(|(number, &isometry)| (number, cluster.image(isometry))));
        Ok(Some(Template { kind, cells, anchors: images.collect() }))
    }

    /// The part's cells wherever its anchor is on a cluster, the scene has them all, and nothing else touches them.
    fn laid_over(&self, template: &Template, cluster: &Cells, scene: &Cells) -> impl Iterator<Item = Cells> {
        template.anchors.iter().filter_map(move |(number, anchor)| {
            let (dx, dy) =
                anchor.offset_to(cluster).filter(|&offset| self.shapes.transition().keeps_tiles(offset))?;
            let place = |cell: &Cell| {
                let (x, y) = self.shapes.isometries[*number].apply(cell.at());
                Cell { x: x + dx, y: y + dy, ..*cell }
            };
            let cells: Cells = template
                .cells
                .iter()
                .map(place)
                .map(|cell| scene.has(&cell).then_some(cell))
                .collect::<Option<_>>()?;
            let is_foreign = |at| scene.find(at).is_some() && cells.find(at).is_none();
            let is_touched =
                |cell: &Cell| (-1..=1).any(|dy| (-1..=1).any(|dx| is_foreign((cell.x + dx, cell.y + dy))));
            (!cells.iter().any(is_touched)).then_some(cells)
        })
    }
}
