//! The preview: builds the site, serves it, and builds it again whenever a source changes.

mod guard;
mod http;
mod watch;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use tokio::sync::watch::Sender;

use crate::build::{Builder, Built};
use crate::diagnostic::{Colour, Problem, render};
use crate::terminal;

/// How many ports are tried, counting the one asked for.
const PORTS: usize = 100;

/// What the preview shows.
#[derive(Default)]
struct Preview {
    /// The last good build.
    built: Option<Arc<Built>>,
    /// The errors of the latest build, as text.
    errors: Vec<String>,
}

/// Serves until the process is stopped. Returns only if it cannot go on.
pub fn serve(mut builder: Builder, address: SocketAddr, open: bool) -> Result<(), Problem> {
    let listener = listen(address)?;
    let url = url(&listener)?;
    let mut watcher = watch::Watcher::new(builder.layout().inputs())?;
    let (preview, current) = tokio::sync::watch::channel(Preview::default());

    let mut stale = rebuild(&mut builder, &mut watcher, &preview);
    let server = http::server(listener, current)
        .map_err(|error| Problem::error(format!("cannot start the preview: {error}")))?;
    thread::spawn(server);
    terminal::print(&format!("Serving at {url} (Ctrl-C stops)"));
    if open && let Err(error) = open::that_detached(&url) {
        terminal::report(&[Problem::warning(format!("cannot open a browser: {error}"))]);
    }
    builder.save();
    loop {
        if !stale {
            watcher.wait()?;
        }
        stale = rebuild(&mut builder, &mut watcher, &preview);
    }
}

/// Builds and shows the result. Returns whether a source changed before it could be watched.
fn rebuild(builder: &mut Builder, watcher: &mut watch::Watcher, preview: &Sender<Preview>) -> bool {
    let started = Instant::now();
    let mut outcome = builder.build();
    let errors = outcome.problems.iter().filter(|problem| problem.is_error());
    let errors = errors
        .take(terminal::MAX_PROBLEMS)
        .map(|problem| render(problem, Colour::Plain))
        .collect();
    let built = outcome.built.map(Arc::new);
    preview.send_modify(|preview| {
        preview.built = built.clone().or(preview.built.take());
        preview.errors = errors;
    });
    let elapsed = started.elapsed();
    let stale = watcher.follow(outcome.inputs, &mut outcome.problems);
    terminal::report(&outcome.problems);
    if let Some(built) = built {
        terminal::print(&terminal::headline("Built", &built, elapsed));
    }
    stale
}

/// Listens on the port asked for, or on the next free one.
fn listen(address: SocketAddr) -> Result<TcpListener, Problem> {
    for port in (address.port()..=u16::MAX).take(PORTS) {
        match TcpListener::bind((address.ip(), port)) {
            Ok(listener) => return Ok(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {}
            Err(error) => {
                return Err(Problem::error(format!("cannot listen on {address}: {error}"))
                    .hint("`--host` takes an address of this computer, and `--port` a number from 1024 up"));
            }
        }
    }
    Err(Problem::error(format!(
        "port {} and those after it are taken",
        address.port()
    ))
    .hint("`--port 0` takes any free port"))
}

fn url(listener: &TcpListener) -> Result<String, Problem> {
    let mut address = listener
        .local_addr()
        .map_err(|error| Problem::error(format!("cannot start the preview: {error}")))?;
    // "Every address" is not one that a browser can open.
    match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(ip) if ip.is_unspecified() => {
            address.set_ip(std::net::Ipv6Addr::LOCALHOST.into())
        }
        _ => {}
    }
    Ok(format!("http://{address}/"))
}
