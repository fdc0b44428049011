//! Gosper's HashLife, explained by taking one glider 20 generations on.
//!
//! # From cells to nodes
//!
//! The pattern is a quadtree. A square of *level* n is 2^n cells wide. The smallest, a *leaf*, is of level 4:
//! sixteen rows of sixteen bits, with the leftmost cell lowest. A rule with more states has up to eight such
//! planes.
//!
//! ```text
//! . O .     row 0 = 0b010
//! . . O     row 1 = 0b100      and thirteen rows of 0
//! O O O     row 2 = 0b111
//! ```
//!
//! Any larger square is a *node*: its four quadrants, each named by a 32-bit id, and a *memo*. An id is a
//! place in the table of nodes or, with its top bit set, in the table of leaves. Id 0 is the empty square of
//! any level. With our glider as leaf 1, this node of level 5 has it in its top left corner:
//!
//! ```text
//!            high half        low half
//! word 0     NE = 0           NW = 0x8000_0001
//! word 1     SE = 0           SW = 0
//! word 2     tag              result             the memo, at first 0
//! ```
//!
//! A square is looked up in a hash table before it is added, so equal squares have one id, wherever and
//! whenever they occur. That is why a node holds no position, and why a regular pattern takes so little room.
//!
//! # The result of a node
//!
//! In Life a cell affects only its neighbours, so what we know of a square shrinks by one cell on each side
//! in each generation. After a quarter of its width in generations, just its middle half is left. That
//! middle, then, is the node's *result*: a square one level lower, which depends on the node alone. It is
//! worked out once and kept in the memo. (A rule that looks further goes fewer generations.)
//!
//! For level 5 the kernel runs the 32×32 cells for 8 generations, and the middle 16×16 are the resulting
//! leaf. A larger node is made of sixteen squares, two levels down, and its result takes thirteen smaller
//! ones:
//!
//! ```text
//!   a b c d                        . . . .
//!   e f g h        1 2 3           . W X .
//!   i j k l   ->   4 5 6    ->     . Y Z .
//!   m n o p        7 8 9           . . . .
//! ```
//!
//! 1. *Ninths.* Take the nine overlapping squares `abef`, `bcfg`, … `klop`. Their results, 1 to 9, tile an
//!    area three quarters as wide as the node, some generations on.
//! 2. *Fourths.* Join those into the four overlapping squares `1245`, `2356`, `4578` and `5689`. Their
//!    results, W to Z, lie where `f`, `g`, `j` and `k` lay, as many generations on again.
//! 3. *Last.* Join `WXYZ`.
//!
//! So each level goes twice as far as the one below: 8 generations at level 5, 16 at level 6, and 2^28 at
//! level 30. In a pattern that repeats itself in space or time, most of the thirteen are in their memos
//! already.
//!
//! # Shorter steps
//!
//! A large pattern may be wanted only a little later. So a step has a *full level*, up to which nodes go as
//! far as they can. A node above it takes the *middles* of its nine squares as they are now, in place of
//! their results, and so goes only as far as its quadrants do. Such a result holds for one length of step,
//! which the memo's *tag* records. A full result has the same tag in every step that is long enough to use
//! it.
//!
//! # A whole step
//!
//! The schedule splits 20 into 4 and 16: first what is less than the kernel's 8, then powers of two. For the
//! 16, the full level is 6.
//!
//! 1. The root is padded with empty space until the glider lies in its middle quarter, which here takes level
//!    7, or 128×128. Nothing can then get out of the middle 64×64 in 16 generations.
//! 2. Level 7 is above the full level. It takes nine middles, and asks for the results of four nodes of level
//!    6.
//! 3. Each of those asks for nine results of level 5 and then for four. Most are of the empty square, which
//!    is its own result. The kernel runs the few that hold some of the glider.
//! 4. The root's result is the new root, with the same centre, 16 generations on.
//!
//! The glider has then moved five cells in all. Flying on, it soon meets only squares that it has met before,
//! and the kernel is not needed again.
//!
//! # Smaller leaves
//!
//! Under a rule that has to be looked up, a new square of level 5 costs thousands of look-ups. There the leaves
//! are *patches* of level 2, with a byte for each cell, and the kernel runs level 3 for two generations.
//!
//! # Recursion, and tasks
//!
//! The above is a recursion, and small runs are quickest that way, on one thread or a few. In large ones nearly all
//! the time goes in waiting for memory, one hash lookup after another. Then each unfinished node is a *task* in a
//! queue, at one of the stages above, and a *round* takes hundreds of tasks one stage further. Their cache misses then
//! overlap. Meanwhile the memo holds a *claim*, so that whoever else needs the node, on any thread, waits for that task
//! and starts no other. The methods are timed against each other as the run goes on.
//!
//! When a table is full or time is up, the threads stop and the tasks stay. Only between such *attempts* are
//! the tables grown or collected. The root changes only when a step is finished, so it is always at a whole
//! generation.
//!
//! # The files
//!
//! Each uses only those before it.
//!
//! | Files | Job |
//! |---|---|
//! | `node`, `squares`, `rules` | The bits, the geometry, and how far the kernel can go |
//! | `index`, `table`, `store`, `patches`, `collect`, `convert` | Keeping each square once; to and from a `Pattern` |
//! | `queue`, `lists`, `worker`, `lookup` | Tasks and claims |
//! | `flow`, `stream` | StreamLife, for glider streams that pass each other |
//! | `round`, `sharing` | One round; one thread's loop |
//! | `recursion`, `method` | The plain recursion, and when to use it |
//! | `schedule`, `state`, `attempt` | One step |
//! | `load`, `switching`, `running` | The engine as others see it |

mod attempt;
mod collect;
mod convert;
mod flow;
mod index;
mod lists;
mod load;
mod lookup;
mod method;
mod node;
mod patches;
mod queue;
mod recursion;
mod round;
mod rules;
mod running;
mod schedule;
mod sharing;
mod squares;
mod state;
mod store;
mod stream;
mod switching;
mod table;
mod worker;

pub(crate) use self::rules::{cannot_run, cannot_stream};
pub(crate) use self::state::HashLife;

#[cfg(test)]
mod tests {
    use lifeworks_pattern::Plane;
    use num_bigint::BigUint;

    use super::node::{EMPTY, pack};
    use super::schedule::{Length, StepSchedule};
    use super::state::FIRST_DOUBLINGS;
    use super::store::{Inserter, Store};
    use crate::pool::ThreadPool;

    #[test]
    fn the_worked_example_has_these_bits_and_these_steps() {
        let (store, inserter) =
            (Store::new(1, 4, 1 << 20, &ThreadPool::new(1)).unwrap(), &mut Inserter::default());
        let mut glider = Plane::default();
        glider[..3].copy_from_slice(&[0b010, 0b100, 0b111]);
        let leaf = store.leaf(inserter, |_| glider).ok().unwrap();
        assert_eq!(pack([leaf, EMPTY, EMPTY, EMPTY]), [0x8000_0001, 0]);
        assert_eq!(store.leaf(inserter, |_| glider).ok(), Some(leaf));

        let schedule = StepSchedule::new(8, FIRST_DOUBLINGS);
        let steps = [20u8, 16].map(|remaining| schedule.next(&BigUint::from(remaining)));
        assert!(steps == [Length::Short(4), Length::Doubled(1)]);
    }
}
