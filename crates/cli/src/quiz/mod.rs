//! `lifeworks quiz`

mod lines;
mod screen;

use std::io::Write;
use std::num::NonZeroU16;

use clap::ValueEnum;
use lifeworks::internal::quiz::{Level, Question, Quiz};
use sha2::{Digest, Sha256};

use crate::failure::Failure;
use crate::layout::shell_word;
use crate::{numbers, terminal};

const EXAMPLES: &str = "\
Examples:
  lifeworks quiz
  lifeworks quiz --level hard --questions 20
  lifeworks quiz --seed monday     # the same questions for a whole class";

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    /// The commonest patterns
    Easy,
    /// All small patterns, and speeds too
    Medium,
    /// Larger and rarer ones, with wrong answers that are close
    Hard,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How hard the questions are
    #[arg(long, default_value = "easy", ignore_case = true)]
    level: LevelName,
    /// How many to ask
    #[arg(short = 'n', long, value_name = "N", default_value = "10", value_parser = numbers::count::<NonZeroU16>)]
    questions: NonZeroU16,
    /// Any text; the same seed gives the same questions [default: a random one]
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Print lines and read answers as lines, as when not on a terminal
    #[arg(long)]
    plain: bool,
}

#[derive(Default)]
struct Score {
    right: usize,
    answered: usize,
    total: usize,
}

impl Score {
    /// Counts an answer, and says what it was worth.
    fn judge(&mut self, question: &Question, choice: usize) -> String {
        self.answered += 1;
        self.right += usize::from(choice == question.answer);
        if choice == question.answer {
            "Right!".to_owned()
        } else {
            format!("No, the answer is {}.", question.choices[question.answer])
        }
    }
}

/// A number stands for itself, so that it gives the same questions as in the library.
fn seed_number(seed: &str) -> u64 {
    let hashed = |_| u64::from_be_bytes(*Sha256::digest(seed).first_chunk().expect("a digest has 32 bytes"));
    seed.parse().unwrap_or_else(hashed)
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (level, level_name) = match arguments.level {
        LevelName::Easy => (Level::Easy, "easy"),
        LevelName::Medium => (Level::Medium, "medium"),
        LevelName::Hard => (Level::Hard, "hard"),
    };
    let seed = arguments.seed.clone().unwrap_or_else(|| fastrand::u64(..100_000).to_string());
    let mut score = Score { total: arguments.questions.get().into(), ..Score::default() };
    let questions = Quiz::new(level, seed_number(&seed)).take(score.total);
    if arguments.plain || !terminal::is_interactive() {
        crate::interrupt::install();
        lines::play(questions, &mut score)?;
    } else {
        screen::play(questions, &mut score)?;
    }
    let again = format!(
        "lifeworks quiz --level {level_name} --questions {} --seed {}",
        score.total,
        shell_word(&seed)
    );
    Ok(writeln!(
        std::io::stdout(),
        "Score: {} of {}\nThe same questions again: {again}",
        score.right,
        score.answered
    )?)
}
