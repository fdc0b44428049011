//! Students' programs, written as they would write them, and without the checker's own model.

pub type Grid = Vec<Vec<bool>>;

/// Every bug of a program that should have dead edges.
pub const BUGS: [&str; 20] = [
    "in-place",
    "never-updated",
    "wrapped",
    "wrapped-one-axis",
    "negative-index",
    "flat-array",
    "clamped",
    "live-border",
    "first-edge-unseen",
    "last-edge-unseen",
    "edges-kept",
    "edges-cleared",
    "counts-itself",
    "missing-neighbour",
    "doubled-neighbour",
    "four-neighbours",
    "diagonals-only",
    "transposed",
    "wrong-birth",
    "wrong-survival",
];

fn sees(grid: &Grid, x: i32, y: i32, bug: &str) -> bool {
    let (width, height) = (grid[0].len() as i32, grid.len() as i32);
    let (x, y) = match bug {
        "wrapped" => (x.rem_euclid(width), y.rem_euclid(height)),
        "wrapped-one-axis" => (x.rem_euclid(width), y),
        "negative-index" => (if x < 0 { width - 1 } else { x }, if y < 0 { height - 1 } else { y }),
        "flat-array" => (x.rem_euclid(width), y + x.div_euclid(width)),
        "clamped" => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
        _ => (x, y),
    };
    let (first, spare) = (i32::from(bug == "first-edge-unseen"), i32::from(bug == "last-edge-unseen"));
    if (first..width - spare).contains(&x) && (first..height - spare).contains(&y) {
        grid[y as usize][x as usize]
    } else {
        bug == "live-border"
    }
}

fn count(grid: &Grid, x: usize, y: usize, bug: &str) -> usize {
    let times = |dx: i32, dy: i32| match (bug, dx, dy) {
        ("counts-itself", 0, 0) => 1,
        (_, 0, 0) | ("missing-neighbour" | "doubled-neighbour", 1, -1) => 0,
        ("doubled-neighbour", -1, 1) => 2,
        ("four-neighbours", ..) => usize::from(dx * dy == 0),
        ("diagonals-only", ..) => usize::from(dx * dy != 0),
        _ => 1,
    };
    let offsets = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    offsets
        .filter(|(dx, dy)| sees(grid, x as i32 + dx, y as i32 + dy, bug))
        .map(|(dx, dy)| times(dx, dy))
        .sum()
}

fn step(grid: &Grid, bug: &str) -> Grid {
    let (width, height, mut next) = (grid[0].len(), grid.len(), grid.clone());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (alive, count) = (grid[y][x], count(if bug == "in-place" { &next } else { grid }, x, y, bug));
        let is_on_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        let lives = match bug {
            "never-updated" => alive,
            "edges-kept" if is_on_edge => alive,
            "edges-cleared" if is_on_edge => false,
            "wrong-birth" if !alive => count >= 3,
            "wrong-survival" if alive => (2..=4).contains(&count),
            _ => count == 3 || alive && count == 2,
        };
        let (x, y) = if bug == "transposed" && width == height { (y, x) } else { (x, y) };
        next[y][x] = lives;
    }
    next
}

/// The start and the generations after it. Any other name than a bug's gives the right ones.
pub fn run(start: &Grid, generations: usize, bug: &str) -> Vec<Grid> {
    std::iter::successors(Some(start.clone()), |grid| Some(step(grid, bug))).take(generations + 1).collect()
}
