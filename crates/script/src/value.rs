//! The values that pass between a language and the interface, and the reading of a call's arguments.

use std::borrow::Cow;

use crate::error::{Result, fail};
use crate::lists::{Affine, CellList, Rect};

/// An argument or a result.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `nil` or `None`. As a result it is no value at all.
    Nil,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string.
    Text(String),
    /// Cells, a rectangle or colours.
    List(Vec<i64>),
    /// Names of files.
    Texts(Vec<String>),
    /// Several results in Lua, and a tuple in Python.
    Several(Vec<Value>),
    /// An argument that no function takes, described for an error message.
    Other(String),
}

impl Value {
    /// The whole number that this is, however it is written.
    pub fn whole(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Bool(truth) => Some((*truth).into()),
            Self::Float(number) => (number.fract() == 0.0 && number.abs() < 9e18).then_some(*number as i64),
            Self::Text(text) => {
                text.trim().parse().ok().or_else(|| Self::Float(text.trim().parse().ok()?).whole())
            }
            _ => None,
        }
    }

    /// For a list in which this was found, and is no whole number.
    pub fn spoiling_a_list(&self) -> Self {
        Self::Other(format!("a list that holds {}", self.described()))
    }

    fn described(&self) -> String {
        match self {
            Self::Nil => "nothing".to_owned(),
            Self::Bool(truth) => truth.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => format!("the float {number}"),
            Self::Text(text) => format!("the string {:?}", text.chars().take(40).collect::<String>()),
            Self::List(_) | Self::Texts(_) | Self::Several(_) => "a list".to_owned(),
            Self::Other(description) => description.clone(),
        }
    }
}

macro_rules! values_from {
    ($($type:ty: $make:expr),+ $(,)?) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )+};
}
values_from!(
    (): |()| Value::Nil,
    bool: Value::Bool,
    i64: Value::Int,
    usize: |count| Value::Int(count as i64),
    String: Value::Text,
    &str: |text: &str| Value::Text(text.to_owned()),
    CellList: |cells: CellList| Value::List(cells.numbers()),
    Option<Rect>: |rect: Option<Rect>| Value::List(rect.map(Rect::numbers).unwrap_or_default()),
);

/// The arguments of one call. Those that are missing are `Nil`, and any that are left over are ignored.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a>(pub(crate) &'a [Value]);

impl<'a> Args<'a> {
    fn get(self, at: usize) -> &'a Value {
        self.0.get(at).unwrap_or(&Value::Nil)
    }

    fn wrong<T>(self, at: usize, wanted: &str) -> Result<T> {
        fail(format!("argument {} must be {wanted}, but is {}", at + 1, self.get(at).described()))
    }

    pub(crate) fn has(self, at: usize) -> bool {
        !matches!(self.get(at), Value::Nil)
    }

    pub(crate) fn int(self, at: usize) -> Result<i64> {
        self.get(at).whole().map_or_else(|| self.wrong(at, "a whole number"), Ok)
    }

    pub(crate) fn int_or(self, at: usize, default: i64) -> Result<i64> {
        if self.has(at) { self.int(at) } else { Ok(default) }
    }

    pub(crate) fn within(self, at: usize, least: i64, most: i64) -> Result<i64> {
        let number = self.get(at).whole().filter(|number| (least..=most).contains(number));
        number.map_or_else(|| self.wrong(at, &format!("a whole number from {least} to {most}")), Ok)
    }

    /// For the arguments that choose between two things by 0 and 1.
    pub(crate) fn is_one(self, at: usize) -> Result<bool> {
        Ok(self.within(at, 0, 1)? == 1)
    }

    pub(crate) fn number(self, at: usize) -> Result<f64> {
        match self.get(at) {
            Value::Float(number) => Ok(*number),
            _ => Ok(self.int(at)? as f64),
        }
    }

    pub(crate) fn flag_or(self, at: usize, default: bool) -> bool {
        if self.has(at) { self.get(at).whole() != Some(0) } else { default }
    }

    pub(crate) fn text(self, at: usize) -> Result<Cow<'a, str>> {
        match self.get(at) {
            Value::Text(text) => Ok(text.into()),
            Value::Int(number) => Ok(number.to_string().into()),
            Value::Float(number) => Ok(number.to_string().into()),
            _ => self.wrong(at, "a string"),
        }
    }

    pub(crate) fn text_or(self, at: usize, default: &'a str) -> Result<Cow<'a, str>> {
        if self.has(at) { self.text(at) } else { Ok(default.into()) }
    }

    /// The place among `names` of the one that is given, in any letter case.
    pub(crate) fn choice<'n>(self, at: usize, names: impl Iterator<Item = &'n str> + Clone) -> Result<usize> {
        let given = self.text(at)?;
        let place = names.clone().position(|name| name.eq_ignore_ascii_case(&given));
        place.map_or_else(|| self.wrong(at, &format!("one of {}", names.collect::<Vec<_>>().join(", "))), Ok)
    }

    pub(crate) fn list(self, at: usize) -> Result<&'a [i64]> {
        match self.get(at) {
            Value::List(numbers) => Ok(numbers),
            _ => self.wrong(at, "a list of whole numbers"),
        }
    }

    pub(crate) fn cells(self, at: usize) -> Result<CellList> {
        CellList::from_numbers(self.list(at)?)
    }

    /// `None` for the empty list.
    pub(crate) fn rect(self, at: usize) -> Result<Option<Rect>> {
        match *self.list(at)? {
            [] => Ok(None),
            [left, top, width, height] => Rect::new(left, top, width, height).map(Some),
            _ => fail("a rectangle must be a list of four numbers: x, y, width and height"),
        }
    }

    /// `x0, y0, axx, axy, ayx, ayy`, from this argument on.
    pub(crate) fn affine(self, at: usize) -> Result<Affine> {
        let entry = |offset, default| self.int_or(at + offset, default);
        Ok(Affine {
            x: [entry(0, 0)?, entry(2, 1)?, entry(3, 0)?],
            y: [entry(1, 0)?, entry(4, 0)?, entry(5, 1)?],
        })
    }
}
