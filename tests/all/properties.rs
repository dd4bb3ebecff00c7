//! What has to hold for any input. Every run uses the same seed.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestCaseResult};
use rulestack::edit::export::{Options, export};
use rulestack::edit::{
    AiTriggerEdit, CopyExtent, Destination, Editor, ForceEdit, Outcome, ScriptEdit, Transfer,
};
use rulestack::engine::{AiKind, AiTriggerField, Mission, TeamGroup, TeamKey};
use rulestack::format::ini::{Document, Draft};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{LayerId, Mode, NoMaps};
use rulestack::workspace::Workspace;
use strum::{IntoEnumIterator, VariantArray};

use crate::common::{Mod, analysis};

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1999),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}

/// The syntax of a file, its line endings, and text in more than one encoding.
#[rustfmt::skip]
const INI_PIECES: &[&[u8]] = &[
    b"[A]", b"[B]", b"[", b"]", b"k", b"j", b"=", b"1", b";", b" ", b"\t",
    b"\n", b"\n", b"\r\n", b"\r", b"\x1a",
    b"\xe9", b"\xc3\xa9", b"\xef\xbb\xbf",
];

fn ini_bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(select(INI_PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

/// The last reads as UTF-8 when it is written in an 8-bit encoding.
const VALUES: &[&str] = &["x", "é", "Ж 1", "Ã©"];

/// Few, so that they collide, differ in case and refer to each other.
const IDS: &[&str] = &["ONE", "one", "TWO", "THREE", "FOUR"];
const REGISTRIES: &[&str] = &["TeamTypes", "TaskForces", "ScriptTypes"];

/// For a section of any kind.
#[rustfmt::skip]
const OBJECT_LINES: &[&str] = &[
    "Max=0", "Max=2", "max=3", "Max=", "Priority=7", "Whiner=yes", "Group=-1", "Group=2",
    "Name=TWO", "Name=ONE", "Script=TWO", "Script=<none>", "TaskForce=FOUR",
    "House=Spawn1", "Waypoint=<none>", "Waypoint=B",
    "0=18,1", "3=17,0", "1=2,TANK", "0=6,1",
    "Extra=1", "; note",
];

fn registry_text() -> impl Strategy<Value = String> {
    let line = (0..4, select(IDS)).prop_map(|(key, id)| format!("{key}={id}|"));
    (select(REGISTRIES), vec(line, 1..4))
        .prop_map(|(registry, lines)| format!("[{registry}]|{}", lines.concat()))
}

fn section_text() -> impl Strategy<Value = String> {
    (select(IDS), vec(select(OBJECT_LINES), 0..5))
        .prop_map(|(id, lines)| format!("[{id}]|{}|", lines.join("|")))
}

fn trigger_text() -> impl Strategy<Value = String> {
    (select(IDS), select(IDS), 0..3).prop_map(|(key, team, weight)| {
        let fields = format!("Go,{team},<all>,0,-1,<none>,00,{weight},1,9,1,0,0,0,<none>,1,1,1");
        format!("[AITriggerTypes]|T{key}={fields}|")
    })
}

/// An AI file. A bar stands for a line break.
fn ai_text() -> impl Strategy<Value = String> {
    let part = prop_oneof![2 => registry_text(), 4 => section_text(), 1 => trigger_text()];
    vec(part, 1..12).prop_map(|parts| parts.concat())
}

/// The whole AI as the engine would hold it, in a form that owes nothing to the export's own proof.
fn loaded(analysis: &Analysis) -> Vec<String> {
    let ai = analysis.ai();
    let mut objects = Vec::new();
    for team in ai.teams.all() {
        let keys = TeamKey::iter().filter(|key| key.group() != TeamGroup::NoEffect);
        let values: Vec<_> = keys.map(|key| ai.team_value(team, key)).collect();
        objects.push(format!("{} {values:?}", team.head.id));
    }
    for kind in [AiKind::TaskForce, AiKind::Script, AiKind::AiTrigger] {
        for handle in ai.handles(kind) {
            let head = ai.head(handle);
            objects.push(format!("{} {} {}", head.id, head.name, ai.summary(handle)));
        }
    }
    objects
}

fn check_written_value(bytes: Vec<u8>, value: &str) -> TestCaseResult {
    let before = Arc::new(Document::parse(bytes));
    let mut draft = Draft::new(before.clone());
    draft.set("A", "k", value);
    let after = Document::parse(draft.finish().bytes());
    prop_assert_eq!(after.value("A", "k"), Some(value));
    for section in before.sections() {
        for entry in section.entries() {
            let is_the_written_key = section.name() == "A" && entry.key == "k";
            if !is_the_written_key {
                prop_assert_eq!(after.value(section.name(), entry.key), Some(entry.value));
            }
        }
    }
    Ok(())
}

/// The texts of the two global AI files.
#[derive(Debug, PartialEq)]
struct AiFiles {
    base: String,
    expansion: String,
}

impl AiFiles {
    fn load(&self) -> Analysis {
        let rules = "[VehicleTypes]|0=TANK";
        let texts = [
            (LayerId::Rules, rules),
            (LayerId::Firestorm, rules),
            (LayerId::Ai, &self.base),
            (LayerId::AiFs, &self.expansion),
        ];
        analysis(Mode::Skirmish, &texts)
    }

    fn exported_from(analysis: &Analysis) -> AiFiles {
        let files = export(Editor::new(analysis, &NoMaps), Options::default()).unwrap().files;
        let text_of = |layer: LayerId| {
            let file = files.iter().find(|file| file.source.id == layer).unwrap();
            // Loading adds the last line break again.
            file.text.text().strip_suffix('\n').unwrap().to_string()
        };
        AiFiles { base: text_of(LayerId::Ai), expansion: text_of(LayerId::AiFs) }
    }
}

fn check_export(files: &AiFiles) -> TestCaseResult {
    let source = files.load();
    let cleaned = AiFiles::exported_from(&source);
    let result = cleaned.load();
    for scenario in source.game.scenarios() {
        let expected = loaded(&source.in_scenario(scenario));
        prop_assert_eq!(loaded(&result.in_scenario(scenario)), expected);
    }
    prop_assert_eq!(AiFiles::exported_from(&result), cleaned);
    Ok(())
}

#[derive(Clone, Copy, Debug, VariantArray)]
enum EditKind {
    SetMax,
    SetScript,
    AddMember,
    InsertLine,
    SetWeight,
    NewObject,
    Duplicate,
    ChangeId,
    Delete,
    CopyToLayer,
    SetRule,
    SetName,
}

/// An edit that fits the sample, whatever the edits before it have done.
#[derive(Clone, Copy, Debug)]
struct RandomEdit {
    what: EditKind,
    /// Chooses the object and the file.
    pick: usize,
    /// The new value. It also chooses the kind of object, and among an edit's variants.
    number: u8,
}

fn random_edit() -> impl Strategy<Value = RandomEdit> {
    (select(EditKind::VARIANTS), 0..99usize, any::<u8>())
        .prop_map(|(what, pick, number)| RandomEdit { what, pick, number })
}

/// Any position chooses one of the items.
fn choose<T>(items: impl IntoIterator<Item = T>, position: usize) -> T {
    let mut items = Vec::from_iter(items);
    items.swap_remove(position % items.len())
}

impl RandomEdit {
    fn make(self, editor: Editor<'_>) -> Outcome {
        let ai = editor.analysis.ai();
        let object = |kind| AiName::of(ai, choose(ai.handles(kind), self.pick));
        let layer = choose([LayerId::Ai, LayerId::AiFs, LayerId::Map], self.pick);
        let chosen_file = &Destination::only(layer);
        let winning_file = &Destination::WinningLayer;
        let kind = choose(AiKind::editable(), self.number.into());
        let number = i32::from(self.number);
        let text = number.to_string();
        match self.what {
            EditKind::SetMax => {
                editor.set_team_key(&[object(AiKind::Team)], TeamKey::Max, &text, chosen_file)
            }
            EditKind::SetScript => {
                let script = object(AiKind::Script).id;
                editor.set_team_key(&[object(AiKind::Team)], TeamKey::Script, &script, winning_file)
            }
            EditKind::AddMember => {
                let change = ForceEdit::Add { unit: "JACKAL".into(), count: 2 };
                editor.edit_force(&object(AiKind::TaskForce), change, chosen_file)
            }
            EditKind::InsertLine => {
                let change = ScriptEdit::Insert {
                    at: 0,
                    mission: Mission::CHANGE_TEAM,
                    argument: number % 9,
                };
                editor.edit_script(&object(AiKind::Script), change, winning_file)
            }
            EditKind::SetWeight => {
                let change = AiTriggerEdit::Number(AiTriggerField::StartWeight, number);
                editor.edit_triggers(&[object(AiKind::AiTrigger)], &[change], chosen_file)
            }
            EditKind::NewObject => editor.new_object(kind, layer, None),
            EditKind::Duplicate => {
                let extent =
                    if number > 99 { CopyExtent::WithLinks } else { CopyExtent::ObjectOnly };
                editor.duplicate(&[object(kind)], extent, Some(layer))
            }
            EditKind::ChangeId => {
                editor.change_id(&object(kind).object_name(), &format!("NEW_{number}"))
            }
            EditKind::Delete => editor.delete(&[object(kind).object_name()], None),
            EditKind::CopyToLayer => {
                let transfer = if number > 99 { Transfer::Move } else { Transfer::Copy };
                editor.copy_to_layer(&[object(kind)], layer, transfer)
            }
            EditKind::SetRule => editor.set(LayerId::Multiplayer, "HighExplosive", "Spread", &text),
            EditKind::SetName => {
                editor.set_name(&object(kind), &format!("Näme {number}"), winning_file)
            }
        }
    }
}

fn open_with_map(game: &Mod) -> Workspace {
    let mut workspace = game.open();
    workspace.open_map(Some(&game.path("Maps/saltflats.mpr"))).unwrap();
    workspace
}

fn check_edits_and_undo(edits: &[RandomEdit]) -> TestCaseResult {
    let game = Mod::sample();
    let before = game.files();
    let mut workspace = open_with_map(&game);
    for edit in edits {
        // Some are refused, which is as it should be.
        if let Ok(change) = edit.make(workspace.editor()) {
            workspace.apply(&change).unwrap();
        }
    }
    workspace.save().unwrap();
    prop_assert_eq!(loaded(open_with_map(&game).analysis()), loaded(workspace.analysis()));

    while workspace.undo_label().is_some() {
        workspace.undo().unwrap();
    }
    workspace.save().unwrap();
    prop_assert!(game.files() == before, "{:?}", game.changes(&before));
    Ok(())
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_bytes_are_written_back_unchanged(bytes in prop_oneof![ini_bytes(), any::<Vec<u8>>()]) {
        let draft = Draft::new(Arc::new(Document::parse(bytes.clone())));
        prop_assert_eq!(draft.finish().bytes().to_vec(), bytes);
    }

    #[test]
    fn a_written_value_reads_back_and_no_other_changes(
        bytes in ini_bytes(),
        value in select(VALUES),
    ) {
        check_written_value(bytes, value)?;
    }

    #[test]
    fn an_export_loads_like_its_source_and_cleaning_twice_changes_nothing(
        base in ai_text(),
        expansion in ai_text(),
    ) {
        check_export(&AiFiles { base, expansion })?;
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn edits_load_as_they_were_shown_and_undo_restores_every_byte(
        edits in vec(random_edit(), 1..10),
    ) {
        check_edits_and_undo(&edits)?;
    }
}
