//! Text that is pasted in a tab, and the rule under which it is read.

use lifeworks::{Entry, Pattern, Reader, Rule};
use lifeworks_rule::{Parts, on_plane};
use serde::Deserialize;

use crate::command::Reply;
use crate::editor::Editor;
use crate::opening::{Choices, Opening, read_with};
use crate::wire::{Coordinates, Outcome, Refusal};

/// A rule that has every state.
const ANY_STATES: &str = "/2/256";
/// Every format's way of naming a rule has one of these, in some letter case.
const RULE_MARKS: [&str; 5] = ["rule", "#r", "#life", "#mcell", "[m2]"];

/// Where some bytes from a window are to go. A file has a `name`, and a paste has a cell.
#[derive(Deserialize)]
pub struct Upload {
    tab: u64,
    name: Option<String>,
    x: Option<String>,
    y: Option<String>,
}

/// An apgcode, a soup, a bare grid and RLE without a header say nothing of their rule.
fn names_no_rule(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    Entry::named(text.trim()).is_none() && !RULE_MARKS.iter().any(|mark| text.contains(mark))
}

/// Reads cells as the rule's own, whatever the text names.
fn read_under(reader: &Reader, rule: &Rule, bytes: &[u8]) -> Outcome<Opening> {
    // The rule's file may have come inside the tab's pattern, and then no reader can find it.
    let spelling = Some(rule.to_string()).filter(|spelling| spelling.parse::<Rule>().is_ok());
    let opening = read_with(reader, bytes, Some(spelling.as_deref().unwrap_or(ANY_STATES)))?;
    match opening.document.pattern().highest_state() {
        state if u16::from(state) >= rule.states() => {
            Err(Refusal(format!("a cell is in state {state}, which the rule {rule} lacks")))
        }
        _ => Ok(Opening { document: opening.document.with_rule(rule.clone()), ..opening }),
    }
}

/// The cells of a grid that is just as large as the rule's, each in its place there.
fn as_whole_board(opening: &Opening, rule: &Rule) -> Option<Pattern> {
    let (board, cells) = (Parts::of(rule).grid, opening.document.pattern());
    let size = (u64::from(board.width?), u64::from(board.height?));
    // The reader has centred the cells already if it read them onto a bounded grid.
    let is_centred = Parts::of(opening.document.rule()).grid.is_bounded();
    let (dx, dy) = if is_centred { (0, 0) } else { board.corner() };
    (opening.own_size == Some(size)).then(|| cells.translated(dx, dy))
}

impl Editor {
    /// Opens a file, or pastes.
    pub fn upload(
        &self,
        Upload { tab, name, x, y }: Upload,
        choices: &Choices,
        bytes: &[u8],
    ) -> Result<Reply, Refusal> {
        if let Some(name) = name {
            return self.open_file(bytes, &name, choices, tab);
        }
        let at = Coordinates::try_from([x, y].map(Option::unwrap_or_default));
        self.paste(bytes, choices, tab, at.map_err(|cause| Refusal(cause.to_owned()))?)
    }

    /// `rule` is the tab's.
    fn read_pasted(&self, bytes: &[u8], rule: &Rule, choices: &Choices) -> Outcome<Opening> {
        let reader = self.reader_with(choices)?;
        let as_it_is = || read_with(&reader, bytes, choices.rule.as_deref());
        let (Ok(text), None) = (str::from_utf8(bytes), &choices.rule) else { return as_it_is() };
        if names_no_rule(text) {
            return read_under(&reader, rule, bytes);
        }
        as_it_is().or_else(|refusal| {
            // Cells copied from this tab name a rule whose file perhaps only the tab has.
            let name = on_plane(rule).to_string();
            let is_copy = name.parse::<Rule>().is_err()
                && text.split([' ', '=', ':', '\r', '\n']).any(|word| word == name);
            if is_copy { read_under(&reader, rule, bytes) } else { Err(refusal) }
        })
    }

    /// Text pasted in a blank tab becomes its pattern, and runs. Elsewhere it floats, unless it is a whole board.
    pub fn paste(&self, text: &[u8], choices: &Choices, tab: u64, at: Coordinates) -> Result<Reply, Refusal> {
        let (is_blank, rule, folders) =
            self.read(tab, |tab| (tab.is_blank(), tab.layer.rule().clone(), tab.rule_folders.clone()))?;
        let opening = match self.read_pasted(text, &if is_blank { rule } else { on_plane(&rule) }, choices) {
            Ok(opening) => opening.fleeting(),
            Err(refusal) => return self.open_rule_file(text, refusal),
        };
        if !is_blank {
            return self.insert(opening, tab, at);
        }
        let mut opening = opening.with_rule_folders(folders);
        let notes = std::mem::take(&mut opening.notes);
        let mut pasted = self.tab_for(opening)?;
        pasted.layer.play();
        pasted.runs_unasked = true;
        Ok(Reply { notes, ..self.add(pasted, Some(tab)) })
    }

    /// Floats a pattern in a tab, or opens it in its own if that tab's rule lacks some of its states.
    pub(crate) fn insert(&self, mut opening: Opening, tab: u64, at: Coordinates) -> Outcome<Reply> {
        let (rule, own) = (self.read(tab, |tab| tab.layer.rule().clone())?, opening.document.rule().clone());
        if u16::from(opening.document.pattern().highest_state()) >= rule.states() {
            opening.notes.push(format!("It has states that {rule} lacks, so it opened in a tab of its own"));
            return self.open(opening, None);
        }
        if on_plane(&own) != on_plane(&rule) {
            opening.notes.push(format!("Its rule is {own}, but here it will run under {rule}"));
        }
        if let Some(cells) = as_whole_board(&opening, &rule) {
            self.change(tab, |tab| {
                tab.layer.freeze();
                tab.edit(cells, None)
            })?;
            opening.notes.push("It is as large as the board, so it replaced the board's cells".to_owned());
        } else {
            self.change(tab, |tab| tab.paste(opening.document, opening.area, at.0))?;
        }
        Ok(Reply::saying(opening.notes))
    }
}
