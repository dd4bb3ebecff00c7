//! New objects and copies, sound as made.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::definition::AiDefinition;
use super::links::{linked_object, with_links};
use super::naming::{UsedNames, suffixed};
use super::script::{ANY_QUARRY, line_text};
use super::transaction::Edit;
use super::{AiTriggerEdit, Editor, Outcome, Refusal, UnitCount, refuse};
use crate::engine::{AiKind, AiTriggerField, Kind, Mission, TeamKey, keys};
use crate::model::ai::{Ai, AiObject, Handle, Member, TaskForce, Team};
use crate::model::analysis::{AiName, Target};
use crate::model::game::{LayerId, LayerSet, Scenario};

/// The weight of a new AI trigger in a mod that has none to go by.
const FALLBACK_WEIGHT: i32 = 40;

/// How much a duplicate takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyExtent {
    /// The copy shares the teams, task forces and scripts that the original names.
    ObjectOnly,
    /// The copy gets copies of those too.
    WithLinks,
}

/// A task force of these members.
pub(super) fn force_definition(id: &str, name: &str, members: &[UnitCount]) -> AiDefinition {
    let mut force = AiDefinition::empty_section(AiKind::TaskForce, id);
    force.set_name(name);
    for (slot, member) in members.iter().enumerate() {
        force.set_slot(slot, &member.to_string());
    }
    force
}

/// Success is marked before the team fights on, so that its AI trigger's weight can rise.
pub(super) fn attack_script(id: &str, name: &str, quarry: i32) -> AiDefinition {
    let mut script = AiDefinition::empty_section(AiKind::Script, id);
    script.set_name(name);
    script.set_slot(0, &line_text(Mission::ATTACK, quarry));
    script.set_slot(1, &line_text(Mission::MARK_SUCCESS, 0));
    script.set_slot(2, &line_text(Mission::ATTACK, ANY_QUARRY));
    script
}

/// A team of which one can exist at a time.
pub(super) fn team_definition(id: &str, name: &str, force: &str, script: &str) -> AiDefinition {
    let mut team = AiDefinition::empty_section(AiKind::Team, id);
    team.set_name(name);
    team.set(TeamKey::TaskForce.name(), force);
    team.set(TeamKey::Script.name(), script);
    team.set(TeamKey::Max.name(), "1");
    team
}

/// An AI trigger for everyone, but for the `changes`. Its weights are the mod's usual ones, so
/// that it is drawn about as often as its neighbours.
pub(super) fn trigger_definition(
    ai: &Ai,
    id: &str,
    name: &str,
    changes: &[AiTriggerEdit],
) -> Result<AiDefinition, Refusal> {
    let defaults: Vec<_> = AiTriggerField::iter().map(AiTriggerField::default_text).collect();
    let mut trigger = AiDefinition::ai_trigger(id, defaults.join(","));
    trigger.set_name(name);
    let weight = median_weight(ai).unwrap_or(FALLBACK_WEIGHT);
    let basics = [
        AiTriggerEdit::Text(AiTriggerField::Owner, None),
        AiTriggerEdit::Number(AiTriggerField::Skirmish, 1),
        AiTriggerEdit::Number(AiTriggerField::StartWeight, weight),
        AiTriggerEdit::Number(AiTriggerField::MinimumWeight, (weight / 4).max(1)),
        AiTriggerEdit::Number(AiTriggerField::MaximumWeight, weight.saturating_mul(2)),
    ];
    for change in basics.iter().chain(changes) {
        let field = change.field();
        let text = change.text(ai, field.default_text())?;
        trigger.set_field(field, &text);
    }
    Ok(trigger)
}

/// Of the start weights above 0.
fn median_weight(ai: &Ai) -> Option<i32> {
    let weights = ai.triggers.all().iter().map(|trigger| trigger.weights.start);
    let mut weights: Vec<i32> = weights.filter(|&weight| weight > 0).collect();
    weights.sort_unstable();
    weights.get(weights.len() / 2).copied()
}

/// The ID of an object that a new one in `layer` can safely link to, if possible one of `nearby`.
fn reusable_id(ai: &Ai, kind: AiKind, layer: LayerId, nearby: &[Handle]) -> Option<Arc<str>> {
    let preferred = nearby.iter().copied().filter(|handle| handle.kind == kind);
    let mut candidates = preferred.chain(ai.handles(kind));
    let found = candidates.find(|&handle| is_reusable(ai, handle, layer))?;
    Some(ai.head(found).id.clone())
}

fn is_reusable(ai: &Ai, handle: Handle, layer: LayerId) -> bool {
    if !ai.loads_with(handle, layer) {
        return false;
    }
    match ai.object(handle) {
        AiObject::TaskForce(force) => is_reusable_force(ai, force, layer),
        AiObject::Script(script) => !script.lines.is_empty(),
        AiObject::Team(team) => {
            // An earlier team may have this one's ID for its name.
            let is_found_by_its_id = ai.team_called(&team.head.id) == handle.typed();
            team.task_force.is_some() && team.script.is_some() && is_found_by_its_id
        }
        AiObject::AiTrigger(_) | AiObject::Tag(_) => false,
    }
}

/// Whether it has members, recruits from any group, and finds its units wherever `layer` is read.
fn is_reusable_force(ai: &Ai, force: &TaskForce, layer: LayerId) -> bool {
    if force.members().next().is_none() || force.group != TeamKey::Group.default_number() {
        return false;
    }
    layer.spec().needs_firestorm || force.members().all(|member| is_in_base_rules(ai, member))
}

fn is_in_base_rules(ai: &Ai, member: &Member) -> bool {
    let Some(unit) = member.unit() else { return true };
    ai.rules[unit].created_in().is_none_or(|layer| LayerSet::UNCONDITIONAL.contains(layer))
}

impl Edit<'_> {
    /// Adds an AI trigger that sends a team, in the team's own file and under its name.
    pub(super) fn add_trigger_for(&mut self, handle: Handle, side: i32) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let Some(team) = handle.typed::<Team>() else { return Ok(()) };
        let head = &ai[team].head;
        let fields = [
            AiTriggerEdit::Text(AiTriggerField::FirstTeam, Some(head.id.clone())),
            AiTriggerEdit::Number(AiTriggerField::Side, side),
        ];
        let id = self.editor.used_names().new_id(AiKind::AiTrigger, &head.name);
        let trigger = trigger_definition(ai, &id, &head.name.replace(',', ""), &fields)?;
        let home = self.layer(head.read.first().map_or(LayerId::Ai, |loc| loc.layer))?;
        self.define(&home, &trigger);
        self.select = Some(Target::Ai(AiName::new(AiKind::AiTrigger, &id), None));
        Ok(())
    }
}

impl<'a> Editor<'a> {
    /// Begins an edit that writes new definitions and selects the last.
    pub(super) fn begin_adding(
        self,
        label: String,
        layer: LayerId,
        definitions: &[AiDefinition],
    ) -> Result<Edit<'a>, Refusal> {
        let mut edit = self.begin(label);
        let file = edit.layer(layer)?;
        for definition in definitions {
            edit.warn_of_broken_links(&file, definition, definitions);
            edit.define(&file, definition);
        }
        if let Some(last) = definitions.last() {
            edit.select = Some(Target::Ai(AiName::new(last.kind, &last.id), None));
        }
        Ok(edit)
    }

    /// A new object. It links to what `near` links to, where that loads wherever the layer does.
    pub fn new_object(self, kind: AiKind, layer: LayerId, near: Option<&AiName>) -> Outcome {
        let ai = self.analysis.ai();
        let mut used = self.used_names();
        let name = used.unique_name(&format!("New {kind}"));
        let near = near.and_then(|near| near.find(ai));
        let nearby = with_links(ai, near.as_slice());
        let definitions = match kind {
            AiKind::TaskForce => vec![self.starter_force(&mut used, &name, layer)],
            AiKind::Script => vec![starter_script(&mut used, &name)],
            AiKind::Team => self.starter_team(&mut used, &name, layer, &nearby),
            AiKind::AiTrigger => {
                let team = reusable_id(ai, AiKind::Team, layer, &nearby);
                let fields = [AiTriggerEdit::Text(AiTriggerField::FirstTeam, team)];
                vec![trigger_definition(ai, &used.new_id(kind, &name), &name, &fields)?]
            }
            AiKind::Tag => refuse!("A {kind} cannot be made here."),
        };
        self.begin_adding(format!("New {}", kind.label()), layer, &definitions)?.finish()
    }

    /// One cheap unit that exists wherever the layer is read.
    fn starter_force(self, used: &mut UsedNames, name: &str, layer: LayerId) -> AiDefinition {
        let firestorm = layer.spec().needs_firestorm;
        let rules = self.analysis.replays().of(Scenario { firestorm, ..self.analysis.scenario });
        let buildable = rules.of_kinds(&Kind::UNITS).filter(|unit| unit.is_buildable());
        let humblest = buildable
            .min_by_key(|unit| (unit.int(keys::techno::TECH_LEVEL), unit.int(keys::techno::COST)));
        let unit = humblest.or_else(|| rules.of_kinds(&Kind::UNITS).next());
        let member = unit.map(|unit| UnitCount { count: 1, unit: unit.id.clone() });
        force_definition(&used.new_id(AiKind::TaskForce, name), name, member.as_slice())
    }

    /// A team, after a new task force and a new script if there are none that it can use.
    fn starter_team(
        self,
        used: &mut UsedNames,
        name: &str,
        layer: LayerId,
        nearby: &[Handle],
    ) -> Vec<AiDefinition> {
        let ai = self.analysis.ai();
        let mut definitions = Vec::new();
        let force = match reusable_id(ai, AiKind::TaskForce, layer, nearby) {
            Some(id) => id,
            None => add_to(&mut definitions, self.starter_force(used, name, layer)),
        };
        let script = match reusable_id(ai, AiKind::Script, layer, nearby) {
            Some(id) => id,
            None => add_to(&mut definitions, starter_script(used, name)),
        };
        definitions.push(team_definition(&used.new_id(AiKind::Team, name), name, &force, &script));
        definitions
    }

    /// Copies under new IDs and names. A link to an earlier one of the objects goes to its copy.
    fn copies(self, originals: &[Handle]) -> Vec<AiDefinition> {
        let ai = self.analysis.ai();
        let mut used = self.used_names();
        let mut new_ids = FxHashMap::<Handle, String>::default();
        let mut copies = Vec::new();
        for &original in originals {
            let name = used.unique_name(&suffixed(ai.engine(), &ai.head(original).name, " copy"));
            let id = used.new_id(original.kind, &name);
            let mut copy = AiDefinition::of(ai, original).renamed(id.clone(), &name);
            for link in copy.links() {
                if let Some(text) = copy.read(link.address)
                    && let Some(target) = linked_object(ai, link.kind, text)
                    && let Some(new_id) = new_ids.get(&target)
                {
                    copy.write(link.address, new_id);
                }
            }
            new_ids.insert(original, id);
            copies.push(copy);
        }
        copies
    }

    /// Writes a copy of an object, as it is in force, under a new ID and name.
    pub fn duplicate(self, object: &AiName, extent: CopyExtent, layer: LayerId) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(object)?;
        let originals = match extent {
            CopyExtent::ObjectOnly => vec![handle],
            CopyExtent::WithLinks => with_links(ai, &[handle]),
        };
        let label = format!("Duplicate {}", ai.head(handle).name);
        self.begin_adding(label, layer, &self.copies(&originals))?.finish()
    }

    /// Gives one team its own copy of a task force or script that others use too.
    pub fn private_copy(self, shared: &AiName, team: &AiName) -> Outcome {
        let ai = self.analysis.ai();
        let original = self.find(shared)?;
        let team = self.find(team)?;
        let key = match shared.kind {
            AiKind::TaskForce => TeamKey::TaskForce,
            AiKind::Script => TeamKey::Script,
            AiKind::Team | AiKind::AiTrigger | AiKind::Tag => {
                refuse!("A team cannot be given its own {}.", shared.kind)
            }
        };
        let copies = self.copies(&[original]);
        let layer = ai.layer_for(team);
        let label = format!("Give {} its own {}", ai.head(team).name, shared.kind.label());
        let mut edit = self.begin_adding(label, layer, &copies)?;
        edit.set_object_key(team, layer, key.name(), &copies[0].id)?;
        edit.finish()
    }
}

fn starter_script(used: &mut UsedNames, name: &str) -> AiDefinition {
    attack_script(&used.new_id(AiKind::Script, name), name, ANY_QUARRY)
}

/// Adds a definition to a list, and gives its ID.
fn add_to(definitions: &mut Vec<AiDefinition>, definition: AiDefinition) -> Arc<str> {
    let id = definition.id.as_str().into();
    definitions.push(definition);
    id
}
