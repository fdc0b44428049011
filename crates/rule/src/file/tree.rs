//! The `@TREE` section of a rule file.

use super::{Fault, Line};
use crate::error::{Parsed, number};
use crate::transition::{Lookup, Source, Tree};

pub(super) fn parse(lines: &[Line], title_line: usize) -> Result<Lookup, Fault> {
    let (settings, nodes): (Vec<Line>, Vec<Line>) = lines.iter().partition(|line| line.1.contains('='));
    let setting = |name: &str, allowed| {
        let (line, value) = super::setting(&settings, &[name])
            .ok_or_else(|| (title_line, format!("the tree must first give \"{name}=\"")))?;
        number(value, name, allowed).map_err(|cause| (line, cause))
    };
    let states = setting("num_states", 2..=256)?;
    let places: &'static [usize] = match setting("num_neighbors", 4..=8)? {
        4 => &[1, 3, 5, 7, 4],
        8 => &[0, 2, 6, 8, 1, 3, 5, 7, 4],
        _ => return Err((title_line, "num_neighbors must be 4 or 8".to_owned())),
    };
    let stated = setting("num_nodes", 1..=u32::MAX / 256)?;
    let last_line = lines.last().map_or(title_line, |line| line.0);
    if nodes.len() != stated as usize {
        return Err((last_line, format!("num_nodes is {stated}, but the tree has {} nodes", nodes.len())));
    }
    let (mut entries, mut depths) = (Vec::new(), Vec::new());
    for (line, text) in nodes {
        let depth = node(text, states, &depths, &mut entries).map_err(|cause| (line, cause))?;
        depths.push(depth);
    }
    if depths.last() != Some(&(places.len() as u32)) {
        return Err((last_line, format!("the last node is the root, and must have depth {}", places.len())));
    }
    let tree = Tree { places, entries, root: (stated - 1) * states };
    Ok(Lookup { states: states as u16, cells: places, source: Source::Tree(tree) })
}

/// Adds one node's entries and returns its depth.
fn node(text: &str, states: u32, depths: &[u32], entries: &mut Vec<u32>) -> Parsed<u32> {
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.len() != states as usize + 1 {
        return Err(format!("a node is a depth and {states} entries, not {}", words.len() - 1));
    }
    let depth = number(words[0], "a node's depth", 1..=9)?;
    for word in &words[1..] {
        entries.push(if depth == 1 {
            number(word, "a state", 0..=states - 1)?
        } else {
            let child = number(word, "a node's number", 0..=u32::MAX)?;
            if depths.get(child as usize) != Some(&(depth - 1)) {
                return Err(format!("node {child} is not an earlier node of depth {}", depth - 1));
            }
            child * states
        });
    }
    Ok(depth)
}
