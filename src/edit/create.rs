//! New objects and copies, sound as made.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::naming::UsedNames;
use super::script::{ANY_QUARRY, line_text};
use super::transaction::Edit;
use super::{AiTriggerEdit, Editor, Outcome, Refusal, UnitCount, refuse};
use crate::engine::{AiKind, AiTriggerField, Kind, Mission, TeamKey, keys};
use crate::model::ai::{Ai, Handle, Id, Team};
use crate::model::analysis::{AiName, Field, Target};
use crate::model::game::{LayerId, Scenario};

/// The weight of a new AI trigger in a mod that has none to go by.
const FALLBACK_WEIGHT: i32 = 40;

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

/// A team that a new AI trigger in `layer` can safely send, if possible one of `nearby`.
fn sendable_team(ai: &Ai, layer: LayerId, nearby: Vec<Id<Team>>) -> Option<Arc<str>> {
    let is_sendable = |&id: &Id<Team>| {
        let team = &ai[id];
        // An earlier team may have this one's ID for its name.
        let is_found_by_its_id = ai.team_called(&team.head.id) == Some(id);
        ai.loads_with(id.into(), layer)
            && team.task_force.is_some()
            && team.script.is_some()
            && is_found_by_its_id
    };
    let mut candidates = nearby.into_iter().chain(ai.teams.iter().map(|(id, _)| id));
    Some(ai[candidates.find(is_sendable)?].head.id.clone())
}

impl Edit<'_> {
    /// Writes new definitions into one layer.
    pub(super) fn add_all(
        &mut self,
        layer: LayerId,
        definitions: &[AiDefinition],
    ) -> Result<(), Refusal> {
        let file = self.layer(layer)?;
        self.warn_of_broken_links(&file, definitions);
        for definition in definitions {
            self.define(&file, definition);
        }
        Ok(())
    }

    /// Adds an AI trigger that sends a team, in the team's own file and under its name.
    pub(super) fn add_trigger_for(&mut self, handle: Handle, side: i32) -> Result<(), Refusal> {
        let ai = self.before().ai();
        let Some(team) = handle.typed::<Team>() else { return Ok(()) };
        let head = &ai[team].head;
        let fields = [
            AiTriggerEdit::Text(AiTriggerField::FirstTeam, Some(head.id.clone())),
            AiTriggerEdit::Number(AiTriggerField::Side, side),
        ];
        let layer = head.read.first().map_or(LayerId::Ai, |loc| loc.layer);
        let id = self
            .editor
            .used_names_among(Company { layer, side: Some(side) })
            .new_id(AiKind::AiTrigger, &head.name);
        let trigger = trigger_definition(ai, &id, &head.name.replace(',', ""), &fields)?;
        let home = self.layer(layer)?;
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
        edit.add_all(layer, definitions)?;
        if let Some(last) = definitions.last() {
            edit.select = Some(Target::Ai(AiName::new(last.kind, &last.id), None));
        }
        Ok(edit)
    }

    /// A new object, with an ID like that of `near`. An AI trigger sends its team, too.
    pub fn new_object(self, kind: AiKind, layer: LayerId, near: Option<&AiName>) -> Outcome {
        let ai = self.analysis.ai();
        let near = near.and_then(|near| near.find(ai));
        let company = Company { layer, side: near.and_then(|near| ai.sole_side(near)) };
        let mut used = self.used_names_among(company);
        let name = used.unique_name(&format!("New {kind}"));
        let definitions = if kind == AiKind::AiTrigger {
            let nearby = near.map(|near| ai.teams_around(near)).unwrap_or_default();
            let fields =
                [AiTriggerEdit::Text(AiTriggerField::FirstTeam, sendable_team(ai, layer, nearby))];
            vec![trigger_definition(ai, &used.new_id(kind, &name), &name, &fields)?]
        } else {
            self.starter(kind, &mut used, &name, company)?
        };
        self.begin_adding(format!("New {}", kind.label()), layer, &definitions)?.finish()
    }

    /// Gives a team a new task force or script, or an AI trigger a new team, and selects that.
    pub fn new_part(self, owner: &AiName, field: Field) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(owner)?;
        let kind = match field {
            Field::Team(key) => key.linked_kind(),
            Field::AiTrigger(field) => field.team_slot().map(|_| AiKind::Team),
            _ => None,
        };
        let Some(kind) = kind else { refuse!("Nothing new can be made for this field.") };

        let layer = ai.layer_for(handle);
        let company = Company { layer, side: ai.sole_side(handle) };
        let mut used = self.used_names_among(company);
        let mut name = ai.head(handle).name.to_string();
        if kind == AiKind::Team {
            name = used.unique_name(&name);
        }
        let definitions = self.starter(kind, &mut used, &name, company)?;
        let id = definitions.last().map_or("", |part| &part.id);

        let label = format!("New {} for {}", kind.label(), ai.head(handle).name);
        let mut edit = self.begin_adding(label, layer, &definitions)?;
        if let Field::Team(key) = field {
            edit.set_object_key(handle, layer, key.name(), id)?;
        } else if let Field::AiTrigger(field) = field {
            edit.edit_trigger(handle, &[AiTriggerEdit::Text(field, Some(id.into()))], layer)?;
        }
        edit.finish()
    }

    /// A task force, a script, or a team after its own two.
    fn starter(
        self,
        kind: AiKind,
        used: &mut UsedNames,
        name: &str,
        company: Company,
    ) -> Result<Vec<AiDefinition>, Refusal> {
        let script = |used: &mut UsedNames| {
            attack_script(&used.new_id(AiKind::Script, name), name, ANY_QUARRY)
        };
        match kind {
            AiKind::TaskForce => Ok(vec![self.starter_force(used, name, company)]),
            AiKind::Script => Ok(vec![script(used)]),
            AiKind::Team => {
                let id = used.new_id(AiKind::Team, name);
                let force = self.starter_force(used, name, company);
                let script = script(used);
                let team = team_definition(&id, name, &force.id, &script.id);
                Ok(vec![force, script, team])
            }
            AiKind::AiTrigger | AiKind::Tag => refuse!("A {kind} cannot be made here."),
        }
    }

    /// One cheap unit of the side, which exists wherever the layer is read.
    fn starter_force(self, used: &mut UsedNames, name: &str, company: Company) -> AiDefinition {
        let firestorm = company.layer.spec().needs_firestorm;
        let rules = self.analysis.replays().of(Scenario { firestorm, ..self.analysis.scenario });
        let buildable = rules.of_kinds(&Kind::UNITS).filter(|unit| unit.is_buildable());
        let humblest = buildable.min_by_key(|unit| {
            let is_foreign =
                rules.owners(unit).all(|owner| rules.side_number(owner) != company.side);
            (is_foreign, unit.int(keys::techno::TECH_LEVEL), unit.int(keys::techno::COST))
        });
        let unit = humblest.or_else(|| rules.of_kinds(&Kind::UNITS).next());
        let member = unit.map(|unit| UnitCount { count: 1, unit: unit.id.clone() });
        force_definition(&used.new_id(AiKind::TaskForce, name), name, member.as_slice())
    }
}
