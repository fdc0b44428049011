//! Serves the editor to a browser on this computer. **Internal to Lifeworks**: depend on the `lifeworks` crate
//! instead.
//!
//! Every address starts with a random token, and `guard` turns away whatever lacks it or comes from another
//! site. The only files that are read are those in the `pattern_folders`, rule files, and the `autosave`'s own. The only
//! `scripts` that are run are those that the user named, or that lie in those folders.

mod autosave;
mod guard;
mod launch;
mod pattern_folders;
mod routes;
mod scripts;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use axum::serve::ListenerExt;
use lifeworks::Control;
use lifeworks_editor::{Editor, Settings};
use tokio::sync::watch;

use crate::autosave::AutosaveFolders;
use crate::guard::Keys;
pub use crate::launch::{Launch, LaunchError, Options};
use crate::pattern_folders::PatternFolders;
use crate::routes::Context;
use crate::scripts::Scripts;

/// How often to see whether anything needs saving, and whether it is time to stop.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// An editor, and the port that it listens on.
pub struct Server {
    listener: TcpListener,
    root: String,
    keys: Arc<Keys>,
    context: Arc<Context>,
}

impl Server {
    /// Listens on the loopback interface only. Port 0 is any free one.
    fn listen(port: u16) -> io::Result<TcpListener> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
    }

    /// An editor with a blank tab, which keeps its work in the `autosave` folder.
    fn new(
        listener: TcpListener,
        settings: Settings,
        folders: PatternFolders,
        scripts: Scripts,
        autosave: &Path,
    ) -> io::Result<Self> {
        let (announcer, revisions) = watch::channel(());
        let resources = settings.workspace.resources();
        let editor = Editor::new(settings, move || announcer.send_replace(()));
        let autosave = AutosaveFolders::new(autosave.join(guard::random_name()?));
        Ok(Self {
            root: format!("http://{}", listener.local_addr()?),
            listener,
            keys: Arc::new(Keys::new()?),
            context: Arc::new(Context { editor, revisions, folders, autosave, scripts, resources }),
        })
    }

    /// The page's full address.
    pub fn address(&self) -> String {
        format!("{}/{}/", self.root, self.keys.token())
    }

    /// An address that leads there once. Other users of the computer can read a browser's command line.
    fn one_time_address(&self) -> String {
        format!("{}/{}/", self.root, self.keys.ticket())
    }

    /// Serves until `control` is cancelled. Tells how many patterns are kept for next time.
    pub fn serve(self, control: &Control) -> io::Result<usize> {
        let Self { listener, keys, context, .. } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let router = routes::router(context.clone(), keys);
        runtime.spawn(
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).into_future(),
        );
        let (saved, ending) = (context.clone(), control.clone());
        let saver = std::thread::Builder::new().name("autosave".to_owned()).spawn(move || {
            while !ending.is_cancelled() {
                std::thread::sleep(HEARTBEAT);
                saved.autosave.save_due(&saved.editor);
            }
        });
        runtime.block_on(async {
            while !control.is_cancelled() {
                tokio::time::sleep(HEARTBEAT).await;
                // Without a thread of its own, saving holds up the windows, which is better than not saving.
                if saver.as_ref().map_or(true, JoinHandle::is_finished) {
                    context.autosave.save_due(&context.editor);
                }
            }
        });
        // No request is taken from here on, and the saver must not make the folder anew once it has been left.
        _ = saver.map(JoinHandle::join);
        context.scripts.abandon();
        context.autosave.finish(&context.editor).map_err(io::Error::other)
    }
}
