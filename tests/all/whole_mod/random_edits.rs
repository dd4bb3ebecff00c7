//! Random edits of every kind to generated mods. Whatever an edit did not name means what it did.

use std::collections::BTreeSet;

use rulestack::edit::{
    AttackPlan, ClonePlan, CopyExtent, Destination, EasierPercents, Editor, Outcome, ScriptEdit,
    Transfer, UnitCount, as_ini_text,
};
use rulestack::engine::{AiKind, Kind, ObjectKind, TeamKey};
use rulestack::insight::check::{Silenced, fix_all};
use rulestack::model::analysis::{AiName, ObjectName};
use rulestack::model::game::LayerId;

use super::generated::{Dice, MAPS, generate};
use super::meanings::{Coverage, Named, harm, meanings};

const KINDS_OF_EDIT: usize = 20;
const EDITS_PER_MOD: usize = 10;

/// Rolls the details of one edit, and notes what it names.
struct Player<'a> {
    editor: Editor<'a>,
    dice: &'a mut Dice,
    named: Named,
    /// An ID that nothing has.
    fresh: String,
}

impl Player<'_> {
    fn object(&mut self, kind: ObjectKind) -> ObjectName {
        let analysis = self.editor.analysis;
        let all = (0..analysis.count(kind)).filter_map(|position| analysis.at(kind, position));
        let defined: Vec<_> = all.filter(|object| !object.read_in().is_empty()).collect();
        if defined.is_empty() {
            return ObjectName { kind, id: "MISSING".into() };
        }
        self.dice.pick(&defined).object_name()
    }

    fn type_id(&mut self, kind: Kind) -> String {
        self.object(ObjectKind::Type(kind)).id.to_string()
    }

    fn ai_name(&mut self, kind: AiKind) -> AiName {
        AiName::new(kind, &self.object(ObjectKind::Ai(kind)).id)
    }

    fn any_object(&mut self) -> ObjectName {
        let types = [Kind::Building, Kind::Vehicle, Kind::Weapon, Kind::Warhead, Kind::Country];
        let kinds = [
            &types.map(ObjectKind::Type)[..],
            &AiKind::editable().map(ObjectKind::Ai).collect::<Vec<_>>(),
        ]
        .concat();
        let kind = *self.dice.pick(&kinds);
        self.object(kind)
    }

    fn layer(&mut self, global: &[LayerId]) -> LayerId {
        let has_map = self.editor.analysis.game.map().is_some();
        if has_map && self.dice.below(3) == 0 { LayerId::Map } else { *self.dice.pick(global) }
    }

    fn rules_layer(&mut self) -> LayerId {
        self.layer(&[LayerId::Rules, LayerId::Rules, LayerId::Firestorm, LayerId::Multiplayer])
    }

    fn ai_layer(&mut self) -> LayerId {
        self.layer(&[LayerId::Ai, LayerId::Ai, LayerId::AiFs])
    }

    fn name(&mut self, owner: &str, key: Option<&str>) {
        self.named.keys.push((owner.into(), key.map(String::from)));
    }

    fn set(&mut self, kind: Kind, key: &str, value: &str) -> Outcome {
        let id = self.type_id(kind);
        self.name(&id, Some(key));
        self.editor.set(self.rules_layer(), &id, key, value)
    }

    /// Only the two missions of the same IDs make it matter which map an object belongs to.
    fn follow(&mut self, object: &ObjectName, new_id: &str) {
        self.named.successor = Some((object.id.to_string(), new_id.into()));
        let open = self.editor.analysis.game.name(LayerId::Map);
        let exists_globally = self
            .editor
            .analysis
            .with_map(None)
            .with_all_layers()
            .find(object.kind, &object.id)
            .is_some();
        if !exists_globally {
            let family = ["one.map", "hard.map"];
            let own = MAPS.into_iter().filter(|map| {
                map.ends_with(open) || family.contains(map) && family.contains(&open)
            });
            self.named.successor_maps = Some(own.collect());
        }
    }

    fn edit_rules(&mut self, number: usize) -> Outcome {
        let (editor, fresh) = (self.editor, self.fresh.clone());
        match number {
            0 => self.set(Kind::Vehicle, "Cost", "77"),
            1 => self.set(Kind::Warhead, "Spread", "7"),
            2 => {
                let weapon = self.type_id(Kind::Weapon);
                let kind = *self.dice.pick(&[Kind::Vehicle, Kind::Building]);
                self.set(kind, "Primary", &weapon)
            }
            3 => self.set(Kind::Country, "Name", &fresh),
            4 => {
                let id = self.type_id(Kind::Building);
                self.name(&id, Some("Primary"));
                match self.dice.below(2) {
                    0 => editor.unset(LayerId::Rules, &id, "Primary"),
                    _ => editor.move_rule(LayerId::Rules, self.rules_layer(), &id, "Primary"),
                }
            }
            5 => {
                let kind = *self.dice.pick(&[Kind::Building, Kind::Vehicle, Kind::Weapon]);
                let plan = ClonePlan {
                    original: (*self.type_id(kind)).into(),
                    id: fresh,
                    has_own_weapons: true,
                    has_own_warheads: true,
                    has_own_other_form: true,
                    ..ClonePlan::default()
                };
                editor.clone_type(&plan, self.rules_layer())
            }
            6 => {
                let registry = *self.dice.pick(&["Houses", "BuildingTypes", "Weapons"]);
                editor.set(self.rules_layer(), registry, &fresh, &fresh)
            }
            _ => fix_all(editor, &Silenced::default()),
        }
    }

    fn edit_ai(&mut self, number: usize) -> Outcome {
        let editor = self.editor;
        let kind = *self.dice.pick(&AiKind::editable().collect::<Vec<_>>());
        match number {
            8 => editor.new_object(kind, self.ai_layer(), None),
            9 => editor.duplicate(
                &[self.ai_name(kind)],
                CopyExtent::WithLinks,
                Some(self.ai_layer()),
            ),
            10 => {
                let members =
                    vec![UnitCount { count: 10, unit: self.type_id(Kind::Vehicle).into() }];
                let plan = AttackPlan { members, has_easier_copies: true, ..AttackPlan::default() };
                editor.new_attack(&plan, self.ai_layer())
            }
            11 => editor.easier_copies(&self.ai_name(AiKind::AiTrigger), EasierPercents::USUAL),
            12 => {
                let (team, script) = (self.ai_name(AiKind::Team), self.ai_name(AiKind::Script));
                let (key, value) = match self.dice.below(3) {
                    0 => (TeamKey::Name, self.fresh.clone()),
                    1 => (TeamKey::Tag, self.fresh.clone()),
                    _ => (TeamKey::Script, script.id.to_string()),
                };
                self.name(&team.id, Some(key.name()));
                editor.set(self.ai_layer(), &team.id, key.name(), &value)
            }
            13 => {
                let script = self.ai_name(AiKind::Script);
                self.name(&script.id, None);
                editor.edit_script(
                    &script,
                    ScriptEdit::Move { from: 0, to: 2 },
                    &Destination::WinningLayer,
                )
            }
            14 => {
                let object = self.ai_name(kind);
                self.name(&object.id, None);
                let layer = self.ai_layer();
                let transfer =
                    if self.dice.below(2) == 0 { Transfer::Move } else { Transfer::Copy };
                editor.copy_to_layer(&[object], layer, transfer)
            }
            _ => {
                let ai = editor.analysis.ai();
                let handles = Vec::from_iter(self.ai_name(kind).find(ai));
                editor.paste(&as_ini_text(ai, &handles), self.ai_layer())
            }
        }
    }

    fn edit(&mut self, number: usize) -> Outcome {
        let (editor, fresh) = (self.editor, self.fresh.clone());
        match number {
            0..8 => self.edit_rules(number),
            8..16 => self.edit_ai(number),
            16 => editor.set(LayerId::Map, "Actions", &fresh, &format!("1,70,3,{fresh},0,0,0,0,A")),
            17 => {
                let object = self.any_object();
                self.follow(&object, &fresh);
                // One that has no name is called by its ID.
                if editor.analysis.with_object(&object, |_, found| found.name() == &*object.id)
                    == Some(true)
                {
                    self.name(&object.id, Some("Name"));
                }
                editor.change_id(&object, &fresh)
            }
            _ => {
                let object = self.any_object();
                let replacement = if number == 18 { Some(self.object(object.kind)) } else { None };
                self.name(&object.id, None);
                if let Some(replacement) = &replacement {
                    self.follow(&object, &replacement.id);
                }
                editor.delete(&[object], replacement.as_ref())
            }
        }
    }
}

/// Gives the kinds of edit that were made. One that needs consent is not.
fn play(seed: u64) -> Vec<usize> {
    let dice = &mut Dice::new(seed);
    let game = generate(dice);
    let mut before = meanings(&game, &MAPS, Coverage::Everything);
    let mut workspace = game.open();
    let mut made = Vec::new();
    for step in 0..EDITS_PER_MOD {
        let map = MAPS.get(dice.below(MAPS.len() + 2)).map(|map| game.path(map));
        workspace.open_map(map.as_deref()).unwrap();
        let number = dice.below(KINDS_OF_EDIT + 3).min(KINDS_OF_EDIT - 1 - step % 3);
        let fresh = format!("NEW{step}");
        let mut player =
            Player { editor: workspace.editor(), dice, named: Named::default(), fresh };
        let outcome = player.edit(number);
        let named = player.named;
        let Some(change) = outcome.ok().filter(|change| change.caveats.is_empty()) else {
            continue;
        };
        let files = game.files();
        workspace.apply(&change).unwrap();
        workspace.save().unwrap();
        let after = meanings(&game, &MAPS, Coverage::Everything);
        let harm = harm(&before, &after, &named);
        let story = format!("seed {seed}, step {step}: {} with {map:?} open", change.label);
        assert!(
            harm.is_empty(),
            "{story}\n{:#?}\n{:#?}",
            &harm[..harm.len().min(6)],
            game.changes(&files)
        );
        made.push(number);
        if !change.files.is_empty() && dice.below(4) == 0 {
            workspace.undo().unwrap();
            workspace.save().unwrap();
            assert_eq!(game.changes(&files), [""; 0], "undoing {story}");
        } else {
            before = after;
        }
    }
    made
}

#[test]
fn no_edit_changes_a_meaning_that_it_did_not_name() {
    let mods = std::env::var("RULESTACK_MODS").map_or(30, |count| count.parse().unwrap());
    let made: BTreeSet<usize> = (0..mods).flat_map(play).collect();
    assert_eq!(made, (0..KINDS_OF_EDIT).collect());
}

#[test]
fn the_oracle_sees_a_list_that_is_shifted_by_hand() {
    let game = generate(&mut Dice::new(0));
    let before = meanings(&game, &MAPS, Coverage::Everything);
    game.replace("RULES.INI", "0=BLD0\n", "9=BLD5\n0=BLD0\n");
    let harm = harm(&before, &meanings(&game, &MAPS, Coverage::Everything), &Named::default());
    assert!(
        harm.iter().any(|line| line.contains("hard.map") && line.contains("Events")),
        "{harm:#?}"
    );
}
