//! Keeps other sites out. Any page in the user's browser can send requests to the loopback address.

use axum::extract::Request;
use axum::http::header::{CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use super::refusal;

pub async fn own_page_only(request: Request, next: Next) -> Response {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port will do, since an SSH tunnel may change it.
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return refusal(StatusCode::FORBIDDEN, "the Host must be 127.0.0.1 or localhost");
    } else if request
        .headers()
        .get_all(ORIGIN)
        .iter()
        .any(|origin| *origin != *format!("http://{host}"))
    {
        return refusal(StatusCode::FORBIDDEN, "requests from other sites are not taken");
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(
        CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(
            "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
        ),
    );
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
