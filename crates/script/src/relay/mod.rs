//! Between the editor and a script, which runs in a process of its own.
//!
//! That process is `lifeworks script FILE --for-editor`. Each message is a line of JSON, on its standard input or
//! output. It ends when its input closes, so it never outlives the editor. A script that loops, crashes, exits or
//! changes its folder so does no harm.

mod child;
mod wire;

pub use child::serve;
pub use wire::{Beginning, Ending, FromScript, ToScript, WireArea, WireContents, WireDocument, WireView};
