//! The preview: builds the site, serves it, and builds it again whenever a source changes.

mod audience;
mod files;
mod generated;
mod guard;
mod http;
mod status;
mod watch;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::watch::Sender;

use crate::build::{Builder, Built};
use crate::diagnostic::Problem;
use crate::terminal;
use audience::Audience;
use status::Status;

/// How many ports are tried, counting the one asked for.
const PORTS: usize = 100;

/// After an edit has reached the stages on screen, the browser gets this long to swap them in before the
/// others are compiled.
const SWAP_TIME: Duration = Duration::from_millis(400);

/// What the preview shows.
#[derive(Default)]
struct Preview {
    /// The last good build.
    built: Option<Arc<Built>>,
    /// The problems of the latest build.
    status: Status,
}

/// How the preview is run, from the command line.
pub struct ServeOptions {
    pub address: SocketAddr,
    /// Whether to open the site in a browser.
    pub open: bool,
    /// Whether to scan for changes, where the system does not report them.
    pub poll: bool,
}

/// Serves until the process is stopped. Returns only if it cannot go on.
pub fn serve(mut builder: Builder, options: &ServeOptions) -> Result<(), Problem> {
    let listener = listen(options.address)?;
    let url = url(&listener)?;
    let mut watcher = watch::Watcher::new(builder.layout(), options.poll)?;
    let (preview, current) = tokio::sync::watch::channel(Preview::default());

    let audience = Audience::default();
    let mut stale = rebuild(&mut builder, &mut watcher, &preview, Instant::now());
    let server = http::server(listener, current, audience.clone())
        .map_err(|error| Problem::error(format!("cannot start the preview: {error}")))?;
    thread::spawn(server);
    terminal::print(&format!("Serving at {url} (Ctrl-C stops)"));
    if options.open
        && let Err(error) = open::that_detached(&url)
    {
        terminal::report(&[Problem::warning(format!("cannot open a browser: {error}"))]);
    }
    builder.save();
    let (mut started, mut is_edit) = (Instant::now(), true);
    loop {
        let pause = if is_edit { SWAP_TIME } else { Duration::ZERO };
        is_edit = stale || watcher.wait(false.then_some(pause))?;
        if is_edit {
            started = Instant::now();
        }
        stale = rebuild(&mut builder, &mut watcher, &preview, started);
    }
}

/// Serves a build as it is, on a free port of this computer, until the process ends. Gives its address.
pub fn host(built: Arc<Built>) -> Result<String, Problem> {
    let listener = listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let url = url(&listener)?;
    let (_, current) = tokio::sync::watch::channel(Preview {
        built: Some(built),
        status: Status::default(),
    });
    let server = http::server(listener, current, Audience::default())
        .map_err(|error| Problem::error(format!("cannot serve the site: {error}")))?;
    thread::spawn(server);
    Ok(url)
}

/// Builds and shows the result of the edit that was seen at `started`. Returns whether a source
/// changed before it could be watched.
fn rebuild(
    builder: &mut Builder,
    watcher: &mut watch::Watcher,
    preview: &Sender<Preview>,
    started: Instant,
) -> bool {
    let mut outcome = builder.build();
    let elapsed = started.elapsed();
    let stale = watcher.follow(outcome.inputs, &mut outcome.problems);
    let status = Status::new(&outcome.problems);
    let built = outcome.built.map(Arc::new);
    preview.send_modify(|preview| {
        preview.built = built.clone().or(preview.built.take());
        preview.status = status;
    });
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
