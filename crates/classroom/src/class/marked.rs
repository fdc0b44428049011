//! One student's result, in a few words.

use std::path::Path;

use serde_json::{Value, json};

use crate::BoardCheck;
use crate::check::{CRASHED, Verdict};
use crate::report::Report;
use crate::words::counted;

/// From the best to the worst.
pub const VERDICTS: [&str; 6] = ["correct", "correct so far", "unfinished", "crashed", "wrong", "unreadable"];

const SOURCE_EXTENSIONS: [&str; 13] =
    ["c", "class", "cpp", "cs", "go", "h", "jar", "java", "js", "o", "py", "pyc", "rs"];

/// Whether a file is named like a program, and so is not what one printed.
pub fn is_program(path: &Path) -> bool {
    path.extension().is_some_and(|own| SOURCE_EXTENSIONS.iter().any(|source| own == *source))
}

/// One file and its check.
pub struct Marked {
    /// What the file is called.
    pub name: String,
    /// The check, or the reason why there is none.
    pub outcome: Result<BoardCheck, String>,
    /// The generation that the run was to reach, or 0.
    pub goal: u64,
}

impl Marked {
    /// Checks a file. Its name stands in the reports as it is given.
    #[cfg(feature = "fs")]
    pub fn of(checker: &crate::BoardChecker, path: &Path) -> Self {
        let outcome = match is_program(path) {
            true => Err("it is a program; run it, and pipe what it prints into `lifeworks board --check -`"
                .to_owned()),
            false => std::fs::File::open(path)
                .map_err(|error| format!("cannot read it: {error}"))
                .and_then(|file| checker.read(file).map_err(|error| error.to_string())),
        };
        Self { name: path.to_string_lossy().into_owned(), outcome, goal: 0 }
    }

    /// Whether it may be a start, as it is neither a run nor what is left of one that crashed.
    pub fn may_be_start(&self) -> bool {
        self.outcome.as_ref().is_err_and(|cause| !cause.starts_with(CRASHED))
    }

    /// The last generation of a run that is right, but stops before its goal.
    pub fn stops_at(&self) -> Option<u64> {
        match self.outcome.as_ref().ok()?.verdict {
            Verdict::Right { last, .. } if last < self.goal => Some(last),
            _ => None,
        }
    }

    /// One of [`VERDICTS`].
    pub fn verdict(&self) -> &'static str {
        match &self.outcome {
            Ok(check) if !check.is_correct() => "wrong",
            Ok(check) if Report::of(check).crash.is_some() => "crashed",
            Ok(_) if self.stops_at().is_some() => "unfinished",
            Ok(check) if !check.untested().is_empty() || check.hint.is_some() => "correct so far",
            Ok(_) => "correct",
            Err(_) => "unreadable",
        }
    }

    /// A few words to go with the verdict.
    pub fn details(&self) -> String {
        let (check, report) = match &self.outcome {
            Ok(check) => (check, Report::of(check)),
            Err(cause) => return cause.clone(),
        };
        let mut details = Vec::new();
        if let Some(passed) = report.passed {
            let goal = self.stops_at().map(|_| format!(" of {}", self.goal)).unwrap_or_default();
            details.push(format!("to generation {}{goal}", passed.last_generation));
            details.extend(
                (!report.untested.is_empty())
                    .then(|| format!("{} untested", counted(report.untested.len(), "bug"))),
            );
        }
        if let Some(failed) = report.failed {
            let ways: Vec<String> = failed.explanations.iter().map(|bugs| bugs.join(" with ")).collect();
            let bugs = match &ways[..] {
                [] if check.difference().is_some_and(|wrong| wrong.before.is_none()) => {
                    "not the start".to_owned()
                }
                [] => "no known bug".to_owned(),
                [first, _, _, _, ..] => format!("{first}, or {} other ways", ways.len() - 1),
                _ => ways.join(" or "),
            };
            details.push(format!("generation {}: {bugs}", failed.generation));
        }
        details.extend(check.hint.iter().filter_map(|hint| Some(hint.split('.').next()?.to_lowercase())));
        details.extend(report.crash.map(|crash| format!("crashed at line {} of its output", crash.line)));
        details.join("; ")
    }

    pub(super) fn json(&self) -> Value {
        let mut object = json!({"file": self.name, "verdict": self.verdict()});
        let rest = match &self.outcome {
            Ok(check) => json!(Report::of(check)),
            Err(cause) => json!({"correct": null, "error": cause}),
        };
        if let (Value::Object(object), Value::Object(rest)) = (&mut object, rest) {
            object.extend(rest);
        }
        object
    }
}

/// `3 files: 2 correct, 1 wrong.`
pub fn summary(class: &[Marked]) -> String {
    let verdicts: Vec<&str> = class.iter().map(Marked::verdict).collect();
    let count = |verdict: &str| {
        let count = verdicts.iter().filter(|own| **own == verdict).count();
        (count > 0).then(|| format!("{count} {verdict}"))
    };
    let counts = VERDICTS.into_iter().filter_map(count);
    format!("{}: {}.", counted(class.len(), "file"), counts.collect::<Vec<_>>().join(", "))
}
