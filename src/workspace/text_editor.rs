//! Opening a file in the user's own text editor.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Error, Result};
use crate::format::ini::LineNumber;
use crate::model::game::is_map_name;

/// Without a program, the system's choice for the file is used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextEditor {
    pub program: String,
    /// Separated by spaces, with `{file}` and `{line}` filled in afterwards. No shell is involved.
    pub arguments: String,
}

impl TextEditor {
    pub fn arguments_for(&self, path: &Path, line: LineNumber) -> Vec<String> {
        let file = (!self.arguments.contains("{file}")).then_some("{file}");
        let fill = |word: &str| {
            word.replace("{line}", &line.to_string()).replace("{file}", &path.to_string_lossy())
        };
        self.arguments.split_whitespace().chain(file).map(fill).collect()
    }

    pub fn open(&self, path: &Path, line: LineNumber) -> Result<()> {
        if !path.is_file() {
            return Err(Error(format!(
                "{} is not on disk yet. Make an edit and save, and it will be.",
                path.display()
            )));
        }
        let is_text = is_map_name(path)
            || path.extension().is_some_and(|own| {
                ["ini", "txt"].iter().any(|safe| own.eq_ignore_ascii_case(safe))
            });
        let started = match self.program.trim().trim_matches('"') {
            // The system would run a script that a mod's settings name as a layer.
            "" if !is_text => Err(std::io::Error::other("the system may not treat it as text")),
            "" => open::that_detached(path),
            program => std::process::Command::new(program)
                .args(self.arguments_for(path, line))
                .spawn()
                .map(|mut child| drop(std::thread::spawn(move || child.wait()))),
        };
        started.map_err(|error| {
            Error(format!(
                "Cannot open {}: {error}. Name your editor under File, Text editor.",
                path.display()
            ))
        })
    }
}
