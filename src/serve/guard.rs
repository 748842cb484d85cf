//! Keeps other web sites from reading the preview, directly or by pointing their name at this computer.

use std::net::{Ipv4Addr, Ipv6Addr};

/// Whether a request with these headers may be answered.
pub fn permits(host: Option<&str>, origin: Option<&str>) -> bool {
    let is_local_origin = |origin: &str| {
        let authority = origin
            .strip_prefix("http://")
            .or(origin.strip_prefix("https://"));
        authority.is_some_and(is_local)
    };
    host.is_some_and(is_local) && origin.is_none_or(is_local_origin)
}

/// Unlike a domain name, `localhost` and an address cannot be made to mean another computer.
fn is_local(authority: &str) -> bool {
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => authority,
    };
    match host
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    {
        Some(address) => address.parse::<Ipv6Addr>().is_ok(),
        None => host.eq_ignore_ascii_case("localhost") || host.parse::<Ipv4Addr>().is_ok(),
    }
}
