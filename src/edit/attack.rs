//! A whole attack from one form: a task force, a script, a team, and the triggers that send it.

use std::sync::Arc;

use super::create::{attack_script, force_definition, team_definition, trigger_definition};
use super::naming::suffixed;
use super::{AiTriggerEdit, Change, EASIER_PERCENTS, Editor, Outcome, Refusal, check_name, refuse};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, Engine, Kind, TeamKey, keys};
use crate::model::ai::Comparator;
use crate::model::analysis::{AiName, Target};
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};
use crate::model::wording::plural;

/// What the enemy has to own for an attack to be sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Provocation {
    Type(Arc<str>),
    /// A trigger counts one type, so this takes a trigger for each.
    AnyHarvester,
}

impl Provocation {
    pub fn types(&self, rules: &Rules) -> Vec<Arc<str>> {
        match self {
            Provocation::Type(id) => vec![id.clone()],
            Provocation::AnyHarvester => {
                let harvesters =
                    rules.of_kind(Kind::Vehicle).filter(|unit| unit.flag(keys::vehicle::HARVESTER));
                let is_free = |unit: &Object| {
                    rules.users(unit).iter().any(|(_, setting)| setting.key.name == "FreeUnit")
                };
                harvesters
                    .filter(|unit| unit.is_buildable() || is_free(unit))
                    .map(|unit| unit.id.clone())
                    .collect()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct AttackPlan {
    pub name: String,
    pub country: Option<Arc<str>>,
    pub members: Vec<(i32, Arc<str>)>,
    /// The argument of the Attack mission.
    pub quarry: i32,
    pub difficulties: [bool; 3],
    /// These units are then for Hard, and smaller teams are made for the other two.
    pub has_easier_copies: bool,
    pub provocation: Option<Provocation>,
}

impl Default for AttackPlan {
    fn default() -> Self {
        let (name, country, members, has_easier_copies, provocation) = Default::default();
        AttackPlan {
            name,
            country,
            members,
            quarry: 1,
            difficulties: [true; 3],
            has_easier_copies,
            provocation,
        }
    }
}

impl AttackPlan {
    pub fn add(&mut self, unit: Arc<str>) {
        match self.members.iter_mut().find(|(_, present)| *present == unit) {
            Some((count, _)) => *count += 1,
            None => self.members.push((3, unit)),
        }
    }

    fn title(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("New attack")
    }

    /// What has to be settled before the attack can be made.
    pub fn check(&self) -> Result<(), Refusal> {
        let engine = Engine::standard();
        let task_force_members = engine.limits.task_force_members;
        check_name(AiKind::AiTrigger, self.title())?;
        if self.members.is_empty() {
            refuse!("Add a unit first.");
        } else if self.members.len() > engine.limits.task_force_members
            || self.members.iter().any(|(count, _)| *count < 1)
        {
            refuse!("An attack needs from one to {task_force_members} kinds of unit.");
        } else if self.difficulties == [false; 3] {
            refuse!("Choose at least one difficulty.");
        }
        Ok(())
    }

    pub fn cost(&self, rules: &Rules) -> i64 {
        let price =
            |id| rules.find_among(&Kind::UNITS, id).map_or(0, |unit| unit.int(keys::techno::COST));
        self.members.iter().map(|(count, id)| i64::from(*count) * i64::from(price(id))).sum()
    }

    /// The trigger's fields apart from its condition.
    fn audience(&self, rules: &Rules, team: &str) -> Vec<AiTriggerEdit> {
        let side =
            self.country.as_ref().and_then(|id| rules.side_number(rules.find(Kind::Country, id)?));
        let mut fields = vec![
            AiTriggerEdit::Text(AiTriggerField::FirstTeam, Some(team.into())),
            AiTriggerEdit::Number(AiTriggerField::Side, side.unwrap_or(0)),
        ];
        fields.extend(Difficulty::ALL.map(|level| {
            AiTriggerEdit::Number(level.field(), self.difficulties[level as usize].into())
        }));
        fields
    }
}

fn while_the_enemy_owns(id: &Arc<str>) -> [AiTriggerEdit; 3] {
    [
        AiTriggerEdit::Number(AiTriggerField::Condition, Condition::EnemyOwns as i32),
        AiTriggerEdit::Text(AiTriggerField::Object, Some(id.clone())),
        AiTriggerEdit::Comparator(Comparator::AT_LEAST_ONE),
    ]
}

impl Editor<'_> {
    pub fn new_attack(self, plan: &AttackPlan, layer: LayerId) -> Outcome {
        let (ai, mut taken) = (self.analysis.ai(), self.taken());
        plan.check()?;
        let name = taken.unique_name(plan.title());
        let counted = plan.provocation.as_ref().map(|provocation| provocation.types(&ai.rules));
        if counted.as_ref().is_some_and(Vec::is_empty) {
            refuse!("These rules have no harvester.");
        }
        let force = force_definition(&taken.mint(AiKind::TaskForce, &name), &name, &plan.members);
        let script = attack_script(&taken.mint(AiKind::Script, &name), &name, plan.quarry);
        let mut team =
            team_definition(&taken.mint(AiKind::Team, &name), &name, &force.id, &script.id);
        if let Some(country) = &plan.country {
            team.set(TeamKey::House.name(), country);
        }

        let audience = plan.audience(&ai.rules, &team.id);
        let mut definitions = vec![force, script, team];
        let conditions =
            counted.as_ref().map_or(vec![None], |types| types.iter().map(Some).collect());
        let mut triggers = Vec::new();
        for &counted in &conditions {
            let suffix = counted.filter(|_| conditions.len() > 1).map(|id| format!(" vs {id}"));
            let fields: Vec<_> = audience
                .iter()
                .cloned()
                .chain(counted.into_iter().flat_map(while_the_enemy_owns))
                .collect();
            let id = taken.mint(AiKind::AiTrigger, &name);
            definitions.push(trigger_definition(
                ai,
                &id,
                &suffixed(&name, &suffix.unwrap_or_default()),
                &fields,
            )?);
            triggers.push(AiName::new(AiKind::AiTrigger, &id));
        }
        let mut edit = self.add(format!("New attack {name}"), layer, &definitions)?;
        if triggers.len() > 1 {
            let count = plural(triggers.len(), "trigger");
            edit.notes.push(format!(
                "A trigger counts one type, so the attack has {count}, one for each harvester."
            ));
        }
        let mut change = edit.finish()?;
        if plan.has_easier_copies {
            change = self
                .and_then(change, |editor| editor.easier_copies(&triggers[0], EASIER_PERCENTS))?;
        }
        Ok(Change { select: Some(Target::Ai(triggers[0].clone(), None)), ..change })
    }
}
