//! Macrocell: a quadtree, one node to a line, children first.

use std::sync::Arc;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{self, Tree};
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use num_bigint::BigInt;

use super::found::{Found, NO_CELLS};
use super::lines::{Lines, decode};
use super::runs::Fault;
use super::timeline::Timeline;
use super::{ReadError, markup};
use crate::limits;
use crate::stamp::big_number;

/// Up to 8×8 cells: for each bit of the state, a byte to a row.
type Small = [u64; 8];

/// What a line says.
#[derive(Clone, Copy)]
enum Line {
    Picture(u64),
    /// States at level 1, and otherwise the numbers of nodes.
    Branch([u32; 4]),
}

enum Node {
    Picture(u64),
    /// Smaller than a leaf: an index into `smalls`.
    Small(usize),
    Tree(Tree),
}

/// Lines are checked as they are read, and built in batches, so that the cache misses of building overlap.
const BATCH: usize = 256;

/// The empty node 0 comes first in each list.
struct Nodes {
    levels: Vec<u32>,
    is_child: Vec<bool>,
    built: Vec<Node>,
    waiting: Vec<Line>,
    smalls: Vec<Small>,
}

/// Reads from the line after `[M2]`.
pub(super) fn read(mut lines: Lines) -> Result<Found, ReadError> {
    let (mut found, mut nodes, mut timeline) = (Found::default(), Nodes::new(), None::<Timeline>);
    let quoted = lines.bytes().trim_ascii_start().starts_with(b">");
    let (mut last_line, stated_level) = (lines.number(), root_level(&lines.text()));
    while lines.advance()? {
        let line = lines.bytes().trim_ascii_end();
        let start =
            line.iter().take_while(|&&byte| byte.is_ascii_whitespace() || quoted && byte == b'>').count();
        match &line[start..] {
            [] => {}
            [b'#', b'R', rule @ ..] => found.rule = Some((decode(rule).trim().to_owned(), lines.number())),
            [b'#', b'G', number @ ..] => {
                found.generation = big_number(&decode(number).trim().replace(',', ""), "the generation")
                    .map_err(|cause| lines.fault(start, cause))?;
            }
            [b'#', b'F', b'R', b'A', b'M', b'E', b'S', b' ', fields @ ..] => {
                timeline = Some(Timeline::new(&decode(fields)).map_err(|cause| lines.fault(start, cause))?);
            }
            [b'#', b'F', b'R', b'A', b'M', b'E', b' ', fields @ ..] if let Some(timeline) = &mut timeline => {
                let added = timeline.add_frame(&decode(fields), nodes.levels.len() - 1);
                added.map_err(|cause| lines.fault(start, cause))?;
            }
            comment @ [b'#', ..] => found.about.add_hash_line(&decode(comment)),
            [b'`' | b'[' | b'<', ..] if markup::bare(&lines.text()).trim().is_empty() => {
                while lines.advance()? {}
            }
            node => {
                nodes.add(node).map_err(|(at, cause)| lines.fault(start + at, cause))?;
                last_line = lines.number();
            }
        }
    }
    let orphan = nodes.is_child[1..].iter().rev().skip(1).any(|&is_child| !is_child);
    let last_level = nodes.levels[nodes.levels.len() - 1];
    let is_truncated = match stated_level {
        Some(stated) => orphan || last_level < stated,
        None => orphan && nodes.levels.iter().rev().skip(1).any(|&level| level >= last_level),
    };
    let mut root = nodes.levels.len() - 1;
    if timeline.as_ref().is_some_and(|timeline| !timeline.is_whole()) {
        return Err(ReadError::on_line(last_line, "it ends before its last frame; the file is truncated"));
    } else if let Some(frame) = timeline.and_then(|timeline| timeline.frame_at(&found.generation)) {
        (root, found.generation) = frame;
        let generation = &found.generation;
        found
            .notes
            .push(format!("of the file's timeline, only the frame at generation {generation} is read"));
    } else if is_truncated {
        return Err(ReadError::on_line(
            last_line,
            "it ends before the root of its nodes; the file is truncated",
        ));
    } else if last_level == 0 && stated_level.is_none() {
        found.notes.push(NO_CELLS.to_owned());
    } else if orphan {
        found.notes.push(
            "some nodes are not part of the last one, and were left out; the file may be truncated"
                .to_owned(),
        );
    }
    found.cells = nodes.into_frame(root).into_pattern();
    Ok(found)
}

/// From the first line as Lifeworks writes it: `[M2] (lifeworks 1.0.0, level 6)`.
fn root_level(first_line: &str) -> Option<u32> {
    first_line.split_once("(lifeworks ")?.1.split_once(", level ")?.1.split_once(')')?.0.parse().ok()
}

impl Nodes {
    fn new() -> Self {
        Self {
            levels: vec![0],
            is_child: vec![true],
            built: vec![Node::Tree(None)],
            waiting: Vec::new(),
            smalls: Vec::new(),
        }
    }

    fn add(&mut self, line: &[u8]) -> Result<(), Fault> {
        let (level, line) = match line[0] {
            b'.' | b'*' | b'$' => (3, Line::Picture(picture(line)?)),
            _ => self.check(numbers(line)?).map_err(|cause| (0, cause))?,
        };
        self.levels.push(level);
        self.is_child.push(false);
        self.waiting.push(line);
        if self.waiting.len() == BATCH {
            self.build_waiting();
        }
        Ok(())
    }

    fn check(&mut self, [level, children @ ..]: [u64; 5]) -> Result<(u32, Line), String> {
        let level = u32::try_from(level).ok().filter(|level| (1..=limits::LEVELS).contains(level));
        let level = level
            .ok_or_else(|| format!("a node's level must be from 1 to the limit of {}", limits::LEVELS))?;
        for child in children {
            if level == 1 {
                u8::try_from(child).map_err(|_| format!("state {child} is past the highest, 255"))?;
                continue;
            }
            match u32::try_from(child).ok().and_then(|child| self.levels.get(child as usize)) {
                None => return Err(format!("node {child} is used before it is defined")),
                Some(&found) if (found != level - 1) & (child != 0) => {
                    return Err(format!("node {child} has level {found}, not {}", level - 1));
                }
                Some(_) => self.is_child[child as usize] = true,
            }
        }
        Ok((level, Line::Branch(children.map(|child| child as u32))))
    }

    fn build_waiting(&mut self) {
        let mut waiting = std::mem::take(&mut self.waiting);
        // Reading each child's size fetches it into the cache.
        let children = waiting
            .iter()
            .filter_map(|line| if let Line::Branch(children) = line { Some(children) } else { None });
        let sizes = children.flatten().map(|&child| match self.built.get(child as usize) {
            Some(Node::Tree(Some(node))) => node.leaf_count() ^ Arc::strong_count(node) as u32,
            _ => 0,
        });
        std::hint::black_box(sizes.fold(0, u32::wrapping_add));
        for line in waiting.drain(..) {
            let node = match line {
                Line::Picture(cells) => Node::Picture(cells),
                Line::Branch(children) => self.branch(self.levels[self.built.len()], children),
            };
            self.built.push(node);
        }
        self.waiting = waiting;
    }

    fn branch(&mut self, level: u32, children: [u32; 4]) -> Node {
        let [nw, ne, sw, se] = children;
        if level > LEAF_LEVEL {
            let tree = |child: u32| {
                if let Node::Tree(tree) = &self.built[child as usize] { tree.clone() } else { None }
            };
            return Node::Tree(tree::branch([tree(nw), tree(ne), tree(sw), tree(se)]));
        }
        if level == LEAF_LEVEL {
            return Node::Tree(self.leaf(children));
        }
        let half = 1 << (level - 1);
        let part = |q: usize, plane: usize| {
            if level == 1 { u64::from(children[q] >> plane & 1) } else { self.plane(children[q], plane) }
        };
        let joined =
            std::array::from_fn(|plane| (0..4).map(|q| part(q, plane) << (half * (q / 2 * 8 + q % 2))).sum());
        self.smalls.push(joined);
        Node::Small(self.smalls.len() - 1)
    }

    /// One plane of a node smaller than a leaf.
    #[inline]
    fn plane(&self, node: u32, plane: usize) -> u64 {
        match self.built[node as usize] {
            Node::Picture(cells) if plane == 0 => cells,
            Node::Small(index) => self.smalls[index][plane],
            _ => 0,
        }
    }

    fn leaf(&self, parts: [u32; 4]) -> Tree {
        let is_used = |&plane: &usize| {
            !self.smalls.is_empty() && parts.iter().any(|&part| self.plane(part, plane) != 0)
        };
        tree::leaf(Leaf::from_planes((1..8).rfind(is_used).unwrap_or(0) + 1, |plane| {
            let rows: [_; 4] = std::array::from_fn(|q| self.plane(parts[q], plane).to_le_bytes());
            std::array::from_fn(|y| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]))
        }))
    }

    /// The top-left cell of the root's SE quadrant is (0, 1).
    fn into_frame(mut self, node: usize) -> Frame {
        self.build_waiting();
        let root = match &self.built[node] {
            Node::Tree(None) => return Frame::default(),
            Node::Tree(tree) => tree.clone(),
            _ => self.leaf([node as u32, 0, 0, 0]),
        };
        let left = -(BigInt::from(1) << (self.levels[node] - 1));
        Frame { root, top: &left + 1, left }
    }
}

fn picture(line: &[u8]) -> Result<u64, Fault> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for (at, &byte) in line.iter().enumerate() {
        // Which of the three comes next cannot be predicted, so nothing branches on it.
        let (ends_row, is_live) = (byte == b'$', byte == b'*');
        let is_cell = is_live | (byte == b'.');
        if !(ends_row | is_cell & (x | y < 8)) {
            let cause = if is_cell {
                "a leaf node is at most 8 cells wide and high"
            } else {
                "a leaf node is written with ., * and $ alone"
            };
            return Err((at, cause.to_owned()));
        }
        cells |= u64::from(is_live) << ((8 * y + x) % 64);
        (x, y) = ((x + 1) * usize::from(is_cell), y + usize::from(ends_row));
    }
    Ok(cells)
}

fn numbers(line: &[u8]) -> Result<[u64; 5], Fault> {
    let fault = |at| (at, "a node is five whole numbers: its level and its four quadrants".to_owned());
    let (mut numbers, mut at) = ([0u64; 5], 0);
    for number in &mut numbers {
        let start = at;
        while let Some(digit @ b'0'..=b'9') = line.get(at) {
            *number = number.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            at += 1;
        }
        if at == start {
            return Err(fault(at));
        }
        while let Some(b' ' | b'\t') = line.get(at) {
            at += 1;
        }
    }
    if at == line.len() || markup::tag_length(&line[at..]).is_some() { Ok(numbers) } else { Err(fault(at)) }
}
