//! The `g.*` functions, in the groups of Golly's manual.

mod control;
mod dialogs;
mod editing;
mod files;
mod layers;
mod options;
mod selection;
mod viewing;

use lifeworks::BigInt;

use crate::error::{Result, fail};
use crate::session::Session;
use crate::value::{Args, Value};

type Body = fn(&mut Session, Args) -> Result<Value>;

/// One function of the interface.
pub struct Function {
    /// What scripts call it.
    pub name: &'static str,
    pub(crate) body: Body,
}

const fn function(name: &'static str, body: Body) -> Function {
    Function { name, body }
}

/// For a body to end with.
fn give(value: impl Into<Value>) -> Result<Value> {
    Ok(value.into())
}

const LACKING: &[Function] = &[
    function("overlay", |_, _| fail("Lifeworks has no overlay")),
    function("ovtable", |_, _| fail("Lifeworks has no overlay")),
    function("geturl", |_, _| fail("Lifeworks downloads nothing")),
    // Without arguments it asks whether there is sound.
    function("sound", |_, args| if args.has(0) { fail("Lifeworks has no sound") } else { give(0i64) }),
];

/// All of them, those that always fail included.
pub fn functions() -> impl Iterator<Item = &'static Function> {
    let groups = [
        files::FUNCTIONS,
        editing::FUNCTIONS,
        selection::FUNCTIONS,
        control::FUNCTIONS,
        viewing::FUNCTIONS,
        layers::FUNCTIONS,
        options::FUNCTIONS,
        dialogs::FUNCTIONS,
        LACKING,
    ];
    groups.into_iter().flatten()
}

/// A big number as text, with the first argument between each three digits.
fn spelled(number: impl ToString, args: Args) -> Result<Value> {
    let digits = number.to_string();
    match args.text_or(0, "")?.chars().next().filter(|&separator| separator != '\0') {
        None => give(digits),
        Some(separator) => {
            let (sign, digits) = digits.split_at(digits.starts_with('-').into());
            give(
                sign.to_owned()
                    + &lifeworks_format::numbers::grouped(digits).replace(',', &separator.to_string()),
            )
        }
    }
}

/// Reads a big number. Any punctuation may stand among its digits.
fn big_number(text: &str) -> Result<BigInt> {
    if text.contains(char::is_alphabetic) {
        return fail(format!("{text:?} is not a whole number"));
    }
    let number: BigInt =
        text.matches(|c: char| c.is_ascii_digit()).collect::<String>().parse().unwrap_or_default();
    Ok(if text.trim_start().starts_with('-') { -number } else { number })
}
