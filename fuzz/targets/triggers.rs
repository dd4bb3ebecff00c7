//! Any AI trigger line loads and is described, and editing its weight changes nothing else.
#![no_main]

use rulestack::edit::Destination;
use rulestack::edit::{AiTriggerEdit, Editor};
use rulestack::engine::{AiKind, AiTriggerField, Engine};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{Game, LayerId, Mode, NoMaps, Scenario};

libfuzzer_sys::fuzz_target!(|line: &str| {
    let text =
        format!("[TeamTypes]\n0=ONE\n1=TWO\n[AITriggerTypes]\nT={}\n", line.replace('\n', ","));
    let game = Game::from_texts(
        Engine::standard(),
        &[(LayerId::Rules, "[VehicleTypes]\n0=TANK\n"), (LayerId::Ai, &text)],
    );
    let analysis = Analysis::new(game, Scenario::new(Mode::Skirmish, false));
    let Some(before) = analysis.ai().triggers.get("T") else { return };
    let edit = AiTriggerEdit::Number(AiTriggerField::StartWeight, 7);
    let editor = Editor::new(&analysis, &NoMaps);
    if let Ok(change) = editor.edit_triggers(&[AiName::new(AiKind::AiTrigger, "T")], &[edit], &Destination::WinningLayer) {
        let (ai, after) = (change.after.ai(), change.after.ai().triggers.get("T").unwrap());
        assert_eq!(
            (after.weights.start, ai.trigger_sentence(after)),
            (7, analysis.ai().trigger_sentence(before))
        );
    }
});
