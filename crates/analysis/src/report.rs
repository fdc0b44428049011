//! Filling an [`Identity`] in from a verdict: names, codes, counts and figures.

use std::cmp::Reverse;

use lifeworks_engine::Halt;
use lifeworks_format::Document;
use lifeworks_pattern::Bounds;
use lifeworks_rule::Parts;
use lifeworks_rule::grid::Joins;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use crate::cells::{Cells, MAX_CELLS};
use crate::geometry::Rectangle;
use crate::identity::{Certainty, Growth, Identity, Kind, Object, Sighting};
use crate::inquiry::Finding;
use crate::lab::{Lab, Moment};
use crate::orbit::{Orbit, Placed};
use crate::separation::{Pieces, objects, pieces};
use crate::settling::settled;
use crate::symmetry::{Turn, turns};
use crate::{Speed, apgcode, catalog, statistics};

/// The longest period of an object in a scene, and the most cells that a scene may have.
const SCENE_PERIOD: u64 = 320;
const MAX_SCENE_CELLS: usize = 200_000;

pub(crate) struct Report {
    pub(crate) identity: Identity,
    lab: Lab,
    turns: Vec<Turn>,
    start: Moment,
    /// The generation at time 0, and how far the pattern was moved.
    epoch: BigUint,
    homeward: (BigInt, BigInt),
}

pub(crate) fn kind_of(period: &BigUint, moves: bool) -> Kind {
    match moves {
        true => Kind::Spaceship,
        false if period.is_one() => Kind::StillLife,
        false => Kind::Oscillator,
    }
}

impl Report {
    pub(crate) fn new(
        document: &Document,
        start: Moment,
        homeward: (BigInt, BigInt),
        watched: u64,
        lab: Lab,
    ) -> Self {
        let identity = Identity { generations_watched: watched, ..Identity::default() };
        Self {
            identity,
            turns: turns(&lab.on_plane),
            epoch: document.generation() - start.time,
            start,
            homeward,
            lab,
        }
    }

    /// The verdict comes first, so that running out of time costs only details.
    pub(crate) fn fill(&mut self, finding: Finding) -> Result<(), Halt> {
        let cells = Cells::of(&self.start.pattern);
        self.identity.name =
            cells.as_ref().and_then(|cells| catalog::name_of_start(cells, &self.lab.on_plane, &self.turns));
        let mut scene = None;
        match finding {
            _ if self.start.pattern.is_empty() => {
                (self.identity.kind, self.identity.certainty) = (Kind::Empty, Certainty::Proved)
            }
            Finding::Periodic { from, period, displacement, groups } if from.time == self.start.time => {
                self.identity.certainty = Certainty::Proved;
                self.identity.kind = kind_of(&period, !displacement.0.is_zero() || !displacement.1.is_zero());
                self.set_motion(period.clone(), displacement);
                self.describe_whole()?;
                let at_start = groups.is_none() && !self.lab.is_bounded();
                let periodic = self.objects_of(&from, &period, groups)?;
                self.identity.objects = self.census(&periodic, &[]);
                scene = at_start.then(|| Pieces { periodic, ..Pieces::default() });
            }
            Finding::Periodic { from, period, groups, .. } => {
                self.set_end(&from);
                let found = self.objects_of(&from, &period, groups)?;
                self.identity.objects = self.census(&found, &[]);
            }
            Finding::Settled { from, groups } => {
                self.set_end(&from);
                let found = objects(&groups, &mut self.lab)?;
                self.identity.objects = self.census(&found, &[]);
            }
            Finding::Emits(emission) => {
                let (dx, dy) = emission.displacement;
                (self.identity.kind, self.identity.certainty) = if (dx, dy) == (0, 0) {
                    (Kind::Gun, Certainty::Proved)
                } else {
                    (Kind::Puffer, Certainty::Observed)
                };
                self.identity.growth = Some(Growth::Linear);
                self.set_motion(emission.period.into(), (dx.into(), dy.into()));
                self.identity.emits = self.census(&emission.objects[1], &emission.objects[0]);
            }
            Finding::Grows(growth) => {
                (self.identity.kind, self.identity.growth) = (Kind::Grows, Some(growth))
            }
            Finding::Unknown => {}
        }
        if let Some(cells) = cells.filter(|cells| cells.len() <= MAX_SCENE_CELLS) {
            let scene = scene.map_or_else(|| self.pieces_on_grid(&cells, self.start.time), Ok)?;
            self.identity.scene = self.sightings(scene);
        }
        Ok(())
    }

    fn set_motion(&mut self, period: BigUint, displacement: (BigInt, BigInt)) {
        self.identity.speed = Speed::new(&displacement, &period, &self.lab.rule);
        (self.identity.period, self.identity.displacement) = (Some(period), Some(displacement));
    }

    fn set_end(&mut self, from: &Moment) {
        self.identity.kind = if from.pattern.is_empty() { Kind::Dies } else { Kind::Settles };
        self.identity.certainty = Certainty::Proved;
        (self.identity.lifespan, self.identity.final_population) =
            (Some(&self.epoch + from.time), Some(from.pattern.population()));
    }

    /// The period as a number of phases, if they are few enough to list.
    fn listable(moment: &Moment, period: &BigUint) -> Option<u64> {
        period.to_u64().filter(|_| moment.pattern.population() * period <= MAX_CELLS.into())
    }

    /// The name, the code and the figures of a pattern that is periodic from the start.
    fn describe_whole(&mut self) -> Result<(), Halt> {
        let Identity { period: Some(period), displacement: Some((dx, dy)), .. } = &self.identity else {
            return Ok(());
        };
        let (Some(count), Some(dx), Some(dy)) =
            (Self::listable(&self.start, period), dx.to_i64(), dy.to_i64())
        else {
            return Ok(());
        };
        // A ship must not be cut in two by the seam of a torus.
        let on_plane = Cells::of(&self.start.pattern).filter(|_| {
            (dx, dy) != (0, 0) && matches!(Parts::of(&self.lab.rule).grid.joins, Joins::Torus { .. })
        });
        let universe = on_plane
            .map_or_else(|| self.lab.universe(&self.start), |cells| self.lab.bench(&cells, self.start.time));
        let Some(phases) = self.lab.phases(universe, count)? else { return Ok(()) };
        let orbit = Orbit::new(phases, (dx, dy), self.lab.law().alternates() && self.start.time % 2 == 1);
        let mut statistics = statistics::of_orbit(&orbit, &self.turns, &self.lab);
        // On a bounded grid it may owe its life to the edges. Then it is nothing that a code or a range describes.
        let works_anywhere = !self.lab.is_bounded()
            || self
                .lab
                .phases(self.lab.bench(&orbit.phases[0], self.start.time), count + 1)?
                .is_some_and(|phases| (0..).zip(phases).all(|(time, phase)| phase == orbit.at(time)));
        if works_anywhere {
            self.identity.apgcode = apgcode::of_orbit(&orbit, self.lab.law(), &self.turns);
            self.identity.name = catalog::name_of_orbit(&orbit, &self.lab.on_plane, &self.turns);
        } else {
            (statistics.totalistic_rules, statistics.isotropic_rules) = (None, None);
        }
        self.identity.statistics = Some(statistics);
        Ok(())
    }

    /// The separate objects of something periodic.
    fn objects_of(
        &mut self,
        moment: &Moment,
        period: &BigUint,
        groups: Option<Vec<Placed>>,
    ) -> Result<Vec<Placed>, Halt> {
        let window = Self::listable(moment, period).filter(|_| groups.is_none() && !self.lab.is_bounded());
        // Each is found a whole period later, and so has only to be moved back.
        let back = |group: &Placed, window: u64| {
            let ((dx, dy), laps) = (group.orbit.displacement, (window / group.orbit.period()) as i64);
            group.moved((-laps * dx, -laps * dy))
        };
        let found = window.map(|window| {
            Ok(settled(moment, window, &mut self.lab)?
                .map(|groups| groups.iter().map(|group| back(group, window)).collect()))
        });
        match found.unwrap_or(Ok(groups))? {
            Some(groups) => objects(&groups, &mut self.lab),
            None => {
                let cells = Cells::of(&moment.pattern).unwrap_or_default();
                let pieces = self.pieces_on_grid(&cells, moment.time)?;
                // Parts of a machine that is too large to follow are not what it is made of.
                Ok(if self.lab.is_bounded() || pieces.active().is_empty() {
                    pieces.periodic
                } else {
                    Vec::new()
                })
            }
        }
    }

    /// What reaches across a joined edge is not what it seems on either side, and is left unnamed.
    fn pieces_on_grid(&mut self, cells: &Cells, time: u64) -> Result<Pieces, Halt> {
        let (mut found, grid) =
            (pieces(cells, time, SCENE_PERIOD, &mut self.lab)?, Parts::of(&self.lab.rule).grid);
        if grid.joins == Joins::Plane {
            return Ok(found);
        }
        let ((left, top), gap) = (grid.corner(), self.lab.gap());
        let sees_across = |piece: &Cells| {
            let around = |(x, y): (i64, i64)| {
                (-gap..=gap).flat_map(move |dy| (-gap..=gap).map(move |dx| (x + dx - left, y + dy - top)))
            };
            let is_inside = |area: Rectangle| {
                grid.contains(area.first.0, area.first.1) && grid.contains(area.last.0, area.last.1)
            };
            let mut beyond =
                piece.iter().flat_map(|cell| around(cell.at())).filter(|&(x, y)| !grid.contains(x, y));
            piece.rectangle().is_some_and(|area| !is_inside(area.moved((-left, -top)).widened(gap)))
                && beyond.any(|(x, y)| {
                    grid.resolve(x, y).is_some_and(|(x, y)| cells.find((x + left, y + top)).is_some())
                })
        };
        found.changing.extend(
            found.periodic.extract_if(.., |object| sees_across(&object.at(0))).map(|object| object.at(0)),
        );
        found.changing.extend(found.dying.extract_if(.., |piece| sees_across(piece)));
        Ok(found)
    }

    fn object<'a>(&self, orbit: &'a Orbit) -> &'a Object {
        orbit.object.get_or_init(|| Object {
            kind: kind_of(&orbit.period().into(), orbit.moves()),
            apgcode: Some(apgcode::or_oversized(orbit, self.lab.law(), &self.turns)),
            name: catalog::name_of_orbit(orbit, &self.lab.on_plane, &self.turns),
        })
    }

    /// How many more of each object there are in `found` than in `less`.
    fn census(&self, found: &[Placed], less: &[Placed]) -> Vec<(Object, u64)> {
        let mut counts: FxHashMap<&Object, i64> = FxHashMap::default();
        for (objects, change) in [(found, 1), (less, -1)] {
            objects
                .iter()
                .for_each(|placed| *counts.entry(self.object(&placed.orbit)).or_default() += change);
        }
        let mut counts: Vec<_> = counts
            .into_iter()
            .filter(|count| count.1 > 0)
            .map(|(object, count)| (object.clone(), count as u64))
            .collect();
        counts
            .sort_by_key(|(object, count)| (Reverse(*count), object.name.is_none(), object.apgcode.clone()));
        counts
    }

    fn sightings(&self, scene: Pieces) -> Vec<Sighting> {
        let unsettled = |kind: Kind| {
            move |cells: Cells| {
                (
                    Object {
                        kind,
                        apgcode: None,
                        name: catalog::name_of_start(&cells, &self.lab.on_plane, &self.turns),
                    },
                    cells,
                )
            }
        };
        let periodic = scene.periodic.iter().map(|placed| (self.object(&placed.orbit).clone(), placed.at(0)));
        let mut all: Vec<_> = periodic
            .chain(scene.dying.into_iter().map(unsettled(Kind::Dies)))
            .chain(scene.changing.into_iter().map(unsettled(Kind::Unknown)))
            .collect();
        all.sort_by_key(|(_, cells)| cells.first().copied());
        let sighting = |(object, cells): (Object, Cells)| {
            let (area, (width, height)) = cells.rectangle().map(|area| (area, area.size()))?;
            let bounds =
                Bounds::new(area.first.0 - &self.homeward.0, area.first.1 - &self.homeward.1, width, height);
            Some(Sighting { object, bounds, population: cells.len() as u64 })
        };
        all.into_iter().filter_map(sighting).collect()
    }
}
