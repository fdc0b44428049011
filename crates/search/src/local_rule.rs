//! A rule as the solvers see it: one table on a 3×3 block, and perhaps some stages of dying.

use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule, Shape};

use crate::SearchError;

/// The cells of a block in reading order, and then what its middle becomes.
pub(crate) const SLOTS: usize = 10;
/// The slot of the cell that a block is around.
pub(crate) const MIDDLE: usize = 4;
/// The slot of what that cell becomes.
pub(crate) const NEXT: usize = 9;

/// What is known of a cell. The ten of a block are the digits of a number in base 3, its *case*.
pub(crate) const UNKNOWN: u8 = 0;
pub(crate) const DEAD: u8 = 1;
pub(crate) const ALIVE: u8 = 2;
pub(crate) const PLACE_VALUES: [u16; SLOTS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683];
const CASES: usize = 59049;

/// Where the cell in one of the first nine slots lies, from the middle.
pub(crate) fn offset(slot: usize) -> (i64, i64) {
    (slot as i64 % 3 - 1, slot as i64 / 3 - 1)
}

/// A rule that can be searched.
#[derive(Clone)]
pub(crate) struct LocalRule {
    /// Whether the middle cell is alive next, unless it is dying. Bit `slot` of the index is a live cell.
    pub lives: [bool; 512],
    pub states: usize,
    pub is_hexagonal: bool,
}

/// Refuses a rule that cannot be searched, and says why.
pub fn check_rule(rule: &Rule) -> Result<(), SearchError> {
    let Parts { transition, grid, shape, background_flashes, .. } = Parts::of(rule);
    let cause = if !matches!(shape, Shape::Square | Shape::Hexagon) {
        "its cells are neither squares nor hexagons"
    } else if !transition.is_birth_and_survival() || !transition.only_state_one_counts() {
        "it is not a rule of birth and survival"
    } else if transition.reach() > 1 {
        "its cells look further than their nearest neighbours"
    } else if background_flashes {
        "its background flashes (B0), so that even and odd generations differ"
    } else if transition.alternates() || transition.depends_on_position() {
        "it is not the same in every place and generation"
    } else if grid.is_bounded() {
        "its grid is bounded, and a search is on the open plane"
    } else {
        return Ok(());
    };
    Err(SearchError::Rule(format!(
        "the rule {rule} cannot be searched: {cause}. Life-like, isotropic and Generations rules can, on squares \
         or hexagons"
    )))
}

impl LocalRule {
    pub fn new(rule: &Rule) -> Result<Self, SearchError> {
        check_rule(rule).map(|()| Self::of_checked(rule))
    }

    pub fn of_checked(rule: &Rule) -> Self {
        let Parts { transition, shape, .. } = Parts::of(rule);
        let lives = std::array::from_fn(|block| {
            transition.next(Parity::default(), |dx, dy| (block >> (3 * dy + dx + 4) & 1) as u8) == 1
        });
        Self { lives, states: transition.states().into(), is_hexagonal: shape == Shape::Hexagon }
    }

    /// The slots of a block that matter. Two corners do not on hexagons.
    pub fn slots_that_matter(&self) -> Vec<usize> {
        let matters = |slot: usize| (0..512).any(|block| self.lives[block] != self.lives[block ^ 1 << slot]);
        (0..NEXT).filter(|&slot| slot == MIDDLE || matters(slot)).collect()
    }

    /// What follows from each case.
    pub fn consequences(&self) -> Vec<Consequence> {
        // For each case, the slots that are unknown, and those that are dead and alive in some way to fill them in.
        let mut ways = vec![[0u16; 3]; CASES];
        for (block, &lives) in self.lives.iter().enumerate() {
            let alive = block as u16 | u16::from(lives) << NEXT;
            let case: u16 = (0..SLOTS).map(|slot| PLACE_VALUES[slot] * (1 + (alive >> slot & 1))).sum();
            ways[usize::from(case)] = [0, !alive, alive];
        }
        for case in (0..CASES).rev() {
            let mut digits = case;
            for (slot, &place) in PLACE_VALUES.iter().enumerate() {
                if digits % 3 == 0 {
                    let [one, other] = [1, 2].map(|digit| ways[case + digit * usize::from(place)]);
                    ways[case] = [one[0] | other[0] | 1 << slot, one[1] | other[1], one[2] | other[2]];
                    break;
                }
                digits /= 3;
            }
        }
        let consequence = |&[unknown, dead, alive]: &[u16; 3]| match dead | alive {
            0 => Consequence::CONFLICT,
            _ => Consequence { forced: unknown & (dead ^ alive), alive: unknown & alive & !dead },
        };
        ways.iter().map(consequence).collect()
    }

    /// The conflicts in which every known cell plays a part, as their digits. Each forbids one clause's worth.
    pub fn least_conflicts(&self) -> Vec<[u8; SLOTS]> {
        let consequences = self.consequences();
        let is_conflict = |case: u16| consequences[usize::from(case)] == Consequence::CONFLICT;
        let least = |case: u16| {
            let digits = PLACE_VALUES.map(|place| case / place % 3);
            let is_needed =
                |slot: usize| digits[slot] == 0 || !is_conflict(case - digits[slot] * PLACE_VALUES[slot]);
            (0..SLOTS).all(is_needed).then(|| digits.map(|digit| digit as u8))
        };
        (0..CASES as u16).filter(|&case| is_conflict(case)).filter_map(least).collect()
    }
}

/// What follows from a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Consequence {
    /// A bit for each unknown slot that has only one possible value.
    pub forced: u16,
    /// Those of them that must be alive.
    pub alive: u16,
}

impl Consequence {
    /// The rule forbids it.
    pub const CONFLICT: Self = Self { forced: u16::MAX, alive: u16::MAX };
}
