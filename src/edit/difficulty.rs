//! Easier copies of an AI trigger, with fewer units.

use strum::IntoEnumIterator;

use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::naming::{UsedNames, suffixed};
use super::{AiTriggerEdit, Editor, Outcome, UnitCount, refuse};
use crate::engine::{AiKind, AiTriggerField, Difficulty, Kind, TeamKey};
use crate::model::ai::{Ai, AiTrigger, Id, TaskForce, Team};
use crate::model::analysis::AiName;
use crate::model::game::LayerId;

/// The percentage that changes no count.
const FULL_STRENGTH: i32 = 100;

/// The share of Hard's units that the other difficulties get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EasierPercents {
    /// For Easy.
    pub easy: i32,
    /// For Normal.
    pub normal: i32,
}

impl EasierPercents {
    /// What is offered first.
    pub const USUAL: EasierPercents = EasierPercents { easy: 40, normal: 70 };

    fn scalings(self) -> [Scaling; 2] {
        [
            Scaling { level: Difficulty::Easy, percent: self.easy },
            Scaling { level: Difficulty::Normal, percent: self.normal },
        ]
    }
}

/// One difficulty, with its share of the units.
#[derive(Clone, Copy)]
struct Scaling {
    level: Difficulty,
    percent: i32,
}

/// The IDs for each of [`AiTriggerField::TEAMS`].
type TeamIds = [Option<String>; 2];

/// Rounds to the nearest count, but leaves at least one of a unit that there was any of.
pub(super) fn scaled_count(count: i32, percent: i32) -> i32 {
    if count <= 0 {
        return count;
    }
    let rounded = (i64::from(count) * i64::from(percent) + 50) / 100;
    i32::try_from(rounded.max(1)).unwrap_or(i32::MAX)
}

/// One for each slot of the task force.
fn scaled_members(force: &TaskForce, percent: i32) -> Vec<UnitCount> {
    let mut members = Vec::new();
    for member in &force.slots {
        let count = scaled_count(member.count, percent);
        members.push(UnitCount { count, unit: member.id.clone() });
    }
    members
}

/// "2× Trooper, 1× Jackal"
fn sent_units_text(ai: &Ai, trigger: &AiTrigger, percent: i32) -> String {
    let mut phrases = Vec::new();
    for team in trigger.distinct_teams() {
        let Some(force) = ai.force_of(&ai[team]) else { continue };
        for member in scaled_members(force, percent) {
            let unit = ai.rules.find_among(&Kind::UNITS, &member.unit);
            let name = unit.map_or(&*member.unit, |unit| unit.name());
            phrases.push(format!("{}× {name}", member.count));
        }
    }
    phrases.join(", ")
}

/// Whether the same players use both AI triggers, difficulty aside, and compare in the same way.
fn has_same_players_and_test(a: &AiTrigger, b: &AiTrigger) -> bool {
    a.owner == b.owner
        && a.side == b.side
        && a.in_skirmish == b.in_skirmish
        && a.condition == b.condition
        && a.comparator == b.comparator
}

/// An AI trigger counts one type, so one attack may be several that differ in that alone.
fn with_siblings(ai: &Ai, source_id: Id<AiTrigger>) -> Vec<Id<AiTrigger>> {
    let source = &ai[source_id];
    let mut family = vec![source_id];
    for (id, other) in ai.triggers.iter() {
        if other.object != source.object
            && other.teams == source.teams
            && has_same_players_and_test(other, source)
            && Difficulty::iter().all(|level| other.is_for(level) == source.is_for(level))
            && ai.layer_for(id.into()) == ai.layer_for(source_id.into())
        {
            family.push(id);
        }
    }
    family
}

/// Whether an AI trigger for this level exists already, with the same condition and such teams.
fn has_copy(ai: &Ai, original: Id<AiTrigger>, teams: &TeamIds, level: Difficulty) -> bool {
    ai.triggers.iter().any(|(id, other)| {
        id != original
            && other.is_for(level)
            && other.object == ai[original].object
            && has_same_players_and_test(other, &ai[original])
            && sends_teams_like(ai, other, teams)
    })
}

fn sends_teams_like(ai: &Ai, trigger: &AiTrigger, wanted: &TeamIds) -> bool {
    trigger.teams.into_iter().zip(wanted).all(|pair| match pair {
        (Some(team), Some(wanted_id)) => {
            // A team that this edit adds is not found, and so is like none.
            let wanted = ai.find(AiKind::Team, wanted_id);
            wanted.is_some_and(|wanted| ai.are_alike(team.into(), wanted))
        }
        (None, None) => true,
        (Some(_), None) | (None, Some(_)) => false,
    })
}

/// Whether two teams differ in no more than their names and task forces.
fn has_same_orders(ai: &Ai, a: &Team, b: &Team) -> bool {
    let mut keys = TeamKey::iter().filter(|key| !matches!(key, TeamKey::Name | TeamKey::TaskForce));
    keys.all(|key| ai.team_value(a, key) == ai.team_value(b, key))
}

/// A definition without its ID and name, to compare it with others.
fn anonymous(definition: &AiDefinition) -> AiDefinition {
    definition.clone().renamed(String::new(), "-")
}

/// Gathers the definitions that the easier copies need.
struct Copier<'a> {
    ai: &'a Ai,
    /// Where they will be written.
    layer: LayerId,
    used: UsedNames,
    made: Vec<AiDefinition>,
}

impl<'a> Copier<'a> {
    /// Adds a definition under a new ID and name, unless one like it has been added for this level.
    /// Gives the ID of either.
    fn add(&mut self, definition: AiDefinition, level: Difficulty) -> String {
        let mark = format!("({level})");
        for made in &self.made {
            if made.name().ends_with(&mark) && anonymous(made) == anonymous(&definition) {
                return made.id.clone();
            }
        }
        let mut name = suffixed(self.ai.engine(), definition.name(), &format!(" {mark}"));
        if definition.kind.spec().is_found_by_name {
            name = self.used.unique_name(&name);
        }
        // The initial goes first, where it is not cut off a long ID.
        let initial = &level.to_string()[..1];
        let id = self.used.id_after(
            &definition.id,
            definition.kind,
            &format!("{initial} {}", definition.name()),
        );
        self.made.push(definition.renamed(id.clone(), &name));
        id
    }

    fn scaled_teams(&mut self, trigger: &AiTrigger, scaling: Scaling) -> TeamIds {
        let mut ids = TeamIds::default();
        for (id, team) in ids.iter_mut().zip(trigger.teams) {
            if let Some(team) = team {
                *id = Some(self.scaled_team(team, scaling));
            }
        }
        ids
    }

    /// The ID of a team like this one with scaled counts. It is added if there is none.
    fn scaled_team(&mut self, original: Id<Team>, scaling: Scaling) -> String {
        let ai = self.ai;
        let Some(full_force) = ai[original].task_force else {
            return ai[original].head.id.to_string();
        };
        let members = scaled_members(&ai[full_force], scaling.percent);
        if let Some(team) = self.existing_team(original, ai[full_force].group, &members) {
            return team.head.id.to_string();
        }
        let mut force = AiDefinition::of(ai, full_force.into());
        for (full, scaled) in ai[full_force].slots.iter().zip(&members) {
            force.set_slot(full.slot, &scaled.to_string());
        }
        let force_id = self.add(force, scaling.level);
        let mut team = AiDefinition::of(ai, original.into());
        team.set(TeamKey::TaskForce.name(), &force_id);
        self.add(team, scaling.level)
    }

    /// A team like the original, and if possible that one, whose task force is as wanted.
    fn existing_team(
        &self,
        original: Id<Team>,
        group: i32,
        members: &[UnitCount],
    ) -> Option<&'a Team> {
        let ai = self.ai;
        let all_teams = ai.teams.iter().map(|(id, _)| id);
        for id in std::iter::once(original).chain(all_teams) {
            if let Some(force) = ai[id].task_force
                && ai[force].group == group
                && scaled_members(&ai[force], FULL_STRENGTH) == members
                && has_same_orders(ai, &ai[id], &ai[original])
                && ai.loads_with(force.into(), self.layer)
                && ai.loads_with(id.into(), self.layer)
            {
                return Some(&ai[id]);
            }
        }
        None
    }

    /// Adds a copy of an AI trigger that sends these teams on this level alone.
    fn add_trigger(&mut self, original: Id<AiTrigger>, teams: &TeamIds, level: Difficulty) {
        let mut trigger = AiDefinition::of(self.ai, original.into());
        for (field, team) in AiTriggerField::TEAMS.into_iter().zip(teams) {
            if let Some(team) = team {
                trigger.set_field(field, team);
            }
        }
        for other in Difficulty::ALL {
            trigger.set_field(other.field(), if other == level { "1" } else { "0" });
        }
        self.add(trigger, level);
    }
}

impl Editor<'_> {
    /// Easy and Normal copies of an AI trigger with fewer units. The original is left to Hard.
    pub fn easier_copies(self, name: &AiName, percents: EasierPercents) -> Outcome {
        let ai = self.analysis.ai();
        let handle = self.find(name)?;
        let has_first_team =
            |&id: &Id<AiTrigger>| ai[id].team_in(AiTriggerField::FirstTeam).is_some();
        let Some(source_id) = handle.typed().filter(has_first_team) else {
            refuse!("Only an AI trigger with a first team can be scaled.")
        };
        let source = &ai[source_id];
        if !source.is_for(Difficulty::Hard) {
            refuse!(
                "{} is not for Hard. Start from the AI trigger that sends the full team on Hard.",
                source.head.name
            );
        }

        let originals = with_siblings(ai, source_id);
        let layer = ai.layer_for(handle);
        let mut copier = Copier {
            ai,
            layer,
            used: self.used_names_among(Company { layer, side: Some(source.side) }),
            made: Vec::new(),
        };
        let mut notes = Vec::new();
        let mut switches_off = Vec::new();
        for scaling in percents.scalings() {
            let level = scaling.level;
            let teams = copier.scaled_teams(source, scaling);
            notes.push(format!("{level} sends {}.", sent_units_text(ai, source, scaling.percent)));
            let mut lacking = originals.clone();
            lacking.retain(|&original| !has_copy(ai, original, &teams, level));
            if lacking.is_empty() {
                notes.push(format!("Such an AI trigger for {level} exists already."));
            }
            for original in lacking {
                copier.add_trigger(original, &teams, level);
            }
            if source.is_for(level) {
                switches_off.push(AiTriggerEdit::Number(level.field(), 0));
            }
        }
        notes.push(format!("Hard sends {}.", sent_units_text(ai, source, FULL_STRENGTH)));
        if originals.len() > 1 {
            notes.push(format!(
                "This covers all {} AI triggers that send it, each for another type.",
                originals.len()
            ));
        }

        let label = format!("Make Easy and Normal copies of {}", source.head.name);
        let mut edit = self.begin_adding(label, layer, &copier.made)?;
        if !switches_off.is_empty() {
            for original in originals {
                edit.edit_trigger(original.into(), &switches_off, layer)?;
            }
            notes.push("The original no longer runs on Easy and Normal.".into());
        }
        edit.notes.extend(notes);
        edit.finish()
    }
}
