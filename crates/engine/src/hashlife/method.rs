//! Choosing among the recursion on one thread, on several, and tasks, by the time that each takes for a node.
//!
//! Which is quickest depends on the pattern, the size of the tables and the processor's caches, and changes during a
//! run. So they take turns: a long one for the quickest, and a short one for one of the others. Changing is cheap, since
//! all leave their results in the same memos.

use std::time::Duration;

/// The long turn is this part of all the time so far, and the short turn this part of that. Shorter turns than the
/// first would mostly measure the caches filling.
const LONG_DIVISOR: u32 = 2;
const SHORT_DIVISOR: u32 = 12;
const FIRST_TURN: Duration = Duration::from_millis(25);
const LONGEST_TURN: Duration = Duration::from_millis(200);
/// A short turn is a poor measure, so it must win by this much.
const MARGIN: f64 = 1.1;
/// Until this time, a method is tried only if it is likely to gain. After it all are, since sharing a slow kernel
/// gains in any conditions.
const SHORT_RUN: Duration = Duration::from_millis(100);
/// Tasks seldom beat the recursion in smaller tables than these.
const IN_THE_CACHE: u64 = 16 << 20;
/// In larger ones it cannot beat rounds of this many tasks, and would make them drop thousands.
const WIDE_ROUND: u64 = 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Method {
    /// With one thread, this is a team of one.
    #[default]
    Team,
    Alone,
    Tasks,
}

/// What tells which methods are worth a turn.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub(super) has_threads: bool,
    pub(super) is_far_apart: bool,
    pub(super) used_bytes: u64,
}

/// What a method did in some time.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) time: Duration,
    pub(super) nodes: u64,
    /// Rounds of tasks, and the tasks in them.
    pub(super) rounds: u64,
    pub(super) tasks: u64,
}

#[derive(Default)]
pub(super) struct Turns {
    method: Method,
    turn: Work,
    /// During a short turn, the long one before it.
    to_beat: Option<(Method, Work)>,
    /// When each method last had a turn.
    last_tried: [Duration; 3],
    total: Duration,
}

impl Work {
    fn seconds_per_node(&self) -> f64 {
        self.time.as_secs_f64() / self.nodes.max(1) as f64
    }
}

impl Turns {
    fn is_worth_trying(&self, method: Method, conditions: Conditions) -> bool {
        match method {
            Method::Alone => conditions.has_threads,
            _ if self.total > SHORT_RUN => true,
            Method::Team => !conditions.is_far_apart,
            Method::Tasks => conditions.used_bytes > IN_THE_CACHE,
        }
    }

    /// Whose turn it is, and for how much longer.
    pub(super) fn next(&self, conditions: Conditions) -> (Method, Duration) {
        let long = (self.total / LONG_DIVISOR).clamp(FIRST_TURN, LONGEST_TURN);
        let length = if self.to_beat.is_some() { long / SHORT_DIVISOR } else { long };
        let is_ruled_out = self.method == Method::Team && !self.is_worth_trying(Method::Team, conditions);
        (if is_ruled_out { Method::Alone } else { self.method }, length.saturating_sub(self.turn.time))
    }

    /// Records work by the method whose turn it is.
    pub(super) fn record(&mut self, work: Work, conditions: Conditions) {
        self.turn.time += work.time;
        self.turn.nodes += work.nodes;
        self.turn.rounds += work.rounds;
        self.turn.tasks += work.tasks;
        let (method, left) = self.next(conditions);
        if !left.is_zero() {
            return;
        }
        let turn = std::mem::take(&mut self.turn);
        self.total += turn.time;
        (self.method, self.last_tried[method as usize]) = (method, self.total);
        match self.to_beat.take() {
            _ if turn.tasks > WIDE_ROUND * turn.rounds => {}
            Some((_, other)) if MARGIN * turn.seconds_per_node() < other.seconds_per_node() => {}
            Some((quickest, _)) => self.method = quickest,
            None => {
                let others =
                    [Method::Team, Method::Tasks, Method::Alone].into_iter().filter(|&other| other != method);
                let suited = others.filter(|&other| self.is_worth_trying(other, conditions));
                if let Some(challenger) = suited.min_by_key(|&other| self.last_tried[other as usize]) {
                    self.to_beat = Some((std::mem::replace(&mut self.method, challenger), turn));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG_RUN: Duration = Duration::from_secs(10);
    const LARGE: Conditions = Conditions { has_threads: true, is_far_apart: false, used_bytes: 1 << 30 };

    /// The part of a run that goes to each method, given its nanoseconds for a node at each time.
    fn shares(
        run: Duration,
        width: u64,
        conditions: Conditions,
        cost: impl Fn(Duration) -> [u64; 3],
    ) -> [f64; 3] {
        let (mut turns, mut times) = (Turns::default(), [Duration::ZERO; 3]);
        while turns.total < run {
            let (method, time) = turns.next(conditions);
            let nodes = time.as_nanos() as u64 / cost(turns.total)[method as usize];
            let rounds = u64::from(method == Method::Tasks);
            turns.record(Work { time, nodes, rounds, tasks: rounds * width }, conditions);
            times[method as usize] += time;
        }
        times.map(|time| time.as_secs_f64() / turns.total.as_secs_f64())
    }

    #[test]
    fn the_quickest_method_gets_most_of_the_time() {
        for (quickest, costs) in [[100, 150, 200], [150, 100, 200], [200, 150, 100]].into_iter().enumerate() {
            assert!(shares(LONG_RUN, 5, LARGE, |_| costs)[quickest] > 0.88, "{costs:?}");
        }
        assert!(shares(LONG_RUN, 200, LARGE, |_| [200, 300, 100])[2] > 0.99);
        let outgrown = |time: Duration| [100 + 20 * time.as_secs(), 400, 200];
        assert!((0.25..0.5).contains(&shares(LONG_RUN, 5, LARGE, outgrown)[2]));
    }

    #[test]
    fn a_method_that_is_unlikely_to_gain_is_tried_only_in_a_long_run() {
        let unsuited = [
            Conditions { is_far_apart: true, ..LARGE },
            Conditions { has_threads: false, ..LARGE },
            Conditions { used_bytes: 1 << 20, ..LARGE },
        ];
        for (method, conditions) in unsuited.into_iter().enumerate() {
            let tried = shares(SHORT_RUN, 5, conditions, |_| [100; 3]).map(|share| share > 0.0);
            assert_eq!(tried, [0, 1, 2].map(|other| other != method));
        }
        assert!(shares(LONG_RUN, 5, unsuited[0], |_| [100, 200, 200])[0] > 0.88);
        assert!(shares(LONG_RUN, 5, unsuited[2], |_| [200, 200, 100])[2] > 0.88);
    }
}
