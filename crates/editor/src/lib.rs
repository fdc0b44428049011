//! The editor's model. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! An [`Editor`] holds the open patterns, each in a layer, and any number of windows talk to it in four ways:
//!
//! | Message | Does | Takes |
//! |---|---|---|
//! | [`Command`] | Changes something | A moment, or some seconds if it runs cells by themselves |
//! | [`Look`] | Gets the cells in view, and the status | As long as the view is large |
//! | [`Query`] | Asks about a pattern | Up to seconds, on a copy, so nothing waits for it |
//! | [`Export`] | Gets a file | Likewise |
//!
//! Looking is also what keeps a pattern running: each step is started by a look, so no frame is skipped and
//! nothing runs once the last window is closed. The editor knows no socket or page, and writes no file. Steps
//! run on the threads that its [`Settings`] can start, or else within looks.
//!
//! Each module uses only those before it in this table:
//!
//! | Modules | Know of |
//! |---|---|
//! | `wire`; `orientation`, `symmetry`, `neighbours`, `objects`, `advancing`, `rule_form`, `rule_table`, `library`, `wiring`, `opening`, `homework`; `command`; `drawing`, `floating`; `lasso` | Cells and messages |
//! | `tab`; `placing`, `status`, `stored`; `selection` | One tab |
//! | `slot`; `tabs`, `rule_files`; `editor` | Locks |
//! | `pasting`, `rule_choice`, `gliders`, `finding`, `look`, `errand`, `autosaver`, `scripting`; `query`, `performing`, `export` | The whole editor |

mod advancing;
mod autosaver;
mod command;
mod drawing;
mod editor;
mod errand;
mod export;
mod finding;
mod floating;
mod gliders;
mod homework;
mod lasso;
mod library;
mod look;
mod neighbours;
mod objects;
mod opening;
mod orientation;
mod pasting;
mod performing;
mod placing;
mod query;
mod rule_choice;
mod rule_files;
mod rule_form;
mod rule_table;
mod scripting;
mod selection;
mod slot;
mod status;
mod stored;
mod symmetry;
mod tab;
mod tabs;
mod wire;
mod wiring;

pub use autosaver::{Autosaver, Storage};
pub use command::{Command, Reply};
pub use editor::{Editor, Settings};
pub use errand::Needs;
pub use export::{Export, thumbnail};
pub use look::{Look, Sight};
pub use opening::{Choices, Opening};
pub use pasting::Upload;
pub use query::Query;
pub use scripting::ScriptedTab;
pub use stored::{Autosave, Stored};
pub use wire::{Coordinates, Refusal, ThemeName};
