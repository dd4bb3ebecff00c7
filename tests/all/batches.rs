//! Many rules keys in one change.

use rulestack::edit::{Editor, RuleEdit};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::LayerId::{self, Firestorm, Multiplayer, MultiplayerFs, Rules};
use rulestack::model::game::{Mode, NoMaps};
use rulestack::model::rules::differences;

use crate::common::{Mod, analysis, edit};

const RULES: &str = "[VehicleTypes]|0=TANK|1=JEEP|[TANK]|Cost=800|Primary=Gun|[JEEP]|Cost=300|\
    [Gun]|Damage=50|Warhead=Blast|[Warheads]|0=Blast|1=Fire|\
    [Blast]|Verses=90%,80%,70%,60%,50%|[Fire]|Verses=10%,20%,30%,40%,50%";

fn rule(layer: LayerId, section: &str, key: &str, text: &str) -> RuleEdit {
    RuleEdit::new(layer, section, key, text)
}

/// With a bar for each line break.
fn text_of(analysis: &Analysis, layer: LayerId) -> String {
    let text = analysis.game.layer(layer).unwrap().source.text();
    text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("|")
}

#[test]
fn a_batch_is_one_undo_step() {
    let game = Mod::with(&[("RULES.INI", &RULES.replace('|', "\r\n"))]);
    let before = game.files();
    let mut workspace = game.open();
    let batch = [rule(Rules, "TANK", "Cost", "880"), rule(Multiplayer, "JEEP", "Cost", "330")];
    edit(&mut workspace, |editor| editor.set_rules(&batch));
    workspace.save().unwrap();
    assert_eq!(
        game.changes(&before),
        [
            "MPLAYER.INI +[JEEP]",
            "MPLAYER.INI +Cost=330",
            "RULES.INI -Cost=800",
            "RULES.INI +Cost=880"
        ]
    );
    workspace.undo().unwrap();
    workspace.save().unwrap();
    assert_eq!(game.changes(&before), [""; 0]);
}

#[test]
fn each_new_section_gets_its_companions_but_for_the_keys_that_the_batch_sets() {
    let before = analysis(Mode::Skirmish, &[(Rules, RULES)]);
    let batch = [
        rule(Multiplayer, "Blast", "Spread", "3"),
        rule(Multiplayer, "Fire", "Spread", "4"),
        rule(Multiplayer, "Fire", "Verses", "1%,2%,3%,4%,5%"),
    ];
    let change = Editor::new(&before, &NoMaps).set_rules(&batch).unwrap();
    assert_eq!(
        text_of(&change.after, Multiplayer),
        "[Blast]|Spread=3|Verses=90%,80%,70%,60%,50%|[Fire]|Spread=4|Verses=1%,2%,3%,4%,5%"
    );
    assert_eq!(change.notes.len(), 1, "{:?}", change.notes);
    assert_eq!(change.caveats, [""; 0]);
}

#[test]
fn a_companion_repeats_what_the_same_batch_gives_an_earlier_file() {
    let before = analysis(Mode::Skirmish, &[(Rules, RULES)]);
    let batch = [
        rule(Multiplayer, "Blast", "Spread", "3"),
        rule(Rules, "Blast", "Verses", "1%,2%,3%,4%,5%"),
    ];
    let change = Editor::new(&before, &NoMaps).set_rules(&batch).unwrap();
    assert_eq!(text_of(&change.after, Multiplayer), "[Blast]|Spread=3|Verses=1%,2%,3%,4%,5%");
}

#[test]
fn values_that_differ_with_firestorm_go_to_its_multiplayer_file_together() {
    let expansion = "[Blast]|Verses=1%,1%,1%,1%,1%|[Fire]|Verses=2%,2%,2%,2%,2%";
    let before = analysis(Mode::Skirmish, &[(Rules, RULES), (Firestorm, expansion)]);
    let batch =
        [rule(Multiplayer, "Blast", "Spread", "3"), rule(Multiplayer, "Fire", "Spread", "4")];
    let change = Editor::new(&before, &NoMaps).set_rules(&batch).unwrap();
    assert_eq!(text_of(&change.after, MultiplayerFs), expansion);
    assert_eq!(change.caveats, [""; 0]);
}

#[test]
fn a_batch_gives_the_values_that_its_edits_give_one_by_one() {
    let game = Mod::sample();
    let mut one_by_one = game.open();
    let mut batch = Vec::new();
    let layers = [Multiplayer, Firestorm, MultiplayerFs, Rules];
    for (number, object) in one_by_one.analysis().rules().objects().enumerate() {
        for key in ["Cost", "Spread", "Damage", "Rate"] {
            if one_by_one.analysis().engine().key(object.kind, key).is_some() {
                let layer = layers[number % layers.len()];
                batch.push(rule(layer, &object.id, key, &(number + 2).to_string()));
            }
        }
    }
    assert!(batch.len() > 50, "{}", batch.len());
    let together = one_by_one.editor().set_rules(&batch).unwrap().after;
    for one in &batch {
        edit(&mut one_by_one, |editor| {
            editor.set_rule(one.layer, &one.section, &one.key, &one.text)
        });
    }
    for scenario in together.game.scenarios() {
        let expected = one_by_one.analysis().replays().of(scenario);
        let found = differences(&expected, &together.replays().of(scenario));
        assert!(found.is_empty(), "{scenario}: {found:?}");
    }
}

#[test]
fn the_later_of_two_values_counts() {
    let before = analysis(Mode::Skirmish, &[(Rules, RULES)]);
    let batch = [rule(Multiplayer, "TANK", "Cost", "1"), rule(Multiplayer, "TANK", "Cost", "2")];
    let change = Editor::new(&before, &NoMaps).set_rules(&batch).unwrap();
    assert_eq!(text_of(&change.after, Multiplayer), "[TANK]|Cost=2");
}

#[test]
fn one_bad_value_refuses_the_batch_and_is_named() {
    let before = analysis(Mode::Skirmish, &[(Rules, RULES)]);
    let refusal = |bad: RuleEdit| {
        let batch = [rule(Rules, "JEEP", "Primary", "NewGun"), bad];
        Editor::new(&before, &NoMaps).set_rules(&batch).err().unwrap().to_string()
    };
    let misread = refusal(rule(Rules, "TANK", "Cost", "1,000"));
    assert!(misread.starts_with("[TANK] Cost: Cost takes a whole number"), "{misread}");
    let dropped = refusal(rule(Rules, "TANK", "Prerequisite", "NOWHERE"));
    assert!(dropped.starts_with("[TANK] Prerequisite: RULES.INI knows no building"), "{dropped}");
    let of_a_new_type = refusal(rule(Rules, "NewGun", "Damage", "1,000"));
    assert!(of_a_new_type.starts_with("[NewGun] Damage: Damage takes"), "{of_a_new_type}");
}

#[test]
fn lines_that_do_not_count_share_a_note() {
    let before =
        analysis(Mode::Skirmish, &[(Rules, RULES), (Multiplayer, "[TANK]|Cost=1|[JEEP]|Cost=2")]);
    let batch = [rule(Rules, "TANK", "Cost", "5"), rule(Rules, "JEEP", "Cost", "6")];
    let change = Editor::new(&before, &NoMaps).set_rules(&batch).unwrap();
    assert_eq!(
        change.notes,
        [
            "In a skirmish without Firestorm, [TANK] Cost and [JEEP] Cost in RULES.INI are overridden."
        ]
    );
}
