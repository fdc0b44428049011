//! The quiz as plain lines, for a pipe or a screen reader. Time is shown by one generation after another.

use std::io::{BufRead, Write};

use lifeworks::Universe;
use lifeworks::internal::quiz::Question;

use super::Score;
use crate::drawing::drawing;
use crate::failure::Failure;
use crate::layout::paragraph;

const GENERATIONS_SHOWN: u64 = 16;

fn show(question: &Question, out: &mut impl Write) -> Result<(), Failure> {
    let rule = question.document.rule();
    let mut universe = Universe::new(question.document.pattern().clone(), rule.clone())?;
    // Always some way past the period, which would otherwise be given away.
    for generation in 0..=(question.period + 1).next_multiple_of(4).min(GENERATIONS_SHOWN) {
        let Some((bounds, cells)) = universe.bounds().zip(drawing(&universe.pattern(), rule)) else { break };
        writeln!(out, "Generation {generation}, top left ({}, {})\n{cells}\n", bounds.left(), bounds.top())?;
        _ = universe.advance(1u8);
    }
    writeln!(out, "{}", question.prompt)?;
    Ok((b'a'..)
        .zip(&question.choices)
        .try_for_each(|(letter, choice)| writeln!(out, "  {}  {choice}", char::from(letter)))?)
}

/// Takes a choice's letter or its text. `None` at the end of the input, or on `q`.
fn read_choice(question: &Question, out: &mut impl Write) -> Result<Option<usize>, Failure> {
    for line in std::io::stdin().lock().split(b'\n') {
        let answer = String::from_utf8_lossy(&line?).trim().to_lowercase();
        let is_meant = |(letter, choice): (u8, &String)| {
            answer.as_bytes() == [letter] || answer == choice.to_lowercase()
        };
        match (b'a'..).zip(&question.choices).position(is_meant) {
            None if answer != "q" => writeln!(out, "Type the letter of an answer, or q to stop.")?,
            choice => return Ok(choice),
        }
    }
    Ok(None)
}

pub fn play(questions: impl Iterator<Item = Question>, score: &mut Score) -> Result<(), Failure> {
    let mut out = std::io::stdout().lock();
    for question in questions {
        writeln!(out, "Question {} of {}\n", score.answered + 1, score.total)?;
        show(&question, &mut out)?;
        let Some(choice) = read_choice(&question, &mut out)? else { break };
        writeln!(
            out,
            "{}\n",
            paragraph(&format!("{} {}", score.judge(&question, choice), question.explanation))
        )?;
    }
    Ok(())
}
