//! The object at a cell, and what it is.
//!
//! Starting from the nearest live cell, wider and wider gaps are bridged, and each cluster is identified by
//! itself. The widest that has a name wins, so a pulsar is one object. A machine wins over a part that it
//! needs, so pointing at a gun's block finds the gun.

use std::time::Duration;

use lifeworks::{BigUint, Bounds, Control, Document, Identifier, Identity, Kind, Pattern};
use lifeworks_analysis::{Names, with_names};
use lifeworks_format::numbers::counted;
use lifeworks_pattern::{Builder, areas};
use lifeworks_rule::{Parts, on_plane};
use rustc_hash::FxHashMap;

use crate::wire::Point;

/// How far from the pointer an object may reach, and how many cells may lie that near.
const RADII: [(u32, u64); 2] = [(160, 12_000), (32, 5000)];
/// Cells this far apart, in units of the rule's reach, may be parts of one object.
const GAPS: [i64; 5] = [2, 3, 5, 8, 13];
/// The budget for each cluster. The generations keep the answer quick, and the time is for slow rules.
const GLANCE: (u64, Duration) = (1024, Duration::from_secs(3));

type Cells = FxHashMap<(i64, i64), u8>;

pub(crate) struct Object {
    pub(crate) cells: Pattern,
    pub(crate) bounds: Bounds,
    pub(crate) name: String,
    /// Its kind, period and speed.
    pub(crate) facts: String,
}

/// The cells around the pointer, counted from an even cell beside it, so that tiles keep their shapes.
struct Vicinity<'a> {
    document: &'a Document,
    names: &'a Names,
    control: &'a Control,
    origin: Point,
    radius: i64,
    seed: (i64, i64),
}

fn pattern_of(cells: &Cells) -> Pattern {
    let mut builder = Builder::default();
    cells.iter().for_each(|(&(x, y), &state)| builder.put_cell(x, y, state));
    builder.finish()
}

fn cells_of(pattern: &Pattern, limit: u64) -> Option<Cells> {
    let cells = pattern.cells(limit).ok()?.into_iter();
    cells.map(|cell| Some(((cell.x.try_into().ok()?, cell.y.try_into().ok()?), cell.state))).collect()
}

fn is_machine(identity: &Identity) -> bool {
    matches!(identity.kind, Kind::Gun | Kind::Puffer)
}

impl Vicinity<'_> {
    fn alone(&self, pattern: &Pattern) -> Document {
        Document::new(Pattern::default(), on_plane(self.document.rule()))
            .with_state(pattern.clone(), self.document.generation().clone())
    }

    fn identify(&self, pattern: &Pattern, generations: u64) -> Identity {
        let identifier = Identifier::new().max_generations(generations).timeout(GLANCE.1);
        with_names(identifier, self.names.clone())
            .resources(lifeworks::Resources::new().threads(std::num::NonZeroUsize::MIN))
            .identify_with(&self.alone(pattern), self.control)
            .unwrap_or_default()
    }

    /// The cells joined to the seed across such gaps, unless they go on out of sight.
    fn cluster(&self, cells: &Cells, gap: i64) -> Option<Pattern> {
        let mut left: Vec<(i64, i64)> = cells.keys().copied().collect();
        let (mut found, mut unvisited) = (Cells::default(), vec![self.seed]);
        while let Some((x, y)) = unvisited.pop() {
            if x.abs().max(y.abs()) + 2 > self.radius {
                return None;
            }
            found.insert((x, y), *cells.get(&(x, y))?);
            unvisited
                .extend(left.extract_if(.., |other| (other.0 - x).abs().max((other.1 - y).abs()) <= gap));
        }
        Some(pattern_of(&found))
    }

    /// From the tightest to the widest.
    fn clusters(&self, cells: &Cells) -> Vec<(Pattern, Identity)> {
        let reach = i64::from(Parts::of(self.document.rule()).transition.reach());
        let mut clusters: Vec<Pattern> =
            GAPS.iter().map_while(|gap| self.cluster(cells, gap * reach)).collect();
        clusters.dedup();
        clusters.into_iter().map(|cluster| (cluster.clone(), self.identify(&cluster, GLANCE.0))).collect()
    }

    fn choose(&self, cells: &Cells) -> Option<(Pattern, Identity)> {
        let clusters = self.clusters(cells);
        // A machine keeps its name beside what it has emitted, so its name does not tell that it needs the seed.
        let named = clusters.iter().rfind(|(_, identity)| identity.name.is_some() && !is_machine(identity));
        let part = named.or_else(|| clusters.iter().find(|(_, identity)| identity.kind.is_periodic()));
        let needs_it = |(whole, _): &&(Pattern, Identity)| {
            part.is_none_or(|(part, _)| !is_machine(&self.identify(&(whole - part), GLANCE.0)))
        };
        if part.is_some_and(|(_, identity)| identity.kind == Kind::Spaceship) {
            let escorted = clusters.iter().find(|(_, identity)| is_machine(identity));
            return escorted.filter(needs_it).or(part).cloned();
        }
        // What a gun has emitted is no part of it, and would lead the search out of sight.
        let mut grounded = pattern_of(cells);
        let ships =
            self.identify(&grounded, 0).scene.into_iter().filter(|seen| seen.object.kind == Kind::Spaceship);
        ships.for_each(|ship| grounded = &grounded - &grounded.cropped(&ship.bounds));
        let without_ships = cells_of(&grounded, u64::MAX).filter(|rest| rest.len() < cells.len());
        let wider = without_ships.map(|rest| self.clusters(&rest)).unwrap_or_default();
        let machine = wider.iter().chain(&clusters).find(|(_, identity)| is_machine(identity));
        let whole = machine.filter(needs_it).or(part).cloned();
        whole.or_else(|| self.ship_in(&clusters.first()?.0)).or_else(|| clusters.first().cloned())
    }

    /// The ship at the seed, if it is about to collide with the rest of the cluster.
    fn ship_in(&self, cluster: &Pattern) -> Option<(Pattern, Identity)> {
        let parts = lifeworks::split(&self.alone(cluster), self.control).ok()?;
        let part =
            parts.into_iter().find(|part| part.state(self.seed.0, self.seed.1) != 0 && part != cluster)?;
        let identity = self.identify(&part, GLANCE.0);
        (identity.kind == Kind::Spaceship).then_some((part, identity))
    }
}

fn describe(identity: &Identity, cells: &Pattern, now: &BigUint) -> (String, String) {
    let period = identity.period.as_ref().filter(|_| identity.kind != Kind::StillLife);
    let kind = match (identity.kind, &identity.lifespan) {
        (Kind::Dies | Kind::Settles, Some(lifespan)) => {
            format!("alone, {} after {}", identity.kind, counted(lifespan.max(now) - now, "generation"))
        }
        (Kind::Unknown, _) => "still changing".to_owned(),
        (kind, _) => kind.to_string(),
    };
    let facts = [
        Some(kind),
        period.map(|period| format!("period {period}")),
        identity.speed.as_ref().map(ToString::to_string),
    ];
    let code = identity.apgcode.clone().filter(|code| code.len() <= 30);
    let name = identity.name.clone().or(code).unwrap_or_else(|| counted(cells.population(), "cell"));
    (name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// `None` where no live cell is beside the pointer, or the cells there are part of something much larger.
pub(crate) fn object_at(
    document: &Document,
    pointer: &Point,
    names: &Names,
    control: &Control,
) -> Option<Object> {
    let origin = (&pointer.0 >> 1u8 << 1u8, &pointer.1 >> 1u8 << 1u8);
    let (radius, cells) = RADII.into_iter().find_map(|(radius, limit)| {
        let near = document.pattern().cropped(&areas::widened(&areas::spanning(&origin, &origin), radius));
        Some((i64::from(radius), cells_of(&near.translated(-&origin.0, -&origin.1), limit)?))
    })?;
    let (x, y) = (i64::from(pointer.0.bit(0)), i64::from(pointer.1.bit(0)));
    let distance = |cell: &(i64, i64)| (cell.0 - x).pow(2) + (cell.1 - y).pow(2);
    let seed = cells
        .keys()
        .copied()
        .filter(|cell| distance(cell) <= 2)
        .min_by_key(|cell| (distance(cell), *cell))?;
    let vicinity = Vicinity { document, names, control, origin, radius, seed };
    let (found, identity) = vicinity.choose(&cells)?;
    let (name, facts) = describe(&identity, &found, document.generation());
    let cells = found.translated(vicinity.origin.0, vicinity.origin.1);
    Some(Object { bounds: cells.bounds()?, cells, name, facts })
}
