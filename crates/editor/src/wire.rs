//! The values in messages. Big integers travel as decimal text.

use std::fmt;

use lifeworks::{BigInt, Bounds, Document, Format, Theme};
use serde::Deserialize;
use serde_json::{Value, json};

/// The x and y of a cell.
pub(crate) type Point = (BigInt, BigInt);

/// A cell, sent as `["-3", "7"]`.
#[derive(Clone, Deserialize)]
#[serde(try_from = "[String; 2]")]
pub struct Coordinates(pub(crate) Point);

impl TryFrom<[String; 2]> for Coordinates {
    type Error = &'static str;

    fn try_from([x, y]: [String; 2]) -> Result<Self, Self::Error> {
        x.parse().ok().zip(y.parse().ok()).map(Self).ok_or("a coordinate is not a whole number")
    }
}

/// The colours that a window uses.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThemeName {
    /// Dark on white.
    #[default]
    Light,
    /// Light on black.
    Dark,
}

impl From<ThemeName> for Theme {
    fn from(name: ThemeName) -> Self {
        match name {
            ThemeName::Light => Self::Light,
            ThemeName::Dark => Self::Dark,
        }
    }
}

/// Why something was not done, in words for the user. Nothing has changed.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

pub(crate) type Outcome<T = ()> = Result<T, Refusal>;

pub(crate) fn refuse<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(Refusal(cause.into()))
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub(crate) fn text_of(document: &Document, format: Format) -> Outcome<String> {
    let mut bytes = Vec::new();
    lifeworks::write(document, &mut bytes, format)?;
    Ok(String::from_utf8(bytes)?)
}

/// The first and the last cell of a rectangle.
pub(crate) fn corners(area: &Bounds) -> Value {
    let (right, bottom): Point = (area.right() - 1, area.bottom() - 1);
    json!([[area.left().to_string(), area.top().to_string()], [right.to_string(), bottom.to_string()]])
}
