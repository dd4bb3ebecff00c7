//! New objects and copies, sound as made.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::definition::Definition;
use super::naming::{Taken, suffixed};
use super::transaction::Edit;
use super::{AiTriggerEdit, Editor, Outcome, Refusal};
use crate::engine::{AiKind, AiTriggerField, Kind, Mission, TeamKey, keys};
use crate::model::ai::{Ai, Handle, Member, Script, TaskForce, Team};
use crate::model::analysis::{AiName, Target};
use crate::model::game::{LayerId, Scenario};

pub(super) fn force_definition(id: &str, name: &str, members: &[(i32, Arc<str>)]) -> Definition {
    let mut force = Definition::new(AiKind::TaskForce, id, &[("Name", name)]);
    for (slot, (count, unit)) in members.iter().enumerate() {
        force.set(&slot.to_string(), &format!("{count},{unit}"));
    }
    force
}

/// Success is marked before the team fights on, so that its trigger's weight can rise.
pub(super) fn attack_script(id: &str, name: &str, quarry: i32) -> Definition {
    let lines = [(Mission::ATTACK, quarry), (Mission::MARK_SUCCESS, 0), (Mission::ATTACK, 1)]
        .map(|(mission, argument)| format!("{mission},{argument}"));
    Definition::new(
        AiKind::Script,
        id,
        &[("Name", name), ("0", &lines[0]), ("1", &lines[1]), ("2", &lines[2])],
    )
}

pub(super) fn team_definition(id: &str, name: &str, force: &str, script: &str) -> Definition {
    Definition::new(
        AiKind::Team,
        id,
        &[("Name", name), ("TaskForce", force), ("Script", script), ("Max", "1")],
    )
}

/// Its weights are the mod's usual ones, so that it is drawn about as often as its neighbours.
pub(super) fn trigger_definition(
    ai: &Ai,
    id: &str,
    name: &str,
    changes: &[AiTriggerEdit],
) -> Result<Definition, Refusal> {
    let defaults: Vec<_> = AiTriggerField::iter().map(AiTriggerField::default_text).collect();
    let mut trigger = Definition::new(AiKind::AiTrigger, id, &[("", &defaults.join(","))])
        .renamed(id.into(), name);
    let mut usual: Vec<_> = ai
        .triggers
        .all()
        .iter()
        .map(|trigger| trigger.weights.start)
        .filter(|&weight| weight > 0)
        .collect();
    usual.sort_unstable();
    let weight = usual.get(usual.len() / 2).copied().unwrap_or(40);
    let basics = [
        AiTriggerEdit::Text(AiTriggerField::Owner, Some("<all>".into())),
        AiTriggerEdit::Number(AiTriggerField::Skirmish, 1),
        AiTriggerEdit::Number(AiTriggerField::StartWeight, weight),
        AiTriggerEdit::Number(AiTriggerField::MinimumWeight, (weight / 4).max(1)),
        AiTriggerEdit::Number(AiTriggerField::MaximumWeight, weight.saturating_mul(2)),
    ];
    for change in basics.iter().chain(changes) {
        trigger.set_field(change.field(), &change.text(ai, change.field().default_text())?);
    }
    Ok(trigger)
}

impl Edit<'_> {
    /// In the team's own file, and under its name.
    pub(super) fn add_trigger_for(&mut self, handle: Handle, side: i32) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let Some(team) = handle.typed::<Team>().map(|team| &ai[team]) else { return Ok(()) };
        let fields = [
            AiTriggerEdit::Text(AiTriggerField::FirstTeam, Some(team.head.id.clone())),
            AiTriggerEdit::Number(AiTriggerField::Side, side),
        ];
        let id = self.editor.taken().mint(AiKind::AiTrigger, &team.head.name);
        let trigger = trigger_definition(ai, &id, &team.head.name.replace(',', ""), &fields)?;
        let home = team.head.read.first().map_or(LayerId::Ai, |loc| loc.layer);
        self.define(&self.layer(home)?, &trigger);
        self.select = Some(Target::Ai(AiName::new(AiKind::AiTrigger, &id), None));
        Ok(())
    }
}

impl<'a> Editor<'a> {
    /// Writes new definitions and selects the last.
    pub(super) fn add(
        self,
        label: String,
        layer: LayerId,
        definitions: &[Definition],
    ) -> Result<Edit<'a>, Refusal> {
        let mut edit = self.begin(label);
        let file = edit.layer(layer)?;
        for definition in definitions {
            edit.check_links(&file, definition, definitions);
            edit.define(&file, definition);
        }
        edit.select =
            definitions.last().map(|last| Target::Ai(AiName::new(last.kind, &last.id), None));
        Ok(edit)
    }

    /// One cheap unit that exists wherever the layer is read.
    fn starter_force(self, taken: &mut Taken, name: &str, layer: LayerId) -> Definition {
        let rules = self
            .analysis
            .replays()
            .of(Scenario { firestorm: layer == LayerId::AiFs, ..self.analysis.scenario });
        let buildable = rules.of_kinds(&Kind::UNITS).filter(|unit| unit.is_buildable());
        let unit = buildable
            .min_by_key(|unit| (unit.int(keys::techno::TECH_LEVEL), unit.int(keys::techno::COST)))
            .or(rules.of_kinds(&Kind::UNITS).next());
        force_definition(
            &taken.mint(AiKind::TaskForce, name),
            name,
            &Vec::from_iter(unit.map(|unit| (1, unit.id.clone()))),
        )
    }

    /// A new object. It links to what `near` links to, where that loads wherever the layer does.
    pub fn new_object(self, kind: AiKind, layer: LayerId, near: Option<&AiName>) -> Outcome {
        let (ai, mut taken) = (self.analysis.ai(), self.taken());
        let name = taken.unique_name(&format!("New {kind}"));
        let nearby = ai.with_links(&Vec::from_iter(near.and_then(|near| near.find(ai))));
        let is_sound = |handle: Handle| match (
            handle.typed::<TaskForce>(),
            handle.typed::<Team>(),
            handle.typed::<Script>(),
        ) {
            (Some(force), ..) => {
                let is_in_base_rules = |member: &Member| {
                    member
                        .unit()
                        .is_none_or(|unit| ai.rules[unit].created_in() <= Some(LayerId::Language))
                };
                ai[force].members().next().is_some()
                    && ai[force].group == -1
                    && (layer == LayerId::AiFs || ai[force].members().all(is_in_base_rules))
            }
            (_, Some(team), _) => {
                ai[team].task_force.is_some()
                    && ai[team].script.is_some()
                    && ai.team_called(&ai[team].head.id) == Some(team)
            }
            (.., script) => script.is_some_and(|script| !ai[script].lines.is_empty()),
        };
        let existing = |kind| {
            let mut candidates =
                nearby.iter().copied().filter(|handle| handle.kind == kind).chain(ai.handles(kind));
            candidates
                .find(|&handle| ai.loads_with(handle, layer) && is_sound(handle))
                .map(|handle| ai.head(handle).id.clone())
        };
        let mut definitions = Vec::new();
        let mut part = |kind, taken: &mut Taken, reuse: bool| -> Arc<str> {
            existing(kind).filter(|_| reuse).unwrap_or_else(|| {
                definitions.push(match kind {
                    AiKind::Script => attack_script(&taken.mint(kind, &name), &name, 1),
                    _ => self.starter_force(taken, &name, layer),
                });
                definitions[definitions.len() - 1].id.as_str().into()
            })
        };
        match kind {
            AiKind::Team => {
                let force = part(AiKind::TaskForce, &mut taken, true);
                let script = part(AiKind::Script, &mut taken, true);
                definitions.push(team_definition(&taken.mint(kind, &name), &name, &force, &script));
            }
            AiKind::AiTrigger => {
                let team = AiTriggerEdit::Text(AiTriggerField::FirstTeam, existing(AiKind::Team));
                definitions.push(trigger_definition(ai, &taken.mint(kind, &name), &name, &[team])?);
            }
            _ => drop(part(kind, &mut taken, false)),
        }
        self.add(format!("New {kind}"), layer, &definitions)?.finish()
    }

    fn copies(self, handles: &[Handle]) -> Vec<Definition> {
        let (ai, mut taken) = (self.analysis.ai(), self.taken());
        let mut new_ids = FxHashMap::<Handle, String>::default();
        let copy = |&handle: &Handle| {
            let name = taken.unique_name(&suffixed(&ai.head(handle).name, " copy"));
            let mut copy =
                Definition::of(ai, handle).renamed(taken.mint(handle.kind, &name), &name);
            for (link, kind) in copy.links() {
                if let Some(id) =
                    copy.read(link).and_then(|text| new_ids.get(&ai.linked(kind, text)?))
                {
                    copy.write(link, id);
                }
            }
            new_ids.insert(handle, copy.id.clone());
            copy
        };
        handles.iter().map(copy).collect()
    }

    pub fn duplicate(self, object: &AiName, with_links: bool, layer: LayerId) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(object)?);
        let handles = if with_links { ai.with_links(&[handle]) } else { vec![handle] };
        self.add(format!("Duplicate {}", ai.head(handle).name), layer, &self.copies(&handles))?
            .finish()
    }

    /// Gives one team its own copy of a task force or script that others use too.
    pub fn private_copy(self, shared: &AiName, team: &AiName) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(shared)?;
        let team = self.find(team)?;
        let copies = self.copies(&[handle]);
        let layer = ai.layer_for(team);
        let mut edit = self.add(
            format!("Give {} its own {}", ai.head(team).name, shared.kind),
            layer,
            &copies,
        )?;
        let key = if shared.kind == AiKind::Script { TeamKey::Script } else { TeamKey::TaskForce };
        edit.set_object_key(team, layer, key.name(), &copies[0].id)?;
        edit.finish()
    }
}
