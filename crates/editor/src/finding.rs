//! The panel that searches for a parent or a completion, and puts what it finds in place.
//!
//! The page keeps the marks of unknown cells, and holds a find as text until the user says what to do with it.

use lifeworks::{Control, Document, Format, Pattern, Reader};
use lifeworks_format::numbers::{counted, grouped};
use lifeworks_search::{self as search, Completion, Options, Outside, Parent};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::command::{Reply, Subject};
use crate::editor::Editor;
use crate::wire::{Coordinates, Outcome, refuse, text_of};

/// As many as fit in one message.
const MOST_MARKS: u32 = 10_000;

#[derive(Deserialize)]
pub(crate) struct ParentSearch {
    selection: bool,
    generations: u32,
    /// Without one, the cells outside the box are free.
    margin: Option<u32>,
    fewest: bool,
}

#[derive(Deserialize)]
pub(crate) struct CompletionSearch {
    selection: bool,
    unknown: Vec<Coordinates>,
    period: u32,
    moves: (i32, i32),
    margin: u32,
    fewest: bool,
}

/// `replaced` are the cells whose place a find takes, unless that is all of them.
fn answer(outcome: search::Outcome, about: &Document, replaced: Option<Pattern>) -> Outcome<Value> {
    let text = |cells: Pattern| text_of(&Document::new(cells, about.rule().clone()), Format::Macrocell);
    let Some(find) = outcome.finds.into_iter().next() else {
        let sentence = match (outcome.halt, outcome.ruled_out) {
            (None, Some(ruled_out)) => ruled_out,
            _ => "The search ran out of memory, so nothing is ruled out.".to_owned(),
        };
        return Ok(json!({"sentence": sentence}));
    };
    let cells = counted(find.pattern.population(), "cell");
    let found =
        find.identity.map_or_else(|| format!("Found a parent of {cells}."), |identity| identity.to_string());
    let doubt =
        outcome.halt.map(|_| "The search ran out of memory, so there may be a smaller one.".to_owned());
    Ok(json!({
        "sentence": found,
        "more": doubt.or(outcome.ruled_out),
        "cells": text(find.pattern)?,
        "replaces": replaced.map(text).transpose()?,
    }))
}

/// The cells at these places.
fn pattern_at(places: &[Coordinates]) -> Outcome<Pattern> {
    let Some(Coordinates((left, top))) = places.first() else {
        return refuse("mark some cells as unknown first");
    };
    let offset =
        |Coordinates((x, y)): &Coordinates| i64::try_from(x - left).ok().zip(i64::try_from(y - top).ok());
    match places.iter().map(offset).collect::<Option<Vec<_>>>() {
        Some(offsets) => Ok(Pattern::from_cells(offsets).translated(left.clone(), top.clone())),
        None => refuse("the unknown cells are too far apart"),
    }
}

impl Editor {
    fn search_options(&self) -> Options {
        Options { resources: self.resources(), ..Options::default() }
    }

    pub(crate) fn find_parent(&self, tab: u64, asked: &ParentSearch, control: &Control) -> Outcome<Value> {
        let target = self.document(tab, Subject { selection: asked.selection, start: false })?;
        let parent = Parent {
            target: target.pattern().clone(),
            generations: asked.generations,
            outside: asked.margin.map_or(Outside::Free, Outside::Margin),
            fewest_cells: asked.fewest,
        };
        let outcome = search::find_parent(target.rule(), &parent, &self.search_options(), control)?;
        answer(outcome, &target, asked.selection.then_some(parent.target))
    }

    pub(crate) fn complete(&self, tab: u64, asked: &CompletionSearch, control: &Control) -> Outcome<Value> {
        let (whole, unknown) = (self.document(tab, Subject::default())?, pattern_at(&asked.unknown)?);
        let known =
            self.document(tab, Subject { selection: asked.selection, start: false })?.pattern().clone();
        let replaced = asked.selection.then(|| &known | &(whole.pattern() & &unknown));
        let completion = Completion {
            known,
            unknown,
            period: asked.period,
            displacement: asked.moves,
            margin: asked.margin,
            fewest_cells: asked.fewest,
        };
        answer(
            search::complete(whole.rule(), &completion, &self.search_options(), control)?,
            &whole,
            replaced,
        )
    }

    /// The selected cells that are dead, for the page to mark.
    pub(crate) fn empty_cells(&self, id: u64) -> Outcome<Value> {
        let (selection, cells) = self.read(id, |tab| (tab.selected(), tab.pattern().clone()))?;
        let selection = selection?;
        let area = &selection.area;
        let size = u32::try_from(area.width() * area.height()).ok().zip(usize::try_from(area.width()).ok());
        let Some((count, width)) = size.filter(|size| size.0 <= MOST_MARKS) else {
            return refuse(format!("no more than {} cells can be marked", grouped(MOST_MARKS)));
        };
        let full = Pattern::from_array(&vec![1; count as usize], width)
            .translated(area.left().clone(), area.top().clone());
        let empty = selection.inside(&(&full - &cells)).cells(count.into())?;
        Ok(empty.iter().map(|cell| json!([cell.x.to_string(), cell.y.to_string()])).collect())
    }

    /// One edit. The generation stays.
    pub(crate) fn put_find(&self, id: u64, cells: &str, replaces: Option<&str>) -> Outcome<Reply> {
        let read = |text: &str| Reader::new().read(text.as_bytes()).map(|reading| reading.into_document());
        let (find, replaced) = (read(cells)?, replaces.map(read).transpose()?);
        self.change(id, |tab| {
            tab.layer.freeze();
            let is_gone = |replaced: &Document| !(replaced.pattern() - tab.pattern()).is_empty();
            if tab.layer.rule() != find.rule() || replaced.as_ref().is_some_and(is_gone) {
                return refuse("the pattern has changed since the search, so open the find in a new tab");
            }
            let rest = replaced.map_or_else(Pattern::default, |replaced| tab.pattern() - replaced.pattern());
            if !(&rest & find.pattern()).is_empty() {
                return refuse("that would lie on top of other cells, so open it in a new tab");
            }
            let reply = tab.edit(&rest | find.pattern(), None)?;
            // The selection goes with its cells, so that their parent can be asked for in turn.
            if tab.layer.selection().is_some() {
                tab.layer.select(find.pattern().bounds().map(Into::into));
            }
            Ok(reply)
        })
    }
}
