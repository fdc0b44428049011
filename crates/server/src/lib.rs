//! Serves the editor to a browser on this computer. **Internal to Lifeworks**: depend on the `lifeworks` crate
//! instead.
//!
//! Every address starts with a random token, and `guard` turns away whatever lacks it or comes from another
//! site. The only files that are read are those on the `shelf`, rule files, and the `autosave`'s own.

mod autosave;
mod guard;
mod routes;
mod shelf;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use lifeworks::Control;
use lifeworks_editor::{Editor, Settings};
use tokio::sync::watch;

use crate::autosave::Autosave;
use crate::guard::Keys;
pub use crate::shelf::Shelf;

/// How often to see whether anything needs saving, and whether it is time to stop.
const HEARTBEAT: Duration = Duration::from_millis(100);

struct Studio {
    editor: Editor,
    news: watch::Receiver<()>,
    shelf: Shelf,
    autosave: Autosave,
}

/// An editor, and the port that it listens on.
pub struct Server {
    listener: TcpListener,
    root: String,
    keys: Arc<Keys>,
    studio: Arc<Studio>,
}

impl Server {
    /// Listens on the loopback interface only. Port 0 is any free one.
    pub fn listen(port: u16) -> io::Result<TcpListener> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
    }

    /// An editor with a blank tab, which keeps its work in the `autosave` folder.
    pub fn new(listener: TcpListener, settings: Settings, shelf: Shelf, autosave: &Path) -> io::Result<Self> {
        let (announcer, news) = watch::channel(());
        let editor = Editor::new(settings, move || announcer.send_replace(()));
        let autosave = Autosave::new(autosave.join(guard::random_name()?));
        Ok(Self {
            root: format!("http://{}", listener.local_addr()?),
            listener,
            keys: Arc::new(Keys::new()?),
            studio: Arc::new(Studio { editor, news, shelf, autosave }),
        })
    }

    /// The editor, for opening patterns before any window does.
    pub fn editor(&self) -> &Editor {
        &self.studio.editor
    }

    /// The page's full address.
    pub fn address(&self) -> String {
        format!("{}/{}/", self.root, self.keys.token())
    }

    /// An address that leads there once. Other users of the computer can read a browser's command line.
    pub fn one_time_address(&self) -> String {
        format!("{}/{}/", self.root, self.keys.ticket())
    }

    /// Serves until `control` is cancelled. Tells how many patterns are kept for next time.
    pub fn serve(self, control: &Control) -> io::Result<usize> {
        let Self { listener, keys, studio, .. } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let router = routes::router(studio.clone(), keys);
        runtime.spawn(
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).into_future(),
        );
        let control = control.clone();
        let saver = runtime.spawn_blocking(move || {
            while !control.is_cancelled() {
                std::thread::sleep(HEARTBEAT);
                studio.autosave.save(&studio.editor, false);
            }
            studio.autosave.finish(&studio.editor)
        });
        let kept = runtime.block_on(saver)?;
        // A question that is still being answered is of no use to anyone now.
        runtime.shutdown_background();
        kept.map_err(io::Error::other)
    }
}
