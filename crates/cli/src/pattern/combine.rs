//! `combine`

use std::ffi::{OsStr, OsString};

use clap::{ValueEnum, ValueHint};
use lifeworks::BigInt;
use lifeworks::internal::chores::{Mode, combined};

use super::Subject;
use super::result::ResultFile;
use crate::failure::Failure;
use crate::input::Input;
use crate::numbers::{counted, pair};

#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    Or,
    And,
    Xor,
    Minus,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// The patterns that are combined with it, in turn
    #[arg(required = true, value_name = "OTHER", value_hint = ValueHint::FilePath)]
    others: Vec<OsString>,
    /// Move another pattern this far right and down first; give it once for each
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    at: Vec<(BigInt, BigInt)>,
    /// Keep the cells of either, of both, of just one, or of the first alone
    #[arg(long, default_value = "or", ignore_case = true)]
    mode: ModeName,
    #[command(flatten)]
    file: ResultFile,
    #[command(flatten)]
    input: Input,
}

impl Arguments {
    pub fn run(&self) -> Result<(), Failure> {
        if !self.at.is_empty() && self.at.len() != self.others.len() {
            let (places, others) = (counted(self.at.len(), "place"), counted(self.others.len(), "pattern"));
            return Err(Failure::Input(format!(
                "{places} for {others}; give --at once for each after the first"
            )));
        }
        let mode = match self.mode {
            ModeName::Or => Mode::Or,
            ModeName::And => Mode::And,
            ModeName::Xor => Mode::Xor,
            ModeName::Minus => Mode::Minus,
        };
        let destination = self.file.destination(false)?;
        let names: Vec<&OsStr> =
            [&self.subject.pattern].into_iter().chain(&self.others).map(OsString::as_os_str).collect();
        let mut documents = self.input.open_all(&names)?;
        let mut whole = documents.remove(0);
        for (number, other) in documents.iter().enumerate() {
            whole = combined(&whole, other, &self.at.get(number).cloned().unwrap_or_default(), mode)?;
        }
        destination.save(&whole)
    }
}
