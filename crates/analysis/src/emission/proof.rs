//! Proving that a pattern grows in the same way for ever.
//!
//! Compare two generations a period apart, as seen from the *core*. A gun's are the same but for the first gliders, and
//! a puffer's but for the far end of its trail. Each such place is a *head*: it moves at a velocity of its own, and
//! may draw a *stream* out behind it.
//!
//! ```text
//! now            [core] o o o o o o o
//! a period on    [core] o o o o o o o o
//!                            [  window  ] -> -> corridor
//! ```
//!
//! In a period, nothing has an effect beyond some radius. Suppose that a *window*, which reaches twice that far around a
//! head, comes back exactly as seen from the head, and that the corridor ahead of it is clear. Then in every later period
//! each cell has the same cells within that radius as one that we have seen, from the core or from the head, and so it
//! does the same. Nothing needs to be known about how the core works, or what it emits.

use lifeworks_engine::Halt;

use super::velocities::{end_to_end, likeliest};
use crate::cells::{Cell, Cells};
use crate::geometry::{Rectangle, Track, Vector, difference, dot};
use crate::lab::{Lab, Moment};

/// With more places that differ, the pattern has not come back.
const MAX_PLACES: usize = 256;

/// Two generations, a period apart.
pub(super) struct Pair {
    pub(super) moment: Moment,
    pub(super) period: u64,
    /// How far an effect can travel in the period.
    pub(super) radius: i64,
    pub(super) before: Cells,
    after: Cells,
    /// How far large parts of it seem to have moved.
    pub(super) displacements: Vec<Vector>,
}

/// All that has one velocity, other than the core's.
#[derive(Clone, Copy)]
pub(super) struct Head {
    /// Where the two generations differ, and where that was a period before.
    pub(super) area: Rectangle,
    pub(super) window: Rectangle,
    /// How far it moves in the period, as seen from the core.
    pub(super) drift: Vector,
    pub(super) has_stream: bool,
}

/// A pair, as seen from a core.
pub(super) struct View<'a> {
    pub(super) pair: &'a Pair,
    pub(super) displacement: Vector,
    /// The later cells, moved back by the core's displacement.
    pub(super) after: Cells,
    pub(super) heads: Vec<Head>,
}

impl Pair {
    /// `None` if there are too many cells.
    pub(super) fn new(earlier: &Moment, later: &Moment, lab: &Lab) -> Result<Option<Self>, Halt> {
        let Some((before, after)) = lab.cells(&earlier.pattern)?.zip(lab.cells(&later.pattern)?) else {
            return Ok(None);
        };
        let period = later.time - earlier.time;
        let radius = period as i64 * lab.gap() / 2;
        let displacements = likeliest(&before, &after, radius, lab)?;
        Ok(Some(Self { moment: earlier.clone(), period, radius, before, after, displacements }))
    }

    /// The proof, if there is one with a core that moves by so much.
    pub(super) fn proved_from(&self, displacement: Vector, lab: &Lab) -> Result<Option<View<'_>>, Halt> {
        if !lab.transition().keeps_tiles(displacement) {
            return Ok(None);
        }
        let after = self.after.moved(difference((0, 0), displacement));
        let mut view = View { pair: self, displacement, after, heads: Vec::new() };
        let holds = view.find_heads(lab)?
            && view.heads.iter().any(|head| head.has_stream)
            && view.heads_keep_apart()
            && view.corridors_are_clear(lab)?;
        Ok(holds.then_some(view))
    }
}

impl View<'_> {
    /// False unless every difference belongs to a head.
    fn find_heads(&mut self, lab: &Lab) -> Result<bool, Halt> {
        let places = self.places_that_differ(lab)?;
        if places.len() > MAX_PLACES {
            return Ok(false);
        }
        let Pair { before, radius, displacements, .. } = self.pair;
        for place in places {
            lab.check()?;
            let near = place.widened(2 * radius);
            let by_ends = end_to_end(&before.within(near), &self.after.within(near));
            let by_votes = displacements.iter().map(|&moved| difference(moved, self.displacement));
            let mut drifts = by_ends.into_iter().chain(by_votes);
            let Some(head) = drifts.find_map(|drift| self.head(place, drift, lab)) else { return Ok(false) };
            match self.heads.iter().position(|other| other.drift == head.drift) {
                Some(alike) => self.heads[alike].area = self.heads[alike].area.joined(place),
                None => self.heads.push(Head { area: place, ..head }),
            }
        }
        let whole: Option<Vec<Head>> =
            self.heads.iter().map(|head| self.head(head.area, head.drift, lab)).collect();
        Ok(whole.map(|heads| self.heads = heads).is_some())
    }

    /// Differences that are near enough to be where one thing was and is now count as one place.
    fn places_that_differ(&self, lab: &Lab) -> Result<Vec<Rectangle>, Halt> {
        let Pair { before, radius, .. } = self.pair;
        let changed = Cells::envelope([&before.without(&self.after), &self.after.without(before)]);
        let square =
            |cell: &Cell| Cell { x: cell.x.div_euclid(*radius), y: cell.y.div_euclid(*radius), state: 1 };
        let squares: Cells = changed.iter().map(square).collect();
        let labels = squares.cluster_labels(2, &lab.control)?;
        let places =
            changed.grouped(changed.iter().filter_map(|cell| Some(labels[squares.find(square(cell).at())?])));
        Ok(places.iter().filter_map(Cells::rectangle).collect())
    }

    /// The head at a place, if its window comes back with this drift.
    fn head(&self, place: Rectangle, drift: Vector, lab: &Lab) -> Option<Head> {
        let Pair { before, radius, .. } = self.pair;
        let own = (self.displacement.0 + drift.0, self.displacement.1 + drift.1);
        if drift == (0, 0) || own.0.abs().max(own.1.abs()) > *radius || !lab.transition().keeps_tiles(drift) {
            return None;
        }
        let area = place.joined(place.moved(difference((0, 0), drift)));
        let (window, ahead) = (area.widened(2 * radius), area.widened(2 * radius).moved(drift));
        let foreseen =
            before.inside(window).map(|cell| Cell { x: cell.x + drift.0, y: cell.y + drift.1, ..cell });
        foreseen.eq(self.after.inside(ahead)).then(|| Head {
            area,
            window,
            drift,
            has_stream: self.after.inside(window).any(|cell| !ahead.contains(cell.at())),
        })
    }

    fn heads_keep_apart(&self) -> bool {
        let are_apart = |one: &Head, other: &Head| one.leaves(other) || self.leads(one, other);
        (0..self.heads.len()).all(|number| {
            let one = &self.heads[number];
            self.heads[..number].iter().all(|other| are_apart(one, other) || are_apart(other, one))
        })
    }

    /// Whether one head runs well ahead of another on the same course, and faster.
    fn leads(&self, leader: &Head, follower: &Head) -> bool {
        let (course, across) = (follower.drift, (follower.drift.1, -follower.drift.0));
        dot(leader.drift, across) == 0
            && dot(leader.drift, course) > dot(course, course)
            && leader.window.span(course).0 > follower.window.widened(4 * self.pair.radius).span(course).1
    }

    /// A corridor may hold the stream of a head that leads the way, if that stream looks the same from both heads.
    fn corridors_are_clear(&self, lab: &Lab) -> Result<bool, Halt> {
        let before = &self.pair.before;
        for head in &self.heads {
            lab.check()?;
            let corridor = Track { start: head.window, displacement: head.drift, period: 1 };
            let is_in_the_way = |cell: &&Cell| {
                !self.heads.iter().any(|head| head.window.contains(cell.at()))
                    && !corridor.never_meets(Track::fixed(Rectangle { first: cell.at(), last: cell.at() }), 0)
            };
            let repeats = |cell: &Cell, (dx, dy): Vector| {
                [-1, 1]
                    .iter()
                    .all(|way| before.has(&Cell { x: cell.x + way * dx, y: cell.y + way * dy, ..*cell }))
            };
            let leaders = || self.heads.iter().filter(|other| self.leads(other, head));
            let is_stream = |cell: &Cell| {
                repeats(cell, head.drift) && leaders().any(|leader| repeats(cell, leader.drift))
            };
            if !before.iter().filter(is_in_the_way).all(is_stream) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Head {
    /// Whether some line stays between the two windows for ever, with each one's stream on its own side.
    fn leaves(&self, other: &Self) -> bool {
        let directions = [(1, 0), self.drift, other.drift, difference(self.drift, other.drift)];
        let mut axes = directions.into_iter().flat_map(|(x, y)| [(x, y), (y, -x), (-x, -y), (-y, x)]);
        axes.any(|axis| {
            let (own, others) = (dot(self.drift, axis), dot(other.drift, axis));
            self.window.span(axis).0 > other.window.span(axis).1
                && own >= others
                && (own >= 0 || !other.has_stream)
                && (others <= 0 || !self.has_stream)
        })
    }
}
