//! The quiz, held to what `identify` finds.

use std::collections::HashSet;
use std::time::Duration;

use lifeworks_analysis::Identifier;
use lifeworks_classroom::quiz::{Level, Quiz};

#[test]
fn the_quiz_marks_the_right_answers_and_repeats_with_its_seed() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let questions: Vec<_> = Quiz::new(level, 7).take(40).collect();
        assert_eq!(questions, Quiz::new(level, 7).take(40).collect::<Vec<_>>());
        assert_ne!(questions[..5], Quiz::new(level, 8).take(5).collect::<Vec<_>>());
        assert!(questions.iter().map(|question| &question.prompt).collect::<HashSet<_>>().len() >= 3);
        for question in questions {
            let found =
                Identifier::new().timeout(Duration::from_secs(3600)).identify(&question.document).unwrap();
            let truths = [
                found.name.unwrap(),
                found.kind.to_string(),
                found.period.unwrap().to_string(),
                found.speed.map(|speed| speed.to_string()).unwrap_or_default(),
            ];
            let right: Vec<usize> = (0..question.choices.len())
                .filter(|&place| truths.contains(&question.choices[place]))
                .collect();
            assert_eq!(right, [question.answer], "{question:?}");
            assert!(
                question.choices.len() >= 3
                    && question.document.name().is_none()
                    && question.explanation.contains(&truths[0])
            );
        }
    }
}
