//! Games on disk and in memory for the tests to work on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use rulestack::edit::{Editor, Outcome};
use rulestack::engine::{AiKind, Engine};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{Game, LayerId, Mode, Scenario};
use rulestack::workspace::{OpenOptions, Store, Workspace, write_sample};
use serde_json::Value;

pub type Files = BTreeMap<String, Vec<u8>>;

/// A game folder beside a data folder of its own.
pub struct Mod {
    pub root: PathBuf,
    pub store: Store,
    pub scratch: tempfile::TempDir,
}

impl Mod {
    pub fn with(files: &[(&str, &str)]) -> Mod {
        let scratch = tempfile::tempdir().unwrap();
        let place = dunce::canonicalize(scratch.path()).unwrap();
        let game =
            Mod {
                root: place.join("Мод é 1"), store: Store { root: place.join("home") }, scratch
            };
        std::fs::create_dir(&game.root).unwrap();
        files.iter().for_each(|(name, text)| game.write(name, text));
        game
    }

    pub fn sample() -> Mod {
        let game = Mod::with(&[]);
        write_sample(&game.root).unwrap();
        game
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        self.write(name, replaced(&self.text(name), old, new));
    }

    pub fn files(&self) -> Files {
        files_in(&self.root)
    }

    /// The lines that differ from `before`, as "FILE -old" and "FILE +new".
    pub fn changes(&self, before: &Files) -> Vec<String> {
        let (now, mut lines) = (self.files(), Vec::new());
        for name in before.keys().chain(now.keys()).collect::<std::collections::BTreeSet<_>>() {
            let [old, new] =
                [before, &now].map(|files| files.get(name).map_or(&[][..], Vec::as_slice));
            let diff = similar::TextDiff::from_lines(old, new);
            let changed =
                diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
            lines.extend(changed.map(|change| {
                format!(
                    "{name} {}{}",
                    change.tag(),
                    change.to_string_lossy().trim_end_matches(['\r', '\n'])
                )
            }));
        }
        lines
    }

    pub fn open(&self) -> Workspace {
        Workspace::open(&self.root, OpenOptions::default(), self.store.clone()).unwrap()
    }

    /// The game's folder follows the first word.
    pub fn command(&self, line: &str) -> Command {
        let (mut command, mut words) =
            (Command::new(env!("CARGO_BIN_EXE_rulestack")), line.split(' '));
        command
            .args(words.next())
            .arg(&self.root)
            .args(words)
            .env("RULESTACK_HOME", &self.store.root)
            .current_dir(self.scratch.path());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{line}: {output:?}"))
    }

    #[track_caller]
    pub fn value(&self, arguments: &str) -> String {
        self.json(&format!("get {arguments}"))["value"].as_str().unwrap().into()
    }

    pub fn codes(&self, arguments: &str) -> Vec<String> {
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
    pub fn refuses(&self, line: &str, words: &str) {
        let (before, output) = (self.files(), self.run(line));
        assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
        assert_eq!(self.changes(&before), [""; 0]);
    }
}

pub fn files_in(root: &Path) -> Files {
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
pub fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not in the text");
    text.replacen(old, new, 1)
}

#[track_caller]
pub fn edit(workspace: &mut Workspace, make: impl FnOnce(Editor<'_>) -> Outcome) {
    let change = make(workspace.editor()).unwrap();
    workspace.apply(&change).unwrap();
}

pub fn team(id: &str) -> AiName {
    AiName::new(AiKind::Team, id)
}

/// A bar stands for a line break.
pub fn analysis(mode: Mode, texts: &[(LayerId, &str)]) -> Analysis {
    let texts: Vec<_> =
        texts.iter().map(|(layer, text)| (*layer, text.replace('|', "\n") + "\n")).collect();
    let game = Game::from_texts(
        Engine::standard(),
        &texts.iter().map(|(layer, text)| (*layer, text.as_str())).collect::<Vec<_>>(),
    );
    let firestorm = game.has_firestorm();
    Analysis::new(game, Scenario { mode, firestorm })
}
