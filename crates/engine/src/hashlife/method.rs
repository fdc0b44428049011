//! Choosing among the recursion on one thread, on several, and tasks, by the time that each takes for a node.
//!
//! Which is quickest depends on the pattern, the size of the tables and the processor's caches, and changes during a
//! run. So they take turns: a long one for the quickest, and a short one for one of the others. Changing is cheap, since
//! all leave their results in the same memos.

use std::time::Duration;

/// The long turn is this part of all the time so far, and the short turn this part of that.
const LONG_DIVISOR: u32 = 2;
const SHORT_DIVISOR: u32 = 12;
/// Shorter turns would mostly measure the caches filling. So the first goes to the recursion, in a team unless the
/// threads are far apart.
const FIRST_TURN: Duration = Duration::from_millis(25);
const LONGEST_TURN: Duration = Duration::from_millis(200);
/// A short turn is a poor measure, so it must win by this much.
const MARGIN: f64 = 1.1;
/// The recursion cannot beat rounds of this many tasks, and would make them drop thousands. But it can for as long
/// as the tables are small.
const WIDE_ROUND: u64 = 48;
const IN_THE_CACHE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Method {
    /// With one thread, this is a team of one.
    #[default]
    Team,
    Alone,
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
    /// Whose turn it is, and for how much longer.
    pub(super) fn next(&self) -> (Method, Duration) {
        let long = (self.total / LONG_DIVISOR).clamp(FIRST_TURN, LONGEST_TURN);
        let length = if self.to_beat.is_some() { long / SHORT_DIVISOR } else { long };
        (self.method, length.saturating_sub(self.turn.time))
    }

    /// Tells it how the threads lie, which is all that the first turn goes by.
    pub(super) fn note_distance(&mut self, is_far_apart: bool) {
        if self.total.is_zero() {
            self.method = if is_far_apart { Method::Alone } else { Method::Team };
        }
    }

    /// Records work by the method whose turn it is.
    pub(super) fn record(&mut self, work: Work, has_threads: bool) {
        self.turn.time += work.time;
        self.turn.nodes += work.nodes;
        self.turn.rounds += work.rounds;
        self.turn.tasks += work.tasks;
        if !self.next().1.is_zero() {
            return;
        }
        let turn = std::mem::take(&mut self.turn);
        self.total += turn.time;
        self.last_tried[self.method as usize] = self.total;
        match self.to_beat.take() {
            _ if turn.tasks > WIDE_ROUND * turn.rounds && self.total > IN_THE_CACHE => {}
            Some((_, other)) if MARGIN * turn.seconds_per_node() < other.seconds_per_node() => {}
            Some((quickest, _)) => self.method = quickest,
            None => {
                if let Some(challenger) = self.challenger(has_threads) {
                    self.to_beat = Some((std::mem::replace(&mut self.method, challenger), turn));
                }
            }
        }
    }

    fn challenger(&self, has_threads: bool) -> Option<Method> {
        let is_worth_a_try = |&method: &Method| match method {
            _ if method == self.method => false,
            Method::Team | Method::Tasks => true,
            Method::Alone => has_threads,
        };
        let methods = [Method::Team, Method::Tasks, Method::Alone].into_iter().filter(is_worth_a_try);
        methods.min_by_key(|&method| self.last_tried[method as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONG_RUN: Duration = Duration::from_secs(10);

    /// The part of a run that goes to each method, given its nanoseconds for a node at each time.
    fn shares(run: Duration, width: u64, has_threads: bool, cost: impl Fn(Duration) -> [u64; 3]) -> [f64; 3] {
        let (mut turns, mut times) = (Turns::default(), [Duration::ZERO; 3]);
        while turns.total < run {
            let (method, time) = turns.next();
            let nodes = time.as_nanos() as u64 / cost(turns.total)[method as usize];
            let rounds = u64::from(method == Method::Tasks);
            turns.record(Work { time, nodes, rounds, tasks: rounds * width }, has_threads);
            times[method as usize] += time;
        }
        times.map(|time| time.as_secs_f64() / turns.total.as_secs_f64())
    }

    #[test]
    fn the_quickest_method_gets_most_of_the_time() {
        for (quickest, costs) in [[100, 150, 200], [150, 100, 200], [200, 150, 100]].into_iter().enumerate() {
            assert!(shares(LONG_RUN, 5, true, |_| costs)[quickest] > 0.88, "{costs:?}");
        }
        assert!(shares(LONG_RUN, 200, true, |_| [200, 300, 100])[2] > 0.99);
        let outgrown = |time: Duration| [100 + 20 * time.as_secs(), 400, 200];
        assert!((0.25..0.5).contains(&shares(LONG_RUN, 5, true, outgrown)[2]));
    }

    #[test]
    fn a_method_that_cannot_gain_is_not_tried() {
        let mut turns = Turns::default();
        turns.note_distance(true);
        assert_eq!(turns.next(), (Method::Alone, FIRST_TURN));
        assert_eq!(shares(LONG_RUN, 5, false, |_| [100; 3])[Method::Alone as usize], 0.0);
    }
}
