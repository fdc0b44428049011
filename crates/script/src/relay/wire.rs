//! The messages. Big integers travel as decimal text.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use lifeworks::internal::files::with_rule_text;
use lifeworks::{Bounds, Document, Format, Reader, Rule};
use lifeworks_format::about;
use lifeworks_rule::rule_file_name;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sheet::Contents;
use crate::view::View;
use crate::window::Prompt;

/// It has every state, and needs no file.
const ANY_STATES: &str = "//256";

/// What the editor sends.
#[derive(Deserialize, Serialize)]
pub enum ToScript {
    /// To the last prompt. `None` cancels it.
    Answer(Option<String>),
    /// A key or a click, as Golly spells it.
    Event(String),
    /// The user has moved the view.
    View(WireView),
    /// The cell under the pointer, as `g.getxy` gives it.
    Pointer(Option<String>),
    /// The state that the user draws with.
    Ink(u8),
    /// The user wants the script to end.
    Stop,
}

/// What the editor sends before any of those.
#[derive(Deserialize, Serialize)]
pub struct Beginning {
    /// The editor's. A wheel of another version may not speak its language.
    pub version: String,
    /// The tab.
    pub contents: WireContents,
    /// The page's.
    pub view: WireView,
    /// The state that the user draws with.
    pub ink: u8,
    /// Folders of modules.
    pub libraries: Vec<PathBuf>,
    /// Folders of rule files.
    pub rule_folders: Vec<PathBuf>,
    /// For the script's engines.
    pub threads: Option<NonZeroUsize>,
    /// Likewise, in bytes.
    pub memory: Option<u64>,
}

/// What the script sends.
#[derive(Deserialize, Serialize)]
pub enum FromScript {
    /// The current layer has changed. Its rule's file may be in these folders.
    Cells(WireDocument, Vec<PathBuf>),
    /// So has its selection.
    Selection(Option<WireArea>),
    /// The script has moved the view.
    View(WireView),
    /// For the status line.
    Say(String),
    /// It waits for the answer.
    Ask(Prompt),
    /// For the clipboard.
    Copy(String),
    /// Whether keys and clicks are for the script.
    Listen(bool),
    /// It has ended, or has been stopped.
    Ended(Ending),
    /// It has ended with this error.
    Failed(String),
}

/// As much of an [`Outcome`](crate::Outcome) as the editor needs.
#[derive(Deserialize, Serialize)]
#[expect(missing_docs, reason = "the fields are an outcome's")]
pub struct Ending {
    pub layers: Vec<WireContents>,
    pub current: usize,
    pub original: Option<usize>,
    pub rule_folders: Vec<PathBuf>,
}

/// A [`View`], which the page sends and gets in the same form.
#[derive(Clone, Deserialize, Serialize)]
pub struct WireView {
    middle: [String; 2],
    mag: i32,
    size: (u16, u16),
}

impl WireView {
    pub(super) fn of(View { middle, mag, size }: &View) -> Self {
        Self {
            middle: [middle.0.to_string(), middle.1.to_string()],
            mag: *mag,
            size: (size.0 as u16, size.1 as u16),
        }
    }

    pub(super) fn view(&self) -> Result<View> {
        let size = (self.size.0.max(1).into(), self.size.1.max(1).into());
        let mut view = View { middle: (self.middle[0].parse()?, self.middle[1].parse()?), mag: 0, size };
        view.set_mag(self.mag.into());
        Ok(view)
    }
}

/// Left, top, width and height.
#[derive(Deserialize, Serialize)]
pub struct WireArea([String; 4]);

impl WireArea {
    pub(super) fn of(area: &Bounds) -> Self {
        Self([
            area.left().to_string(),
            area.top().to_string(),
            area.width().to_string(),
            area.height().to_string(),
        ])
    }

    /// The rectangle.
    pub fn bounds(&self) -> Result<Bounds> {
        let [left, top, width, height] = &self.0;
        let (signed, unsigned) = (str::parse::<lifeworks::BigInt>, str::parse::<lifeworks::BigUint>);
        Ok(Bounds::new(signed(left)?, signed(top)?, unsigned(width)?, unsigned(height)?))
    }
}

/// A document whose rule travels apart from its cells, so that a large table need not be read for each scene.
#[derive(Deserialize, Serialize)]
pub struct WireDocument {
    macrocell: String,
    generation: String,
    rule: String,
    rule_file: Option<String>,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

impl WireDocument {
    pub(super) fn of(document: &Document) -> Result<Self> {
        let stand_in = if document.rule().states() == 2 { Rule::default() } else { ANY_STATES.parse()? };
        let mut macrocell = Vec::new();
        lifeworks::write(
            &Document::new(document.pattern().clone(), stand_in),
            &mut macrocell,
            Format::Macrocell,
        )?;
        Ok(Self {
            macrocell: String::from_utf8(macrocell)?,
            generation: document.generation().to_string(),
            rule: document.rule().to_string(),
            rule_file: about::rule_file(document).map(str::to_owned),
            name: document.name().map(str::to_owned),
            author: document.author().map(str::to_owned),
            comments: document.comments().map(str::to_owned).collect(),
        })
    }

    /// A rule that is spelled as the `known` one is taken to be that.
    pub fn document(&self, reader: &Reader, known: Option<&Rule>) -> Result<Document> {
        let carried = self.rule_file.as_deref().and_then(|text| Some((rule_file_name(text)?, text)));
        let rule = match known.filter(|known| known.to_string() == self.rule) {
            Some(known) => known.clone(),
            None => (carried.iter())
                .fold(reader.clone(), |reader, (name, text)| with_rule_text(reader, name, text))
                .parse_rule(&self.rule)?,
        };
        let cells = Reader::new().read(self.macrocell.as_bytes())?.document().pattern().clone();
        let generation: lifeworks::BigUint = self.generation.parse()?;
        let document = Document::default().with_rule(rule).with_state(cells, generation);
        let document = self.name.as_deref().into_iter().fold(document, about::with_name);
        let document = self.author.as_deref().into_iter().fold(document, about::with_author);
        let document = about::with_comments(document, &self.comments.join("\n"));
        Ok(self.rule_file.iter().cloned().fold(document, about::with_rule_file))
    }
}

/// A layer's [`Contents`].
#[derive(Deserialize, Serialize)]
pub struct WireContents {
    name: String,
    document: WireDocument,
    start: Option<WireDocument>,
    selection: Option<WireArea>,
}

impl WireContents {
    /// Fails if the cells are past the limits of a macrocell file.
    pub fn of(contents: &Contents) -> Result<Self> {
        Ok(Self {
            name: contents.name.clone(),
            document: WireDocument::of(&contents.document)?,
            start: contents.start.as_ref().map(WireDocument::of).transpose()?,
            selection: contents.selection.as_ref().map(WireArea::of),
        })
    }

    /// `reader` finds the rule.
    pub fn contents(&self, reader: &Reader) -> Result<Contents> {
        let document = self.document.document(reader, None)?;
        Ok(Contents {
            name: self.name.clone(),
            start: self
                .start
                .as_ref()
                .map(|start| start.document(reader, Some(document.rule())))
                .transpose()?,
            selection: self.selection.as_ref().map(WireArea::bounds).transpose()?,
            document,
        })
    }
}
