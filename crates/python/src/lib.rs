//! `lifeworks._native`: the Rust library as Python sees it. **Internal to Lifeworks.**
//!
//! The package in `python/lifeworks` gives it its public shape, defaults and docstrings. This half converts values
//! and errors, and runs whatever may be slow through [`waiting`]. Its types are stated in `_native.pyi`.

mod batch;
mod board;
mod census;
mod checkpoint;
mod circuit;
mod document;
mod editor;
mod errors;
mod explore;
mod fields;
mod files;
mod find;
mod gliders;
mod identify;
mod names;
mod render;
mod rule;
mod script;
mod universe;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::step,
        board::{Board, check_board},
        census::{Books, Tally, census_in},
        checkpoint::advance_with_checkpoint,
        circuit::Circuit,
        document::Document,
        editor::edit,
        explore::explore,
        files::{read, save, save_notes, write},
        find::{Finder, Parts, read_with_unknown, shrunk, word},
        gliders::{conduit, rewind, ships},
        identify::{catalog, identify},
        names::Names,
        render::{render, save_bytes},
        rule::Rule,
        script::{ScriptFunction, run_script, script_functions, script_layer, script_modules},
        universe::{Universe, generations},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::script::embed_python(module.py())
    }

    #[pyfunction]
    fn command(py: Python<'_>, command_line: Vec<OsString>) -> u8 {
        let status = py.detach(|| lifeworks_cli::run(command_line));
        // Only a Rust `main` flushes on its way out.
        _ = std::io::stdout().flush();
        status
    }
}
