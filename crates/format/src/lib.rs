//! Bytes to and from a [`Document`]. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.
//!
//! Input is recognised by its content and read as a stream wherever the format allows. Whatever a reader
//! had to choose or leave out is reported in a note, and what it cannot be sure of is refused.

pub mod about;
pub mod apgcode;
pub mod count;
pub mod density;
mod document;
pub mod hashsoup;
mod limits;
mod list_comments;
pub mod numbers;
pub mod read;
pub mod spreadsheet;
mod stamp;
pub mod write;

pub use document::Document;
