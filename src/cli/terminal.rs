//! What reaches the terminal. A mod's text could otherwise move the cursor or clear the screen.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{IsTerminal, Write};
use std::time::Duration;

use crate::sync::Task;

fn is_unsafe(character: char) -> bool {
    character.is_control() && !matches!(character, '\n' | '\t')
}

fn escaped(text: &str, escape: impl Fn(&mut String, char)) -> Cow<'_, str> {
    // The second byte is how UTF-8 begins the control characters beyond ASCII.
    let is_suspect = |byte: u8| byte < b' ' && byte != b'\n' || matches!(byte, 0x7F | 0xC2);
    if !text.bytes().any(is_suspect) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            escape(&mut safe, character);
        } else {
            safe.push(character);
        }
    }
    Cow::Owned(safe)
}

/// With each control character spelled out.
pub(super) fn printable(text: &str) -> Cow<'_, str> {
    escaped(text, |safe, character| safe.extend(character.escape_default()))
}

/// JSON allows some control characters as they are. They stand only in strings, which can escape them.
pub(super) fn printable_json(json: &str) -> Cow<'_, str> {
    escaped(json, |safe, character| _ = write!(safe, "\\u{:04x}", u32::from(character)))
}

/// Standard error may be closed, and that is no reason to stop.
pub(super) fn remark(message: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr(), "{}", printable(&message.to_string()));
}

/// Does long work with a counter on standard error, where that is a terminal.
pub(super) fn with_progress<T>(work: impl FnOnce(&Task) -> T) -> T {
    let task = &Task::new();
    if !std::io::stderr().is_terminal() {
        return work(task);
    }
    let (is_running, has_ended) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut has_shown = false;
            let timeout = Err(std::sync::mpsc::RecvTimeoutError::Timeout);
            while has_ended.recv_timeout(Duration::from_millis(200)) == timeout {
                let (done, total) = task.progress();
                let _ =
                    write!(std::io::stderr(), "\rMaps: {}%", done * 100 / total.max(done).max(1));
                has_shown = true;
            }
            if has_shown {
                let _ = write!(std::io::stderr(), "\r          \r");
            }
        });
        let _is_running = is_running;
        work(task)
    })
}
