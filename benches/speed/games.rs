//! The games that are measured, each as loose files in a folder of its own.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use rulestack::engine::{AiKind, keys};
use rulestack::format::ini::Document;
use rulestack::model::game::{Game, LayerId, LayerSet};
use rulestack::workspace::{OpenOptions, Store, Workspace, write_sample};

const REGISTRIES: [&str; 8] = [
    "TeamTypes",
    "TaskForces",
    "ScriptTypes",
    "AITriggerTypes",
    "VehicleTypes",
    "InfantryTypes",
    "AircraftTypes",
    "BuildingTypes",
];

/// One game, and a data folder of its own.
pub(crate) struct Bench {
    pub name: &'static str,
    pub root: PathBuf,
    pub scratch: tempfile::TempDir,
}

/// Adds copies of every AI object, unit and building, which refer to each other as the originals do.
fn multiplied(game: &Game, document: &Document, copies: usize) -> Vec<u8> {
    let mut ids = HashSet::new();
    for layer in game.layers(LayerSet::ALL) {
        for registry in REGISTRIES {
            ids.extend(layer.document.entries(registry).map(|entry| entry.value));
        }
    }
    let mut text = String::new();
    for copy in 1..=copies {
        let renamed =
            |word: &str| if ids.contains(word) { format!("{copy}{word}") } else { word.into() };
        for section in document.sections() {
            let is_registry = REGISTRIES.contains(&section.name());
            if !is_registry && !ids.contains(section.name()) {
                continue;
            }
            let prefix = if is_registry { format!("{copy}_") } else { String::new() };
            write!(text, "\r\n[{}]\r\n", renamed(section.name())).unwrap();
            for entry in section.entries() {
                let fields: Vec<String> = entry.value.split(',').map(renamed).collect();
                write!(text, "{prefix}{}={}\r\n", entry.key, fields.join(",")).unwrap();
            }
        }
    }
    [document.bytes(), text.as_bytes()].concat()
}

impl Bench {
    /// A copy of the game in `source`, or else the sample.
    fn new(name: &'static str, source: Option<&Path>, copies: usize) -> Bench {
        let scratch = tempfile::tempdir().unwrap();
        let bench = Bench { name, root: scratch.path().join("game"), scratch };
        let Some(source) = source else {
            write_sample(&bench.root).unwrap();
            return bench;
        };
        let game = bench.open_at(source).analysis().game.clone();
        std::fs::create_dir(&bench.root).unwrap();
        for layer in game.layers(LayerSet::ALL) {
            std::fs::write(
                bench.root.join(layer.id.usual_name()),
                multiplied(&game, &layer.document, copies),
            )
            .unwrap();
        }
        assert_eq!(
            bench.open().analysis().ai().count(AiKind::AiTrigger),
            bench.open_at(source).analysis().ai().count(AiKind::AiTrigger) * (copies + 1)
        );
        bench
    }

    /// The sample, and the real games if `RULESTACK_CORPUS` names their folder.
    pub(crate) fn all() -> Vec<Bench> {
        let mut all = vec![Bench::new("sample", None, 0)];
        if let Some(corpus) = std::env::var_os("RULESTACK_CORPUS").map(PathBuf::from) {
            all.push(Bench::new("stock", Some(&corpus.join("stock")), 0));
            all.push(Bench::new("factions", Some(&corpus.join("factions")), 0));
            all.push(Bench::new("tenfold", Some(&corpus.join("factions")), 9));
        }
        all
    }

    /// Whether it is a game that people play, and so one that the corpus's maps are for.
    pub(crate) fn is_real(&self) -> bool {
        ["stock", "factions"].contains(&self.name)
    }

    pub(crate) fn store(&self) -> Store {
        Store { root: self.scratch.path().join("home") }
    }

    /// Or the next window would offer to recover them.
    pub(crate) fn forget_unsaved_edits(&self) {
        let root = self.store().root;
        if root.exists() {
            std::fs::remove_dir_all(root).unwrap();
        }
    }

    pub(crate) fn open_at(&self, root: &Path) -> Workspace {
        Workspace::open(root, OpenOptions::default(), self.store()).unwrap()
    }

    pub(crate) fn open(&self) -> Workspace {
        self.open_at(&self.root)
    }

    pub(crate) fn path(&self, layer: LayerId) -> PathBuf {
        self.root.join(layer.usual_name())
    }

    /// A weapon that some unit carries.
    pub(crate) fn weapon(workspace: &Workspace) -> String {
        workspace
            .analysis()
            .rules()
            .of_kind(rulestack::engine::Kind::Vehicle)
            .find_map(|unit| unit.reference(keys::techno::PRIMARY))
            .unwrap()
            .into()
    }
}

/// As lenient as it can be made, since it has to get through the same files.
pub(crate) fn parse_with_rust_ini(bytes: &[u8]) -> Result<ini::Ini, ini::ParseError> {
    let options = ini::ParseOption {
        enabled_quote: false,
        enabled_escape: false,
        ..ini::ParseOption::default()
    };
    ini::Ini::load_from_str_opt(&String::from_utf8_lossy(bytes), options)
}
