//! The log that a panic leaves, for the user to send.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use super::Store;

/// A fault in a view can come again with every frame.
const MAX_LOG_BYTES: u64 = 1 << 20;

impl Store {
    pub fn crash_log(&self) -> PathBuf {
        self.root.join("crash.log")
    }

    /// Adds to the log. There is nobody to tell if that fails too.
    pub fn log_crash(&self, report: &str) {
        let path = self.crash_log();
        if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
            let _ = fs::rename(&path, path.with_extension("old.log"));
        }
        let version = env!("CARGO_PKG_VERSION");
        let (system, time) = (std::env::consts::OS, jiff::Timestamp::now());
        let _ = fs::create_dir_all(&self.root)
            .and_then(|()| File::options().create(true).append(true).open(path))
            .and_then(|mut log| {
                writeln!(log, "Rulestack {version} on {system}, {time}\n{report}\n")
            });
    }

    /// Runs `work`. If it panics, the error says so and names the log.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> super::Result<T> {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            self.log_crash(&format!("Caught: {cause}"));
            super::Error(format!(
                "Rulestack ran into a fault of its own ({cause}). Please send us {}.",
                self.crash_log().display()
            ))
        })
    }

    /// From now on every panic is logged with where it happened.
    pub fn log_panics(self) {
        std::panic::set_hook(Box::new(move |panic| {
            self.log_crash(&format!("{panic}\n{}", std::backtrace::Backtrace::force_capture()));
        }));
    }
}
