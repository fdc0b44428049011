//! Soups from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lifeworks::census::Census;
use lifeworks::internal::census::read_census;
use lifeworks::{Reader, Rule};

use crate::failure::{Failure, note};

pub fn census(path: &Path, reader: Reader, rule: Option<&Rule>) -> Result<Census, Failure> {
    let refuse = |cause: String| Failure::Input(format!("{}: {cause}", path.display()));
    let mut input: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin().lock()),
        _ => Box::new(File::open(path).map_err(|error| refuse(error.to_string()))?),
    };
    read_census(&mut input, reader, rule, &mut |text| note(text)).map_err(refuse)
}
