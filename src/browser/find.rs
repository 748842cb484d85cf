//! Finds the program of an installed browser.

use std::env;
use std::path::{Path, PathBuf};

use crate::diagnostic::Problem;

/// The names that the browsers have on `PATH`.
const NAMES: [&str; 9] = [
    "chrome",
    "chrome-browser",
    "google-chrome-stable",
    "google-chrome",
    "chromium",
    "chromium-browser",
    "msedge",
    "microsoft-edge",
    "microsoft-edge-stable",
];

/// The program that the user has `chosen`, by its path or its name, or else one that is installed.
pub fn find(chosen: Option<&Path>) -> Result<PathBuf, Problem> {
    let found = chosen.map(Path::to_owned);
    let found = found.or_else(installed);
    found.map(program_in).ok_or_else(none_installed)
}

fn installed() -> Option<PathBuf> {
    let named = env::var_os("CHROME").map(PathBuf::from);
    let on_path = NAMES.iter().filter_map(|name| which::which(name).ok());
    let mut all = named.into_iter().chain(on_path).chain(usual_places());
    all.find(|path| path.exists())
}

/// Where installers put a browser, for everyone or for one user.
fn usual_places() -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let (folders, programs): (Vec<_>, &[&str]) = match env::consts::OS {
        "windows" => (
            Vec::from(["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(variable)),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Chromium\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        ),
        "macos" => (
            vec![Some("/".into()), variable("HOME")],
            &[
                "Applications/Google Chrome.app",
                "Applications/Chromium.app",
                "Applications/Microsoft Edge.app",
            ],
        ),
        _ => (
            vec![Some("/opt".into())],
            &["chromium.org/chromium", "google/chrome"],
        ),
    };
    let folders = || folders.iter().flatten();
    let places = |program| folders().map(move |folder| folder.join(program));
    programs.iter().flat_map(places).collect()
}

/// A macOS application is a folder, and so are some of the places where Linux has a browser.
fn program_in(path: PathBuf) -> PathBuf {
    let name = path.file_stem().unwrap_or_default();
    let within = [path.join("Contents/MacOS").join(name), path.join(name)];
    within
        .into_iter()
        .find(|file| file.is_file())
        .unwrap_or(path)
}

fn none_installed() -> Problem {
    let command = match env::consts::OS {
        "macos" => "brew install --cask google-chrome",
        "windows" => "winget install Google.Chrome",
        _ => "sudo apt install chromium",
    };
    Problem::error("this command needs Chrome, Chromium or Edge, and none was found").hint(format!(
        "install one, with `{command}` or from https://www.google.com/chrome/, \
         or name its program with `--browser PATH`"
    ))
}
