//! The keys, the status line and the loop that never waits for a step.

use std::time::{Duration, Instant};

use lifeworks::{BigUint, Document, Halt};
use lifeworks_film::{Pace, Player};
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

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Help,
    /// Scrolled down by some lines.
    Comments(u16),
}

pub struct Session {
    player: Player,
    view: View,
    pace: Pace,
    is_running: bool,
    is_following: bool,
    sheet: Option<Sheet>,
    comments: String,
    /// Where the cells were last drawn.
    area: Rect,
}

impl Session {
    pub fn new(document: &Document, player: Player, is_running: bool) -> Self {
        let rule = format!("Rule {}", rule_with_name(document.rule()));
        let lines = document
            .name()
            .into_iter()
            .chain(document.author())
            .chain([&*rule, ""])
            .chain(document.comments());
        Self {
            player,
            view: View::new(document.rule()),
            // More steps a second would be too much for a terminal over SSH.
            pace: Pace::up_to(30),
            is_running,
            is_following: true,
            sheet: None,
            comments: printable(lines.collect::<Vec<_>>().join("\n").replace('\t', " ").trim_end()),
            area: Rect::default(),
        }
    }

    /// Pauses, and sets off from wherever it was last going.
    fn step(&mut self, forward: bool, generations: BigUint) {
        let from = self.player.target();
        let target = if forward { from + generations } else { from - generations.min(from.clone()) };
        self.is_running = false;
        self.player.go_to(target);
    }

    fn pause(&mut self) {
        self.is_running = false;
        self.player.stop();
    }

    /// Returns whether to go on.
    fn press(&mut self, key: KeyEvent) -> bool {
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
            (KeyCode::Enter, _) if !self.is_running => self.is_running = true,
            (KeyCode::Enter | KeyCode::Esc, _) => self.pause(),
            (KeyCode::Char(' '), _) => self.step(true, one),
            (KeyCode::Tab, _) => self.step(true, self.pace.step()),
            (KeyCode::Char('b') | KeyCode::Backspace, _) => self.step(false, one),
            (KeyCode::BackTab, _) => self.step(false, self.pace.step()),
            (KeyCode::Char('r'), _) => self.step(false, self.player.target().clone()),
            (KeyCode::Char('+' | '='), _) => self.pace = self.pace.changed(1),
            (KeyCode::Char('-' | '_'), _) => self.pace = self.pace.changed(-1),
            (KeyCode::Left, _) => pan((-far, 0)),
            (KeyCode::Right, _) => pan((far, 0)),
            (KeyCode::Up, _) => pan((0, -far)),
            (KeyCode::Down, _) => pan((0, far)),
            (KeyCode::Char(bracket @ ('[' | ']')), _) => {
                self.view.zoom_by(if bracket == '[' { 1 } else { -1 });
                self.is_following = false;
            }
            (KeyCode::Char('f'), _) => {
                self.player.latest().bounds.iter().for_each(|bounds| self.view.fit(bounds, self.area))
            }
            (KeyCode::Char('t'), _) => self.is_following = !self.is_following,
            (KeyCode::Char('l'), _) => self.view.shows_grid = !self.view.shows_grid,
            _ => {}
        }
        true
    }

    fn status(&self) -> String {
        let latest = self.player.latest();
        let state = match (self.player.progress(), latest.halt) {
            (Some(reached), _) => format!("at {}, Esc stops", brief(&reached)),
            (_, Some(halt)) if halt != Halt::Cancelled => halt.to_string(),
            _ if self.is_running => "running".to_owned(),
            _ => "paused".to_owned(),
        };
        let following = if self.is_following { "  follow" } else { "" };
        format!(
            " Gen {}  Pop {}  {state}  {}  {}{following}",
            brief(&latest.generation),
            brief(&latest.population),
            self.pace,
            self.view.scale()
        )
    }

    fn draw(&mut self, frame: &mut Frame) {
        let [area, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(frame.area());
        let is_new_size = std::mem::replace(&mut self.area, area) != area;
        match &self.player.latest().bounds {
            Some(bounds) if self.is_following && is_new_size => self.view.fit(bounds, area),
            Some(bounds) if self.is_following => self.view.follow(bounds, area),
            _ => {}
        }
        self.view.draw(&self.player.latest().pattern, area, frame.buffer_mut());
        frame.render_widget(Line::from("? help ").right_aligned().reversed(), bottom);
        frame.render_widget(Line::from(self.status() + " "), bottom);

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

    pub fn play(mut self, screen: &mut Screen) -> Result<(), Failure> {
        let (mut due, mut drawn_at) = (Instant::now() + self.pace.interval(), None::<Instant>);
        loop {
            if self.player.update() {
                drawn_at = None;
                self.is_running &= self.player.latest().halt.is_none_or(|halt| halt == Halt::Cancelled);
            }
            if self.is_running && !self.player.is_busy() && Instant::now() >= due {
                due = Instant::now() + self.pace.interval();
                self.player.go_to(self.player.target() + self.pace.step());
            }
            if drawn_at.is_none_or(|time| self.player.is_busy() && time.elapsed() >= REST) {
                screen.draw(|frame| self.draw(frame))?;
                drawn_at = Some(Instant::now());
            }
            let until_due =
                if self.is_running { due.saturating_duration_since(Instant::now()).min(REST) } else { REST };
            // All keys that are waiting come before the next drawing, so that a slow line does not fall behind.
            let mut patience = if self.player.is_busy() { GLANCE } else { until_due };
            while let Some(event) = screen.event(std::mem::take(&mut patience))? {
                drawn_at = None;
                if matches!(event, Event::Key(key) if !self.press(key)) {
                    return Ok(());
                }
            }
        }
    }
}
