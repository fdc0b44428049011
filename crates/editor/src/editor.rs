//! The open tabs, and the lock that all windows share.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifeworks::{Document, Reader, Resources};
use lifeworks_film::Player;

use crate::command::{Action, Command, Reply, TabsAction};
use crate::opening::Opening;
use crate::tab::{Source, Tab};
use crate::wire::{Outcome, Refusal, refuse};

/// How many closed tabs can be opened again.
const MOST_CLOSED: usize = 20;

/// What the command line says about all patterns.
#[derive(Clone, Default)]
pub struct Settings {
    /// Knows the folders of rules.
    pub reader: Reader,
    /// For each pattern that runs.
    pub resources: Resources,
}

/// What tabs need without the lock.
pub(crate) struct Shared {
    pub(crate) settings: Settings,
    /// Counts all that a window might want to see.
    news: Arc<AtomicU64>,
    announce: Arc<dyn Fn() + Send + Sync>,
}

impl Shared {
    pub(crate) fn player(&self, document: &Document) -> Outcome<Player> {
        let mut player = Player::new(document, self.settings.resources)?;
        player.listen(self.announce.clone());
        Ok(player)
    }
}

#[derive(Default)]
pub(crate) struct Tabs {
    /// Never empty.
    pub(crate) open: Vec<Tab>,
    closed: Vec<Tab>,
    last_id: u64,
}

impl Tabs {
    pub(crate) fn get(&mut self, id: u64) -> Outcome<&mut Tab> {
        self.open
            .iter_mut()
            .find(|tab| tab.id == id)
            .ok_or_else(|| Refusal("that tab has been closed".to_owned()))
    }

    /// The new tab takes the place of a blank one that it was opened from, and an example that of the last.
    pub(crate) fn add(&mut self, mut tab: Tab, from: Option<u64>) -> &mut Tab {
        self.last_id += 1;
        tab.id = self.last_id;
        let makes_way = |old: &Tab| match old.source {
            Source::Example => old.edits == 0 && (tab.source == Source::Example || Some(old.id) == from),
            _ => old.is_blank() && Some(old.id) == from,
        };
        let place = self.open.iter().position(makes_way).inspect(|&place| drop(self.open.remove(place)));
        let place = place.unwrap_or(self.open.len());
        self.open.insert(place, tab);
        &mut self.open[place]
    }
}

/// The patterns that are open, with all that was done to them.
pub struct Editor {
    pub(crate) shared: Arc<Shared>,
    tabs: Mutex<Tabs>,
}

impl Editor {
    /// An editor with one blank tab. It calls `wake`, from any thread, when a waiting look should be tried again.
    pub fn new(settings: Settings, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let news = Arc::new(AtomicU64::new(1));
        let count = news.clone();
        let announce = Arc::new(move || {
            count.fetch_add(1, Ordering::SeqCst);
            wake();
        });
        let editor = Self { shared: Arc::new(Shared { settings, news, announce }), tabs: Mutex::default() };
        editor.tabs().add(editor.blank(), None);
        editor
    }

    fn blank(&self) -> Tab {
        Tab::new("Untitled".to_owned(), Document::default(), self.shared.clone())
            .expect("no cells suit any rule")
    }

    pub(crate) fn tabs(&self) -> MutexGuard<'_, Tabs> {
        self.tabs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a change, and tells the windows.
    pub(crate) fn change<T>(&self, change: impl FnOnce(&mut Tabs) -> Outcome<T>) -> Outcome<T> {
        let outcome = change(&mut self.tabs());
        (self.shared.announce)();
        outcome
    }

    /// Rises with each change. A frame says how much of it it shows.
    pub fn news(&self) -> u64 {
        self.shared.news.load(Ordering::SeqCst)
    }

    /// Carries out a command.
    pub fn perform(&self, Command { tab: id, action }: Command) -> Result<Reply, Refusal> {
        match action {
            Action::Tabs(action) => self.arrange(id, action),
            Action::Time(action) => {
                self.change(|tabs| tabs.get(id)?.move_in_time(action)).map(|()| Reply::default())
            }
            Action::Edit(action) => self.change(|tabs| tabs.get(id)?.change(action)),
            Action::Floating(action) => self.change(|tabs| tabs.get(id)?.handle_floating(action)),
        }
    }

    fn arrange(&self, id: u64, action: TabsAction) -> Outcome<Reply> {
        let turn_to = |tab: &Tab| Ok(Reply { tab: Some(tab.id), notes: Vec::new() });
        match action {
            TabsAction::New => self.change(|tabs| turn_to(tabs.add(self.blank(), None))),
            TabsAction::Close => self.change(|tabs| {
                tabs.get(id)?.freeze();
                let place = tabs.open.iter().position(|tab| tab.id == id).unwrap_or(0);
                let mut closed = tabs.open.remove(place);
                closed.timeline.free_engine()?;
                tabs.closed.push(closed);
                tabs.closed.drain(..tabs.closed.len().saturating_sub(MOST_CLOSED));
                if tabs.open.is_empty() {
                    tabs.add(self.blank(), None);
                }
                turn_to(&tabs.open[place.min(tabs.open.len() - 1)])
            }),
            TabsAction::Reopen => self.change(|tabs| match tabs.closed.pop() {
                Some(tab) => turn_to(tabs.add(tab, Some(id))),
                None => refuse("no tab has been closed"),
            }),
            TabsAction::Rename { title } => self.change(|tabs| {
                let (tab, title) = (tabs.get(id)?, title.trim());
                tab.title = if title.is_empty() { "Untitled" } else { title }.to_owned();
                tab.revision += 1;
                Ok(Reply::default())
            }),
            TabsAction::OpenEntry { name, at: None } => self.open(Opening::entry(&name)?, Some(id)),
            TabsAction::OpenEntry { name, at: Some(at) } => self.insert(Opening::entry(&name)?, id, at),
            TabsAction::OpenBoard => self.open(Opening::board()?, Some(id)),
            TabsAction::OpenExample { text, title } => self.open(
                Opening { title, source: Source::Example, ..self.read_text(text.as_bytes())? },
                Some(id),
            ),
            TabsAction::OpenCircuit { text } => self.open_circuit(&text, id),
            TabsAction::OpenFloating => {
                let floating = self.change(|tabs| Ok(tabs.get(id)?.floating.take()))?;
                let Some(floating) = floating else { return refuse("nothing is floating") };
                self.open(
                    Opening { source: Source::Fleeting, ..Opening::new(floating.original, &floating.label) },
                    None,
                )
            }
            TabsAction::SetRule { rule } => {
                let rule = self.parse_rule(&rule, id)?;
                self.change(|tabs| tabs.get(id)?.set_rule(rule))
            }
        }
    }
}
