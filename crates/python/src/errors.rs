//! The library's errors as exceptions: what gives the command exit status 2 is an `InputError`, and what gives
//! it 3 is a `LimitError` or an `OSError`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pyo3::import_exception!(lifeworks._errors, InputError);
pyo3::import_exception!(lifeworks._errors, LimitError);

pub fn input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn limit(error: impl Display) -> PyErr {
    LimitError::new_err(error.to_string())
}

/// Python picks the subclass, such as `PermissionError`, by the number.
pub fn cannot_write(path: &Path, error: &io::Error) -> PyErr {
    let message = error.to_string();
    match (error.raw_os_error().filter(|_| cfg!(unix)), message.split_once(" (os error")) {
        (Some(number), Some((cause, _))) => {
            PyOSError::new_err((number, cause.to_owned(), path.as_os_str().to_owned()))
        }
        _ => io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into(),
    }
}

/// What a name stands for, whatever its letter case.
pub fn choice<T: Copy>(what: &str, name: &str, known: &[(&str, T)]) -> PyResult<T> {
    known.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| known.1).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|known| known.0).collect();
        input(format!("there is no {what} {name:?}; there are {}", names.join(", ")))
    })
}
