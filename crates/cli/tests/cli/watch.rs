use crate::lifeworks;
use crate::terminal::Terminal;

/// The picture above the status line, cropped, with `O` for a cell of two blocks.
fn cells(screen: &vt100::Screen) -> String {
    let rows: Vec<String> = screen.rows(0, u16::MAX).filter(|row| row.contains('█')).collect();
    let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    rows.iter()
        .map(|row| row[indent..].trim_end().replace("██", "O").replace("  ", "."))
        .collect::<Vec<_>>()
        .join("/")
}

fn has_braille(screen: &vt100::Screen) -> bool {
    screen.contents().contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c))
}

#[test]
fn it_steps_goes_back_zooms_pans_and_follows_a_resize() {
    let mut terminal = Terminal::start("watch bo$2bo$3o! --paused");
    terminal.wait_until(|screen| {
        cells(screen) == ".O/..O/OOO" && screen.contents().contains("Gen 0  Pop 5  paused")
    });
    terminal.press("  ");
    terminal.wait_until(|screen| cells(screen) == "..O/O.O/.OO" && screen.contents().contains("Gen 2 "));
    terminal.press("b");
    terminal.wait_until(|screen| cells(screen) == "O.O/.OO/.O" && screen.contents().contains("Gen 1 "));
    terminal.press(&format!("{}\t", "+".repeat(12)));
    terminal.wait_until(|screen| cells(screen) == "O.O/.OO/.O" && screen.contents().contains("Gen 1,025 "));

    terminal.press("[[[");
    terminal.wait_until(|screen| has_braille(screen) && screen.contents().contains("1:2"));
    terminal.press(&"\x1b[C".repeat(30));
    terminal.wait_until(|screen| !has_braille(screen) && screen.contents().contains("Gen"));
    terminal.press("f");
    terminal.wait_until(|screen| cells(screen) == "O.O/.OO/.O");

    for (columns, rows) in [(3, 1), (50, 12)] {
        terminal.resize(columns, rows);
    }
    terminal.wait_until(|screen| {
        screen.rows(0, 50).nth(11).unwrap().contains("Gen 1,025") && cells(screen) == "O.O/.OO/.O"
    });
    terminal.press("?");
    terminal.wait_for("run or pause");
    terminal.press("xr");
    terminal.wait_for("Gen 0 ");
    terminal.press("\r");
    terminal
        .wait_until(|screen| screen.contents().contains("running") && !screen.contents().contains("Gen 0 "));
    terminal.press("q");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn keys_are_answered_during_a_step_that_never_ends() {
    let mut terminal = Terminal::start("watch soup:300x300 --rule B34/S34:T500,500 -g 2^80 --paused");
    terminal.wait_for("Esc stops");
    terminal.press("?");
    terminal.wait_for("back to the start");
    terminal.press("x");
    terminal.wait_until(|screen| !screen.contents().contains("back to the start"));
    terminal.press("\x1b");
    terminal
        .wait_until(|screen| screen.contents().contains("paused") && !screen.contents().contains("Gen 0 "));
    terminal.press("\x03");
    assert_eq!(terminal.finish(), 130);
}

#[test]
#[cfg(unix)]
fn the_terminal_is_restored_after_a_kill() {
    let mut terminal = Terminal::start("watch soup:900x900 --rule 345/2/4");
    terminal.wait_until(has_braille);
    let kill = format!("kill {}", terminal.process());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(terminal.finish(), 130);
}

#[test]
fn without_a_terminal_it_says_what_to_use() {
    let outcome = lifeworks("watch glider");
    assert_eq!((outcome.status, outcome.error.contains("render")), (2, true));
}
