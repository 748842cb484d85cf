//! The preview: builds the site, serves it, and builds it again whenever a source changes.

mod audience;
mod files;
mod generated;
mod guard;
mod http;
mod rebuild;
mod status;
mod watch;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;

use crate::build::{Builder, Built};
use crate::diagnostic::Problem;
use crate::terminal;
use audience::Audience;
use rebuild::Rebuilder;
use status::Status;

/// How many ports are tried, counting the one asked for.
const PORTS: usize = 100;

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
    let watcher = watch::Watcher::new(builder.layout(), options.poll)?;
    builder.demos.compile_in_background(watcher.waker())?;
    let (preview, current) = tokio::sync::watch::channel(Preview::default());
    let audience = Audience::default();

    let rebuilder = Rebuilder::start(builder, watcher, preview, audience.clone());
    let server = http::server(listener, current, audience)
        .map_err(|error| Problem::error(format!("cannot start the preview: {error}")))?;
    thread::spawn(server);
    let meanwhile = match rebuilder.is_unfinished() {
        true => " while the demos compile",
        false => "",
    };
    terminal::print(&format!("Serving at {url}{meanwhile} (Ctrl-C stops)"));
    if options.open
        && let Err(error) = open::that_detached(&url)
    {
        terminal::report(&[Problem::warning(format!("cannot open a browser: {error}"))]);
    }
    rebuilder.run()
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
