//! Where a symmetry can lie in a box or a strip. Each placing is searched in turn, so together they must be all.

use lifeworks_rule::isometries;

use super::SearchRule;
use crate::model::{Motion, Site, Spacetime, Sweep, Vector};
use crate::{SearchError, Symmetry};

const LEFT_RIGHT: [Vector; 2] = [(-1, 0), (0, 1)];
const TOP_BOTTOM: [Vector; 2] = [(1, 0), (0, -1)];
const TRANSPOSED: [Vector; 2] = [(0, 1), (1, 0)];
const HALF_TURN: [Vector; 2] = [(-1, 0), (0, -1)];
const QUARTER_TURN: [Vector; 2] = [(0, 1), (-1, 0)];
/// Each row of hexagons is stored half a cell to the right of the one above.
const HEXAGONS_LEFT_RIGHT: [Vector; 2] = [(-1, 0), (1, 1)];

/// The rotations and reflections of a rule.
pub(super) fn motions(rule: &SearchRule) -> Vec<Motion> {
    let steps =
        isometries(&rule.rule).into_iter().map(|isometry| [(1, 0), (0, 1)].map(|step| isometry.apply(step)));
    steps.map(|steps| Motion { steps, ..Motion::NONE }).collect()
}

/// The rule's mirror along a line of travel, if it has one.
pub(super) fn mirror_along(rule: &SearchRule, direction: Vector) -> Option<Motion> {
    motions(rule).into_iter().find(|&motion| motion != Motion::NONE && motion.turn(direction) == direction)
}

/// A symmetry of what has this period and displacement, before it is given a place.
#[derive(Clone, Copy)]
pub(super) struct Unplaced {
    pub kind: Symmetry,
    /// With no shift.
    motion: Motion,
    period: i64,
    displacement: Vector,
}

impl Unplaced {
    pub fn new(
        rule: &SearchRule,
        kind: Symmetry,
        period: i64,
        displacement: Vector,
    ) -> Result<Self, SearchError> {
        let refuse = |cause: String| Err(SearchError::Problem(cause));
        let steps = match (kind, displacement) {
            (Symmetry::None, _) => Motion::NONE.steps,
            (Symmetry::HalfTurn, (0, 0)) => HALF_TURN,
            (Symmetry::QuarterTurn, (0, 0)) => QUARTER_TURN,
            (Symmetry::HalfTurn | Symmetry::QuarterTurn, _) => {
                return refuse(
                    "a ship cannot be the same after a turn, which would change its direction".into(),
                );
            }
            (Symmetry::Diagonal, (dx, dy)) if dx == dy => TRANSPOSED,
            (Symmetry::Diagonal, _) => {
                return refuse("only a diagonal ship can have a diagonal mirror".into());
            }
            (_, (0, 0)) if rule.local.is_hexagonal => HEXAGONS_LEFT_RIGHT,
            (_, (0, 0)) => LEFT_RIGHT,
            _ => match mirror_along(rule, displacement) {
                Some(mirror) => mirror.steps,
                None => {
                    return refuse(format!("the rule {} has no mirror along that line of travel", rule.rule));
                }
            },
        };
        let motion = Motion { steps, ..Motion::NONE };
        if !motions(rule).contains(&motion) {
            return refuse(format!("the rule {} does not have that symmetry", rule.rule));
        }
        if kind == Symmetry::Even && steps != LEFT_RIGHT {
            return refuse(
                "no such mirror lies between cells, on a diagonal or on hexagons; the symmetry can be odd"
                    .into(),
            );
        }
        let delay = if kind == Symmetry::Glide { period / 2 } else { 0 };
        let unplaced = Self { kind, motion: Motion { delay, ..motion }, period, displacement };
        if kind == Symmetry::Glide && (period % 2 == 1 || unplaced.mirrors_at(2 + period).next().is_none()) {
            return refuse(
                "a glide needs an even period, and half the displacement must take cells to cells".into(),
            );
        }
        Ok(unplaced)
    }

    /// To follow a size in a sentence.
    pub fn words(self) -> &'static str {
        match self.kind {
            Symmetry::None => "",
            Symmetry::Odd => ", with odd symmetry",
            Symmetry::Even => ", with even symmetry",
            Symmetry::Gutter => ", with a gutter",
            Symmetry::Glide => ", with glide symmetry",
            Symmetry::Diagonal => ", with diagonal symmetry",
            Symmetry::HalfTurn => ", with the symmetry of a half turn",
            Symmetry::QuarterTurn => ", with the symmetry of a quarter turn",
        }
    }

    /// Twice a mirror must change nothing, and twice a glide must be one period.
    fn doubled_shift(self) -> Vector {
        if self.kind == Symmetry::Glide { self.displacement } else { (0, 0) }
    }

    fn suits(self, shift: Vector) -> bool {
        let turned = self.motion.turn(shift);
        let is_between_columns = self.motion.steps == LEFT_RIGHT && shift.0 % 2 != 0;
        (turned.0 + shift.0, turned.1 + shift.1) == self.doubled_shift()
            && (self.kind == Symmetry::Glide || is_between_columns == (self.kind == Symmetry::Even))
    }

    /// The mirrors or glides that shift by at most `reach` along either axis.
    fn mirrors_at(self, reach: i64) -> impl Iterator<Item = Motion> {
        // The shifts lie on a line, which is found from one coordinate.
        let (doubled, [right, down]) = (self.doubled_shift(), self.motion.steps);
        let candidates = (-reach..=reach).flat_map(move |known| {
            let y = (doubled.1 - right.1 * known).checked_div(down.1 + 1);
            let x = (doubled.0 - down.0 * known).checked_div(right.0 + 1);
            y.map(|y| (known, y)).or(x.map(|x| (x, known)))
        });
        candidates.filter(move |&shift| self.suits(shift)).map(move |shift| Motion { shift, ..self.motion })
    }

    /// `None` stands for no symmetry.
    pub fn placings_in_box(self, (width, height): Vector) -> Vec<Option<Motion>> {
        let side = width.min(height);
        // The cells of all phases have a box that is symmetric too, and that can be moved to the middle.
        let shifts = match self.motion.steps {
            _ if self.kind == Symmetry::None => return vec![None],
            LEFT_RIGHT => [width - 1, width - 2].map(|x| (x, self.doubled_shift().1 / 2)).to_vec(),
            TRANSPOSED if self.kind != Symmetry::Glide => vec![(0, 0)],
            HALF_TURN => {
                [(1, 1), (2, 2), (2, 1), (1, 2)].map(|less| (width - less.0, height - less.1)).to_vec()
            }
            QUARTER_TURN => vec![(side - 1, 0), (side - 2, 0)],
            _ => {
                let middle = Site { x: width / 2, y: height / 2, t: 0 };
                let distance = |motion: &Motion| {
                    let image = motion.apply(middle);
                    (image.x - middle.x).abs() + (image.y - middle.y).abs()
                };
                let mut all: Vec<Motion> = self.mirrors_at(2 * (width + height + self.period)).collect();
                all.retain(|motion| distance(motion) <= 2 * (width + height));
                all.sort_by_key(distance);
                return all.into_iter().map(Some).collect();
            }
        };
        let is_turn = matches!(self.kind, Symmetry::HalfTurn | Symmetry::QuarterTurn);
        let shifts = shifts.into_iter().filter(|&shift| is_turn || self.suits(shift));
        shifts.map(|shift| Some(Motion { shift, ..self.motion })).collect()
    }

    /// In a strip where `across` times x and y is from 0 to `last`. A narrower pattern can be moved to the middle.
    pub fn placings_in_strip(self, across: Vector, last: i64) -> Vec<Option<Motion>> {
        if self.kind == Symmetry::None {
            return vec![None];
        }
        let is_central = |motion: &Motion| {
            (last - 1..=last).contains(&(across.0 * motion.shift.0 + across.1 * motion.shift.1))
        };
        self.mirrors_at(2 * (last + self.period + 1)).filter(is_central).map(Some).collect()
    }

    /// Puts the symmetry into a spacetime.
    pub fn impose(self, placing: Option<Motion>, space: Spacetime) -> Spacetime {
        let has_gutter = self.kind == Symmetry::Gutter;
        Spacetime { symmetry: placing, has_gutter, displacement: Some(self.displacement), ..space }
    }

    /// The spacetime of a box, with the symmetry in one placing.
    pub fn in_box(self, rule: &SearchRule, (width, height): Vector, placing: Option<Motion>) -> Spacetime {
        let sites: Vec<_> =
            (0..self.period).flat_map(|t| super::rectangle((0, 0), (width, height), t)).collect();
        // A short frontier has few states.
        let is_halved = self.motion.steps == LEFT_RIGHT;
        let by_rows = width <= height || is_halved && width <= 2 * height + 1;
        let (sweep, flip) = if by_rows {
            (
                Sweep::rows(self.period, self.displacement),
                Motion { steps: LEFT_RIGHT, shift: (width - 1, 0), delay: 0 },
            )
        } else {
            (
                Sweep::columns(self.period, self.displacement),
                Motion { steps: TOP_BOTTOM, shift: (0, height - 1), delay: 0 },
            )
        };
        let can_move_up = placing.is_none() || is_halved && by_rows;
        // Where it moves one cell along the sweep, each later phase is one deeper, so any can come first.
        let is_any_phase_first = sweep.along[2] == 1 && self.displacement.0 == 0;
        // What has a diagonal mirror can slide along it, until it touches both the top and the left.
        let can_slide = self.motion.steps == TRANSPOSED && self.kind != Symmetry::Glide;
        let is_in_front = |site: &Site| {
            !(can_move_up || can_slide)
                || (site.t == 0 || !is_any_phase_first) && 0 == if by_rows { site.y } else { site.x }
        };
        let occupied = sites.iter().map(|(site, _)| *site).filter(is_in_front).collect();

        let can_flip = placing.is_none()
            && flip.turn(self.displacement) == self.displacement
            && motions(rule).iter().any(|motion| motion.steps == flip.steps);
        let delays = 0..if self.displacement == (0, 0) { self.period } else { 1 };
        let equivalences = delays
            .flat_map(|delay| {
                [Motion::NONE, flip]
                    .into_iter()
                    .take(1 + usize::from(can_flip))
                    .map(move |motion| Motion { delay, ..motion })
            })
            .skip(1)
            .collect();
        self.impose(
            placing,
            Spacetime {
                occupied: Some(occupied),
                is_uniform: can_move_up,
                equivalences,
                ..Spacetime::new(sites, self.period, sweep)
            },
        )
    }
}
