//! The rule as users see it, and the search that turns text into one.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::describe::Family;
use crate::error::{Parsed, RuleError, quoted};
use crate::grid::{Grid, Joins};
use crate::isometry::Isometry;
use crate::peers::OtherNames;
use crate::transition::TransitionFunction;
use crate::{describe, file, names, notation};

/// A cellular automaton's rule, with the grid that it runs on.
///
/// It is parsed from any usual spelling and displayed in Golly's canonical one. The default is Conway's Life.
#[derive(Clone)]
pub struct Rule {
    pub(crate) definition: Arc<Definition>,
    pub(crate) grid: Grid,
}

/// The shape of a cell. All are stored in a square array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The usual.
    Square,
    /// NE and SW are not neighbours.
    Hexagon,
    /// Pointing down where x + y is even, counted from the grid's corner, and up elsewhere.
    Triangle,
    /// The Cairo tiling.
    Pentagon,
}

/// A rule without its grid.
pub(crate) struct Definition {
    pub(crate) spelling: String,
    pub(crate) transition: TransitionFunction,
    pub(crate) shape: Shape,
    pub(crate) family: Family,
    /// What sets this rule apart within its family, in plain words.
    pub(crate) summary: String,
    pub(crate) has_live_background: bool,
    pub(crate) background_flashes: bool,
    pub(crate) legend: file::Legend,
    pub(crate) other_names: OtherNames,
    /// Worked out when first asked for.
    pub(crate) isometries: OnceLock<Vec<Isometry>>,
}

impl Definition {
    pub(crate) fn new(
        spelling: String,
        transition: TransitionFunction,
        shape: Shape,
        family: Family,
        summary: String,
    ) -> Self {
        Self {
            spelling,
            transition,
            shape,
            family,
            summary,
            has_live_background: false,
            background_flashes: false,
            legend: Default::default(),
            other_names: Default::default(),
            isometries: OnceLock::new(),
        }
    }

    /// Says what becomes of empty space, and of space that is full.
    pub(crate) fn with_background(self, (empty_is_born, full_survives): (bool, bool)) -> Self {
        Self {
            has_live_background: empty_is_born,
            background_flashes: empty_is_born && !full_survives,
            ..self
        }
    }

    /// Marks a spelling that Golly does not read.
    pub(crate) fn beyond_golly(mut self) -> Self {
        self.other_names.is_beyond_golly = true;
        self
    }

    pub(crate) fn with_state_names(
        mut self,
        names: impl IntoIterator<Item = (u8, impl Into<String>)>,
    ) -> Self {
        self.legend.names.extend(names.into_iter().map(|(state, name)| (state, name.into())));
        self
    }

    /// What leads back on a grid, or why nothing does.
    pub(crate) fn reversed(&self, grid: &Grid) -> Result<TransitionFunction, &'static str> {
        match self.transition.reversed() {
            Some(_) if grid.is_bounded() && grid.joins == Joins::Plane => {
                Err("what leaves a bounded plane is lost, as it is not on a torus")
            }
            Some(reversed) => Ok(reversed),
            None if self.transition.has_neighbours() => {
                Err("only Margolus and partitioned rules can, if their sixteen numbers all differ")
            }
            None => Err("its sixteen numbers do not all differ, so a pattern may have many pasts, or none"),
        }
    }
}

impl Rule {
    /// How many states a cell can be in, counting 0.
    pub fn states(&self) -> u16 {
        self.definition.transition.states()
    }

    /// The rule's well-known name, such as `HighLife`, if it has one.
    pub fn name(&self) -> Option<&str> {
        match self.definition.family {
            Family::File | Family::Constructor => Some(&self.definition.spelling),
            _ => names::name_of(&self.definition.spelling),
        }
    }

    /// The kind of rule, in a few words meant for people.
    pub fn family(&self) -> &str {
        self.definition.family.name()
    }

    /// What the rule does and what its grid is, in plain sentences.
    pub fn description(&self) -> String {
        describe::rule(&self.definition, &self.grid)
    }

    /// Whether a pattern in it can be run backwards, as in Margolus and partitioned rules that lose nothing.
    pub fn is_reversible(&self) -> bool {
        self.definition.reversed(&self.grid).is_ok()
    }

    /// What a state is called, in a rule file or by custom.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        self.definition.legend.names.get(&state).map(String::as_str)
    }

    /// The red, green and blue that a rule file, or the rule's family, gives a state.
    pub fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        self.definition.legend.colors.get(&state).copied()
    }
}

/// The inside of a [`Rule`].
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    /// What each cell becomes.
    pub transition: &'a TransitionFunction,
    /// How the edges are joined.
    pub grid: Grid,
    /// How a cell is drawn.
    pub shape: Shape,
    /// Whether it belongs to a family that can have more than two states, even if it has only two.
    pub many_state_family: bool,
    /// Whether empty space comes alive (B0), so that a pattern holds the cells that differ from it.
    pub has_live_background: bool,
    /// Whether it is then alive only in odd generations.
    pub background_flashes: bool,
}

impl<'a> Parts<'a> {
    /// Opens a rule up.
    #[inline]
    pub fn of(rule: &'a Rule) -> Self {
        let Definition { ref transition, shape, family, has_live_background, background_flashes, .. } =
            *rule.definition;
        let many_state_family =
            transition.states() > 2 || matches!(family, Family::Generations | Family::File);
        Self {
            transition,
            grid: rule.grid,
            shape,
            many_state_family,
            has_live_background,
            background_flashes,
        }
    }
}

/// The same rule on the unbounded plane, with every tile facing as it does on the rule's own grid.
pub fn on_plane(rule: &Rule) -> Rule {
    Rule { definition: rule.definition.clone(), grid: Grid::default() }
}

/// The rule that leads from each generation to the one before. Its own generations count up, from one of the same
/// parity, and it has no spelling that can be parsed.
pub fn reversed(rule: &Rule) -> Result<Rule, RuleError> {
    let forward = &rule.definition;
    let transition = forward
        .reversed(&rule.grid)
        .map_err(|cause| RuleError::new(format!("the rule {rule} cannot be run backwards: {cause}")))?;
    let spelling = format!("the reverse of {}", forward.spelling);
    let definition = Definition::new(spelling, transition, forward.shape, forward.family, String::new());
    Ok(Rule { definition: Arc::new(definition), grid: rule.grid })
}

/// Where `.rule` files come from. This crate opens no file itself.
pub trait RuleFiles {
    /// The text of the user's own file for a rule, which wins over a well-known name.
    fn own(&self, name: &str) -> Result<Option<String>, String>;

    /// Whether the user gave the path of this rule's file, so that nothing else may stand in for it.
    fn is_given(&self, _name: &str) -> bool {
        false
    }

    /// The text of a file that came with another program, which is the last resort.
    fn installed(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(None)
    }
}

/// Finds no rule files.
pub struct NoFiles;

impl RuleFiles for NoFiles {
    fn own(&self, _name: &str) -> Result<Option<String>, String> {
        Ok(None)
    }
}

/// Parses a rule that may be the name of a rule file.
pub fn parse_with(text: &str, files: &dyn RuleFiles) -> Result<Rule, RuleError> {
    let text = text.trim();
    let in_context = |cause: String| RuleError::new(format!("bad rule {}: {cause}", quoted(text)));
    let (name, grid) = match names::split_grid(text) {
        Some((_, grid)) if grid.contains('|') => {
            return Err(in_context("the grid goes once, after both of the rules that alternate".to_owned()));
        }
        Some((name, grid)) => (name.trim(), Grid::parse(grid).map_err(in_context)?),
        None => (text, Grid::default()),
    };
    let mut spelled = notation::parse(if name.is_empty() && grid.is_bounded() { "B3/S23" } else { name });
    // What Golly cannot spell, people run from a file that is named after it, such as B2o_S2m34H.rule.
    if matches!(&spelled, Some(Ok(definition)) if definition.other_names.is_beyond_golly)
        && own_file(name, files)
            .map_err(RuleError::new)?
            .is_some_and(|text| file::rule_file_has_transitions(&text))
    {
        spelled = None;
    }
    if files.is_given(name) && (name == "Life" || matches!(spelled, Some(Ok(_)))) {
        files.own(name).map_err(RuleError::new)?;
        // A pattern saved under it would come back with the other rule.
        return Err(in_context(
            "a rule file cannot have a name that is a rule already; rename it".to_owned(),
        ));
    }
    let mut definition = match spelled {
        Some(Ok(definition)) => definition,
        fault => match (look_up(name, files).map_err(RuleError::new)?, fault) {
            (Some(definition), _) => definition,
            (None, Some(Err(cause))) => return Err(in_context(cause)),
            (None, _) => return Err(RuleError::new(names::unknown(name))),
        },
    };
    let grid = fit(grid, &definition).map_err(in_context)?;
    definition.transition.lay_on(&grid);
    Ok(Rule { definition: Arc::new(definition), grid })
}

/// What to tell a user whose text gave this rule, if it stands for another elsewhere.
pub fn spelling_note(text: &str, rule: &Rule) -> Option<String> {
    let name = text.split(':').next().filter(|_| rule.definition.family != Family::File)?.trim();
    notation::three_dimensional_note(name).or_else(|| names::ambiguity_note(name))
}

/// A name from a pattern file must not be able to reach into other folders.
fn may_be_file(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', '\\', '|']) && !name.contains(char::is_control)
}

fn own_file(name: &str, files: &dyn RuleFiles) -> Parsed<Option<String>> {
    // Golly ships a Life.rule, and it is plain Life.
    if may_be_file(name) && name != "Life" { files.own(name) } else { Ok(None) }
}

fn look_up(name: &str, files: &dyn RuleFiles) -> Parsed<Option<Definition>> {
    let own = own_file(name, files)?;
    if let Some(text) = own.as_deref().filter(|text| file::rule_file_has_transitions(text)) {
        return file::parse(name, text).map(Some);
    }
    let mut found = names::definition(name);
    if found.is_none() && may_be_file(name) {
        found = files.installed(name)?.map(|text| file::parse(name, &text));
    }
    match (found.or_else(|| names::alias(name)).or_else(|| notation::bare_marks(name)).transpose()?, own) {
        // As in Golly, a file of colours and names alone dresses a rule that is defined elsewhere.
        (Some(mut definition), Some(text)) => {
            definition.legend.overlay(&text, definition.transition.states());
            Ok(Some(definition))
        }
        (None, Some(text)) => file::parse(name, &text).map(Some),
        (definition, None) => Ok(definition),
    }
}

/// Checks that a rule can run on a grid.
fn fit(mut grid: Grid, definition: &Definition) -> Parsed<Grid> {
    let transition = &definition.transition;
    if !grid.is_bounded()
        || transition.has_neighbours() && !matches!(transition, TransitionFunction::Range(_))
    {
        return Ok(grid);
    }
    if !matches!(grid.joins, Joins::Plane | Joins::Torus { x_shift: 0, y_shift: 0 }) {
        return Err("this kind of rule runs only on a plane (:P) or a torus (:T) without a shift".to_owned());
    }
    let sides = [&mut grid.width, &mut grid.height];
    if let Some(range) = definition.family.range() {
        // As in Golly, a side shorter than twice the range is raised to that, and so is 0.
        sides.into_iter().for_each(|side| *side = Some(side.unwrap_or(0).max(2 * range)));
    } else if transition.depends_on_position()
        && grid.joins != Joins::Plane
        && sides.iter().any(|side| side.is_some_and(|side| side % 2 == 1))
    {
        let tiles = if definition.shape == Shape::Square {
            "blocks of 2×2 cells"
        } else {
            "triangles and pentagons"
        };
        return Err(format!("{tiles} only fit a torus whose sides are even"));
    }
    Ok(grid)
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_with(text, &NoFiles)
    }
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Rule> = LazyLock::new(|| "B3/S23".parse().expect("Life is a rule"));
        LIFE.clone()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.definition.spelling, self.grid)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// Rules are equal when their canonical spellings are.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (&self.definition.spelling, self.grid) == (&other.definition.spelling, other.grid)
    }
}

impl Eq for Rule {}
