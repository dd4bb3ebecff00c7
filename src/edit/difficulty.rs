//! Easier copies of a trigger, with fewer units.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::definition::{Definition, Link};
use super::naming::{Taken, suffixed};
use super::{AiTriggerEdit, Editor, Outcome, refuse};
use crate::engine::{AiKind, AiTriggerField, Difficulty, Kind, TeamKey};
use crate::model::ai::{Ai, AiTrigger, Id, TaskForce, Team};
use crate::model::analysis::AiName;
use crate::model::game::LayerId;

/// The usual share of Hard's units that Easy and Normal get.
pub const EASIER_PERCENTS: [i32; 2] = [40, 70];

type Members = Vec<(i32, Arc<str>)>;

struct Copier<'a> {
    ai: &'a Ai,
    layer: LayerId,
    taken: Taken,
    made: Vec<Definition>,
}

fn members(force: &TaskForce, percent: i32) -> Members {
    let scale = |count: i32| {
        if count > 0 {
            ((i64::from(count) * i64::from(percent) + 50) / 100).clamp(1, i32::MAX.into()) as i32
        } else {
            count
        }
    };
    force.slots.iter().map(|member| (scale(member.count), member.id.clone())).collect()
}

impl Copier<'_> {
    /// The ID of a definition like this one that this edit has made already, or else of this one.
    fn make(&mut self, definition: Definition, level: Difficulty) -> String {
        let body = |definition: &Definition| definition.clone().renamed(String::new(), "-");
        if let Some(same) = self.made.iter().find(|made| {
            made.name().ends_with(&format!("({level})")) && body(made) == body(&definition)
        }) {
            return same.id.clone();
        }
        let name = suffixed(definition.name(), &format!(" ({level})"));
        // Only teams are found by name.
        let name =
            if definition.kind == AiKind::Team { self.taken.unique_name(&name) } else { name };
        let id = self
            .taken
            .mint(definition.kind, &format!("{} {}", &level.to_string()[..1], definition.name()));
        self.made.push(definition.renamed(id.clone(), &name));
        id
    }

    fn team(&mut self, id: Id<Team>, level: Difficulty, percent: i32) -> String {
        let (ai, layer) = (self.ai, self.layer);
        let Some(source) = ai[id].task_force else { return ai[id].head.id.to_string() };
        let scaled = members(&ai[source], percent);
        let fits = |force: Id<TaskForce>| {
            ai[force].group == ai[source].group
                && members(&ai[force], 100) == scaled
                && ai.loads_with(force.into(), layer)
        };
        let same_keys = |other: &Team| {
            let mut keys =
                TeamKey::iter().filter(|key| !matches!(key, TeamKey::Name | TeamKey::TaskForce));
            keys.all(|key| ai.team_value(other, key) == ai.team_value(&ai[id], key))
        };
        let is_copy = |&(other, team): &(Id<Team>, &Team)| {
            team.task_force.is_some_and(fits)
                && same_keys(team)
                && ai.loads_with(other.into(), layer)
        };
        if let Some((_, team)) = [(id, &ai[id])].into_iter().chain(ai.teams.iter()).find(is_copy) {
            return team.head.id.to_string();
        }
        let mut force = Definition::of(ai, source.into());
        for (old, (count, unit)) in ai[source].slots.iter().zip(&scaled) {
            force.set(&old.slot.to_string(), &format!("{count},{unit}"));
        }
        let force = self.make(force, level);
        let mut team = Definition::of(ai, id.into());
        team.write(Link::Key(TeamKey::TaskForce), &force);
        self.make(team, level)
    }

    fn trigger(&mut self, original: Id<AiTrigger>, teams: &[Option<String>; 2], level: Difficulty) {
        let mut trigger = Definition::of(self.ai, original.into());
        for (field, team) in AiTriggerField::TEAMS.into_iter().zip(teams) {
            if let Some(team) = team {
                trigger.set_field(field, team);
            }
        }
        for other in Difficulty::ALL {
            trigger.set_field(other.field(), if other == level { "1" } else { "0" });
        }
        self.make(trigger, level);
    }

    /// Whether a trigger for this level exists already, with the same condition and such teams.
    fn has_copy(&self, source: &AiTrigger, teams: &[Option<String>; 2], level: Difficulty) -> bool {
        let gist = |trigger: &AiTrigger| {
            (
                trigger.owner,
                trigger.condition,
                trigger.object,
                trigger.comparator,
                trigger.side,
                trigger.in_skirmish,
            )
        };
        let is_like = |team: Option<Id<Team>>, wanted: &Option<String>| match (
            team,
            wanted.as_ref().map(|id| self.ai.find(AiKind::Team, id)),
        ) {
            (Some(team), Some(Some(wanted))) => self.ai.are_alike(team.into(), wanted),
            (team, wanted) => team.is_none() && wanted.is_none(),
        };
        let others = self
            .ai
            .triggers
            .all()
            .iter()
            .filter(|other| !std::ptr::eq(*other, source) && other.is_for(level));
        others
            .filter(|other| gist(other) == gist(source))
            .any(|other| other.teams.iter().zip(teams).all(|(&team, wanted)| is_like(team, wanted)))
    }
}

fn sent_text(ai: &Ai, trigger: &AiTrigger, percent: i32) -> String {
    let forces = trigger.distinct_teams().filter_map(|team| ai.force_of(&ai[team]));
    let text = |(count, unit): (i32, Arc<str>)| {
        format!(
            "{count}× {}",
            ai.rules.find_among(&Kind::UNITS, &unit).map_or(&*unit, |unit| unit.name())
        )
    };
    forces.flat_map(|force| members(force, percent)).map(text).collect::<Vec<_>>().join(", ")
}

/// A trigger counts one type, so one attack may be several triggers that differ in that alone.
fn with_siblings(ai: &Ai, source: Id<AiTrigger>) -> Vec<Id<AiTrigger>> {
    let gist = |id: Id<AiTrigger>| {
        let trigger = &ai[id];
        let audience = (
            trigger.owner,
            trigger.side,
            trigger.in_skirmish,
            Difficulty::ALL.map(|level| trigger.is_for(level)),
        );
        (trigger.teams, trigger.condition, trigger.comparator, audience, ai.layer_for(id.into()))
    };
    let wanted = gist(source);
    let others = ai
        .triggers
        .iter()
        .filter(|&(id, other)| other.object != ai[source].object && gist(id) == wanted);
    [source].into_iter().chain(others.map(|(id, _)| id)).collect()
}

impl Editor<'_> {
    /// Easy and Normal copies whose counts are the given percentages of the trigger's, which is left to Hard.
    pub fn easier_copies(self, name: &AiName, percents: [i32; 2]) -> Outcome {
        let (ai, handle) = (self.analysis.ai(), self.find(name)?);
        let Some(id) = handle.typed::<AiTrigger>().filter(|&id| ai[id].teams[0].is_some()) else {
            refuse!("Only a trigger with a first team can be scaled.")
        };
        let (source, originals) = (&ai[id], with_siblings(ai, id));
        if !source.is_for(Difficulty::Hard) {
            refuse!(
                "{} is not for Hard. Start from the trigger that sends the full team on Hard.",
                source.head.name
            );
        }
        let mut copier =
            Copier { ai, layer: ai.layer_for(handle), taken: self.taken(), made: Vec::new() };
        let levels = [Difficulty::Easy, Difficulty::Normal];
        let mut notes = Vec::new();
        for (level, percent) in levels.into_iter().zip(percents) {
            let teams = source.teams.map(|team| team.map(|team| copier.team(team, level, percent)));
            notes.push(format!("{level} sends {}.", sent_text(ai, source, percent)));
            let lacking: Vec<_> =
                originals.iter().filter(|&&id| !copier.has_copy(&ai[id], &teams, level)).collect();
            if lacking.is_empty() {
                notes.push(format!("Such a trigger for {level} exists already."));
            }
            for &original in lacking {
                copier.trigger(original, &teams, level);
            }
        }
        if originals.len() > 1 {
            notes.push(format!(
                "This covers all {} triggers that send it, each for another type.",
                originals.len()
            ));
        }
        let mut edit = self.add(
            format!("Make Easy and Normal copies of {}", source.head.name),
            copier.layer,
            &copier.made,
        )?;
        let switched_off: Vec<_> = levels
            .into_iter()
            .filter(|&level| source.is_for(level))
            .map(|level| AiTriggerEdit::Number(level.field(), 0))
            .collect();
        if !switched_off.is_empty() {
            for original in originals {
                edit.edit_trigger(original.into(), &switched_off, copier.layer)?;
            }
            notes.push("The original no longer runs on Easy and Normal.".into());
        }
        edit.notes.extend(notes);
        edit.finish()
    }
}
