//! Soups from a file.

use std::path::Path;

use lifeworks::census::Census;
use lifeworks::internal::census::read_census;
use lifeworks::{Reader, Rule};

use crate::failure::{Failure, note};
use crate::input::{name_of, open_file};

pub fn census(path: &Path, reader: Reader, rule: Option<&Rule>) -> Result<Census, Failure> {
    let refuse = |cause: String| Failure::Input(format!("{}: {cause}", name_of(path)));
    read_census(&mut open_file(path)?, reader, rule, &mut |text| note(text)).map_err(refuse)
}
