//! Small patterns as lists of cells, and the two that both constructions use.

use lifeworks_format::read::{Options, from_argument};
use lifeworks_pattern::raster::{Window, sample};
use lifeworks_pattern::{Bounds, Pattern};

pub type Cells = Vec<(i64, i64)>;

pub const EATER: &str = "2o$o$b3o$3bo!";
/// Mike Playle's reflector.
pub const SNARK: &str = "15bo$13b3o$12bo$12b2o7$2b2o$bobo5b2o$bo7b2o$2o2$14bo$10b2obobo$9bobobobo$\
    6bo2bobobobob2o$6b4ob2o2bo2bo$10bo4b2o$8bobo$8b2o!";

/// The cells of an RLE body whose top left corner is at this place.
pub fn from_rle(rle: &str, (left, top): (i64, i64)) -> Cells {
    let reading = from_argument(rle, &Options::default()).and_then(Result::ok).expect("it is an RLE body");
    of(&reading.document().pattern().translated(left, top))
}

/// Whether a small area has a live cell. In a large pattern this is much quicker than cropping.
pub fn any_within(pattern: &Pattern, area: &Bounds) -> bool {
    let size = [area.width(), area.height()].map(|side| usize::try_from(side).expect("it is small")).into();
    let window = Window { corner: (area.left().clone(), area.top().clone()), size, shift: 0 };
    sample(pattern, &window).iter().any(|&state| state > 0)
}

pub fn of(pattern: &Pattern) -> Cells {
    let cells = pattern.cells(u64::MAX).into_iter().flatten();
    cells.filter_map(|cell| Some((cell.x.try_into().ok()?, cell.y.try_into().ok()?))).collect()
}
