//! Rules that are made of one or more two-state verdicts, on any tiling, and some logic on the planes of the state.

use lifeworks_rule::transition::{Multistate, Parity, RangeRule, Transitions};

use super::square::{above, below};
use super::tilings::{Hexagons, Triangles, Tripod};
use super::{Core, Register, Rows};
use crate::simd::{MAX_LANES, Vector};

enum Verdict {
    Squares(Core),
    Hexagons(Hexagons),
    Tripod(Tripod),
    Triangles(Triangles),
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
    /// For even and odd generations.
    verdicts: [Vec<Verdict>; 2],
    states: States,
}

impl States {
    fn staged(count: u16, is_alive: impl Fn(u16) -> bool) -> Self {
        let changes = (1..count).filter(|&state| is_alive(state) != is_alive(state - 1));
        Self::Staged { count, changes: changes.map(|state| state as u8).collect() }
    }
}

impl Composite {
    fn ageing(verdicts: [Option<Verdict>; 2], states: u16) -> Option<Self> {
        let [even, odd] = verdicts;
        Some(Self { verdicts: [vec![even?], vec![odd?]], states: States::staged(states, |state| state == 1) })
    }

    /// `None` unless the tables are a tripod's, or are isotropic on hexagons and do more than count.
    pub(crate) fn on_hexagons(cores: &[Transitions; 2], states: u16) -> Option<Self> {
        let verdicts = cores.each_ref().map(|core| match Core::new(core) {
            Core::Any(_) => {
                Tripod::new(core).map(Verdict::Tripod).or_else(|| Hexagons::new(core).map(Verdict::Hexagons))
            }
            counting => Some(Verdict::Squares(counting)),
        });
        let only_count = verdicts.iter().all(|verdict| matches!(verdict, Some(Verdict::Squares(_))));
        Self::ageing(verdicts, states).filter(|_| !only_count)
    }

    /// `None` unless the rule counts triangles that touch.
    pub(crate) fn on_triangles(range_rule: &RangeRule, states: u16) -> Option<Self> {
        Self::ageing([false, true].map(|odd| Triangles::new(range_rule, odd).map(Verdict::Triangles)), states)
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
        let verdicts =
            [(); 2].map(|()| tables.iter().map(|table| Verdict::Squares(Core::new(table))).collect());
        Self { verdicts, states }
    }

    #[inline(always)]
    pub(super) fn step<V: Vector>(
        &self,
        planes: &mut [Rows<V>],
        parity: Parity,
        answers: &mut Vec<Register>,
    ) {
        let verdicts = &self.verdicts[usize::from(parity.odd_generation)];
        let alive = match &self.states {
            States::Staged { changes, .. } if planes.len() > 1 => in_stretches(planes, changes),
            States::Deficient { .. } => occupied(planes),
            States::Staged { .. } | States::Bsfkl => planes[0],
        };
        // One loop serves every rule, so that each kind of verdict is compiled once.
        for (number, verdict) in verdicts.iter().enumerate() {
            let counted = if number >= 2 && matches!(self.states, States::Bsfkl) { planes[1] } else { alive };
            let lives = match verdict {
                Verdict::Squares(core) => core.lives(counted),
                Verdict::Hexagons(hexagons) => hexagons.lives(counted),
                Verdict::Tripod(tripod) => tripod.lives(counted),
                Verdict::Triangles(triangles) => triangles.lives(counted, parity),
            };
            if let [only] = planes {
                *only = lives;
                return;
            }
            if answers.is_empty() {
                answers.resize(verdicts.len(), Register([0; 4 * MAX_LANES]));
            }
            answers[number].set(lives);
        }
        match self.states {
            States::Staged { count, .. } => go_through_stages(planes, alive, answers[0].get(), count),
            States::Bsfkl => force_and_kill(planes, answers),
            States::Deficient { is_permanent } => bear_deficient(planes, alive, answers, is_permanent),
        }
    }
}

/// The cells that are not in state 0.
#[inline(always)]
fn occupied<V: Vector>(planes: &[Rows<V>]) -> Rows<V> {
    let mut any = [V::splat(0); 4];
    for plane in planes {
        for v in 0..4 {
            any[v] = any[v] | plane[v];
        }
    }
    any
}

/// The cells whose state has reached an odd number of the `changes`.
#[inline(always)]
fn in_stretches<V: Vector>(planes: &[Rows<V>], changes: &[u8]) -> Rows<V> {
    let mut inside = [V::splat(0); 4];
    for change in changes {
        let mut has_reached = [V::splat(u32::MAX); 4];
        for (bit, plane) in planes.iter().enumerate() {
            for v in 0..4 {
                has_reached[v] = if change >> bit & 1 == 1 {
                    has_reached[v] & plane[v]
                } else {
                    has_reached[v] | plane[v]
                };
            }
        }
        for v in 0..4 {
            inside[v] = inside[v] ^ has_reached[v];
        }
    }
    inside
}

/// Adds 1 to the state of each cell that is born, or is not in state 0 and does not survive.
#[inline(always)]
fn go_through_stages<V: Vector>(planes: &mut [Rows<V>], alive: Rows<V>, lives: Rows<V>, states: u16) {
    let mut carry = occupied(planes);
    for v in 0..4 {
        carry[v] = carry[v] ^ lives[v].without(carry[v].without(alive[v]));
    }
    let mut ends = carry;
    for (bit, plane) in planes.iter().enumerate() {
        if (states - 1) >> bit & 1 == 1 {
            for v in 0..4 {
                ends[v] = ends[v] & plane[v];
            }
        }
    }
    for plane in planes {
        for v in 0..4 {
            (plane[v], carry[v]) = ((plane[v] ^ carry[v]).without(ends[v]), plane[v] & carry[v]);
        }
    }
}

#[inline(always)]
fn force_and_kill<V: Vector>(planes: &mut [Rows<V>], answers: &[Register]) {
    let ([alive, destructive], [lives, living, forcing, killing]) = (planes, answers) else { return };
    let (lives, living) = (lives.get::<V>(), living.get::<V>());
    let (forcing, killing) = (forcing.get::<V>(), killing.get::<V>());
    for v in 0..4 {
        let spared = alive[v].without(killing[v]);
        alive[v] = lives[v] & (spared | forcing[v].without(alive[v] | destructive[v]));
        destructive[v] = spared.without(lives[v]) | destructive[v].without(living[v]);
    }
}

#[inline(always)]
fn bear_deficient<V: Vector>(
    planes: &mut [Rows<V>],
    alive: Rows<V>,
    answers: &[Register],
    is_permanent: bool,
) {
    let (lives, newborn) = (answers[0].get::<V>(), &answers[1..]);
    // For each place in the block, the cells whose newborn state is not the one that is there.
    let (mut differs, mut is_deficient) = ([[V::splat(0); 9]; 4], [V::splat(0); 4]);
    for (bit, (plane, newborn)) in planes.iter().zip(newborn).enumerate() {
        let (over, under, newborn) = (above(*plane), below(*plane), newborn.get::<V>());
        for v in 0..4 {
            for (row, differs) in [over[v], plane[v], under[v]].into_iter().zip(differs[v].as_chunks_mut().0)
            {
                let [west, middle, east] = *differs;
                *differs = [
                    west | row.shl(1) ^ newborn[v],
                    middle | row ^ newborn[v],
                    east | row.shr(1) ^ newborn[v],
                ];
            }
            is_deficient[v] = if bit > 0 { is_deficient[v] | newborn[v] } else { is_deficient[v] };
        }
    }
    let mut prevented = is_deficient;
    for v in 0..4 {
        let mut all_differ = V::splat(u32::MAX);
        for differs in differs[v] {
            all_differ = all_differ & differs;
        }
        prevented[v] = prevented[v].without(all_differ);
    }
    for (bit, (plane, newborn)) in planes.iter_mut().zip(newborn).enumerate() {
        let survivors = match (is_permanent, bit) {
            (true, _) => *plane,
            (false, 0) => alive,
            (false, _) => [V::splat(0); 4],
        };
        let newborn = newborn.get::<V>();
        for v in 0..4 {
            plane[v] = survivors[v] & lives[v] | newborn[v].without(prevented[v]);
        }
    }
}
