//! Stopping, resuming and keeping to a memory limit.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lifeworks_engine::{Control, Halt};
use lifeworks_search::{
    Answers, Extent, Method, Options, Outcome, Problem, Saved, SearchError, Symmetry, Verdict, search,
};

use crate::{options, oscillator, ship, solve};

fn endless() -> Problem {
    Problem::Ship(ship(19, (1, 0), Extent::Width(9), Symmetry::None))
}

/// One short spell of work, since the deadline has already passed.
fn one_spell(problem: &Problem, options: &Options) -> Result<Outcome, SearchError> {
    search(&"Life".parse().unwrap(), problem, options, &Control::new().with_deadline(Instant::now()))
}

fn through_json(saved: &Saved) -> Saved {
    serde_json::from_str(&serde_json::to_string(saved).unwrap()).unwrap()
}

fn codes(outcome: &Outcome) -> BTreeSet<Option<String>> {
    outcome.finds.iter().map(|find| find.identity.as_ref().unwrap().apgcode.clone()).collect()
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_the_same() {
    let boxed = Problem::Ship(ship(4, (2, 0), Extent::Box(6, 7), Symmetry::None));
    let strip = Problem::Ship(ship(4, (1, 0), Extent::Width(12), Symmetry::Even));
    for (problem, method, answers) in [
        (&boxed, Method::Rows, Answers::All),
        (&strip, Method::Rows, Answers::First),
        (&strip, Method::Backtracking, Answers::First),
        (&oscillator(2, (5, 6), Symmetry::None), Method::Backtracking, Answers::All),
        (&oscillator(2, (6, 6), Symmetry::HalfTurn), Method::Learning, Answers::All),
    ] {
        let mut options = options(method, answers);
        let whole = solve("Life", problem, &options);
        let mut spells = 0;
        let last = loop {
            spells += 1;
            options.resources = options.resources.threads(NonZeroUsize::new(1 + spells % 3));
            let outcome = one_spell(problem, &options).unwrap();
            let Some(saved) = &outcome.saved else { break outcome };
            assert_eq!((outcome.halt, &outcome.ruled_out), (Some(Halt::Deadline), &None));
            assert_ne!(outcome.verdict, Verdict::None);
            options.resume = Some(through_json(saved));
            if spells == 30 {
                break solve("Life", problem, &options);
            }
        };
        assert!(spells > 2, "{problem:?}");
        assert_eq!(
            (last.verdict, codes(&last), last.ruled_out),
            (whole.verdict, codes(&whole), whole.ruled_out)
        );
    }
}

#[test]
fn a_long_search_reports_and_saves_until_it_is_cancelled() {
    let (control, steps) = (Control::new(), Arc::new(Mutex::new(0)));
    let (to_cancel, heard) = (control.clone(), steps.clone());
    let options = Options {
        on_progress: Some(Arc::new(move |progress| *heard.lock().unwrap() = progress.steps)),
        on_checkpoint: Some((Duration::ZERO, Arc::new(move |_| to_cancel.cancel()))),
        ..options(None, Answers::First)
    };
    let outcome = search(&"Life".parse().unwrap(), &endless(), &options, &control).unwrap();
    assert_eq!(
        (outcome.verdict, outcome.halt, outcome.ruled_out),
        (Verdict::Unknown, Some(Halt::Cancelled), None)
    );
    assert!(outcome.partial.is_some() && outcome.saved.is_some());
    assert!((1..=outcome.steps).contains(&steps.lock().unwrap()));
}

#[test]
fn forgetting_states_for_want_of_memory_changes_no_answer() {
    let problem = Problem::Ship(ship(3, (1, 0), Extent::Width(9), Symmetry::None));
    let mut options = options(None, Answers::First);
    options.resources = options.resources.memory(4 << 20);
    assert_eq!(solve("Life", &problem, &options).verdict, Verdict::None);
}
