//! The log that a panic leaves, for the user to send.

use std::any::Any;
use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use jiff::Timestamp;

use super::{Error, Result, Store};

/// A fault in a view can come again with every frame.
const MAX_LOG_BYTES: u64 = 1 << 20;

fn message_of(panic: &(dyn Any + Send)) -> &str {
    if let Some(message) = panic.downcast_ref::<String>() {
        message
    } else if let Some(message) = panic.downcast_ref::<&str>() {
        message
    } else {
        "no message"
    }
}

impl Store {
    /// Where panics are logged.
    pub fn crash_log(&self) -> PathBuf {
        self.root.join("crash.log")
    }

    fn log_crash(&self, report: &str) {
        // There is nobody to tell if this fails too.
        let _ = self.append_to_crash_log(report);
    }

    fn append_to_crash_log(&self, report: &str) -> io::Result<()> {
        let path = self.crash_log();
        if fs::metadata(&path).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
            // A log that is too long is better than none.
            let _ = fs::rename(&path, path.with_extension("old.log"));
        }
        let version = env!("CARGO_PKG_VERSION");
        let system = std::env::consts::OS;
        let time = Timestamp::now();
        fs::create_dir_all(&self.root)?;
        let mut log = File::options().create(true).append(true).open(path)?;
        writeln!(log, "Rulestack {version} on {system}, {time}\n{report}\n")
    }

    /// Runs `work`. If it panics, the error says so and names the log.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let panic = match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(value) => return Ok(value),
            Err(panic) => panic,
        };
        let cause = message_of(&*panic);
        self.log_crash(&format!("Caught: {cause}"));
        Err(Error(format!(
            "Rulestack ran into a fault of its own ({cause}). Please send us {}.",
            self.crash_log().display()
        )))
    }

    /// From here on every panic is logged with where it happened.
    pub fn log_panics(self) {
        panic::set_hook(Box::new(move |panic| {
            self.log_crash(&format!("{panic}\n{}", Backtrace::force_capture()));
        }));
    }
}
