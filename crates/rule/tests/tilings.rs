//! The neighbours on each tiling are those whose polygons share a corner.

use lifeworks_rule::transition::Parity;
use lifeworks_rule::{Parts, Rule};

type Corners = Vec<(i64, i64)>;

/// Half a side to a unit of x, and a row to a unit of y.
fn triangle(x: i64, y: i64) -> Corners {
    let (base, tip) = if (x + y) % 2 == 0 { (y, y + 1) } else { (y + 1, y) };
    vec![(x - 1, base), (x + 1, base), (x, tip)]
}

/// Each row lies half a cell to the left of the one above.
fn hexagon(x: i64, y: i64) -> Corners {
    [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)].map(|(dx, dy)| (2 * x - y + dx, 3 * y + dy)).into()
}

/// The Cairo tiling: a chessboard of squares 4 units wide, each crossed by a short bar that alternates
/// between level and upright. The bar's ends are joined to the square's corners, which leaves a pentagon
/// across each side of each square. The midpoints of those sides are the cells, turned by 45 degrees.
fn pentagon(x: i64, y: i64) -> Corners {
    let middle = (2 * (x - y), 2 * (x + y) - 2);
    let side_is_level = middle.0 % 4 != 0;
    let (along, across) = if side_is_level { ((2, 0), (0, 2)) } else { ((0, 2), (2, 0)) };
    let mut corners =
        vec![(middle.0 - along.0, middle.1 - along.1), (middle.0 + along.0, middle.1 + along.1)];
    for sign in [-1, 1] {
        let centre = (middle.0 + sign * across.0, middle.1 + sign * across.1);
        let bar_is_level = (centre.0.div_euclid(4) + centre.1.div_euclid(4)) % 2 != 0;
        if bar_is_level == side_is_level {
            corners.extend([-1, 1].map(|end| (centre.0 + end * along.0 / 2, centre.1 + end * along.1 / 2)));
        } else {
            corners.push((centre.0 - sign * across.0 / 2, centre.1 - sign * across.1 / 2));
        }
    }
    corners
}

/// Checks every orientation, given how many neighbours share an edge and how many only a corner.
fn check(suffix: &str, polygon: fn(i64, i64) -> Corners, by_edge: usize, by_corner: usize) {
    let rule: Rule = format!("B1/S{suffix}").parse().unwrap();
    for (x, y) in (-3..3).flat_map(|x| (-3..3).map(move |y| (x, y))) {
        let mut touching = [0; 3];
        for (dx, dy) in
            (-3..=3).flat_map(|dx| (-3..=3).map(move |dy| (dx, dy))).filter(|&offset| offset != (0, 0))
        {
            let shared =
                polygon(x + dx, y + dy).iter().filter(|corner| polygon(x, y).contains(corner)).count();
            let born = Parts::of(&rule)
                .transition
                .next(Parity::default().moved(x, y), |i, j| ((i.into(), j.into()) == (dx, dy)).into());
            assert_eq!(born == 1, shared > 0, "from ({x}, {y}) by ({dx}, {dy})");
            touching[shared] += 1;
        }
        assert_eq!(touching[1..], [by_corner, by_edge]);
    }
}

#[test]
fn triangles() {
    check("L", triangle, 3, 9);
}

#[test]
fn hexagons() {
    check("H", hexagon, 6, 0);
}

#[test]
fn pentagons() {
    check("P", pentagon, 5, 2);
}
