//! Turns a rule into a fast stepper for a block of cells. **Internal to Lifeworks**: depend on the
//! `lifeworks` crate instead.
//!
//! Cells always arrive and leave as bit planes of 32-bit words, leftmost cell lowest. A kernel knows
//! nothing of what lies outside its block, so each generation spoils a border as wide as the rule's reach.
//!
//! | Rules | Module | Method |
//! |---|---|---|
//! | Two states on 3×3, Generations, History | `sliced` | Logic on whole bit planes, 256 or 512 cells to an instruction |
//! | Of those, the two-state rules that do not just count | `sliced::rows` | Byte shuffles, only on rows beside a change |
//! | Triangles, the tripod, isotropic hexagons | `sliced::tilings` | Adders on whole bit planes |
//! | Margolus blocks, partitioned automata | `sliced::partition` | One table of four bits, on whole bit planes |
//! | BSFKL, deficient and extended Generations | `sliced::composite` | Several two-state verdicts, and logic on the state |
//! | Two states, on a whole plane or torus | `sliced::dense` | The same logic or shuffles, with no shifts between neighbours |
//! | Larger than Life on a square | `range::moore` | Binary addition on whole bit planes |
//! | Other wide neighbourhoods, pentagons | `range` | Running sums in the narrowest integers that hold the count |
//! | Any other, in tiles | `sliced::table` | A cache of 3×3 blocks, asked only where something changed; or a circuit |
//! | The same, in HashLife | `patch` | A cache of 4×4 blocks |

mod kernel;
mod layout;
mod lookup;
mod patch;
mod range;
mod simd;
mod sliced;

pub use kernel::{Kernel, Scratch};
pub use layout::{Changes, Layout, TileBatch, bits_at, column_mask, direction, or_bits};
pub use lookup::ChangeList;
pub use patch::{PATCH_SIDE, Patch};
pub use simd::Simd;
pub use sliced::{DenseKernel, Lanes, boards, field};

/// Cells along the side of a [`Square`].
pub const SQUARE_SIDE: usize = 32;

/// One bit plane of 32×32 cells, a word to a row.
pub type Square = [u32; SQUARE_SIDE];

/// 256 states take eight bit planes.
pub const MAX_PLANES: usize = 8;
