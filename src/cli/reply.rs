//! What a command has to say on standard output.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use super::terminal::{printable, printable_json};

/// A command's answer in the form that was asked for, and what decides its exit status.
#[derive(Default)]
pub(super) struct Reply {
    is_json: bool,
    /// Safe to print: any control character in it is one of our own styles.
    text: String,
    /// Whether `check` has found any.
    pub has_errors: bool,
    /// Once a file has changed, the status can no longer say that nothing was done.
    pub has_written: bool,
}

impl Reply {
    pub(super) fn in_json() -> Reply {
        Reply { is_json: true, ..Reply::default() }
    }

    pub(super) fn for_people() -> Reply {
        Reply::default()
    }

    /// Takes the answer. Only the form that was asked for is made.
    pub(super) fn give<T: Serialize>(
        &mut self,
        json: impl FnOnce() -> T,
        for_people: impl FnOnce() -> String,
    ) {
        self.give_styled(json, || printable(&for_people()).into_owned());
    }

    /// For a text whose parts have been made printable before they were styled.
    pub(super) fn give_styled<T: Serialize>(
        &mut self,
        json: impl FnOnce() -> T,
        for_people: impl FnOnce() -> String,
    ) {
        self.text = if self.is_json {
            let text = serde_json::to_string(&json()).expect("every key is text");
            printable_json(&text).into_owned()
        } else {
            for_people()
        };
    }

    /// For an answer that has only one form, and holds nothing of a mod's.
    pub(super) fn give_own_text(&mut self, text: String) {
        self.text = text;
    }

    /// It is no failure if the reader has stopped listening, as `head` does.
    pub(super) fn print(&self) -> io::Result<()> {
        match self.write_to_stdout() {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }

    fn write_to_stdout(&self) -> io::Result<()> {
        let text = self.text.trim_end();
        if text.is_empty() {
            Ok(())
        } else if self.is_json {
            writeln!(io::stdout(), "{text}")
        } else if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            // Stripped on the way, the text would take a system call for each line.
            let plain: String = anstream::adapter::strip_str(text).collect();
            writeln!(io::stdout(), "{plain}")
        } else {
            writeln!(anstream::stdout(), "{text}")
        }
    }
}
