//! All that a script has to do with its user.

use std::path::PathBuf;

use lifeworks::{Bounds, Document};
use serde::{Deserialize, Serialize};

use crate::error::Stop;
use crate::view::View;

/// A dialog.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Prompt {
    /// Asks for any text, and offers `initial`.
    Text { title: String, text: String, initial: String },
    /// Asks for the path of a file or a folder.
    Path { title: String, initial: String },
    /// Asks for one of the labels, of which the first is the default.
    Choice { title: String, text: String, labels: Vec<String> },
    /// Only needs to be read. If it `may_cancel`, the user can stop the script instead.
    Note { text: String, may_cancel: bool },
    /// Asks the window, and not the user, what is on the clipboard.
    Clipboard,
}

/// The current layer, to be shown.
pub struct Scene {
    /// Its cells, rule and generation.
    pub document: Document,
    /// What is selected.
    pub selection: Option<Bounds>,
    /// Where to look, if the script has moved the view.
    pub view: Option<View>,
    /// Where its rule's file may be.
    pub rule_folders: Vec<PathBuf>,
}

/// A terminal, a notebook or the editor. What is given a default here is what one without a screen does.
pub trait Window: Send {
    /// Whether the user wants the script to end. It is asked at every call.
    fn is_stopped(&mut self) -> bool;

    /// Whether a script that makes no calls will be ended from outside. If not, Lua has to keep asking.
    fn ends_the_process(&self) -> bool;

    /// Shows a message in place of the last.
    fn say(&mut self, message: &str);

    /// Gives the answer, or `None` if the dialog was cancelled.
    fn ask(&mut self, prompt: &Prompt) -> Result<Option<String>, Stop>;

    /// The next key or click, as Golly spells it. From the first call on, they are kept for the script.
    /// The script `has_worked` if it has done more than wait since it last asked.
    fn next_event(&mut self, has_worked: bool) -> Result<Option<String>, Stop>;

    /// Takes keys and clicks back from the script.
    fn release_events(&mut self) {}

    /// The x and y of the cell under the pointer, with a space between.
    fn pointer(&mut self) -> Option<String>;

    /// Puts text on the clipboard, for [`Prompt::Clipboard`] to find.
    fn copy(&mut self, text: String);

    /// Whether to [`show`](Self::show) a scene now. The script may have `asked` to, or else time may have passed.
    fn wants_scene(&mut self, _asked: bool) -> bool {
        false
    }

    /// It must not wait for the screen.
    fn show(&mut self, _scene: Scene) {}

    /// The state that the user draws with, if that has changed since this was last asked.
    fn take_ink(&mut self) -> Option<u8> {
        None
    }

    /// The view, if the user has changed it since this was last asked.
    fn take_view(&mut self) -> Option<View> {
        None
    }
}
