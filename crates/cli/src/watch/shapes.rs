//! Hexagons and triangles in characters, at the two nearest zooms.

/// A hexagon of 4×2 characters.
pub const HEXAGON: [[char; 4]; 2] = [['▟', '█', '█', '▙'], ['▜', '█', '█', '▛']];

/// A triangle of one character.
pub fn small_triangle(points_down: bool) -> char {
    if points_down { '▼' } else { '▲' }
}

/// One of the 2×2 characters of a triangle. Beside its tip, half of the character belongs to the triangle on that side.
/// Gives the character and the state that colours it, unless both are dead.
pub fn part_of_triangle(
    points_down: bool,
    (is_right, is_lower): (bool, bool),
    own: u8,
    beside: u8,
) -> Option<(char, u8)> {
    let (own_half, other_half) = match (is_lower, is_right) {
        (false, false) => ('◢', '◤'),
        (false, true) => ('◣', '◥'),
        (true, false) => ('◥', '◣'),
        (true, true) => ('◤', '◢'),
    };
    let is_at_tip = is_lower == points_down;
    match (own, if is_at_tip { beside } else { own }) {
        (0, 0) => None,
        (0, _) => Some((other_half, beside)),
        (_, 0) => Some((own_half, own)),
        _ => Some(('█', own)),
    }
}
