//! Where a moving camera is in each frame.

use lifeworks_engine::Control;
use lifeworks_pattern::areas::{joined, widened};
use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern};
use num_bigint::BigInt;

use super::Animation;
use super::view::{Extent, View};
use crate::camera::whole_area;
use crate::context::PictureError;
use crate::picture::Picture;
use crate::schedule::FrameSchedule;
use crate::tiling::Tiling;

/// Around a whole pattern there are this many cells of space, and the view is wider by this many doublings.
const MARGIN: (u32, f64) = (1, 0.12);
/// A camera that fits the pattern shows at least this many cells across the shorter side, unless their size is set.
const FEWEST_CELLS: f64 = 24.0;
/// Frames between its knots, except at the start, and except that there are at most so many.
const KNOT_SPACING: f64 = 15.0;
const MOST_KNOTS: f64 = 500.0;
/// The bits of a knot's weight.
const WEIGHT_BITS: u32 = 40;

enum Course {
    /// Views that are reached at equal intervals.
    Stops(Vec<View>),
    /// The knots of a quadratic B-spline, and the nearest zoom. A frame's rectangle is a weighted mean of three knots,
    /// each of which holds the pattern in that frame, so the mean holds it too.
    Spline(Vec<Extent>, f64),
}

pub(super) struct Path {
    course: Course,
    tiling: Tiling,
    size: (u32, u32),
    frames: u32,
}

/// How many knots have been passed at a frame. They are closer at the start, when a pattern doubles its size soonest.
fn knots_passed(frame: u32, frames: u32) -> f64 {
    let spacing = KNOT_SPACING.max(f64::from(frames) / MOST_KNOTS);
    f64::from(frame) / spacing + 4.0 * (f64::from(frame) / 4.0).ln_1p()
}

fn union<'a>(areas: impl IntoIterator<Item = &'a Option<Bounds>>) -> Option<Bounds> {
    areas.into_iter().flatten().cloned().reduce(|all, area| joined(&all, &area))
}

/// Runs the whole schedule once. The knots never shrink, and move no more than they must, so nothing wobbles.
fn knots(schedule: &FrameSchedule, control: &Control) -> Result<Vec<Extent>, PictureError> {
    let stretch_of = |frame: u32| knots_passed(frame, schedule.frames) as usize;
    let mut stretches = vec![None; stretch_of(schedule.frames - 1) + 1];
    let mut universe = schedule.context.universe()?;
    for frame in 0..schedule.frames {
        universe.advance_with(schedule.generation(frame) - universe.generation(), control)?;
        let stretch = &mut stretches[stretch_of(frame)];
        *stretch = union([stretch, &universe.bounds().cloned()]);
    }
    let first = stretches.iter().flatten().next().cloned().unwrap_or_else(|| Bounds::new(0, 0, 1u8, 1u8));
    let mut knot = Extent::of(&widened(&first, MARGIN.0));
    let knots = (0..stretches.len() + 2).map(|number| {
        // Stretch n lies under the knots n, n + 1 and n + 2.
        if let Some(area) = union(stretches.iter().take(number + 1).skip(number.saturating_sub(2))) {
            let Extent { start, size } = Extent::of(&widened(&area, MARGIN.0));
            for axis in 0..2 {
                knot.size[axis] = (&knot.size[axis]).max(&size[axis]).clone();
                let least = &start[axis] + &size[axis] - &knot.size[axis];
                knot.start[axis] = (&knot.start[axis]).clamp(&least, &start[axis]).clone();
            }
        }
        knot.clone()
    });
    Ok(knots.collect())
}

/// The bounds of the cells around a crowded spot, which is found by going down the tree to the fullest quadrant.
fn crowded_spot(pattern: &Pattern) -> Option<Bounds> {
    let Frame { root, mut left, mut top } = Frame::of(pattern).clone();
    let mut node = root.as_ref()?;
    while let Some((quadrant, child)) = (0..4)
        .filter_map(|quadrant| Some((quadrant, node.child(quadrant)?)))
        .max_by_key(|(_, child)| child.leaf_count())
    {
        left += BigInt::from(quadrant % 2) << child.level();
        top += BigInt::from(quadrant / 2) << child.level();
        node = child;
    }
    let side = 1u32 << node.level();
    pattern.cropped(&widened(&Bounds::new(left, top, side, side), side)).bounds()
}

impl Path {
    pub(super) fn new(
        animation: &Animation,
        picture: &Picture,
        schedule: &FrameSchedule,
        size: (u32, u32),
        control: &Control,
    ) -> Result<Self, PictureError> {
        let tiling = Tiling::of(schedule.context.document.rule());
        let set_zoom = picture.cell_size.map(|pixels| -f64::from(pixels.get()).log2());
        let course = if animation.fit {
            let nearest = set_zoom.unwrap_or((FEWEST_CELLS / f64::from(size.0.min(size.1))).log2());
            Course::Spline(knots(schedule, control)?, nearest)
        } else {
            let (mut views, mut whole) = (Vec::new(), None);
            for stop in [&picture.region].into_iter().chain(&animation.stops) {
                if stop.is_none() && whole.is_none() {
                    let area = widened(&whole_area(schedule, control)?, MARGIN.0);
                    let view = whole.insert(View::of(&Extent::of(&area), tiling, size));
                    view.zoom += MARGIN.1;
                }
                let given = stop.as_ref().map(|area| View::of(&Extent::of(area), tiling, size));
                views.extend(given.or_else(|| whole.clone()));
            }
            if let Some(zoom) = set_zoom {
                // The middle of a pattern that does not fit may well be empty.
                if picture.region.is_none()
                    && zoom < views[0].zoom
                    && let Some(spot) = crowded_spot(schedule.context.document.pattern())
                {
                    views[0] = View::of(&Extent::of(&spot), tiling, size);
                }
                views[0].zoom = zoom;
            }
            Course::Stops(views)
        };
        Ok(Self { course, tiling, size, frames: schedule.frames })
    }

    pub(super) fn view(&self, frame: u32) -> View {
        match &self.course {
            Course::Stops(views) => {
                let moves = views.len() - 1;
                let passed = f64::from(frame) * moves as f64 / f64::from((self.frames - 1).max(1));
                let from = (passed as usize).min(moves - 1);
                let share = passed - from as f64;
                // Each move starts and ends at rest.
                views[from].towards(&views[from + 1], share * share * (3.0 - 2.0 * share))
            }
            Course::Spline(knots, nearest) => {
                let passed = knots_passed(frame, self.frames);
                let (before, own, after) = {
                    let near = &knots[passed as usize..];
                    (&near[0], &near[1], &near[2])
                };
                let weights = [1.0 - passed.fract(), passed.fract()]
                    .map(|share| (share * share / 2.0 * f64::from(WEIGHT_BITS).exp2()) as u64);
                let mean = |part: fn(&Extent) -> &[BigInt; 2]| {
                    [0, 1].map(|axis| {
                        let own = &part(own)[axis];
                        let pull = (&part(before)[axis] - own) * weights[0]
                            + (&part(after)[axis] - own) * weights[1];
                        own + (pull >> WEIGHT_BITS)
                    })
                };
                let extent = Extent { start: mean(|knot| &knot.start), size: mean(|knot| &knot.size) };
                let mut view = View::of(&extent, self.tiling, self.size);
                view.zoom = (view.zoom + MARGIN.1).max(*nearest);
                view
            }
        }
    }
}
