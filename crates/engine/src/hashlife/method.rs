//! Choosing between the recursion and tasks, by the time that each takes for a node.
//!
//! Which is quicker depends on the pattern, the size of the tables and the processor's caches, and changes during a
//! run. So they take turns: a long one for the quicker, and a short one for the other. Changing is cheap, since both
//! leave their results in the same memos.

use std::time::Duration;

/// The long turn is this part of all the time so far, and the short turn this part of that.
const LONG_DIVISOR: u32 = 2;
const SHORT_DIVISOR: u32 = 12;
const FIRST_TURN: Duration = Duration::from_millis(5);
const SHORTEST_TURN: Duration = Duration::from_micros(300);
const LONGEST_TURN: Duration = Duration::from_millis(200);
/// A short turn is a poor measure, so it must win by this much.
const MARGIN: f64 = 1.1;
/// The recursion cannot beat rounds of this many tasks, and would make them drop thousands. But it can for as long
/// as the tables are small.
const WIDE_ROUND: u64 = 48;
const IN_THE_CACHE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Method {
    #[default]
    Recursion,
    Tasks,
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
    to_beat: Option<Work>,
    total: Duration,
}

impl Method {
    pub(super) fn other(self) -> Self {
        if self == Self::Tasks { Self::Recursion } else { Self::Tasks }
    }
}

impl Work {
    fn seconds_per_node(&self) -> f64 {
        self.time.as_secs_f64() / self.nodes.max(1) as f64
    }
}

impl Turns {
    /// Whose turn it is, and for how much longer.
    pub(super) fn next(&self) -> (Method, Duration) {
        let long = (self.total / LONG_DIVISOR).clamp(FIRST_TURN, LONGEST_TURN);
        let length = if self.to_beat.is_some() { (long / SHORT_DIVISOR).max(SHORTEST_TURN) } else { long };
        (self.method, length.saturating_sub(self.turn.time))
    }

    /// Records work by the method whose turn it is.
    pub(super) fn record(&mut self, work: Work) {
        self.turn.time += work.time;
        self.turn.nodes += work.nodes;
        self.turn.rounds += work.rounds;
        self.turn.tasks += work.tasks;
        if !self.next().1.is_zero() {
            return;
        }
        let turn = std::mem::take(&mut self.turn);
        self.total += turn.time;
        match self.to_beat.take() {
            _ if turn.tasks > WIDE_ROUND * turn.rounds && self.total > IN_THE_CACHE => {}
            Some(other) if MARGIN * turn.seconds_per_node() < other.seconds_per_node() => {}
            Some(_) => self.method = self.method.other(),
            None => (self.method, self.to_beat) = (self.method.other(), Some(turn)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_of_tasks(width: u64, cost: impl Fn(Method, Duration) -> u64) -> f64 {
        share_within(Duration::from_secs(10), width, cost)
    }

    /// The part of a run that goes to tasks, given each method's nanoseconds for a node at each time.
    fn share_within(run: Duration, width: u64, cost: impl Fn(Method, Duration) -> u64) -> f64 {
        let (mut turns, mut on_tasks) = (Turns::default(), Duration::ZERO);
        while turns.total < run {
            let (method, time) = turns.next();
            let (nodes, rounds) = (time.as_nanos() as u64 / cost(method, turns.total), method as u64);
            turns.record(Work { time, nodes, rounds, tasks: rounds * width });
            on_tasks += time * method as u32;
        }
        on_tasks.as_secs_f64() / turns.total.as_secs_f64()
    }

    #[test]
    fn the_quicker_method_gets_most_of_the_time() {
        let steady = |costs: [u64; 2]| move |method: Method, _| costs[method as usize];
        assert!(share_of_tasks(5, steady([100, 200])) < 0.12);
        assert!(share_of_tasks(5, steady([200, 100])) > 0.88);
        assert!(share_of_tasks(200, steady([200, 100])) > 0.998);
        assert!(share_within(Duration::from_millis(50), 200, steady([100, 200])) < 0.12);
        let outgrown =
            |method, time: Duration| if method == Method::Tasks { 200 } else { 100 + 20 * time.as_secs() };
        assert!((0.25..0.5).contains(&share_of_tasks(5, outgrown)));
    }
}
