//! `lifeworks watch`

mod session;
mod shapes;
mod view;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::Arc;

use clap::ValueHint;
use lifeworks::BigUint;
use lifeworks::internal::layer::{Layer, LayerError, Workspace};

use self::session::Session;
use crate::failure::Failure;
use crate::input::Input;
use crate::resources::EngineAndLimits;
use crate::terminal::Screen;
use crate::{help, numbers};

const EXAMPLES: &str = "\
Examples:
  lifeworks watch acorn
  lifeworks watch soup:200x100 --rule \"Brian's Brain\"
  lifeworks watch 'gosper gun' -g 1e30 --paused

The keys are Golly's; ? lists them, and q quits.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Arguments {
    #[arg(help = help::PATTERN, value_hint = ValueHint::FilePath)]
    pattern: OsString,
    /// Advance by this many generations first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::generations, allow_negative_numbers = true)]
    generations: BigUint,
    /// Wait for Enter before playing
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    running: EngineAndLimits,
    #[command(flatten)]
    input: Input,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // Keys are read from the terminal itself, so the pattern may come through a pipe.
    if !std::io::stdout().is_terminal() {
        return Err(Failure::Input(
            "watch needs a terminal; `lifeworks render` makes an animation in a file".to_owned(),
        ));
    }
    let document = arguments.input.open(&arguments.pattern)?.into_document();
    let workspace = Arc::new(Workspace::new(arguments.running.resources()));
    let target = document.generation() + &arguments.generations;
    let mut layer = Layer::new(document, &workspace)?.without_undo();
    layer.go_to(target, None)?;
    Session::new(&mut layer, !arguments.paused).play(layer, &mut Screen::open()?)
}

impl From<LayerError> for Failure {
    fn from(error: LayerError) -> Self {
        match error {
            LayerError::Setup(error) => error.into(),
            other => Self::Input(other.to_string()),
        }
    }
}
