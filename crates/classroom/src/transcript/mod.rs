//! The ways in which a program's output could be boards.
//!
//! Each stage offers a few choices, and each choice that is unusual adds to the reading's doubt:
//!
//! | Stage | Decides | For example |
//! |---|---|---|
//! | `screen` | What a terminal would show | Colours, cleared screens |
//! | `page` | What counts as one glyph | A character, a word, a character in a colour |
//! | `alphabet` | How cells are drawn | `X` or a blank, with `][` between |
//! | `layout` | Which lines are rows | Ten cells from the third column on, perhaps after a prompt |
//! | `cutting` | Which rows make a board | Those between two headings, or every eight |
//! | `sheet` | What is margin, and what is alive | A frame of `*` around cells that are `*` or blank |
//! | `reading` | Each way to combine those | |

mod alphabet;
mod captions;
mod cutting;
mod layout;
mod page;
mod reading;
mod screen;
mod sheet;

pub(crate) use self::captions::{Caption, crash_in};
pub(crate) use self::cutting::{Hints, Misfit};
pub(crate) use self::page::{Page, Spelling};
pub(crate) use self::reading::{Printed, Reading, readings};
pub(crate) use self::screen::{Screen, is_from_curses};

/// How unlikely something is, in points that add up. A difference of one means little.
pub(crate) type Doubt = u32;
