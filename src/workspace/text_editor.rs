//! Opening a file in the user's own text editor.

use std::io;
use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::{Error, Result, disk};
use crate::format::ini::LineNumber;
use crate::model::game::is_map_name;

const FILE_PLACEHOLDER: &str = "{file}";
const LINE_PLACEHOLDER: &str = "{line}";

/// How the user's text editor is started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextEditor {
    /// If it is empty, the system's choice for the file is used.
    pub program: String,
    /// Separated by spaces, with `{file}` and `{line}` filled in afterwards. No shell is involved.
    pub arguments: String,
}

fn open_by_system(path: &Path) -> io::Result<()> {
    let is_text =
        is_map_name(path) || disk::has_extension(path, "ini") || disk::has_extension(path, "txt");
    // The system would run a script that a mod's settings name as a layer.
    if !is_text {
        return Err(io::Error::other("the system may not treat it as text"));
    }
    open::that_detached(path)
}

#[cfg(not(windows))]
fn command_for(program: &str) -> Command {
    Command::new(program)
}

/// `code` is a batch file on the PATH, and Notepad++ only registers its name with the system.
#[cfg(windows)]
fn command_for(program: &str) -> Command {
    use std::os::windows::process::CommandExt;
    use windows_registry::{CURRENT_USER, LOCAL_MACHINE};
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    let file = Path::new(program).with_extension("exe");
    let key = format!(r"SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\{}", file.display());
    let registered = [CURRENT_USER, LOCAL_MACHINE]
        .into_iter()
        .find_map(|root| root.open(&key).ok()?.get_string("").ok());
    let found = match registered {
        Some(path) => path.trim_matches('"').into(),
        None => which::which(program).unwrap_or_else(|_| program.into()),
    };

    let mut command = Command::new(&found);
    if !disk::has_extension(&found, "exe") {
        command.creation_flags(CREATE_NO_WINDOW);
    }
    command
}

impl TextEditor {
    /// The file comes last, unless the arguments say where.
    fn arguments_for(&self, path: &Path, line: LineNumber) -> Vec<String> {
        let name = Path::new(self.program.trim().trim_matches('"'))
            .file_stem()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let pattern = match (self.arguments.trim(), name.to_str()) {
            ("", Some("notepad++")) => "-n{line} {file}",
            ("", Some("code")) => "-g {file}:{line}",
            (typed, _) => typed,
        };
        let mut words: Vec<&str> = pattern.split_whitespace().collect();
        if !pattern.contains(FILE_PLACEHOLDER) {
            words.push(FILE_PLACEHOLDER);
        }
        let mut arguments = Vec::new();
        for word in words {
            let with_line = word.replace(LINE_PLACEHOLDER, &line.to_string());
            arguments.push(with_line.replace(FILE_PLACEHOLDER, &path.to_string_lossy()));
        }
        arguments
    }

    fn start(&self, path: &Path, line: LineNumber) -> io::Result<()> {
        let program = self.program.trim().trim_matches('"');
        if program.is_empty() {
            return open_by_system(path);
        }
        let mut child = command_for(program).args(self.arguments_for(path, line)).spawn()?;
        // A process that nobody waits for lingers after its end.
        std::thread::spawn(move || child.wait());
        Ok(())
    }

    /// Starts the editor at a line of a file, and does not wait for it.
    pub fn open(&self, path: &Path, line: LineNumber) -> Result<()> {
        let shown = path.display();
        if !path.is_file() {
            return Err(Error(format!(
                "{shown} is not on disk yet. Make an edit and save, and it will be."
            )));
        }
        self.start(path, line).map_err(|error| {
            Error(format!(
                "Cannot open {shown}: {error}. Name your editor under File, Text editor."
            ))
        })
    }
}
