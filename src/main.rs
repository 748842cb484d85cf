//! The playdoc command.

fn main() -> std::process::ExitCode {
    playdoc::cli::run()
}
