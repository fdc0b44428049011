//! What a proved pattern emits, and how often.

use lifeworks_engine::Halt;

use super::OUTPUT_PERIOD;
use super::proof::{Head, View};
use crate::cells::{Cell, Cells};
use crate::geometry::{Rectangle, Track, Vector};
use crate::lab::{Alone, Lab};
use crate::orbit::{Placed, all_at};
use crate::recurrence::reduced;
use crate::separation::{objects, pieces};

impl View<'_> {
    pub(super) fn displacement_of(&self, head: &Head) -> Vector {
        (self.displacement.0 + head.drift.0, self.displacement.1 + head.drift.1)
    }

    /// The objects at a head, now and a period later. `None` unless its stream is made of separate objects that just
    /// go along with it: it may be a wick, or the head may be a machine that makes or eats the stream.
    pub(super) fn objects_at(&self, head: &Head, lab: &mut Lab) -> Result<Option<[Vec<Placed>; 2]>, Halt> {
        let (time, limit) = (self.pair.moment.time, self.pair.period.min(OUTPUT_PERIOD));
        let reach = lab.gap() / 2;
        let pace = Track {
            start: head.area,
            displacement: self.displacement_of(head),
            period: self.pair.period as i64,
        };
        let goes_along = |object: &Placed| object.track().keeps_pace_with(pace);
        // A stream that starts cleanly gains whole objects, which spares us cutting it between large ships.
        let (before, after) = (self.pair.before.within(head.area), self.after.within(head.area));
        let gain = after.without(&before);
        let touches = |cell: &Cell| {
            self.pair
                .before
                .inside(Rectangle { first: cell.at(), last: cell.at() }.widened(reach))
                .next()
                .is_some()
        };
        if after.has_all(&before)
            && !gain.iter().any(touches)
            && let Alone::Repeats(gained) = lab.alone(&gain, time, limit)?
            && goes_along(&gained)
        {
            return Ok(Some([Vec::new(), objects(&[gained], lab)?]));
        }
        let mut found = [Vec::new(), Vec::new()];
        for (cells, found) in [&self.pair.before, &self.after].into_iter().zip(&mut found) {
            let touching = cells.within(head.window.widened(reach)).clusters(reach, &lab.control)?;
            let uncut =
                touching.iter().filter(|part| part.iter().all(|cell| head.window.contains(cell.at())));
            *found = pieces(&uncut.flat_map(|part| part.to_vec()).collect(), time, limit, lab)?.periodic;
            found.retain(goes_along);
            if !all_at(&*found, 0).has_all(&cells.within(head.area.widened(self.pair.radius))) {
                return Ok(None);
            }
        }
        Ok(Some(found))
    }

    /// The cells some generations on, as seen from the core, if that is on the same grid by then.
    fn seen_after(&self, generations: u64, lab: &Lab) -> Result<Option<Cells>, Halt> {
        let Some((dx, dy)) = share(self.displacement, generations, self.pair.period) else { return Ok(None) };
        if !lab.transition().keeps_tiles((dx, dy)) || lab.transition().alternates() && generations % 2 == 1 {
            return Ok(None);
        }
        Ok(lab
            .cells(&lab.later(&self.pair.moment, generations)?.pattern)?
            .map(|cells| cells.moved((-dx, -dy))))
    }

    /// The least period of the core and its streams, and the least of the streams alone.
    pub(super) fn periods(&self, lab: &Lab) -> Result<(u64, u64), Halt> {
        let before = &self.pair.before;
        let is_alike_where = |generations: u64, matters: &dyn Fn(Vector) -> bool| {
            Ok(self.seen_after(generations, lab)?.is_some_and(|after| {
                before
                    .iter()
                    .filter(|cell| matters(cell.at()))
                    .eq(after.iter().filter(|cell| matters(cell.at())))
            }))
        };
        let is_near_head =
            |at| self.heads.iter().any(|head| head.area.widened(self.pair.radius).contains(at));
        let period = reduced(self.pair.period, |shorter| is_alike_where(shorter, &|at| !is_near_head(at)))?;
        // The outer half of a window must hold a whole period of the stream.
        if self.heads.iter().any(|head| head.drift.0.abs().max(head.drift.1.abs()) > self.pair.radius) {
            return Ok((period, period));
        }
        let is_in_stream = |at| !is_near_head(at) && self.heads.iter().any(|head| head.window.contains(at));
        Ok((period, reduced(period, |shorter| is_alike_where(shorter, &is_in_stream))?))
    }
}

/// How far something moves in a part of its period, if that is a whole number of cells.
pub(super) fn share((dx, dy): Vector, part: u64, period: u64) -> Option<Vector> {
    let along = |moved: i64| {
        let (product, period) = (i128::from(moved) * i128::from(part), i128::from(period));
        (product % period == 0).then_some((product / period) as i64)
    };
    along(dx).zip(along(dy))
}
