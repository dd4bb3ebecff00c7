//! What has to hold for any input. Every run uses the same seed.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rulestack::edit::export::{Options, export};
use rulestack::edit::{AiTriggerEdit, Editor, ForceEdit, Outcome, ScriptEdit};
use rulestack::engine::{AiKind, AiTriggerField, TeamKey};
use rulestack::format::ini::{Document, Draft};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{LayerId, Mode, NoMaps};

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

fn ini_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"[A]",
        b"[B]",
        b"[",
        b"]",
        b"k",
        b"j",
        b"=",
        b"1",
        b";",
        b" ",
        b"\t",
        b"\n",
        b"\n",
        b"\r\n",
        b"\r",
        b"\x1a",
        b"\xe9",
        b"\xc3\xa9",
        b"\xef\xbb\xbf",
    ];
    prop::collection::vec(select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

/// Few names, so that they collide, differ in case and refer to each other.
fn ai_text() -> impl Strategy<Value = String> {
    let id = || select(&["ONE", "one", "TWO", "THREE", "FOUR"][..]);
    let registry = (
        select(&["TeamTypes", "TaskForces", "ScriptTypes"][..]),
        prop::collection::vec((0..4, id()), 1..4),
    );
    let registry = registry.prop_map(|(name, entries)| {
        format!(
            "[{name}]|{}",
            entries.iter().map(|(key, id)| format!("{key}={id}|")).collect::<String>()
        )
    });
    let lines = &[
        "Max=0",
        "Max=2",
        "max=3",
        "Max=",
        "Priority=7",
        "Whiner=yes",
        "Group=-1",
        "Group=2",
        "Name=TWO",
        "Name=ONE",
        "Script=TWO",
        "Script=<none>",
        "TaskForce=FOUR",
        "House=Spawn1",
        "Waypoint=<none>",
        "Waypoint=B",
        "0=18,1",
        "3=17,0",
        "1=2,TANK",
        "0=6,1",
        "Extra=1",
        "; note",
    ];
    let section = (id(), prop::collection::vec(select(&lines[..]), 0..5))
        .prop_map(|(id, lines)| format!("[{id}]|{}|", lines.join("|")));
    let trigger = (id(), id(), 0..3).prop_map(|(key, team, weight)| {
        format!("[AITriggerTypes]|T{key}=Go,{team},<all>,0,-1,<none>,00,{weight},1,9,1,0,0,0,<none>,1,1,1|")
    });
    prop::collection::vec(prop_oneof![2 => registry, 4 => section, 1 => trigger], 1..12)
        .prop_map(|parts| parts.concat())
}

/// The whole AI as the engine would hold it, in a form that owes nothing to the export's own proof.
fn loaded(analysis: &Analysis) -> Vec<String> {
    use strum::IntoEnumIterator;
    let ai = analysis.ai();
    let is_read = |key: &TeamKey| key.group() != rulestack::engine::TeamGroup::NoEffect;
    let teams = ai.teams.all().iter().map(|team| {
        format!(
            "{} {:?}",
            team.head.id,
            TeamKey::iter().filter(is_read).map(|key| ai.team_value(team, key)).collect::<Vec<_>>()
        )
    });
    let others = [AiKind::TaskForce, AiKind::Script, AiKind::AiTrigger]
        .into_iter()
        .flat_map(|kind| ai.handles(kind));
    teams
        .chain(others.map(|handle| {
            format!("{} {} {}", ai.head(handle).id, ai.head(handle).name, ai.summary(handle))
        }))
        .collect()
}

fn some_edit(editor: Editor<'_>, (action, pick, number): (u8, usize, u8)) -> Outcome {
    let (ai, layer) = (editor.analysis.ai(), [LayerId::Ai, LayerId::AiFs, LayerId::Map][pick % 3]);
    let of = |kind| AiName::of(ai, ai.handles(kind).nth(pick % ai.count(kind)).unwrap());
    let (kind, number) =
        (AiKind::editable().nth(usize::from(number) % 4).unwrap(), i32::from(number));
    match action {
        0 => editor.set_team_key(&[of(AiKind::Team)], TeamKey::Max, &number.to_string(), &[layer]),
        1 => editor.set_team_key(&[of(AiKind::Team)], TeamKey::Script, &of(AiKind::Script).id, &[]),
        2 => editor.edit_force(
            &of(AiKind::TaskForce),
            ForceEdit::Add { unit: "JACKAL".into(), count: 2 },
            &[layer],
        ),
        3 => editor.edit_script(
            &of(AiKind::Script),
            ScriptEdit::Insert { at: 0, mission: 18, argument: number % 9 },
            &[],
        ),
        4 => editor.edit_triggers(
            &[of(AiKind::AiTrigger)],
            &[AiTriggerEdit::Number(AiTriggerField::StartWeight, number)],
            &[layer],
        ),
        5 => editor.new_object(kind, layer, None),
        6 => editor.duplicate(&of(kind), number > 99, layer),
        7 => editor.change_id(&of(kind).object_name(), &format!("NEW_{number}")),
        8 => editor.delete(&[of(kind).object_name()], None),
        9 => editor.copy_to_layer(&of(kind), layer, number > 99),
        10 => editor.set(LayerId::Multiplayer, "HighExplosive", "Spread", &number.to_string()),
        _ => editor.set_name(&of(kind), &format!("Näme {number}"), &[]),
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_bytes_are_written_back_unchanged(bytes in prop_oneof![ini_bytes(), any::<Vec<u8>>()]) {
        prop_assert_eq!(Draft::new(Arc::new(Document::parse(bytes.clone()))).finish().bytes().to_vec(), bytes);
    }

    #[test]
    fn a_written_value_reads_back_and_no_other_changes(bytes in ini_bytes(), value in select(&["x", "é", "Ж 1", "Ã©"][..])) {
        let before = Arc::new(Document::parse(bytes));
        let mut draft = Draft::new(before.clone());
        draft.set("A", "k", value);
        let after = Document::parse(draft.finish().bytes());
        prop_assert_eq!(after.value("A", "k"), Some(value));
        for (section, entry) in before.sections().flat_map(|section| section.entries().map(move |entry| (section.name(), entry))) {
            prop_assert!((section, entry.key) == ("A", "k") || after.value(section, entry.key) == Some(entry.value));
        }
    }

    #[test]
    fn an_export_loads_like_its_source_and_cleaning_twice_changes_nothing(base in ai_text(), expansion in ai_text()) {
        let load = |base: &str, expansion: &str| {
            let rules = "[VehicleTypes]|0=TANK";
            analysis(Mode::Skirmish, &[(LayerId::Rules, rules), (LayerId::Firestorm, rules), (LayerId::Ai, base), (LayerId::AiFs, expansion)])
        };
        let clean = |analysis: &Analysis| {
            let files = export(Editor::new(analysis, &NoMaps), Options::default()).unwrap().files;
            [0, 1].map(|at| files[at].text.text().strip_suffix('\n').unwrap().to_string())
        };
        let source = load(&base, &expansion);
        let cleaned = clean(&source);
        let result = load(&cleaned[0], &cleaned[1]);
        for scenario in source.game.scenarios() {
            prop_assert_eq!(loaded(&result.in_scenario(scenario)), loaded(&source.in_scenario(scenario)));
        }
        prop_assert_eq!(clean(&result), cleaned);
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn edits_load_as_they_were_shown_and_undo_restores_every_byte(steps in prop::collection::vec((0..12u8, 0..99usize, any::<u8>()), 1..10)) {
        let game = Mod::sample();
        let open = || {
            let mut workspace = game.open();
            workspace.open_map(Some(&game.path("Maps/saltflats.mpr"))).unwrap();
            workspace
        };
        let (before, mut workspace) = (game.files(), open());
        for step in steps {
            some_edit(workspace.editor(), step).into_iter().for_each(|change| workspace.apply(&change).unwrap());
        }
        workspace.save().unwrap();
        prop_assert_eq!(loaded(open().analysis()), loaded(workspace.analysis()));
        while workspace.undo_label().is_some() {
            workspace.undo().unwrap();
        }
        workspace.save().unwrap();
        prop_assert!(game.files() == before, "{:?}", game.changes(&before));
    }
}
