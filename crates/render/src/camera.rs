//! Which cells a picture shows, and how large.

use lifeworks_engine::Control;
use lifeworks_format::numbers::{brief, grouped};
use lifeworks_pattern::areas::{joined, middle, moved};
use lifeworks_pattern::raster::Window;
use lifeworks_pattern::{Bounds, Pattern};
use lifeworks_rule::{Parts, Shape};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::context::PictureError;
use crate::limits::{MAX_SIDE, MIN_SIDE, check_length, check_sheet};
use crate::picture::{Coloring, Picture, PictureFormat};
use crate::schedule::{Form, FrameSchedule, Subject};
use crate::sheet::Sheet;
use crate::tiling::{Point, Tiling};

/// The most pixels across a whole strip, unless its panels are large.
const STRIP_WIDTH: u32 = 1300;
const LARGEST_USUAL_CELL: u32 = 24;
const SMALLEST_CELL_WITH_GRID: u32 = 6;
/// A larger pattern is framed by the corners of its bounds, which on hexagons leaves more room than it needs.
const MAX_CELLS_TO_FRAME: u64 = 20_000;
/// Floating point is exact enough across an area whose side has at most this many bits.
const MAX_SIDE_BITS: u64 = 34;

pub(crate) struct Camera {
    pub(crate) sheet: Sheet,
    /// A sample is 2 to this power cells across.
    pub(crate) shift: u32,
    /// A cell, and from its middle the top-left corner of the first frame, in samples.
    anchor: (BigInt, BigInt),
    origin: Point,
}

/// The most pixels across a panel, unless that is set.
fn usual_size(form: Form) -> u32 {
    match form {
        Form::Still => 1024,
        Form::Animation => 640,
        Form::Strip => 240,
    }
}

/// The least and the greatest of some points.
fn span(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let start = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
    points
        .into_iter()
        .fold(start, |(low, high), (x, y)| ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))))
}

/// How far the camera has moved after some time: whole cells, and the fractions left over.
fn drift(schedule: &FrameSchedule, time: &BigUint) -> ((BigInt, BigInt), Point) {
    let ((dx, dy), period) = (&schedule.drift.0, BigInt::from(schedule.drift.1.clone()));
    let [(x, x_rest), (y, y_rest)] =
        [dx, dy].map(|moved| (moved * BigInt::from(time.clone())).div_mod_floor(&period));
    let share = |rest: BigInt| ((rest << 20u8) / &period).to_f64().unwrap_or(0.0) / f64::from(1 << 20);
    ((x, y), (share(x_rest), share(y_rest)))
}

/// What has to be in view, as the camera sees it.
struct Framing {
    area: Bounds,
    /// Cells of space around it.
    margin: f64,
    /// For hexagons, the least and the greatest of `2x - y`, if they are known.
    slant: Option<(BigInt, BigInt)>,
}

fn whole_grid(schedule: &FrameSchedule) -> Option<Bounds> {
    let grid = Parts::of(schedule.context.document.rule()).grid;
    grid.width
        .zip(grid.height)
        .map(|(width, height)| Bounds::new(grid.corner().0, grid.corner().1, width, height))
}

/// All that is ever shown, or the whole of a bounded grid.
pub(crate) fn whole_area(schedule: &FrameSchedule, control: &Control) -> Result<Bounds, PictureError> {
    whole_grid(schedule).map_or_else(|| Ok(Framing::of_every_frame(schedule, control)?.area), Ok)
}

impl Framing {
    fn of(picture: &Picture, schedule: &FrameSchedule, control: &Control) -> Result<Self, PictureError> {
        // A grid may fill an exact frame to its edges.
        let around_grid = if picture.frame.is_some() { 0.0 } else { 0.5 };
        let framing = match (&picture.region, &schedule.subject, whole_grid(schedule)) {
            (Some(area), ..) | (_, Subject::Core(area), None) => {
                Self { area: area.clone(), margin: 0.0, slant: None }
            }
            (.., Some(area)) => Self { area, margin: around_grid, slant: None },
            (_, Subject::Everything, _) => Self::of_every_frame(schedule, control)?,
        };
        if picture.frame.is_some() && picture.cell_size.is_some() && framing.side_bits() > MAX_SIDE_BITS {
            // Only its middle will be seen.
            let (x, y) = middle(&framing.area);
            return Ok(Self { area: Bounds::new(x, y, 1u8, 1u8), margin: 0.0, slant: None });
        }
        Ok(framing)
    }

    fn side_bits(&self) -> u64 {
        self.area.width().max(self.area.height()).bits()
    }

    /// Runs the whole schedule once, to see where it goes.
    fn of_every_frame(schedule: &FrameSchedule, control: &Control) -> Result<Self, PictureError> {
        let is_slanted = Parts::of(schedule.context.document.rule()).shape == Shape::Hexagon;
        let (mut universe, mut area, mut slants) =
            (schedule.context.universe()?, None, is_slanted.then(Vec::new));
        for frame in 0..schedule.frames {
            universe.advance_with(schedule.generation(frame) - universe.generation(), control)?;
            let time = schedule.time(frame);
            let (Some(bounds), ((dx, dy), _)) = (universe.bounds(), drift(schedule, &time)) else { continue };
            let seen = moved(bounds, &-&dx, &-&dy);
            area = Some(area.map_or(seen.clone(), |area| joined(&area, &seen)));
            slants = slants.and_then(|mut slants| {
                slants.extend(slant_of(&universe.pattern().translated(-dx, -dy))?);
                Some(slants)
            });
        }
        let slant = slants.and_then(|slants| slants.iter().min().cloned().zip(slants.iter().max().cloned()));
        let margin = if schedule.drift.0 == Default::default() { 2.0 } else { 3.0 };
        Ok(Self { area: area.unwrap_or_else(|| Bounds::new(0, 0, 1u8, 1u8)), margin, slant })
    }

    /// The corners of the view, from the middle of the area's first sample.
    fn corners(&self, tiling: Tiling, shift: u32) -> (Point, Point) {
        let samples = |cells: BigInt| (cells >> shift).to_f64().unwrap_or(f64::MAX);
        let last = |side: &BigUint| samples(BigInt::from(side.clone()) - 1u8).max(0.0);
        let (right, bottom) = (last(self.area.width()), last(self.area.height()));
        let (mut low, mut high) = span(
            [(0.0, 0.0), (right, 0.0), (0.0, bottom), (right, bottom)].map(|corner| tiling.position(corner)),
        );
        if let Some((least, greatest)) = &self.slant {
            [low.0, high.0] = [least, greatest]
                .map(|slant| samples(slant - (self.area.left() * 2u8 - self.area.top())) / 2.0);
        }
        // Samples may be off by half their size, and a margin of two pixels would look cramped.
        let margin = if shift > 0 && self.margin > 0.0 { 6.0 } else { self.margin };
        let (across, down) = (tiling.extent().0 + margin, tiling.extent().1 + margin);
        ((low.0 - across, low.1 - down), (high.0 + across, high.1 + down))
    }
}

fn slant_of(pattern: &Pattern) -> Option<[BigInt; 2]> {
    let slants: Vec<BigInt> =
        pattern.cells(MAX_CELLS_TO_FRAME).ok()?.into_iter().map(|cell| cell.x * 2u8 - cell.y).collect();
    Some([slants.iter().min()?.clone(), slants.iter().max()?.clone()])
}

impl Camera {
    pub(crate) fn new(
        picture: &Picture,
        schedule: &FrameSchedule,
        format: PictureFormat,
        control: &Control,
    ) -> Result<Self, PictureError> {
        let (is_strip, count) = (schedule.form == Form::Strip, schedule.frames);
        picture.frame.filter(|_| !is_strip).map_or(Ok(()), |frame| check_length(frame, count))?;
        let (framing, tiling) =
            (Framing::of(picture, schedule, control)?, Tiling::of(schedule.context.document.rule()));
        let sides_at = |shift: u32| {
            let (low, high) = framing.corners(tiling, shift);
            (high.0 - low.0, high.1 - low.1)
        };
        let least_shift = framing.side_bits().saturating_sub(MAX_SIDE_BITS) as u32;
        let wants_legend = is_strip && picture.coloring == Coloring::Fate;
        // With an exact frame: how many panels are in a row, and their size.
        let layout = match picture.frame {
            Some(frame) if is_strip => {
                Some(Sheet::filling(frame, count, sides_at(least_shift), wants_legend).ok_or_else(|| {
                    let legend = if wants_legend { " and a legend" } else { "" };
                    let (panels, (width, height)) = (grouped(count), frame);
                    PictureError::Unsuitable(format!(
                        "{width} × {height} pixels have no room for {panels} panels{legend}"
                    ))
                })?)
            }
            frame => frame.map(|frame| (1, frame)),
        };

        let size = picture.size.map_or(usual_size(schedule.form), |size| size.get()).max(MIN_SIDE);
        let room = layout.map_or((size, size), |(_, panel)| panel);
        let scale_at = |shift: u32, spare: u32| {
            let (width, height) = sides_at(shift);
            (f64::from(room.0 - spare) / width).min(f64::from(room.1 - spare) / height)
        };
        let shift = match picture.cell_size {
            Some(_) => 0,
            None => (least_shift..).find(|&shift| scale_at(shift, 0) >= 1.0).unwrap_or(0),
        };
        let largest = if picture.size.is_some() || layout.is_some() { u32::MAX } else { LARGEST_USUAL_CELL };
        // The last grid line takes a pixel of its own, unless a frame leaves none for it.
        let fitting =
            if shift > 0 { 1 } else { (scale_at(0, layout.is_none().into()) as u32).clamp(1, largest) };
        let cell = picture.cell_size.map_or(fitting, |cell| cell.get());
        let grid = shift == 0 && cell > 1 && picture.grid.unwrap_or(cell >= SMALLEST_CELL_WITH_GRID);
        let (mut origin, pixels) = (framing.corners(tiling, shift).0, f64::from(cell));
        let (width, height) = sides_at(shift);
        let [width, height] = [width, height].map(|side| (side * pixels).round());
        let (across, panel) = if let Some((across, panel)) = layout {
            origin.0 -= ((f64::from(panel.0) - width) / 2.0).floor() / pixels;
            origin.1 -= ((f64::from(panel.1) - height) / 2.0).floor() / pixels;
            (across, panel)
        } else {
            let [width, height] =
                [width, height].map(|side| (side as u64).saturating_add(grid.into()).max(1));
            if width.max(height) > MAX_SIDE {
                let cells =
                    format!("{} × {} cells", brief(framing.area.width()), brief(framing.area.height()));
                return Err(PictureError::TooLarge(format!(
                    "{cells} at {cell} pixels each, and the limit is {} pixels a side",
                    grouped(MAX_SIDE)
                )));
            }
            let panel = (width as u32, height as u32);
            // As few rows as fit, and those as even as they can be.
            let rows = count.div_ceil(Sheet::panels_across(panel.0, STRIP_WIDTH.max(3 * panel.0 + 60)));
            (count.div_ceil(rows), panel)
        };
        let (strip, legend) = (is_strip.then_some((count, across)), wants_legend && shift == 0);
        let sheet = Sheet { tiling, cell, grid, panel, strip, legend, frame: picture.frame };
        check_sheet(&sheet, count, format)?;
        Ok(Self { sheet, shift, anchor: (framing.area.left().clone(), framing.area.top().clone()), origin })
    }

    /// The samples in view at a time, and from the middle of the first of them the frame's top-left corner.
    pub(crate) fn view(&self, schedule: &FrameSchedule, time: &BigUint) -> (Window, Point) {
        let (Sheet { tiling, cell, panel, .. }, ((dx, dy), rest)) = (self.sheet, drift(schedule, time));
        // By whole pixels, or cells would change their size from frame to frame.
        let (rest, pixels) =
            (tiling.position(if self.shift == 0 { rest } else { (0.0, 0.0) }), f64::from(cell));
        let origin = (
            self.origin.0 + (rest.0 * pixels).round() / pixels,
            self.origin.1 + (rest.1 * pixels).round() / pixels,
        );
        let (width, height) = (f64::from(panel.0) / pixels, f64::from(panel.1) / pixels);
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)];
        let (low, high) =
            span(corners.map(|corner| tiling.place((origin.0 + corner.0, origin.1 + corner.1))));
        // Tiles face by the parity of their place, so the first sample has an even one.
        let start = |anchor: BigInt, low: f64| {
            let first = low.floor() as i64 - 2;
            let first = first - i64::from(self.shift == 0 && (&anchor + first).bit(0));
            (anchor + (BigInt::from(first) << self.shift), first as f64)
        };
        let ((left, column), (top, row)) =
            (start(&self.anchor.0 + dx, low.0), start(&self.anchor.1 + dy, low.1));
        let (first, size) =
            (tiling.position((column, row)), ((high.0 - column) as usize + 3, (high.1 - row) as usize + 3));
        (Window { corner: (left, top), size, shift: self.shift }, (origin.0 - first.0, origin.1 - first.1))
    }
}
