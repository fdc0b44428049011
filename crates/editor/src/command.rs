//! All that a window can change.

use lifeworks::Document;
use lifeworks_format::about;
use serde::{Deserialize, Serialize};

use crate::orientation::Reorientation;
use crate::symmetry::Symmetry;
use crate::wire::Coordinates;

/// An action, and the tab that it was made in.
#[derive(Deserialize)]
pub struct Command {
    pub(crate) tab: u64,
    #[serde(flatten)]
    pub(crate) action: Action,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this is no command of the editor")]
pub(crate) enum Action {
    Tabs(TabsAction),
    Time(TimeAction),
    Edit(EditAction),
    Floating(FloatingAction),
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum TabsAction {
    New,
    Close,
    Reopen,
    /// Changes whichever of the pattern's texts are given.
    Describe(Texts),
    /// A pattern of the catalogue, in a tab or else floating `at` a cell of this one.
    OpenEntry {
        name: String,
        at: Option<Coordinates>,
    },
    OpenBoard,
    /// An example, which the next one replaces.
    OpenExample {
        text: String,
        title: String,
    },
    /// What a search found.
    OpenFind {
        cells: String,
        title: String,
    },
    OpenFloating,
    OpenCircuit {
        text: String,
    },
    SetRule {
        rule: String,
    },
    SetRuleTable {
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum TimeAction {
    Run,
    Stop,
    /// By one generation, or by the step of the speed control if it `leaps`.
    Step {
        back: bool,
        leaps: bool,
    },
    Reset,
    /// To a generation as it was typed, or by so many after a `+`.
    GoTo {
        generation: String,
    },
    Scrub {
        notch: u32,
    },
    Speed {
        notch: u32,
    },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum EditAction {
    Undo,
    Redo,
    Draw(Stroke),
    EndStroke,
    /// Takes back the stroke under way, which turned out to be the start of a pinch.
    CancelStroke,
    Select {
        from: Coordinates,
        to: Coordinates,
    },
    Lasso {
        points: Vec<Coordinates>,
    },
    SelectAll,
    Deselect,
    Clear {
        outside: bool,
    },
    /// Deletes what was last exported for a cut.
    Cut,
    Fill {
        percent: u8,
        state: u8,
        #[serde(default)]
        symmetry: Symmetry,
    },
    Advance {
        outside: bool,
    },
    /// The ships, by so many generations as it was typed.
    Rewind {
        generations: String,
    },
    /// What a search found, in place of the cells that it was asked about, or else of all.
    PutFind {
        cells: String,
        replaces: Option<String>,
    },
    /// What floats, or else the selection.
    Turn {
        #[serde(rename = "turning")]
        reorientation: Reorientation,
    },
    LiftSelection {
        at: Coordinates,
    },
    FlipInput {
        input: usize,
    },
    /// From text such as `a=9`.
    SetInputs {
        text: String,
    },
    LiftObject {
        at: Coordinates,
    },
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum FloatingAction {
    Carry {
        to: Coordinates,
    },
    Nudge {
        dx: i32,
        dy: i32,
    },
    Phase {
        by: i32,
    },
    /// How many generations ahead to show, as it was typed. Nothing turns it off.
    Ghost {
        generations: String,
    },
    PasteMode {
        mode: PasteMode,
    },
    Place,
    Drop,
    Discard,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tool {
    Pen,
    Line,
    Rectangle,
    Random,
}

/// The latest part of a stroke. The pen adds to what it has drawn; the other tools replace it.
#[derive(Deserialize)]
pub(crate) struct Stroke {
    /// The same for all parts of a stroke.
    pub(crate) stroke: u32,
    pub(crate) tool: Tool,
    pub(crate) state: u8,
    pub(crate) percent: u8,
    pub(crate) points: Vec<Coordinates>,
    #[serde(default)]
    pub(crate) symmetry: Symmetry,
    /// Opposite corners of a rectangle, whose middle is the symmetry's centre. A random fill has its own.
    pub(crate) around: Option<[Coordinates; 2]>,
}

/// What the user has written about a pattern, in place of what it came with.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Texts {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Option<String>,
}

impl Texts {
    pub(crate) fn written_on(&self, document: Document) -> Document {
        let document = self.name.as_deref().into_iter().fold(document, about::with_name);
        let document = self.author.as_deref().into_iter().fold(document, about::with_author);
        self.comments.as_deref().into_iter().fold(document, about::with_comments)
    }
}

/// Which cells a question or a file is about.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Subject {
    /// Only what is selected.
    pub(crate) selection: bool,
    /// The start, and not the generation that is shown.
    pub(crate) start: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PasteMode {
    Or,
    Copy,
    Xor,
    And,
}

/// What a window should do after a command.
#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// A tab to turn to.
    pub tab: Option<u64>,
    /// What to tell the user.
    pub notes: Vec<String>,
}

impl Reply {
    pub(crate) fn saying(notes: impl IntoIterator<Item = String>) -> Self {
        Self { tab: None, notes: notes.into_iter().collect() }
    }

    pub(crate) fn turning_to(tab: u64) -> Self {
        Self { tab: Some(tab), notes: Vec::new() }
    }
}
