//! A view of a pattern at any scale, read straight from the tree.

use std::ops::Range;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::Pattern;
use crate::frame::Frame;
use crate::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::tree::{Content, Node, address, descend};

/// A rectangle of samples, each of which stands for a square of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// The top-left cell.
    pub corner: (BigInt, BigInt),
    /// Samples across and down.
    pub size: (usize, usize),
    /// A sample is 2 to this power cells across.
    pub shift: u32,
}

impl Window {
    /// The columns and the rows of samples that touch a rectangle, a side of which may be endless.
    pub fn within(
        &self,
        (left, top): (i64, i64),
        sides: (Option<u32>, Option<u32>),
    ) -> (Range<usize>, Range<usize>) {
        let along = |first: i64, side: Option<u32>, start: &BigInt, samples: usize| {
            let clamped = |at: BigInt| usize::try_from(at.max(BigInt::ZERO)).unwrap_or(samples).min(samples);
            let sample_of = |cell: i64| (cell - start) >> self.shift;
            side.map_or(0..samples, |side| {
                clamped(sample_of(first))..clamped(sample_of(first + i64::from(side) - 1) + 1u8)
            })
        };
        (along(left, sides.0, &self.corner.0, self.size.0), along(top, sides.1, &self.corner.1, self.size.1))
    }
}

/// The samples in reading order. With one cell to a sample they are states. Otherwise they are shades: 0 for
/// an empty square, and from 1 for a lone cell to 255 for a full square, by the cube root of its density.
///
/// Samples follow the tree's own squares, so with a shift the cells may appear up to half a sample away.
/// The time taken follows the number of samples, however large the pattern is.
pub fn sample(pattern: &Pattern, window: &Window) -> Vec<u8> {
    sample_as(pattern, window, false)
}

/// The same, but always states. A sample of many cells has the lowest state that is among them, or, if it is larger
/// than a leaf, the lowest where they are thickest. So signals show on their wires, and live cells on their trails.
pub fn sample_states(pattern: &Pattern, window: &Window) -> Vec<u8> {
    sample_as(pattern, window, true)
}

fn sample_as(pattern: &Pattern, window: &Window, gives_states: bool) -> Vec<u8> {
    let (frame, Window { corner: (left, top), size, shift }) = (Frame::of(pattern), window);
    let cells = if *shift < LEAF_LEVEL { 1 << (2 * shift) } else { 0 };
    let mut sampler = Sampler {
        samples: vec![0; size.0 * size.1],
        size: *size,
        shift: *shift,
        gives_states,
        shades: [0]
            .into_iter()
            .chain((1..=cells).map(|count| shade(f64::from(count) / f64::from(cells))))
            .collect(),
        densities: FxHashMap::default(),
    };
    // The window lies within two by two of the tree's squares of this level.
    let level = (shift + (size.0.max(size.1) + 1).next_power_of_two().ilog2()).max(LEAF_LEVEL);
    let aligned = |start: &BigInt, origin: &BigInt| {
        let square = origin + ((start - origin) >> level << level);
        let samples_before = (((start - &square) << 1u8 >> shift) + 1u8) >> 1u8;
        (square, -i64::try_from(samples_before).unwrap_or(0))
    };
    let ((left, x), (top, y)) = (aligned(left, &frame.left), aligned(top, &frame.top));
    if let Some(root) = frame.square(&left, &top, level + 1) {
        sampler.node(&root, x, y);
    }
    sampler.samples
}

struct Sampler {
    samples: Vec<u8>,
    size: (usize, usize),
    shift: u32,
    gives_states: bool,
    /// For each number of cells in a sample that is smaller than a leaf.
    shades: Vec<u8>,
    /// Of nodes whose population is too large to be stored in them.
    densities: FxHashMap<usize, f64>,
}

fn shade(density: f64) -> u8 {
    1 + (254.0 * (density as f32).cbrt()) as u8
}

/// A byte for each cell of a row, holding its bit.
fn spread(row: u16) -> u128 {
    let bytes = |bits: u8| {
        // Each byte keeps its own bit of a copy, and the sum carries that to the top of the byte.
        let own = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        (own + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
    };
    u128::from(bytes(row as u8)) | u128::from(bytes((row >> 8) as u8)) << 64
}

/// The lowest state but 0 in some rows and columns of a leaf, or else 0.
fn lowest_state(leaf: &Leaf, rows: Range<usize>, columns: u16) -> u8 {
    let planes = || (0..leaf.plane_count()).rev().map(|p| leaf.plane(p));
    let lowest_in = |row: usize| {
        let mut left = planes().fold(0, |all, plane| all | plane[row]) & columns;
        (left != 0).then(|| {
            // From the highest bit down, the cells that lack it win if there are any.
            planes().fold(0, |state, plane| {
                let without = left & !plane[row];
                left = if without == 0 { left } else { without };
                state << 1 | u8::from(without == 0)
            })
        })
    };
    rows.filter_map(lowest_in).min().unwrap_or(0)
}

fn lowest_where_thickest(mut node: &Node) -> u8 {
    let children = |node| (0..4).filter_map(move |quadrant| Node::child(node, quadrant));
    while let Some(child) = children(node).max_by_key(|child| child.small_population().unwrap_or(u64::MAX)) {
        node = child;
    }
    node.as_leaf().map_or(0, |leaf| lowest_state(leaf, 0..LEAF_SIDE, u16::MAX))
}

impl Sampler {
    fn put(&mut self, x: i64, y: i64, value: u8) {
        if (0..self.size.0 as i64).contains(&x) && (0..self.size.1 as i64).contains(&y) {
            self.samples[y as usize * self.size.0 + x as usize] = value;
        }
    }

    /// The node's top-left sample is (`x`, `y`).
    fn node(&mut self, node: &Node, x: i64, y: i64) {
        let side = 1 << (node.level() - self.shift);
        if x + side <= 0 || y + side <= 0 || x >= self.size.0 as i64 || y >= self.size.1 as i64 {
            return;
        }
        match node.content() {
            _ if side == 1 => {
                let value =
                    if self.gives_states { lowest_where_thickest(node) } else { shade(self.density(node)) };
                self.put(x, y, value);
            }
            Content::Leaf(leaf) => self.leaf(leaf, x, y),
            Content::Branch(quadrants) => {
                for (q, child) in (0..).zip(quadrants).filter_map(|(q, child)| Some((q, child.as_ref()?))) {
                    self.node(child, x + q % 2 * side / 2, y + q / 2 * side / 2);
                }
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf, x: i64, y: i64) {
        let (side, rows) = (1 << self.shift, leaf.occupied());
        let across = LEAF_SIDE / side;
        let (first, end) = ((-x).max(0) as usize, across.min((self.size.0 as i64 - x) as usize));
        for (down, rows) in rows.chunks(side).enumerate() {
            let y = y + down as i64;
            if !(0..self.size.1 as i64).contains(&y) || rows.iter().all(|&row| row == 0) {
                continue;
            }
            let values = if side == 1 {
                (0..leaf.plane_count())
                    .fold(0, |states, p| states | spread(leaf.plane(p)[down]) << p)
                    .to_le_bytes()
            } else if self.gives_states {
                let mut states = [0; LEAF_SIDE];
                for (at, state) in states.iter_mut().enumerate().take(across) {
                    let columns = u16::MAX >> (LEAF_SIDE - side) << (at * side);
                    *state = lowest_state(leaf, down * side..(down + 1) * side, columns);
                }
                states
            } else {
                let columns = rows.iter().map(|&row| spread(row)).sum::<u128>().to_le_bytes();
                let mut shades = [0; LEAF_SIDE];
                for (shade, columns) in shades.iter_mut().zip(columns.chunks_exact(side)) {
                    *shade = self.shades[usize::from(columns.iter().sum::<u8>())];
                }
                shades
            };
            let start = (y * self.size.0 as i64 + x + first as i64) as usize;
            self.samples[start..start + end - first].copy_from_slice(&values[first..end]);
        }
    }

    fn density(&mut self, node: &Node) -> f64 {
        if let Some(population) = node.small_population() {
            return population as f64 * 0.25f64.powi(node.level() as i32);
        }
        if let Some(&known) = self.densities.get(&address(node)) {
            return known;
        }
        let children = (0..4).filter_map(|quadrant| node.child(quadrant));
        let density = children.map(|child| descend(child.level(), || self.density(child))).sum::<f64>() / 4.0;
        self.densities.insert(address(node), density);
        density
    }
}

/// A bit for each sample, the first lowest, if all are 0 or 1. A browser is slow to take in megabytes.
pub fn packed(samples: &[u8]) -> Option<Vec<u8>> {
    let (eights, []) = samples.as_chunks::<8>() else { return None };
    // The product gathers the lowest bit of each byte in its top byte.
    let gather =
        |eight: &[u8; 8]| (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    (samples.iter().fold(0, |all, value| all | value) <= 1).then(|| eights.iter().map(gather).collect())
}
