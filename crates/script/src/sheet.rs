//! What a layer of Golly's shares with its clones: the cells, and how they are stepped and selected.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lifeworks::{BigUint, Bounds, Document, Pattern, Rule};
use lifeworks_format::about;
use lifeworks_layer::Workspace;
use lifeworks_pattern::states;

use crate::algorithm::{ALGORITHMS, Algorithm, TABLE_FAMILY};
use crate::cells::Cells;
use crate::error::{Result, fail};
use crate::lists::Rect;
use crate::view::View;

/// A layer as it goes into a script, or comes out.
#[derive(Clone, Default)]
pub struct Contents {
    /// Its title.
    pub name: String,
    /// The present.
    pub document: Document,
    /// What a reset goes back to, if it has run.
    pub start: Option<Document>,
    /// What is selected.
    pub selection: Option<Bounds>,
}

/// A step is `base` to the power of `exponent` generations.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) algorithm: Algorithm,
    pub(crate) base: u32,
    pub(crate) exponent: i32,
}

impl From<Algorithm> for Step {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, base: algorithm.base, exponent: 0 }
    }
}

/// How things were before the first run.
#[derive(Clone)]
pub(crate) struct Start {
    pub(crate) document: Document,
    pub(crate) selection: Option<Rect>,
    pub(crate) step: Step,
    /// The layer's name and view, unless it had run before the script began.
    pub(crate) looks: Option<(String, View)>,
}

pub(crate) struct Sheet {
    pub(crate) cells: Cells,
    /// Holds the name and the comments.
    about: Document,
    /// The file that it was opened from or saved to.
    pub(crate) path: Option<PathBuf>,
    pub(crate) selection: Option<Rect>,
    pub(crate) step: Step,
    pub(crate) start: Option<Start>,
    /// Those that the script has set, by state.
    pub(crate) colors: BTreeMap<i64, [i64; 3]>,
    /// Whether it is the one that the script was started on.
    pub(crate) is_original: bool,
}

/// States that the rule lacks become its highest.
pub(crate) fn fitted_to(rule: &Rule, pattern: Pattern) -> Pattern {
    let highest = (rule.states() - 1) as u8;
    if pattern.highest_state() <= highest {
        pattern
    } else {
        states::changed(&pattern, |state| state.min(highest))
    }
}

impl Sheet {
    fn blank(rule: Rule, algorithm: Algorithm, workspace: &Arc<Workspace>) -> Result<Self> {
        let cells = Cells::new(rule, workspace)?;
        Ok(Self {
            step: algorithm.suited_to(cells.rule()).into(),
            about: cells.document_of(Pattern::default()),
            cells,
            path: None,
            selection: None,
            start: None,
            colors: BTreeMap::new(),
            is_original: false,
        })
    }

    pub(crate) fn original(contents: Contents, workspace: &Arc<Workspace>) -> Result<Self> {
        let mut sheet = Self::blank(contents.document.rule().clone(), ALGORITHMS[0], workspace)?;
        sheet.load(&contents.document)?;
        let selection = contents.selection.as_ref().map(Rect::of).transpose()?;
        sheet.selection = selection.and_then(|selection| selection.within(sheet.cells.grid()));
        sheet.start = contents.start.map(|document| {
            let step = sheet.step.algorithm.suited_to(document.rule()).into();
            Start { document, selection: sheet.selection, step, looks: None }
        });
        Ok(Self { is_original: true, ..sheet })
    }

    /// An empty one under the same rule.
    pub(crate) fn blank_copy(&self) -> Result<Self> {
        let blank = Self::blank(self.cells.rule().clone(), self.step.algorithm, self.cells.workspace())?;
        Ok(Self { about: self.rule_file_alone(), ..blank })
    }

    /// Where the rule stays and the comments go, a rule file that came with the pattern must stay too.
    fn rule_file_alone(&self) -> Document {
        let text = about::rule_file(&self.about).map(str::to_owned);
        text.into_iter().fold(self.cells.document_of(Pattern::default()), about::with_rule_file)
    }

    pub(crate) fn duplicate(&mut self) -> Result<Self> {
        let mut copy = self.blank_copy()?;
        copy.load(&self.document()?)?;
        let (path, start, colors) = (self.path.clone(), self.start.clone(), self.colors.clone());
        Ok(Self { path, start, colors, selection: self.selection, step: self.step, ..copy })
    }

    pub(crate) fn about(&self) -> &Document {
        &self.about
    }

    pub(crate) fn document(&mut self) -> Result<Document> {
        let document = self.about.clone().with_rule(self.cells.rule().clone());
        Ok(document.with_state(self.cells.pattern()?, self.cells.generation().clone()))
    }

    pub(crate) fn contents(&mut self, name: String) -> Result<Contents> {
        let start = self.start.as_ref().map(|start| start.document.clone());
        Ok(Contents { name, document: self.document()?, start, selection: self.selection.map(Rect::bounds) })
    }

    pub(crate) fn selected(&self) -> Result<Rect> {
        self.selection.map_or_else(|| fail("there is no selection"), Ok)
    }

    /// As after `g.new`.
    pub(crate) fn wipe(&mut self) {
        self.cells.empty(BigUint::ZERO);
        self.about = self.rule_file_alone();
        (self.path, self.selection, self.start) = (None, None, None);
        self.step = self.step.algorithm.into();
        self.colors.clear();
    }

    /// Takes a document's rule, cells, generation and comments.
    pub(crate) fn load(&mut self, document: &Document) -> Result {
        self.cells.empty(document.generation().clone());
        self.set_rule(document.rule().clone())?;
        self.about = document.clone().with_state(Pattern::default(), 0u8);
        self.cells.replace(document.pattern())
    }

    /// Cells beyond a smaller grid are lost.
    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result {
        // A script may have written a table's file anew under the same name.
        if rule == *self.cells.rule() && rule.family() != TABLE_FAMILY {
            return Ok(());
        }
        let mut cells = Cells::new(rule.clone(), self.cells.workspace())?;
        cells.empty(self.cells.generation().clone());
        cells.replace(&fitted_to(&rule, self.cells.pattern()?))?;
        self.selection = self.selection.and_then(|selection| selection.within(cells.grid()));
        self.cells = cells;
        self.colors.clear();
        if !self.step.algorithm.runs(&rule) {
            self.step = self.step.algorithm.suited_to(&rule).into();
        }
        Ok(())
    }
}
