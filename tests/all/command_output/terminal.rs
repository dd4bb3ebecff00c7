//! Runs commands and keeps a transcript that is the same on every machine.

use std::collections::BTreeSet;
use std::io;
use std::path::MAIN_SEPARATOR;
use std::process::{Command, Output};

use crate::common::Mod;

/// How many lines are kept at an end of output that is too long to review.
const KEPT_LINES: usize = 20;

/// The error number of a missing file, which each system words in its own way.
const NOT_FOUND: i32 = 2;

/// A working folder with the sample mod in `demo`.
pub(super) struct Terminal {
    pub folder: Mod,
    transcript: String,
}

impl Terminal {
    pub(super) fn with_sample() -> Terminal {
        let terminal = Terminal { folder: Mod::with(&[]), transcript: String::new() };
        terminal.output_of("sample demo");
        terminal
    }

    /// Records what a command prints, its status unless that is 0, and the files that it changes.
    pub(super) fn run(&mut self, line: &str) {
        self.record(line, str::to_owned);
    }

    /// For long output that ends in a summary.
    pub(super) fn run_and_shorten(&mut self, line: &str) {
        self.record(line, |text| {
            let lines: Vec<&str> = text.lines().collect();
            let start = lines[..KEPT_LINES].join("\n");
            let end = lines[lines.len() - KEPT_LINES..].join("\n");
            format!("{start}\n[{} more lines]\n{end}\n", lines.len() - 2 * KEPT_LINES)
        });
    }

    /// For long output that grows with every new check or option.
    pub(super) fn run_and_keep_start(&mut self, line: &str) {
        self.record(line, |text| {
            let start: Vec<&str> = text.lines().take(KEPT_LINES).collect();
            format!("{}\n[more lines]\n", start.join("\n"))
        });
    }

    /// Runs a command that has to succeed, and leaves it out of the transcript.
    pub(super) fn output_of(&self, line: &str) -> String {
        let output = self.execute(line);
        assert!(output.status.success(), "{line}: {output:?}");
        self.portable(&output.stdout)
    }

    pub(super) fn abbreviate(&mut self, text: &str, abbreviation: &str) {
        assert!(self.transcript.contains(text), "this is not in the transcript: {text}");
        self.transcript = self.transcript.replace(text, abbreviation);
    }

    /// Compares the transcript with `snapshots/NAME.snap`.
    pub(super) fn assert_snapshot(&self, name: &str) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, self.transcript);
        });
    }

    fn record(&mut self, line: &str, shorten: fn(&str) -> String) {
        let before = self.folder.files();
        let output = self.execute(line);
        let after = self.folder.files();

        let mut text = format!("$ rulestack {line}\n");
        text += &shorten(&self.portable(&output.stdout));
        if !output.stderr.is_empty() {
            text += "[standard error]\n";
            text += &self.portable(&output.stderr);
        }
        if !output.status.success() {
            text += &format!("[status {}]\n", output.status.code().unwrap());
        }
        let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
        for name in names {
            if before.get(name) != after.get(name) {
                assert!(!line.contains("--dry-run"), "{line} changed {name}");
                text += &format!("[changed on disk: {name}]\n");
            }
        }
        self.transcript += &format!("{text}\n");
    }

    fn execute(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_rulestack"))
            .args(line.split(' '))
            .current_dir(&self.folder.root)
            .env("RULESTACK_HOME", &self.folder.store.root)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("CLICOLOR")
            .output()
            .unwrap()
    }

    /// With paths relative to the working folder, and without spaces at the ends of lines.
    fn portable(&self, bytes: &[u8]) -> String {
        let text = str::from_utf8(bytes).unwrap();
        assert!(!text.contains('\u{1b}'), "a pipe was sent colour codes: {text:?}");
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.root.display());
        let text = text.replace(&folder, "");
        let text = text.replace(MAIN_SEPARATOR, "/");
        let text = text.replace("rulestack.exe", "rulestack");
        let text = text.replace(&io::Error::from_raw_os_error(NOT_FOUND).to_string(), "not found");

        let mut portable = String::new();
        for line in text.lines() {
            portable += line.trim_end();
            portable += "\n";
        }
        portable
    }
}
