//! What other programs make of a rule.

use crate::describe::Family;
use crate::grid::Grid;
use crate::rule::{Rule, Shape};
use crate::transition::{CountSet, Counts, TransitionFunction, block_origin};

/// Golly's limit on the characters of a rule.
const GOLLY_RULE_LENGTH: usize = 2000;

/// The names that a rule has elsewhere, where they are not its canonical spelling.
#[derive(Default)]
pub(crate) struct OtherNames {
    pub(crate) lifelib: Option<String>,
    pub(crate) golly: Option<String>,
    /// Whether it is of a family that Golly runs, if at all, only from a rule file or under another spelling.
    pub(crate) is_beyond_golly: bool,
}

/// Whether Golly opens a pattern in a rule as we spell it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InGolly {
    /// In any format.
    Runs,
    /// In any format but macrocell, which needs its HashLife.
    RunsWithoutHashing,
    /// Only under this other spelling.
    Spelled(String),
    /// Not at all.
    Absent,
}

fn is_range_rule(family: Family) -> bool {
    family.range().is_some()
}

/// Whether Golly opens a pattern in this rule. A rule file is taken to be at hand.
pub fn in_golly(rule: &Rule) -> InGolly {
    let definition = &rule.definition;
    if let Some(spelling) = &definition.other_names.golly {
        return InGolly::Spelled(format!("{spelling}{}", rule.grid));
    }
    if definition.other_names.is_beyond_golly
        || definition.shape == Shape::Pentagon
        || rule.to_string().len() >= GOLLY_RULE_LENGTH
    {
        InGolly::Absent
    } else if is_range_rule(definition.family) || definition.transition.alternates() {
        InGolly::RunsWithoutHashing
    } else {
        InGolly::Runs
    }
}

/// Whether bgolly goes one generation at a time, whatever it is told. It does on a bounded grid, but for its engine
/// of range rules.
pub fn bgolly_steps_singly(rule: &Rule) -> bool {
    rule.grid.is_bounded() && !is_range_rule(rule.definition.family)
}

/// The rule's name in lifelib, apgsearch and Catagolue, if they have it: `b3s23`, `g4b2s345`, `r5b34t45s34t58`.
pub fn lifelib_name(rule: &Rule) -> Option<&str> {
    rule.definition.other_names.lifelib.as_deref()
}

/// Whether a pattern saved at an odd generation goes wrong in LifeViewer, which counts from 0, in a rule that Golly
/// does not have. Blocks that only move between generations are seen to by [`Tiling::in_generation`].
pub fn odd_generations_differ(rule: &Rule) -> bool {
    let definition = &rule.definition;
    match &definition.transition {
        TransitionFunction::Margolus(margolus) => margolus.tables[0] != margolus.tables[1],
        transition => definition.other_names.is_beyond_golly && transition.alternates(),
    }
}

/// Where a rectangle of cells may start, so that its tiles face as they do at (0, 0) on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    shape: Shape,
    /// Triangles alternate from its corner, as in Golly. In LifeViewer they do from (0, 0).
    grid: Grid,
    /// Whether Margolus blocks start at odd x, and whether at odd y.
    blocks: (bool, bool),
    /// Whether a file's first cell is by custom such a start, as in LifeViewer. It is not in the rules that
    /// Golly runs, since Golly goes by the position alone.
    pub files_start_upright: bool,
}

impl Tiling {
    /// `None` if all the rule's tiles face one way.
    pub fn of(rule: &Rule) -> Option<Self> {
        let definition = &rule.definition;
        definition.transition.depends_on_position().then(|| Self {
            shape: definition.shape,
            grid: rule.grid,
            blocks: block_origin(&rule.grid),
            files_start_upright: !is_range_rule(definition.family),
        })
    }

    /// The same in an even or an odd generation. Margolus blocks move between them, and the first cell of a file
    /// is the corner of one.
    pub fn in_generation(self, is_odd: bool) -> Self {
        Self { blocks: (self.blocks.0 ^ is_odd, self.blocks.1 ^ is_odd), ..self }
    }

    /// The lowest bits of x and y where a Margolus block starts. `None` for other tiles.
    pub fn block_corner(&self) -> Option<(i32, i32)> {
        (self.shape == Shape::Square).then_some((self.blocks.0.into(), self.blocks.1.into()))
    }

    /// Whether the tile at a position with these parities faces as the one at (0, 0) on the plane.
    pub fn is_upright(&self, odd_x: bool, odd_y: bool) -> bool {
        let (left, top) = self.grid.corner();
        match self.shape {
            Shape::Triangle => (odd_x ^ odd_y) == ((left + top) % 2 != 0),
            Shape::Square => (odd_x, odd_y) == self.blocks,
            Shape::Hexagon | Shape::Pentagon => !odd_x && !odd_y,
        }
    }

    /// Whether LifeViewer has these tiles.
    pub fn is_in_lifeviewer(&self) -> bool {
        self.shape != Shape::Pentagon
    }

    /// How LifeViewer differs on RLE whose first cell we put at a position with these parities. It moves that
    /// cell right and down to even x and y, where a triangle points down; or to the corner of a block.
    pub fn lifeviewer_note(&self, odd_x: bool, odd_y: bool) -> Option<&'static str> {
        let has_odd_side =
            [self.grid.width, self.grid.height].into_iter().flatten().any(|side| side % 2 == 1);
        if !self.is_in_lifeviewer() {
            None
        } else if self.shape == Shape::Square {
            (!self.is_upright(odd_x, odd_y)).then_some(
                "LifeViewer cuts these cells into other blocks, since it takes the first cell to start one",
            )
        } else if has_odd_side {
            Some("LifeViewer does not run triangles on a grid with an odd side")
        } else if !self.is_upright(odd_x, odd_y) {
            Some("LifeViewer turns these triangles over, since it takes the first cell to point down")
        } else {
            (self.grid.is_bounded() && (odd_x || odd_y))
                .then_some("LifeViewer moves these triangles by a cell against the grid's edges")
        }
    }
}

/// What lifelib puts before a rule whose cells age.
fn ageing_prefix(states: u16) -> String {
    if states > 2 { format!("g{states}") } else { String::new() }
}

/// lifelib's name for a rule on a 3×3 block, from its lists in Hensel's notation.
pub(crate) fn lifelib_lists(birth: &str, survival: &str, states: u16, suffix: &str) -> String {
    format!("{}b{birth}s{survival}{}", ageing_prefix(states), suffix.to_lowercase())
}

/// lifelib's name for a rule that counts a square of cells. `counts_itself` says whether `counts` has the middle one.
pub(crate) fn lifelib_range_rule(
    range: u32,
    states: u16,
    counts: &Counts,
    counts_itself: bool,
) -> Option<String> {
    let neighbours = i64::from(4 * range * (range + 1));
    let is_born = |count: i64| counts.birth.contains(count);
    let survives = |count: i64| counts.survival.contains(count + i64::from(counts_itself));
    if range == 1 {
        let digits = |holds: &dyn Fn(i64) -> bool| -> String {
            (0..=neighbours).filter(|&count| holds(count)).map(|count| count.to_string()).collect()
        };
        return Some(lifelib_lists(&digits(&is_born), &digits(&survives), states, ""));
    }
    if range > 7 || is_born(0) {
        return None;
    }
    let set = |holds: &dyn Fn(i64) -> bool| -> CountSet {
        (0..=neighbours).filter(|&count| holds(count)).map(|count| count..=count).collect()
    };
    let prefix = ageing_prefix(states);
    if let ([birth], [survival]) = (set(&is_born).ranges(), set(&survives).ranges()) {
        // This form counts the middle cell.
        let (least, most) = (survival.start() + 1, survival.end() + 1);
        return Some(format!("{prefix}r{range}b{}t{}s{least}t{most}", birth.start(), birth.end()));
    }
    // Otherwise each list is a number in hexadecimal whose lowest bit is the count 1, and z is survival on 0.
    let mask = |holds: &dyn Fn(i64) -> bool| {
        let bits = (1..=neighbours).rev().fold(0u128, |bits, count| bits << 1 | u128::from(holds(count)));
        format!("{bits:0digits$x}", digits = neighbours as usize / 4)
    };
    let alone = if survives(0) { "z" } else { "" };
    (range <= 5).then(|| format!("{prefix}r{range}b{}s{}{alone}", mask(&is_born), mask(&survives)))
}
