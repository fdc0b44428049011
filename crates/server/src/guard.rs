//! Who may come in.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

/// The page loads nothing from elsewhere, cannot be framed, and tells no site its address.
const SAFETY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// 128 bits that nobody can guess.
pub(crate) fn random_name() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub(crate) fn is_random_name(name: &str) -> bool {
    name.len() == 32 && name.bytes().all(|digit| digit.is_ascii_hexdigit())
}

pub(crate) struct Keys {
    token: String,
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Keys {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self { token: random_name()?, ticket: random_name()?, is_ticket_used: false.into() })
    }

    pub(crate) fn token(&self) -> &str {
        &self.token
    }

    pub(crate) fn ticket(&self) -> &str {
        &self.ticket
    }
}

/// A site whose name has been pointed at this computer still sends that name. Any port will do, for tunnels.
fn is_from_here(request: &Request) -> bool {
    let text =
        |name| request.headers().get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let Some(host) = text(header::HOST) else { return false };
    host.parse::<Authority>().is_ok_and(|host| matches!(host.host(), "127.0.0.1" | "localhost"))
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

pub(crate) async fn guard(State(keys): State<Arc<Keys>>, request: Request, next: Next) -> Response {
    let path = request.uri().path().trim_start_matches('/');
    let (key, rest) = path.split_once('/').map_or((path, None), |(key, rest)| (key, Some(rest)));
    let is = |secret: &str| bool::from(key.as_bytes().ct_eq(secret.as_bytes()));
    let mut response = if !is_from_here(&request) {
        (StatusCode::FORBIDDEN, "The editor answers only its own page, on this computer.").into_response()
    } else if is(&keys.token) && rest.is_some() {
        next.run(request).await
    } else if is(&keys.token) || is(&keys.ticket) && !keys.is_ticket_used.swap(true, Ordering::SeqCst) {
        Redirect::to(&format!("/{}/", keys.token)).into_response()
    } else {
        (StatusCode::FORBIDDEN, "Open the whole address that `lifeworks edit` printed.").into_response()
    };
    response
        .headers_mut()
        .extend(SAFETY_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
