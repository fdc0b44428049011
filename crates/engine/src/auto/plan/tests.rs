//! Whole runs on engines that exist only as formulas, so that no clock has a say.

use super::*;

/// Tiles with a steady pace, and a HashLife whose steps double, and cost nothing once it has seen `period` generations.
#[derive(Clone, Copy, Debug)]
struct Workload {
    generations: f64,
    tile_pace: f64,
    hashlife_pace: f64,
    period: f64,
    shape: Shape,
}

const SMALL: Shape = Shape { leaves: 50.0, nodes: 70.0, is_random: false };
const SOUP: Shape = Shape { leaves: 16_384.0, nodes: 21_845.0, is_random: true };
const FIRST_STEP: f64 = 512.0;

impl Workload {
    fn on_hashlife(&self, generations: f64) -> f64 {
        generations.min(self.period) * self.hashlife_pace
    }

    fn best(&self, has_threads: bool) -> f64 {
        let gain = if has_threads && self.tile_pace > WORTH_THREADS { THREAD_GAIN } else { 1.0 };
        let on_hashlife = self.on_hashlife(self.generations) / if has_threads { THREAD_GAIN } else { 1.0 };
        on_hashlife.min(self.generations * self.tile_pace / gain)
    }

    /// HashLife after so many seconds.
    fn hashlife(&self, seconds: f64) -> Progress {
        let (mut generations, mut pace, mut step) = (0.0, 0.0, FIRST_STEP);
        while generations < self.generations {
            let (before, after) = (self.on_hashlife(generations), self.on_hashlife(generations + step));
            if after > seconds {
                return Progress {
                    seconds,
                    generations,
                    pace: f64::max(pace, (seconds - before) / step),
                    ..Progress::default()
                };
            }
            (generations, pace, step) = (generations + step, (after - before) / step, generations + step);
        }
        Progress { seconds, generations, pace, ..Progress::default() }
    }

    /// The time in all, and HashLife's.
    fn run(&self, has_threads: bool) -> (f64, f64) {
        let mut standing = Standing::new(self.shape.first_plan(), self.shape, has_threads, 0.0);
        let (mut tiles_at, mut hashlife_from, mut front, mut on_hashlife) = (0.0f64, 0.0, 0.0, 0.0);
        while front < self.generations {
            standing.remaining = self.generations - front;
            let (old, new) = (standing.plan, standing.next_plan());
            standing.change_plan(new);
            match (old, new) {
                (Plan::Tiles, Plan::Race) => {
                    (standing.hashlife, hashlife_from) = (Progress::default(), front)
                }
                (Plan::HashLife, Plan::Race) => (standing.tiles, tiles_at) = (Progress::default(), front),
                _ => {}
            }
            let stint = standing.stint();
            standing.elapsed += if new == Plan::Race && !has_threads { 2.0 * stint } else { stint };
            if new != Plan::HashLife {
                let is_shared = new == Plan::Tiles && has_threads && self.tile_pace > WORTH_THREADS;
                let pace = self.tile_pace / if is_shared { THREAD_GAIN } else { 1.0 };
                let Progress { seconds, generations, .. } = standing.tiles;
                standing.tiles = Progress {
                    seconds: seconds + stint,
                    generations: generations + stint / pace,
                    pace,
                    ..Progress::default()
                };
                tiles_at += stint / pace;
            }
            if new != Plan::Tiles {
                let gain = if new == Plan::HashLife && has_threads { THREAD_GAIN } else { 1.0 };
                standing.hashlife = self.hashlife(standing.hashlife.seconds + gain * stint);
                on_hashlife += stint;
            }
            let hashlife_at = hashlife_from + standing.hashlife.generations;
            front = tiles_at.max(hashlife_at);
            (standing.tiles.lag, standing.hashlife.lag) = (front - tiles_at, front - hashlife_at);
        }
        (standing.elapsed, on_hashlife)
    }
}

fn workloads() -> impl Iterator<Item = Workload> {
    let mut all = Vec::new();
    for generations in [4e3, 3e4, 1e6, 1e12] {
        for tile_pace in [3e-7, 2e-6, 2e-5, 2e-4] {
            for slowness in [0.1, 0.5, 2.0, 10.0] {
                for period in [1e3, 8e3, 1e5, f64::MAX] {
                    let hashlife_pace = slowness * tile_pace;
                    all.push(Workload { generations, tile_pace, hashlife_pace, period, shape: SMALL });
                }
            }
        }
    }
    all.into_iter().filter(|workload| workload.best(true) < 1.0)
}

#[test]
fn the_choice_is_nearly_always_close_to_the_best_engine() {
    let (mut count, mut slow) = (0, 0);
    for workload in workloads() {
        let (time, best) = (workload.run(true).0, workload.best(true));
        assert!(time < 5.0 * best + 0.02, "{time} s for {workload:?}");
        count += 1;
        slow += usize::from(time > 1.5 * best + 0.01);
    }
    assert!(count > 100 && slow * 10 < count, "{slow} of {count}");
}

#[test]
fn one_thread_takes_turns_and_still_finds_the_best_engine() {
    for workload in workloads() {
        let (time, best) = (workload.run(false).0, workload.best(false));
        assert!(time < 6.0 * best + 0.02, "{time} s for {workload:?}");
    }
}

#[test]
fn a_soup_is_left_to_tiles_unless_the_run_is_long() {
    let soup = |generations| Workload {
        generations,
        tile_pace: 4e-5,
        hashlife_pace: 4e-4,
        period: 1e4,
        shape: SOUP,
    };
    assert_eq!(soup(8192.0).run(true).1, 0.0);
    assert!(soup(1e15).run(true).0 < 5.0 * soup(1e15).best(true));
}

#[test]
fn endless_chaos_costs_a_small_part_of_a_long_run() {
    let chaos =
        Workload { generations: 1e8, tile_pace: 1e-5, hashlife_pace: 1e-4, period: f64::MAX, shape: SMALL };
    let (time, on_hashlife) = chaos.run(true);
    assert!(on_hashlife < 2.0 * TRIAL_SHARE * time, "{on_hashlife} s of {time}");
}

#[test]
fn an_engine_that_is_behind_in_a_growing_pattern_does_not_win_by_its_easier_part() {
    let after_a_race = |tile_pace: f64| {
        let mut standing = Standing::new(Plan::Race, SMALL, true, 0.02);
        standing.remaining = 1e5;
        standing.tiles =
            Progress { seconds: 0.02, generations: 4000.0, pace: tile_pace, ..Progress::default() };
        standing.hashlife = Progress {
            seconds: 0.02,
            generations: 2000.0,
            pace: tile_pace / 2.0,
            lag: 2000.0,
            unfinished: 0.0,
        };
        standing.next_plan()
    };
    // The tiles have kept their mean pace, or have slowed to a third of it.
    assert_eq!([5e-6, 1.5e-5].map(after_a_race), [Plan::HashLife, Plan::Race]);
}

#[test]
fn a_close_race_goes_on_past_its_budget_but_not_for_ever() {
    let after_a_race = |seconds: f64, slowness: f64| {
        let (mut standing, pace) = (Standing::new(Plan::Race, SMALL, true, seconds), 2e-5);
        let steady =
            |pace: f64| Progress { seconds, generations: seconds / pace, pace, ..Progress::default() };
        (standing.tiles, standing.hashlife) = (steady(pace), steady(slowness * pace));
        standing.remaining = standing.tiles.generations / 2.0;
        standing.next_plan()
    };
    assert_eq!(
        [0.8, 1.2, 1.6].map(|slowness| after_a_race(0.03, slowness)),
        [Plan::HashLife, Plan::Race, Plan::Tiles]
    );
    assert_eq!(after_a_race(1.1 * LONG_CLOSE_RACE, 1.2), Plan::Tiles);
}
