//! What reaches the terminal. A mod's text could otherwise move the cursor or clear the screen.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::sync::{Progress, Task};

/// Work that is quicker than this shows no progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

const DELETE: u8 = 0x7F;
/// How UTF-8 begins the control characters beyond ASCII.
const C1_LEAD: u8 = 0xC2;

/// With each control character spelled out.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, |safe, character| safe.extend(character.escape_default()))
}

/// JSON allows some control characters as they are. They stand only in strings, which can escape
/// them.
pub(super) fn printable_json(json: &str) -> Cow<'_, str> {
    escaped(json, |safe, character| *safe += &format!("\\u{:04x}", u32::from(character)))
}

/// `escape` appends what is to stand for a control character.
fn escaped(text: &str, escape: impl Fn(&mut String, char)) -> Cow<'_, str> {
    // Nearly all text has none, which its bytes show much sooner than its characters.
    if !text.bytes().any(may_begin_control) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            escape(&mut safe, character);
        } else {
            safe.push(character);
        }
    }
    Cow::Owned(safe)
}

fn may_begin_control(byte: u8) -> bool {
    (byte < b' ' && byte != b'\n') || matches!(byte, DELETE | C1_LEAD)
}

/// Writes a line to standard error. That may be closed, which is no reason to stop.
pub(super) fn remark(message: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{}", printable(&message.to_string()));
}

/// Does long work with a counter on standard error, where that is a terminal.
pub(super) fn with_progress<T>(work: impl FnOnce(&Task) -> T) -> T {
    let task = &Task::new();
    if !io::stderr().is_terminal() {
        return work(task);
    }
    std::thread::scope(|scope| {
        // Nothing is sent: the sender is dropped when the work ends, even by a panic.
        let (_while_working, end_of_work) = mpsc::channel();
        scope.spawn(move || show_progress(task, &end_of_work));
        work(task)
    })
}

fn show_progress(task: &Task, end_of_work: &Receiver<()>) {
    let mut has_shown = false;
    while end_of_work.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let Progress { done, total } = task.progress();
        let percent = done * 100 / total.max(done).max(1);
        let _ = write!(io::stderr(), "\rMaps: {percent}%");
        has_shown = true;
    }
    if has_shown {
        let _ = write!(io::stderr(), "\r          \r");
    }
}
