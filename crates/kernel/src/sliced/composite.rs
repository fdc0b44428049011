//! Rules of many states that are made of two-state verdicts, on any tiling, and some logic on the planes of the state.

use lifeworks_rule::transition::{Multistate, Parity, Transitions};

use super::plane::Plane;
use super::tilings::Tiling;
use super::{Core, Register, Rows};
use crate::simd::{Bits, MAX_LANES, Vector};

enum Verdicts {
    /// For even and odd generations.
    Tiling([Tiling; 2]),
    /// All in every generation.
    Squares(Vec<Core>),
}

/// What the states mean.
enum States {
    /// A cell that does not survive goes to the next state. Generations is the case where only state 1 is alive.
    Staged {
        count: u16,
        /// The states at which being alive starts or stops.
        changes: Vec<u8>,
    },
    /// The verdicts are B and S, L, F and K.
    Bsfkl,
    /// The verdicts are birth and survival, and then each bit of a newborn's state.
    Deficient { is_permanent: bool },
}

pub(crate) struct Composite {
    verdicts: Verdicts,
    states: States,
}

impl States {
    fn staged(count: u16, is_alive: impl Fn(u16) -> bool) -> Self {
        let changes = (1..count).filter(|&state| is_alive(state) != is_alive(state - 1));
        Self::Staged { count, changes: changes.map(|state| state as u8).collect() }
    }
}

impl Composite {
    /// Generations, on a tiling.
    pub(crate) fn ageing(tilings: [Tiling; 2], states: u16) -> Self {
        Self { verdicts: Verdicts::Tiling(tilings), states: States::staged(states, |state| state == 1) }
    }

    pub(crate) fn multistate(rule: &Multistate, planes: usize) -> Self {
        let (tables, states) = match rule {
            Multistate::Bsfkl { core, forcing, killing, living } => {
                (vec![*core, *living, *forcing, *killing], States::Bsfkl)
            }
            Multistate::Deficient { core, newborn, is_permanent } => {
                let bit = |plane| Transitions::from_fn(|index| newborn[usize::from(index)] >> plane & 1 == 1);
                let tables = [*core].into_iter().chain((0..planes).map(bit));
                (tables.collect(), States::Deficient { is_permanent: *is_permanent })
            }
            Multistate::Extended { core, is_alive } => {
                (vec![*core], States::staged(is_alive.len() as u16, |state| is_alive[usize::from(state)]))
            }
        };
        Self { verdicts: Verdicts::Squares(tables.iter().map(Core::new).collect()), states }
    }

    #[inline(always)]
    pub(super) fn step<V: Vector>(
        &self,
        planes: &mut [Rows<V>],
        parity: Parity,
        answers: &mut Vec<Register>,
    ) {
        let alive = match &self.states {
            States::Staged { changes, .. } => in_stretches(planes, changes),
            States::Bsfkl => Plane(planes[0]),
            States::Deficient { .. } => occupied(planes),
        };
        let lives = match &self.verdicts {
            Verdicts::Tiling(tilings) => tilings[usize::from(parity.odd_generation)].lives(alive, parity),
            Verdicts::Squares(cores) => {
                if answers.is_empty() {
                    answers.resize(cores.len(), Register([0; 4 * MAX_LANES]));
                }
                // One loop serves every rule, so that a core is compiled once.
                for (number, (core, answer)) in cores.iter().zip(&mut *answers).enumerate() {
                    let counts_destructive = number >= 2 && matches!(self.states, States::Bsfkl);
                    answer.set(core.lives(if counts_destructive { planes[1] } else { alive.0 }));
                }
                Plane(answers[0].get())
            }
        };
        match self.states {
            States::Staged { count, .. } => go_through_stages(planes, alive, lives, count),
            States::Bsfkl => force_and_kill(planes, lives, &answers[1..]),
            States::Deficient { is_permanent } => {
                bear_deficient(planes, alive & lives, &answers[1..], is_permanent)
            }
        }
    }
}

/// The cells that are not in state 0.
#[inline(always)]
fn occupied<V: Vector>(planes: &[Rows<V>]) -> Plane<V> {
    let mut any = Plane::splat(0);
    for &plane in planes {
        any = any | Plane(plane);
    }
    any
}

/// The cells whose state has reached an odd number of the `changes`.
#[inline(always)]
fn in_stretches<V: Vector>(planes: &[Rows<V>], changes: &[u8]) -> Plane<V> {
    let mut inside = Plane::splat(0);
    for change in changes {
        let mut has_reached = Plane::splat(u32::MAX);
        for (bit, &plane) in planes.iter().enumerate() {
            has_reached =
                if change >> bit & 1 == 1 { has_reached & Plane(plane) } else { has_reached | Plane(plane) };
        }
        inside = inside ^ has_reached;
    }
    inside
}

/// Adds 1 to the state of each cell that is born, or is not in state 0 and does not survive.
#[inline(always)]
fn go_through_stages<V: Vector>(planes: &mut [Rows<V>], alive: Plane<V>, lives: Plane<V>, states: u16) {
    let occupied = occupied(planes);
    let mut carry = occupied ^ lives.without(occupied.without(alive));
    let mut ends = carry;
    for (bit, &plane) in planes.iter().enumerate() {
        ends = if (states - 1) >> bit & 1 == 1 { ends & Plane(plane) } else { ends };
    }
    for plane in planes {
        (*plane, carry) = ((Plane(*plane) ^ carry).without(ends).0, Plane(*plane) & carry);
    }
}

#[inline(always)]
fn force_and_kill<V: Vector>(planes: &mut [Rows<V>], lives: Plane<V>, answers: &[Register]) {
    let (&mut [alive, destructive], [living, forcing, killing]) = (&mut *planes, answers) else { return };
    let (alive, destructive) = (Plane(alive), Plane(destructive));
    let spared = alive.without(Plane(killing.get()));
    planes[0] = (lives & (spared | Plane(forcing.get()).without(alive | destructive))).0;
    planes[1] = (spared.without(lives) | destructive.without(Plane(living.get()))).0;
}

#[inline(always)]
fn bear_deficient<V: Vector>(
    planes: &mut [Rows<V>],
    survivors: Plane<V>,
    newborn: &[Register],
    is_permanent: bool,
) {
    // For each place in the block, the cells whose newborn state is not the one that is there.
    let (mut differs, mut is_deficient) = ([[Plane::splat(0); 3]; 3], Plane::splat(0));
    for (bit, (&plane, newborn)) in planes.iter().zip(newborn).enumerate() {
        let (plane, newborn) = (Plane(plane), Plane(newborn.get()));
        for (row, differs) in [plane.north(), plane, plane.south()].into_iter().zip(&mut differs) {
            let [west, middle, east] = *differs;
            *differs = [west | row.west(1) ^ newborn, middle | row ^ newborn, east | row.east(1) ^ newborn];
        }
        is_deficient = if bit > 0 { is_deficient | newborn } else { is_deficient };
    }
    let mut all_differ = Plane::splat(u32::MAX);
    for &differs in differs.as_flattened() {
        all_differ = all_differ & differs;
    }
    let prevented = is_deficient.without(all_differ);
    for (bit, (plane, newborn)) in planes.iter_mut().zip(newborn).enumerate() {
        let kept =
            if is_permanent { Plane(*plane) } else { Plane::splat(if bit == 0 { u32::MAX } else { 0 }) };
        *plane = (survivors & kept | Plane(newborn.get()).without(prevented)).0;
    }
}
