//! Speeds as people write them.

/// The cells moved along each axis, the larger first, and the period. `2c/4` is not reduced.
pub(super) fn parse(text: &str) -> Result<((u32, u32), u32), String> {
    let compact = text.to_lowercase().replace(char::is_whitespace, "");
    let number = |digits: &str| if digits.is_empty() { Some(1) } else { digits.parse::<u32>().ok() };
    let parsed = || {
        let (distance, rest) = compact.split_once('c')?;
        let direction = rest.trim_start_matches(|c: char| c == '/' || c.is_ascii_digit());
        let period = match &rest[..rest.len() - direction.len()] {
            "" => 1,
            fraction => fraction.strip_prefix('/')?.parse().ok()?,
        };
        let means = |word: &str| word.starts_with(direction.trim_start_matches(['-', '_']));
        let cells = match distance.strip_prefix('(').and_then(|pair| pair.strip_suffix(')')?.split_once(','))
        {
            Some((dx, dy)) if means("oblique") => {
                let [dx, dy] = [dx.parse::<i32>().ok()?, dy.parse().ok()?].map(i32::unsigned_abs);
                (dx.max(dy), dx.min(dy))
            }
            None if means("orthogonal") => (number(distance)?, 0),
            None if means("diagonal") => (number(distance)?, number(distance)?),
            _ => return None,
        };
        (period > 0 && cells.0 > 0).then_some((cells, period))
    };
    parsed()
        .ok_or_else(|| format!("{text:?} is not a speed such as 2c/5, c/4d for a diagonal one, or (2,1)c/6"))
}

#[test]
fn speeds_are_read_as_they_are_written() {
    let speeds = ["2c/5", "C/4 Diagonal", "c/4d", "2c/4o", "(1, -2)c/6 oblique", "c", " c / 2 orthogonal"];
    let expected = [(2, 0, 5), (1, 1, 4), (1, 1, 4), (2, 0, 4), (2, 1, 6), (1, 0, 1), (1, 0, 2)];
    assert_eq!(speeds.map(parse), expected.map(|(more, less, period)| Ok(((more, less), period))));
    for text in
        ["", "2/5", "c/0", "0c/3", "c4", "c/", "c/4x", "(2,1)c/6d", "(0,0)c/2", "c/4/5", "c/99999999999"]
    {
        assert!(parse(text).is_err(), "{text}");
    }
}
