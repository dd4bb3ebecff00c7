//! Games on disk and in memory for the tests to work on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rulestack::edit::{Editor, Outcome};
use rulestack::engine::{AiKind, Engine};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{Game, LayerId, Mode, Scenario};
use rulestack::workspace::{OpenOptions, Store, Workspace, write_sample};
use serde_json::Value;

/// The bytes of each file, by its path within a folder.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// A game folder beside a data folder of its own.
pub(crate) struct Mod {
    pub root: PathBuf,
    pub store: Store,
    pub scratch: tempfile::TempDir,
}

impl Mod {
    /// A game of these files and texts.
    pub(crate) fn with(files: &[(&str, &str)]) -> Mod {
        let scratch = tempfile::tempdir().unwrap();
        let place = dunce::canonicalize(scratch.path()).unwrap();
        // People's paths have spaces and letters beyond ASCII.
        let root = place.join("Мод é 1");
        let store = Store { root: place.join("home") };
        let game = Mod { root, store, scratch };
        std::fs::create_dir(&game.root).unwrap();
        for (name, text) in files {
            game.write(name, text);
        }
        game
    }

    /// The sample mod.
    pub(crate) fn sample() -> Mod {
        let game = Mod::with(&[]);
        write_sample(&game.root).unwrap();
        game
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Replaces the first `old` in a file, which must have it.
    pub(crate) fn replace(&self, name: &str, old: &str, new: &str) {
        self.write(name, replaced(&self.text(name), old, new));
    }

    pub(crate) fn files(&self) -> Files {
        files_in(&self.root)
    }

    /// The lines that differ from `before`, as "FILE -old" and "FILE +new".
    pub(crate) fn changes(&self, before: &Files) -> Vec<String> {
        let now = self.files();
        let names: BTreeSet<&String> = before.keys().chain(now.keys()).collect();
        let mut lines = Vec::new();
        for name in names {
            let old: &[u8] = before.get(name).map_or(&[], Vec::as_slice);
            let new: &[u8] = now.get(name).map_or(&[], Vec::as_slice);
            for change in similar::TextDiff::from_lines(old, new).iter_all_changes() {
                if change.tag() != similar::ChangeTag::Equal {
                    let text = change.to_string_lossy();
                    lines.push(format!(
                        "{name} {}{}",
                        change.tag(),
                        text.trim_end_matches(['\r', '\n'])
                    ));
                }
            }
        }
        lines
    }

    pub(crate) fn open(&self) -> Workspace {
        Workspace::open(&self.root, OpenOptions::default(), self.store.clone()).unwrap()
    }

    /// The game's folder follows the first word.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(env!("CARGO_BIN_EXE_rulestack"));
        command
            .args(words.next())
            .arg(&self.root)
            .args(words)
            .env("RULESTACK_HOME", &self.store.root)
            .current_dir(self.scratch.path());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The output of a command that has to succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// A command's answer, whatever its status.
    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {output:?}"))
    }

    /// What `get` says for a section and a key.
    #[track_caller]
    pub(crate) fn value(&self, arguments: &str) -> String {
        self.json(&format!("get {arguments}"))["value"].as_str().unwrap().into()
    }

    /// The code of each problem that `check` finds.
    pub(crate) fn codes(&self, arguments: &str) -> Vec<String> {
        let report = self.json(format!("check {arguments}").trim());
        report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(|problem| problem["code"].as_str().unwrap().into())
            .collect()
    }

    /// Status 2, a message with `words` in it, and no file changed.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, words: &str) {
        let before = self.files();
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
        assert_eq!(self.changes(&before), [""; 0]);
    }
}

pub(crate) fn files_in(root: &Path) -> Files {
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
    files
        .map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap_or_default()))
        .collect()
}

#[track_caller]
pub(crate) fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not in the text");
    text.replacen(old, new, 1)
}

/// Makes a change that has to be possible, without saving it.
#[track_caller]
pub(crate) fn edit(workspace: &mut Workspace, make: impl FnOnce(Editor<'_>) -> Outcome) {
    let change = make(workspace.editor()).unwrap();
    workspace.apply(&change).unwrap();
}

pub(crate) fn team(id: &str) -> AiName {
    AiName::new(AiKind::Team, id)
}

/// A game in memory. In its texts, a bar stands for a line break.
pub(crate) fn analysis(mode: Mode, texts: &[(LayerId, &str)]) -> Analysis {
    let texts: Vec<_> =
        texts.iter().map(|(layer, text)| (*layer, text.replace('|', "\n") + "\n")).collect();
    let game = Game::from_texts(
        Engine::standard(),
        &texts.iter().map(|(layer, text)| (*layer, text.as_str())).collect::<Vec<_>>(),
    );
    let firestorm = game.has_firestorm();
    Analysis::new(game, Scenario::new(mode, firestorm))
}
