use std::path::Path;

use lifeworks::internal::quiz::{Level, Quiz};

use crate::lifeworks_in;
use crate::terminal::Terminal;

fn letter(place: usize) -> String {
    char::from(b'a' + place as u8).to_string()
}

#[test]
fn the_quiz_is_played_in_a_terminal() {
    let mut terminal = Terminal::start("quiz --level medium --seed 11 --questions 4");
    for (number, question) in (1..=4).zip(Quiz::new(Level::Medium, 11)) {
        terminal.wait_for(&format!("Question {number} of 4"));
        terminal.wait_for(&format!("  b  {}", question.choices[1]));
        if number == 1 {
            // It runs by itself.
            terminal.wait_until(|screen| {
                !screen.contents().contains("Generation 0") && screen.contents().contains('█')
            });
        }
        let is_right = number != 3;
        terminal.press(&letter(if is_right { question.answer } else { (question.answer + 1) % 3 }));
        terminal.wait_for(if is_right { "Right!" } else { "No, the answer is" });
        terminal.wait_for("This is the");
        terminal.press("\r");
    }
    assert_eq!(terminal.finish(), 0);
    terminal.wait_for("Score: 3 of 4");
}

#[test]
fn control_c_gives_the_terminal_back() {
    let mut terminal = Terminal::start("quiz");
    terminal.wait_for("Question 1 of 10");
    terminal.press("\x03");
    assert_eq!(terminal.finish(), 130);
}

#[test]
fn through_a_pipe_answers_are_lines() {
    let questions: Vec<_> = Quiz::new(Level::Easy, 3).take(2).collect();
    let answers = format!(
        "what?\n{}\r\n{}\n",
        letter(questions[0].answer),
        questions[1].choices[questions[1].answer].to_uppercase()
    );
    let outcome = lifeworks_in(Path::new("."), "quiz --seed 3 -n 5", &answers);
    assert!(
        outcome.out.contains("Type the letter") && outcome.out.contains("Score: 2 of 2"),
        "{}",
        outcome.out
    );
}

#[test]
fn any_text_is_a_seed() {
    let [first, again, other] = ["monday", "monday", "tuesday"].map(|seed| {
        lifeworks_in(Path::new("."), &format!("quiz --seed {seed}"), "a\na\n").out.replace(seed, "")
    });
    assert!(first == again && first != other);
}
