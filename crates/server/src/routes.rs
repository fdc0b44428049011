//! The addresses under the token. A message is JSON in a POST; a refusal is status 422 with its cause as text.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use lifeworks::{Control, Resources};
use lifeworks_editor::{Choices, Editor, Look, Refusal, Sight, ThemeName, Upload, thumbnail};
use serde::Deserialize;
use serde_json::{from_slice, json, to_vec};
use tokio::sync::{oneshot, watch};

use crate::autosave::AutosaveFolders;
use crate::guard::{Keys, guard};
use crate::pattern_folders::PatternFolders;
use crate::scripts::{self, Scripts};

/// Bytes in a message, and in a pasted or opened file.
const LARGEST_MESSAGE: usize = 1 << 20;
const LARGEST_UPLOAD: usize = 1 << 28;
/// A window gets a frame at least this often, and so knows that it is connected.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

/// All that requests can reach.
pub(crate) struct Context {
    pub(crate) editor: Editor,
    /// Changes whenever the editor's revision does.
    pub(crate) revisions: watch::Receiver<()>,
    pub(crate) folders: PatternFolders,
    pub(crate) autosave: AutosaveFolders,
    pub(crate) scripts: Scripts,
    pub(crate) resources: Resources,
}

type Job = Box<dyn FnOnce() + Send>;
type Shared = State<Arc<Context>>;
type Handler = fn(&Arc<Context>, &[u8], &Control) -> Result<Vec<u8>, Refusal>;

struct Refused(Refusal);

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.0.0).into_response()
    }
}

/// Cancels the work of a request that the page has given up on, which drops its handler.
struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Does the work on a thread of its own, so that other requests go on, or here if none can be started.
async fn apart<T: Send + 'static>(
    State(context): Shared,
    work: impl FnOnce(&Arc<Context>, &Control) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refused> {
    let cancel = CancelOnDrop(Control::new());
    let control = cancel.0.clone();
    let ((answer, answered), (hand_over, jobs)) = (oneshot::channel(), mpsc::channel::<Job>());
    _ = std::thread::Builder::new().name("request".to_owned()).spawn(move || jobs.recv().map(|job| job()));
    let job = move || drop(answer.send(work(&context, &control)));
    // A thread that did not start has dropped its end of the channel.
    if let Err(mpsc::SendError(job)) = hand_over.send(Box::new(job)) {
        job();
    }
    let panicked = |_| Err(Refusal("a bug in Lifeworks stopped that".to_owned()));
    answered.await.unwrap_or_else(panicked).map_err(Refused)
}

async fn look(context: Shared, body: Bytes) -> Result<Response, Refused> {
    let mut look: Look = from_slice(&body).map_err(|error| Refused(error.into()))?;
    let (mut revisions, deadline) = (context.revisions.clone(), Instant::now() + LONGEST_SILENCE);
    loop {
        revisions.mark_unchanged();
        let patience = deadline.saturating_duration_since(Instant::now());
        look.seen = look.seen.filter(|_| !patience.is_zero());
        let request = look.clone();
        match apart(context.clone(), move |context, _| context.editor.look(&request)).await? {
            Sight::Frame(frame) => {
                let autosave = if context.autosave.trouble().is_some() { "failing" } else { "working" };
                return Ok(([("lifeworks-autosave", autosave)], frame).into_response());
            }
            Sight::Wait(until_due) => {
                _ = tokio::time::timeout(until_due.unwrap_or(patience).min(patience), revisions.changed())
                    .await;
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "want", rename_all = "snake_case")]
enum FileRequest {
    /// The pattern files, the scripts, the earlier work on offer, and any trouble in saving.
    Home,
    Open {
        index: usize,
        tab: u64,
        #[serde(flatten)]
        choices: Choices,
    },
    Thumbnail {
        index: usize,
        theme: ThemeName,
    },
    Restore {
        tab: u64,
    },
    Discard,
}

fn files(
    Context { editor, folders, autosave, scripts, .. }: &Context,
    request: FileRequest,
    control: &Control,
) -> Result<Vec<u8>, Refusal> {
    Ok(match request {
        FileRequest::Home => to_vec(
            &json!({"shelf": folders.names(), "scripts": scripts.names(), "earlier": autosave.earlier_titles(), "trouble": autosave.trouble()}),
        )?,
        FileRequest::Open { index, tab, choices } => {
            let opening = folders.read(index, &editor.reader_with(&choices)?)?;
            to_vec(&scripts.unless_running(|| editor.open(opening, Some(tab)))?)?
        }
        FileRequest::Thumbnail { index, theme } => thumbnail(
            folders.glance(index, &editor.reader_with(&Choices::default())?)?.document(),
            theme,
            control,
        )?,
        FileRequest::Restore { tab } => {
            to_vec(&scripts.unless_running(|| Ok(autosave.restore(editor, tab)))?)?
        }
        FileRequest::Discard => autosave.discard().map(|()| b"{}".to_vec())?,
    })
}

async fn upload(
    context: Shared,
    Query(upload): Query<Upload>,
    Query(choices): Query<Choices>,
    body: Bytes,
) -> Result<Vec<u8>, Refused> {
    apart(context, move |context, _| {
        Ok(to_vec(&context.scripts.unless_running(|| context.editor.upload(upload, &choices, &body))?)?)
    })
    .await
}

/// Lets the page wait for a frame that shows what it has done.
async fn with_revision(State(context): Shared, response: Response) -> impl IntoResponse {
    ([("lifeworks-news", context.editor.revision())], response)
}

fn page(path: &str) -> Response {
    match lifeworks_web::file(path) {
        Some((media_type, content)) => ([(header::CONTENT_TYPE, media_type)], content).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

pub(crate) fn router(context: Arc<Context>, keys: Arc<Keys>) -> Router {
    let message = |handle: Handler| {
        post(move |context, body: Bytes| {
            apart(context, move |context, control| handle(context, &body, control))
        })
    };
    let under = |path: &str| format!("/{}/{path}", keys.token());
    Router::new()
        .route(&under(""), get(async || page("index.html")))
        .route(&under("{*file}"), get(async |Path(file): Path<String>| page(&file)))
        .route(&under("look"), post(look))
        .route(
            &under("do"),
            message(|context, body, _| {
                Ok(to_vec(&context.scripts.unless_running(|| context.editor.perform(from_slice(body)?))?)?)
            }),
        )
        .route(
            &under("ask"),
            message(|context, body, control| {
                Ok(to_vec(&context.editor.answer(from_slice(body)?, control)?)?)
            }),
        )
        .route(
            &under("export"),
            message(|context, body, control| context.editor.export(from_slice(body)?, control)),
        )
        .route(&under("files"), message(|context, body, control| files(context, from_slice(body)?, control)))
        .route(
            &under("script"),
            // An answer may be all that is on the clipboard.
            message(|context, body, _| scripts::handle(context, from_slice(body)?))
                .layer(DefaultBodyLimit::max(LARGEST_UPLOAD)),
        )
        .route(&under("upload"), post(upload).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
        .layer(DefaultBodyLimit::max(LARGEST_MESSAGE))
        .layer(middleware::map_response_with_state(context.clone(), with_revision))
        .layer(middleware::from_fn_with_state(keys, guard))
        .with_state(context)
}
