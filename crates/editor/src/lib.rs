//! The editor's model. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! An [`Editor`] holds the open patterns, and any number of windows talk to it in four ways:
//!
//! | Message | Does | Takes |
//! |---|---|---|
//! | [`Command`] | Changes something | A moment: steps run on a player's own thread |
//! | [`Look`] | Gets the cells in view, and the status | As long as the view is large |
//! | [`Query`] | Asks about a pattern | Up to seconds, on a copy, so nothing waits for it |
//! | [`Export`] | Gets a file | Likewise |
//!
//! Looking is also what keeps a pattern running: each step is started by a look, so no frame is skipped and
//! nothing runs once the last window is closed. The editor knows no socket or page, and writes no file.

mod command;
mod drawing;
mod editor;
mod export;
mod floating;
mod library;
mod look;
mod neighbours;
mod objects;
mod opening;
mod pasting;
mod query;
mod selection;
mod status;
mod stored;
mod tab;
mod timeline;
mod turning;
mod wire;
mod wiring;

pub use command::{Command, Reply};
pub use editor::{Editor, Settings};
pub use export::{Export, thumbnail};
pub use look::{Look, Sight};
pub use opening::Opening;
pub use query::Query;
pub use stored::{Keepsake, Stored};
pub use wire::{Place, Refusal, ThemeName};
