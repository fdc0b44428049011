//! Results cross into Python as dictionaries of the fields of its data classes.

use pyo3::prelude::*;
use pyo3::types::PyDict;

pub type Fields<'py> = PyResult<Bound<'py, PyDict>>;

macro_rules! fields {
    ($py:expr, { $($name:ident: $value:expr),* $(,)? }) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($name), $value)?;)*
        Ok(fields)
    }};
}
pub(crate) use fields;
