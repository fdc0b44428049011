//! Carrying a plan out, and putting its finds into words.

use std::collections::HashMap;
use std::sync::Arc;

use lifeworks_analysis::ash::Classifier;
use lifeworks_search::listing::{self, Listed, Share, Standing};
use lifeworks_search::{self as search, Answers, Options, Part, Problem, Saved};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[cfg(feature = "fs")]
use super::checkpoint::Checkpoint;
use super::findings::{leaving, parent_description};
use super::json::{from_json, to_json};
use super::plan::{Cases, Plan};
use super::progress::{News, Progress};
use super::{Find, FindError, Finder, Findings, Leftover};
use crate::{Control, Document, Identifier, Identity, Kind, Rule};

const LISTING: &str = "listing";

/// What a checkpoint holds.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum State {
    #[default]
    Unbegun,
    Solving(Saved),
    /// With the number of tasks, which tells if another version would cut the search otherwise.
    Listing(usize, Standing),
    /// How many parts there are, and the findings of those that are done.
    Parts(u32, Vec<(u32, Value)>),
    Finished(Value),
}

/// Without files, there is never one.
#[cfg(not(feature = "fs"))]
struct Checkpoint;

#[cfg(not(feature = "fs"))]
impl Checkpoint {
    fn open(_: &Finder) -> Result<(Self, State), FindError> {
        Ok((Self, State::Unbegun))
    }

    fn save(&self, _: impl FnOnce() -> State) {}

    fn save_if_due(&self, _: impl FnOnce() -> State) {}
}

pub(super) fn cut_otherwise() -> FindError {
    let cause =
        "the checkpoint is of the same search, but cut into other parts; delete it, or name another file";
    FindError::Unsuitable(cause.to_owned())
}

pub(super) fn run(finder: &Finder, control: &Control) -> Result<Findings, FindError> {
    let plan = Plan::of(&finder.request)?;
    let (checkpoint, state) = Checkpoint::open(finder)?;
    let checkpoint = Arc::new(checkpoint);
    let findings = match (plan, state) {
        (_, State::Finished(findings)) => return from_json(&findings).ok_or_else(cut_otherwise),
        (Plan::Solve(problem), State::Unbegun) => solve(finder, &problem, None, &checkpoint, control),
        (Plan::Solve(problem), State::Solving(saved)) => {
            solve(finder, &problem, Some(saved), &checkpoint, control)
        }
        (Plan::List(cases), State::Unbegun) => list(finder, &cases, None, &checkpoint, control),
        (Plan::List(cases), State::Listing(tasks, standing)) => {
            list(finder, &cases, Some((tasks, standing)), &checkpoint, control)
        }
        _ => Err(cut_otherwise()),
    }?;
    if findings.halt.is_none() {
        checkpoint.save(|| State::Finished(to_json(&findings)));
    }
    Ok(findings)
}

fn identified(document: Document, identity: Identity) -> Find {
    let description = identity.to_string();
    Find { document, description, name: identity.name, apgcode: identity.apgcode, leaves: None }
}

fn solve(
    finder: &Finder,
    problem: &Problem,
    resume: Option<Saved>,
    checkpoint: &Arc<Checkpoint>,
    control: &Control,
) -> Result<Findings, FindError> {
    let (request, listener, keeper) = (&finder.request, finder.listener.clone(), checkpoint.clone());
    let tell = move |progress: &search::Progress| {
        let (fraction, found) = (progress.fraction, progress.found);
        listener(News::Progress(Progress { fraction, steps: (progress.steps, "step"), found }));
    };
    let keep: search::Listener<Saved> =
        Arc::new(move |saved| keeper.save_if_due(|| State::Solving(saved.clone())));
    let options = Options {
        resources: finder.resources,
        answers: match request.most {
            Some(1) => Answers::First,
            Some(most) => Answers::AtMost(most),
            None => Answers::All,
        },
        part: Part { index: request.part.0 - 1, count: request.part.1 },
        order: request.settings.order.unwrap_or_default(),
        method: request.settings.method,
        resume,
        on_progress: Some(Arc::new(tell)),
        on_checkpoint: finder.checkpoint.as_ref().map(|(_, every)| (*every, keep)),
    };
    let outcome = search::search(&request.rule.0, problem, &options, control).map_err(FindError::of)?;
    if let Some(saved) = outcome.saved {
        checkpoint.save(|| State::Solving(saved));
    }
    let document = |pattern| Document::new(pattern, request.rule.0.clone());
    let find = |find: search::Find| match (document(find.pattern), find.identity) {
        (document, Some(identity)) => identified(document, identity),
        (document, None) => {
            let description = parent_description(&document, request.settings.generations.unwrap_or(1));
            Find { document, description, name: None, apgcode: None, leaves: None }
        }
    };
    let finds = outcome.finds.into_iter().map(find).collect();
    let findings = Findings::new(finds, outcome.ruled_out, outcome.halt, outcome.method.name());
    Ok(Findings { partial: outcome.partial.map(document), ..findings })
}

fn list(
    finder: &Finder,
    cases: &Cases,
    resume: Option<(usize, Standing)>,
    checkpoint: &Checkpoint,
    control: &Control,
) -> Result<Findings, FindError> {
    let (rule, (part, parts)) = (&finder.request.rule.0, finder.request.part);
    let listing = match cases.listing(rule, control) {
        Ok(listing) => listing,
        Err(refusal) => return Findings::refused(refusal, LISTING),
    };
    let most = finder.request.most.unwrap_or(usize::MAX);
    let share = Share { most, part: (part as usize - 1, parts as usize), resources: finder.resources };
    let tasks = share.tasks(&*listing);
    let (saved_tasks, mut standing) = resume.unwrap_or((tasks, Standing::default()));
    if saved_tasks != tasks {
        return Err(cut_otherwise());
    }
    let watch = |standing: &Standing| {
        let (fraction, found) = (Some(standing.done as f64 / tasks as f64), standing.finds.len());
        (finder.listener)(News::Progress(Progress {
            fraction,
            steps: (standing.done as u64, "task"),
            found,
        }));
        checkpoint.save_if_due(|| State::Listing(tasks, standing.clone()));
    };
    let halt = listing::list(&*listing, share, &mut standing, control, &watch).err();
    checkpoint.save(|| State::Listing(tasks, standing.clone()));

    let ruled_out = (halt.is_none() && standing.finds.len() < most).then(|| {
        let other = if standing.finds.is_empty() { "" } else { "other " };
        let place = if parts > 1 {
            format!("part {part} of {parts} of the search has")
        } else {
            "there is".to_owned()
        };
        format!("In {rule} {place} no {other}{}.", listing.scope())
    });
    let mut describer = Describer::new(rule, cases);
    let finds =
        standing.finds.iter().take(most).map(|listed| describer.find(listed)).collect::<Result<_, _>>()?;
    Ok(Findings::new(finds, ruled_out, halt, LISTING))
}

/// Puts a listing's finds into words.
struct Describer<'a> {
    rule: &'a Rule,
    cases: &'a Cases,
    classifier: Classifier,
    names: HashMap<String, Option<String>>,
}

impl<'a> Describer<'a> {
    fn new(rule: &'a Rule, cases: &'a Cases) -> Self {
        Self { rule, cases, classifier: Classifier::new(rule, Control::new()), names: HashMap::new() }
    }

    fn find(&mut self, listed: &Listed) -> Result<Find, FindError> {
        let mut pattern = listed.pattern();
        if let Cases::Catalysts(catalysis) = self.cases
            && let Some(bounds) = catalysis.reaction.bounds()
        {
            pattern = pattern.translated(bounds.left().clone(), bounds.top().clone());
        }
        let document = Document::new(pattern, self.rule.clone());
        let Some(codes) = &listed.leaves else {
            let resources = crate::Resources::new().threads(std::num::NonZeroUsize::MIN).memory(1 << 26);
            let identity = Identifier::new().resources(resources).identify(&document).ok();
            let still = identity.filter(|identity| identity.kind == Kind::StillLife);
            let bug = || FindError::Bug("a find is not still, which is a bug in Lifeworks".to_owned());
            return still.map(|identity| identified(document, identity)).ok_or_else(bug);
        };
        let mut leaves: Vec<_> =
            codes.chunk_by(PartialEq::eq).map(|same| self.object(&same[0], same.len())).collect();
        leaves.sort_by_key(|object| std::cmp::Reverse(object.count));
        Ok(Find { document, description: leaving(&leaves), name: None, apgcode: None, leaves: Some(leaves) })
    }

    fn object(&mut self, code: &str, count: usize) -> Leftover {
        let name = self.names.entry(code.to_owned()).or_insert_with(|| self.classifier.specimen(code)?.name);
        Leftover { apgcode: code.to_owned(), name: name.clone(), count: count as u64 }
    }
}
