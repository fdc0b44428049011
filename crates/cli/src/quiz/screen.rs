//! The quiz on a full screen, with the pattern running.

use std::time::{Duration, Instant};

use lifeworks::Universe;
use lifeworks::internal::quiz::Question;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::Score;
use crate::failure::Failure;
use crate::terminal::{Screen, tint};

const GENERATION_TIME: Duration = Duration::from_millis(350);
/// Empty cells around the pattern's phases, where there is room.
const MARGIN: i64 = 4;
/// The question and its answers stand beside the pattern on a screen at least this wide, and below it otherwise.
const WIDE: u16 = 76;

/// The live cells of each generation of one period, and how far the period moves them.
struct Animation {
    frames: Vec<Vec<(i64, i64)>>,
    displacement: (i64, i64),
    /// The corners of all frames together.
    first: (i64, i64),
    last: (i64, i64),
}

impl Animation {
    fn of(question: &Question) -> Result<Self, Failure> {
        let mut universe =
            Universe::new(question.document.pattern().clone(), question.document.rule().clone())?;
        let mut next_frame = || {
            let cells = universe.pattern().cells(u64::MAX).unwrap_or_default();
            _ = universe.advance(1u8);
            cells
                .iter()
                .filter_map(|cell| i64::try_from(&cell.x).ok().zip(i64::try_from(&cell.y).ok()))
                .collect::<Vec<_>>()
        };
        let frames: Vec<_> = (0..question.period).map(|_| next_frame()).collect();
        let moved =
            frames[0].first().zip(next_frame().first()).map(|(from, to)| (to.0 - from.0, to.1 - from.1));
        let corner = |pick: fn(i64, i64) -> i64| {
            frames
                .iter()
                .flatten()
                .copied()
                .reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
                .unwrap_or_default()
        };
        Ok(Self {
            first: corner(i64::min),
            last: corner(i64::max),
            displacement: moved.unwrap_or_default(),
            frames,
        })
    }

    /// Two characters to a cell, on dots to count by; or two cells to a character if that does not fit.
    /// A ship that leaves by one side comes back by the other.
    fn draw(&self, generation: usize, area: Rect, frame: &mut Frame) {
        let size = (self.last.0 - self.first.0 + 1, self.last.1 - self.first.1 + 1);
        let is_large = size.0 < i64::from(area.width) / 2 && size.1 < i64::from(area.height);
        let room = if is_large { (area.width / 2, area.height) } else { (area.width, 2 * area.height) };
        let side = size.0.max(size.1) + 2 * MARGIN;
        let (width, height) = (side.min(room.0.into()).max(1), side.min(room.1.into()).max(1));
        let laps = (generation / self.frames.len()) as i64;
        let mut live = vec![vec![false; width as usize]; height as usize + 1];
        for &(x, y) in &self.frames[generation % self.frames.len()] {
            let x = x - self.first.0 + (width - size.0) / 2 + laps * self.displacement.0;
            let y = y - self.first.1 + (height - size.1) / 2 + laps * self.displacement.1;
            live[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] = true;
        }
        let ink = tint(Color::Cyan);
        let lines: Vec<Line> = if is_large {
            live[..height as usize]
                .iter()
                .map(|row| row.iter().map(|&live| if live { "██".fg(ink) } else { " ·".dim() }).collect())
                .collect()
        } else {
            let symbol = |(&upper, &lower): (&bool, &bool)| {
                [" ", "▀", "▄", "█"][usize::from(upper) + 2 * usize::from(lower)].fg(ink)
            };
            live.chunks_exact(2).map(|pair| pair[0].iter().zip(&pair[1]).map(symbol).collect()).collect()
        };
        let [area] = Layout::vertical([lines.len() as u16]).flex(Flex::Center).areas(area);
        frame.render_widget(Paragraph::new(lines).centered(), area);
    }
}

struct Turn<'a> {
    question: &'a Question,
    number: usize,
    animation: Animation,
    generation: usize,
    paused: bool,
    /// The choice that was made, and what it was worth.
    verdict: Option<(usize, String)>,
}

impl Turn<'_> {
    fn text(&self) -> Vec<Line<'_>> {
        let mut lines = vec![Line::from(self.question.prompt.as_str()).bold(), Line::default()];
        for (place, (letter, choice)) in ('a'..).zip(&self.question.choices).enumerate() {
            lines.push(match self.verdict {
                Some(_) if place == self.question.answer => {
                    Line::from(format!("✓ {letter}  {choice}")).fg(tint(Color::Green))
                }
                Some((chosen, _)) if place == chosen => {
                    Line::from(format!("✗ {letter}  {choice}")).fg(tint(Color::Red))
                }
                _ => Line::from(format!("  {letter}  {choice}")),
            });
        }
        if let Some((_, verdict)) = &self.verdict {
            lines.extend([
                Line::default(),
                Line::from(verdict.as_str()).bold(),
                Line::from(self.question.explanation.as_str()),
            ]);
        }
        lines
    }

    fn draw(&self, score: &Score, frame: &mut Frame) {
        let [top, middle, bottom] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
                .areas(frame.area());
        let status = format!(
            " Question {} of {}   Score {}   Generation {}",
            self.number, score.total, score.right, self.generation
        );
        frame.render_widget(Line::from(status).reversed(), top);
        let [picture, words] = match middle.width {
            WIDE.. => Layout::horizontal([Constraint::Fill(1), Constraint::Length(36)]).areas(middle),
            _ => Layout::vertical([
                Constraint::Fill(1),
                Constraint::Length(if self.verdict.is_some() { 14 } else { 8 }),
            ])
            .areas(middle),
        };
        self.animation.draw(self.generation, picture, frame);
        frame.render_widget(
            Paragraph::new(self.text()).wrap(Wrap { trim: false }),
            words.inner(Margin::new(1, 1)),
        );
        let first = if self.verdict.is_some() { "Enter go on" } else { "letter answer" };
        frame.render_widget(
            Line::from(format!(
                " {first}   Space step   p {}   q quit",
                if self.paused { "play" } else { "pause" }
            ))
            .dim(),
            bottom,
        );
    }

    /// Returns whether to go on to the next question.
    fn play(&mut self, score: &mut Score, screen: &mut Screen) -> Result<bool, Failure> {
        let mut due = Instant::now() + GENERATION_TIME;
        loop {
            screen.draw(|frame| self.draw(score, frame))?;
            let key = screen
                .event(due.saturating_duration_since(Instant::now()))?
                .as_ref()
                .and_then(Event::as_key_event);
            match key.map(|key| key.code) {
                Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(false),
                Some(KeyCode::Enter) if self.verdict.is_some() => return Ok(true),
                Some(KeyCode::Char('p' | 'P')) => self.paused = !self.paused,
                Some(KeyCode::Char(' ')) => (self.paused, self.generation) = (true, self.generation + 1),
                Some(KeyCode::Char(letter)) if self.verdict.is_none() => {
                    let choice = ('a'..)
                        .take(self.question.choices.len())
                        .position(|own| own == letter.to_ascii_lowercase());
                    self.verdict = choice.map(|choice| (choice, score.judge(self.question, choice)));
                }
                _ => {}
            }
            if Instant::now() >= due {
                (due, self.generation) =
                    (Instant::now() + GENERATION_TIME, self.generation + usize::from(!self.paused));
            }
        }
    }
}

pub fn play(questions: impl Iterator<Item = Question>, score: &mut Score) -> Result<(), Failure> {
    let mut screen = Screen::open()?;
    for (number, question) in (1..).zip(questions) {
        let mut turn = Turn {
            question: &question,
            number,
            animation: Animation::of(&question)?,
            generation: 0,
            paused: false,
            verdict: None,
        };
        if !turn.play(score, &mut screen)? {
            break;
        }
    }
    Ok(())
}
