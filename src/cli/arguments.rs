//! The command line. The comments here are the text of `--help`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

const EXAMPLES: &str = "\
Start a site:
  playdoc init my-course
  playdoc serve my-course --open

Exit status: 0 done, 1 the site has errors or a test fails, 2 wrong usage.";

/// Turns Markdown and demo crates into a static site whose demos play inside the articles
#[derive(Debug, Parser)]
#[command(name = "playdoc", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Check the site and write it to a folder
    ///
    /// A build with errors writes nothing. Files that playdoc did not write are never deleted or
    /// overwritten.
    Build {
        #[command(flatten)]
        site: SiteArguments,
        /// Where to write the site [default: DIR/public]
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        out: Option<PathBuf>,
        /// The published site's address, for the sitemap, feed and 404 page; overrides playdoc.toml
        #[arg(long, value_name = "URL", value_parser = crate::config::base_url)]
        base_url: Option<String>,
    },
    /// Preview the site, rebuilding and reloading as you edit
    ///
    /// Errors are shown over the last good page, and warnings in its corner. The output folder is
    /// not touched.
    Serve {
        #[command(flatten)]
        site: SiteArguments,
        /// The port; if it is taken, the next free one is used
        #[arg(short, long, value_name = "N", default_value_t = 4000)]
        port: u16,
        /// The address to listen on; 0.0.0.0 lets a phone on your network connect
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1", value_parser = host)]
        host: IpAddr,
        /// Open the site in a browser
        #[arg(long)]
        open: bool,
        /// Scan for changes twice a second, for WSL and network drives, which do not report them
        #[arg(long)]
        poll: bool,
    },
    /// Report every problem that a build would, and publish nothing
    Check {
        #[command(flatten)]
        site: SiteArguments,
    },
    /// Run the tests of every demo and stage, and check each exercise
    ///
    /// An exercise's tests must fail on its starter and pass on its solution. Crates are tested with
    /// cargo, and JavaScript with `node --test`.
    Test(TestArguments),
    /// Draw the posters of framed demos and shaders, and report which of them replay
    ///
    /// Each is played in an installed Chrome, Chromium or Edge. Its poster and its size are written
    /// into its folder, for you to commit. A poster or a size of your own is never replaced.
    Posters(PostersArguments),
    /// Print the whole site as a PDF, with bookmarks, page numbers and links
    ///
    /// It is printed by an installed Chrome, Chromium or Edge. Each demo is shown by its poster.
    Pdf(PdfArguments),
    /// Start a site with a page, a small demo and a GitHub Pages workflow
    Init {
        /// The folder for the site; no file in it is overwritten
        #[arg(value_hint = ValueHint::DirPath)]
        dir: PathBuf,
        /// Write the demo in JavaScript, so that the site needs no Rust
        #[arg(long)]
        js: bool,
    },
    /// Add a page or a demo to the site that you are in
    #[command(subcommand)]
    New(New),
    /// List the languages that listings are coloured in, by the names that a fence can have
    Syntaxes {
        /// Print the licences of their definitions instead
        #[arg(long)]
        licenses: bool,
    },
    /// Print a completion script for a shell
    ///
    /// For bash, add this line to ~/.bashrc: eval "$(playdoc completions bash)"
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Subcommand)]
pub enum New {
    /// Add a page
    Page {
        /// Its path within content/, such as physics/jump
        path: String,
    },
    /// Add a demo
    ///
    /// It is a Rust crate, or a JavaScript sketch if the site has sketches and no Rust.
    Demo {
        /// Its name, such as moon-lander
        name: String,
        /// Make it a demo in stages; a crate also gets a test for an exercise
        #[arg(long)]
        stages: bool,
        /// Make it a JavaScript sketch
        #[arg(long, conflicts_with = "rust")]
        js: bool,
        /// Make it a Rust crate
        #[arg(long)]
        rust: bool,
    },
}

#[derive(Debug, Args)]
pub struct TestArguments {
    /// The demos to test, each as NAME or NAME/STAGE [default: all]
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// The site's folder [default: the site that you are in]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// Also check the exercises in pages marked `draft: true`
    #[arg(long)]
    pub drafts: bool,
    /// Stop a program of tests that runs for longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
}

#[derive(Debug, Args)]
pub struct PostersArguments {
    /// The demos to play [default: all but the library demos]
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// The site's folder [default: the site that you are in]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// The browser's program [default: the first of Chrome, Chromium and Edge that is installed]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::ExecutablePath)]
    pub browser: Option<PathBuf>,
    /// Give up on a demo that does not answer for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
}

#[derive(Debug, Args)]
pub struct PdfArguments {
    #[command(flatten)]
    pub site: SiteArguments,
    /// The file to write; only a PDF is ever replaced [default: DIR/print.pdf]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub out: Option<PathBuf>,
    /// The size of the paper
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    pub paper: Paper,
    /// The edition to print, such as de [default: the original]
    #[arg(long, value_name = "LANGUAGE")]
    pub edition: Option<String>,
    /// The published site's address, for links to demos and files; overrides playdoc.toml
    #[arg(long, value_name = "URL", value_parser = crate::config::base_url)]
    pub base_url: Option<String>,
    /// The browser's program [default: the first of Chrome, Chromium and Edge that is installed]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::ExecutablePath)]
    pub browser: Option<PathBuf>,
    /// Give up if the browser does not answer for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Paper {
    A4,
    A5,
    B5,
    Letter,
    Legal,
}

#[derive(Debug, Args)]
pub struct SiteArguments {
    /// The site's folder, which holds content/ or an mdBook book.toml [default: the site that you are in]
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: Option<PathBuf>,
    /// Include pages marked `draft: true`
    #[arg(long)]
    pub drafts: bool,
    /// Make broken links, fragments, images and includes warnings
    #[arg(long)]
    pub lenient: bool,
    /// Run the preprocessors of an mdBook book, which are commands that its book.toml names
    #[arg(long)]
    pub preprocessors: bool,
    /// Stop a preprocessor that runs for longer than this
    #[arg(
        long,
        value_name = "SECONDS",
        default_value_t = 300,
        requires = "preprocessors"
    )]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub preprocessor_timeout: u64,
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    match text {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => text
            .trim_matches(['[', ']'])
            .parse()
            .or(Err("give an IP address, such as 127.0.0.1 or 0.0.0.0")),
    }
}
