//! Golly's script interface. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! Each `g.*` function is written once, in `functions`, as a [`Function`] from [`Value`]s to a value. A language's
//! binding only converts values and errors: `lua` is here, and Python's is in the wheel, which [`embed`]s it.
//!
//! ```text
//! Lua or Python ── Value ──▶ Session ──▶ Sheet ──▶ Cells ──▶ a sorted list, while they are few
//!                               │                     └────▶ a Layer
//!                               └──▶ Window: a Console, or the editor through the relay
//! ```
//!
//! A session works on copies. What it started from changes only when its caller takes the [`Outcome`], so an
//! error leaves everything as it was. The editor runs each script in a process of its own (`relay`), which can be
//! ended whatever the script is doing.
//!
//! The behaviour follows Golly's manual and, where that is silent, what Golly was seen to do.

mod algorithm;
mod cells;
mod console;
mod error;
mod few;
mod folders;
mod functions;
mod lists;
mod lua;
mod parse;
mod program;
pub mod relay;
mod running;
mod session;
mod sheet;
mod value;
mod view;
mod window;

pub use console::{Console, Terminal};
pub use error::{ScriptError, Stop};
pub use functions::{Function, functions};
pub use program::{Embedded, embed, is_python_embedded, program, wheels_command, wheels_python};
pub use running::{Language, SharedSession};
pub use session::{Outcome, Setup};
pub use sheet::Contents;
pub use value::Value;
pub use view::View;
pub use window::{Prompt, Scene, Window};
