//! Macrocell: a quadtree, one node to a line, children first.

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::tree::{self, Tree};
use lifeworks_pattern::{LEAF_LEVEL, Leaf};
use num_bigint::BigInt;

use super::found::Found;
use super::lines::{Lines, decode};
use super::runs::Fault;
use super::{ReadError, markup};
use crate::limits;
use crate::stamp::big_number;

/// Up to 8×8 cells: for each bit of the state, a byte to a row.
type Small = [u64; 8];

enum Node {
    /// Smaller than a leaf: an index into `smalls`.
    Small(usize),
    Tree(Tree),
}

#[derive(Default)]
struct Nodes {
    /// Each with its level. Node 1 is first.
    nodes: Vec<(u32, Node)>,
    smalls: Vec<Small>,
    is_child: Vec<bool>,
}

/// Reads from the line after `[M2]`.
pub(super) fn read(mut lines: Lines) -> Result<Found, ReadError> {
    let (mut found, mut nodes, mut timeline) = (Found::default(), Nodes::default(), false);
    let quoted = lines.bytes().trim_ascii_start().starts_with(b">");
    let mut last_line = lines.number();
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
            frame if frame.starts_with(b"#FRAME") => timeline = true,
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
    let orphan = nodes.is_child.iter().rev().skip(1).any(|&is_child| !is_child);
    let highest = |among: &[(u32, Node)]| among.iter().map(|node| node.0).max();
    if timeline {
        found.notes.push("the file's timeline is left out; this is its last pattern".to_owned());
    } else if orphan && nodes.nodes.split_last().is_some_and(|(root, others)| highest(others) >= Some(root.0))
    {
        return Err(ReadError::on_line(
            last_line,
            "the last node is not the root of the others; the file is truncated",
        ));
    } else if orphan {
        found.notes.push(
            "some nodes are not part of the last one, and were left out; the file may be truncated"
                .to_owned(),
        );
    }
    found.cells = nodes.into_frame().into();
    Ok(found)
}

impl Nodes {
    fn add(&mut self, line: &[u8]) -> Result<(), Fault> {
        let node = match line[0] {
            b'.' | b'*' | b'$' => (3, self.small(picture(line)?)),
            _ => self.branch(numbers(line)?).map_err(|cause| (0, cause))?,
        };
        self.nodes.push(node);
        self.is_child.push(false);
        Ok(())
    }

    fn small(&mut self, cells: Small) -> Node {
        self.smalls.push(cells);
        Node::Small(self.smalls.len() - 1)
    }

    fn branch(&mut self, [level, children @ ..]: [usize; 5]) -> Result<(u32, Node), String> {
        let level = u32::try_from(level).ok().filter(|level| (1..=limits::LEVELS).contains(level));
        let level = level
            .ok_or_else(|| format!("a node's level must be from 1 to the limit of {}", limits::LEVELS))?;
        if level == 1 {
            if let Some(state) = children.iter().find(|&&state| state > 255) {
                return Err(format!("state {state} is past the highest, 255"));
            }
            let bit = |plane: usize, q: usize| (children[q] as u64 >> plane & 1) << (q / 2 * 8 + q % 2);
            return Ok((1, self.small(std::array::from_fn(|plane| (0..4).map(|q| bit(plane, q)).sum()))));
        }
        for &child in children.iter().filter(|&&child| child != 0) {
            match self.nodes.get(child - 1) {
                None => return Err(format!("node {child} is used before it is defined")),
                Some(&(found, _)) if found != level - 1 => {
                    return Err(format!("node {child} has level {found}, not {}", level - 1));
                }
                Some(_) => self.is_child[child - 1] = true,
            }
        }
        let children = children.map(|child| child.checked_sub(1).map(|index| &self.nodes[index].1));
        if level > LEAF_LEVEL {
            let trees =
                children.map(|child| if let Some(Node::Tree(tree)) = child { tree.clone() } else { None });
            return Ok((level, Node::Tree(tree::branch(trees))));
        }
        let parts = children
            .map(|child| if let Some(&Node::Small(index)) = child { &self.smalls[index] } else { &[0; 8] });
        if level == LEAF_LEVEL {
            return Ok((level, Node::Tree(leaf(parts))));
        }
        let half = 1 << (level - 1);
        let joined = std::array::from_fn(|plane| {
            (0..4).map(|q| parts[q][plane] << (half * (q / 2 * 8 + q % 2))).sum()
        });
        Ok((level, self.small(joined)))
    }

    /// The top-left cell of the root's SE quadrant is (0, 1).
    fn into_frame(mut self) -> Frame {
        let Some((level, root)) = self.nodes.pop() else { return Frame::default() };
        let root = match root {
            Node::Small(index) => leaf([&self.smalls[index], &[0; 8], &[0; 8], &[0; 8]]),
            Node::Tree(tree) => tree,
        };
        let left = -(BigInt::from(1) << (level - 1));
        Frame { root, top: &left + 1, left }
    }
}

fn leaf(parts: [&Small; 4]) -> Tree {
    let planes = (1..8).rfind(|&plane| parts.iter().any(|part| part[plane] != 0)).unwrap_or(0) + 1;
    tree::leaf(Leaf::from_planes(planes, |plane| {
        let rows = parts.map(|part| part[plane].to_le_bytes());
        std::array::from_fn(|y| u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]]))
    }))
}

fn picture(line: &[u8]) -> Result<Small, Fault> {
    let (mut cells, mut x, mut y) = ([0; 8], 0, 0);
    for (at, &byte) in line.iter().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                cells[0] |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'.' | b'*' => return Err((at, "a leaf node is at most 8 cells wide and high".to_owned())),
            _ => return Err((at, "a leaf node is written with ., * and $ alone".to_owned())),
        }
    }
    Ok(cells)
}

fn numbers(line: &[u8]) -> Result<[usize; 5], Fault> {
    let fault = |at| (at, "a node is five whole numbers: its level and its four quadrants".to_owned());
    let (mut numbers, mut at) = ([0usize; 5], 0);
    for number in &mut numbers {
        let start = at;
        while let Some(digit @ b'0'..=b'9') = line.get(at) {
            *number = number.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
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
