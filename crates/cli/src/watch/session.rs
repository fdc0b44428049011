//! The keys, the status line and the loop that never waits for a step.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use lifeworks::BigUint;
use lifeworks::internal::layer::{Driver, Layer, Pace, Snapshot, Threads, Trouble, work_for};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::view::View;
use crate::failure::{Failure, printable};
use crate::layout::rule_with_name;
use crate::numbers::brief;
use crate::terminal::Screen;

const HELP: &str = "\
Enter       run or pause
Space       one generation
Tab         one step
b, Bksp     back one generation
Shift+Tab   back one step
+  -        faster, slower
Esc         stop, also in a long step
r, Ctrl+R   back to the start
arrows      pan; with Shift, further
]  [        zoom in, zoom out
f           fit the pattern
t           follow it, or stop following
l           grid dots
i           the file's comments
q           quit";

/// How long to wait for a key while a step is under way, and while nothing is.
const GLANCE: Duration = Duration::from_millis(4);
const REST: Duration = Duration::from_millis(100);
/// How long to work on a step between two looks at the keys, if no thread can be started for it.
const WORK_BETWEEN_KEYS: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Help,
    /// Scrolled down by some lines.
    Comments(u16),
}

pub struct Session {
    view: View,
    is_following: bool,
    sheet: Option<Sheet>,
    comments: String,
    /// Where the cells were last drawn.
    area: Rect,
}

/// Pauses, and sets off from wherever it was last going.
fn step(layer: &mut Layer, forward: bool, generations: BigUint) {
    let (from, (first, _)) = (layer.target(), layer.span());
    let target = if forward { from + generations } else { from - generations.min(from - first) };
    layer.go_to(target, None).expect("the target is not before the start");
}

impl Session {
    pub fn new(layer: &mut Layer, is_running: bool) -> Self {
        // More steps a second would be too much for a terminal over SSH.
        layer.set_pace(Pace::up_to(30));
        if is_running {
            layer.play_on(layer.pace().interval());
        }
        let document = layer.start();
        let rule = format!("Rule {}", rule_with_name(document.rule()));
        let lines = document
            .name()
            .into_iter()
            .chain(document.author())
            .chain([&*rule, ""])
            .chain(document.comments());
        Self {
            view: View::new(document.rule()),
            is_following: true,
            sheet: None,
            comments: printable(lines.collect::<Vec<_>>().join("\n").replace('\t', " ").trim_end()),
            area: Rect::default(),
        }
    }

    /// Returns whether to go on.
    fn press(&mut self, layer: &mut Layer, key: KeyEvent) -> bool {
        let (far, one) =
            (if key.modifiers.contains(KeyModifiers::SHIFT) { 6 } else { 1 }, BigUint::from(1u8));
        let mut pan = |by: (i32, i32)| {
            self.view.pan(by, self.area);
            self.is_following = false;
        };
        match (key.code, self.sheet.take()) {
            (KeyCode::Down, Some(Sheet::Comments(down))) => {
                self.sheet = Some(Sheet::Comments(down.saturating_add(1)))
            }
            (KeyCode::Up, Some(Sheet::Comments(down))) => {
                self.sheet = Some(Sheet::Comments(down.saturating_sub(1)))
            }
            (KeyCode::Char('q' | 'Q'), _) => return false,
            (_, Some(_)) => {}
            (KeyCode::Char('?' | 'h') | KeyCode::F(1), _) => self.sheet = Some(Sheet::Help),
            (KeyCode::Char('i'), _) => self.sheet = Some(Sheet::Comments(0)),
            (KeyCode::Enter, _) if !layer.is_playing() => layer.play(),
            (KeyCode::Enter | KeyCode::Esc, _) => layer.stop(),
            (KeyCode::Char(' '), _) => step(layer, true, one),
            (KeyCode::Tab, _) => step(layer, true, layer.pace().step()),
            (KeyCode::Char('b') | KeyCode::Backspace, _) => step(layer, false, one),
            (KeyCode::BackTab, _) => step(layer, false, layer.pace().step()),
            (KeyCode::Char('r'), _) => layer.reset(),
            (KeyCode::Char('+' | '='), _) => layer.set_pace(layer.pace().changed(1)),
            (KeyCode::Char('-' | '_'), _) => layer.set_pace(layer.pace().changed(-1)),
            (KeyCode::Left, _) => pan((-far, 0)),
            (KeyCode::Right, _) => pan((far, 0)),
            (KeyCode::Up, _) => pan((0, -far)),
            (KeyCode::Down, _) => pan((0, far)),
            (KeyCode::Char(bracket @ ('[' | ']')), _) => {
                self.view.zoom_by(if bracket == '[' { 1 } else { -1 });
                self.is_following = false;
            }
            (KeyCode::Char('f'), _) => {
                layer.now().bounds.iter().for_each(|bounds| self.view.fit(bounds, self.area))
            }
            (KeyCode::Char('t'), _) => self.is_following = !self.is_following,
            (KeyCode::Char('l'), _) => self.view.shows_grid = !self.view.shows_grid,
            _ => {}
        }
        true
    }

    fn status(&self, layer: &Layer) -> String {
        let latest = layer.now();
        let state = match (layer.progress().and_then(|progress| progress.reached), layer.trouble()) {
            (Some(reached), _) => format!("at {}, Esc stops", brief(reached)),
            (_, Some(trouble)) => trouble.to_string(),
            _ if layer.is_playing() => "running".to_owned(),
            _ => "paused".to_owned(),
        };
        let following = if self.is_following { "  follow" } else { "" };
        format!(
            " Gen {}  Pop {}  {state}  {}  {}{following}",
            brief(&latest.generation),
            brief(&latest.population),
            layer.pace(),
            self.view.scale()
        )
    }

    fn draw(&mut self, now: &Snapshot, status: String, frame: &mut Frame) {
        let [area, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let is_new_size = std::mem::replace(&mut self.area, area) != area;
        match &now.bounds {
            Some(bounds) if self.is_following && is_new_size => self.view.fit(bounds, area),
            Some(bounds) if self.is_following => self.view.follow(bounds, area),
            _ => {}
        }
        self.view.draw(&now.pattern, area, frame.buffer_mut());
        frame.render_widget(Line::from("? help ").right_aligned().reversed(), bottom);
        frame.render_widget(Line::from(status + " "), bottom);

        let width = usize::from(area.width).saturating_sub(4).clamp(1, 76);
        let (title, text, down) = match &mut self.sheet {
            Some(Sheet::Help) => (" Keys ", HELP.to_owned(), 0),
            Some(Sheet::Comments(down)) => {
                let text = textwrap::fill(&self.comments, width);
                *down = usize::from(*down).min((text.lines().count() + 2).saturating_sub(area.height.into()))
                    as u16;
                (" Comments ", text, *down)
            }
            None => return,
        };
        let (width, height) =
            (text.lines().map(|line| line.chars().count()).max().unwrap_or(0) + 4, text.lines().count() + 2);
        let [area] = Layout::horizontal([width as u16]).flex(Flex::Center).areas(area);
        let [area] = Layout::vertical([height.min(u16::MAX.into()) as u16]).flex(Flex::Center).areas(area);
        frame.render_widget(Clear, area);
        frame.render_widget(
            Paragraph::new(text)
                .scroll((down, 0))
                .block(Block::bordered().title(title).padding(Padding::horizontal(1))),
            area,
        );
    }

    pub fn play(mut self, layer: Layer, screen: &mut Screen) -> Result<(), Failure> {
        let (shared, driver) = (Arc::new(Mutex::new(layer)), Driver::new(Threads::default()));
        let locked = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        // The revision that is on the screen, and since when.
        let mut drawn: Option<(u64, Instant)> = None;
        loop {
            let mut layer = locked();
            let until_due = layer.tick();
            // A panic has given the terminal back already.
            if let Some(bug @ Trouble::Panicked(_)) = layer.trouble() {
                return Err(Failure::Limit(format!("the run stopped at {bug}")));
            }
            let is_driven = !layer.has_work() || driver.wake(&shared);
            let is_stale = |(revision, since): (u64, Instant)| {
                revision != layer.revision() || layer.is_busy() && since.elapsed() >= REST
            };
            let is_to_draw = drawn.is_none_or(is_stale);
            let view = is_to_draw.then(|| (layer.now().clone(), self.status(&layer), layer.revision()));
            let mut patience = if layer.is_busy() { GLANCE } else { until_due.unwrap_or(REST).min(REST) };
            drop(layer);

            if let Some((now, status, revision)) = view {
                screen.draw(|frame| self.draw(&now, status, frame))?;
                drawn = Some((revision, Instant::now()));
            }
            if !is_driven {
                work_for(&Arc::downgrade(&shared), WORK_BETWEEN_KEYS);
            }
            // All keys that are waiting come before the next drawing, so that a slow line does not fall behind.
            while let Some(event) = screen.event(std::mem::take(&mut patience))? {
                drawn = None;
                if matches!(event, Event::Key(key) if !self.press(&mut locked(), key)) {
                    return Ok(());
                }
            }
        }
    }
}
