//! A whole attack from one form: a task force, a script, a team, and the AI triggers that send it.

use std::sync::Arc;

use enum_map::EnumMap;

use super::create::{attack_script, force_definition, team_definition, trigger_definition};
use super::definition::AiDefinition;
use super::id_pattern::Company;
use super::naming::{UsedNames, check_name, suffixed};
use super::script::ANY_QUARRY;
use super::{AiTriggerEdit, EasierPercents, Editor, Outcome, Refusal, UnitCount, refuse};
use crate::engine::{AiKind, AiTriggerField, Condition, Difficulty, Engine, Kind, TeamKey, keys};
use crate::model::ai::{Ai, Comparator};
use crate::model::analysis::{AiName, Target};
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};
use crate::model::wording::plural;

/// How many of a unit an attack gets when the unit is first added.
const FIRST_COUNT: i32 = 3;
/// In an AI trigger's field for the side.
const ANY_SIDE: i32 = 0;

/// What has to be owned for an attack to be sent.
#[derive(Clone, Debug, PartialEq)]
pub enum Provocation {
    /// The sender has the building with this ID.
    OwnBuilding(Arc<str>),
    /// The enemy has at least one of the type with this ID.
    Type(Arc<str>),
    /// An AI trigger counts one type, so this takes one for each harvester.
    AnyHarvester,
}

impl Provocation {
    /// The IDs of the types, any one of which provokes the attack.
    pub fn types(&self, rules: &Rules) -> Vec<Arc<str>> {
        match self {
            Provocation::OwnBuilding(id) | Provocation::Type(id) => vec![id.clone()],
            Provocation::AnyHarvester => obtainable_harvesters(rules),
        }
    }
}

fn obtainable_harvesters(rules: &Rules) -> Vec<Arc<str>> {
    let mut harvesters = Vec::new();
    for vehicle in rules.of_kind(Kind::Vehicle) {
        if vehicle.flag(keys::vehicle::HARVESTER)
            && (vehicle.is_buildable() || comes_with_a_building(rules, vehicle))
        {
            harvesters.push(vehicle.id.clone());
        }
    }
    harvesters
}

fn comes_with_a_building(rules: &Rules, unit: &Object) -> bool {
    let free_unit = keys::building::FREE_UNIT.name();
    rules.users(unit).iter().any(|(_, setting)| setting.key.name == free_unit)
}

/// The form for a new attack, as far as it is filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackPlan {
    /// As it is typed. Every object of the attack is named after it.
    pub name: String,
    /// The ID of the country that sends it. `None` is whoever can build the units.
    pub country: Option<Arc<str>>,
    /// The units of its task force.
    pub members: Vec<UnitCount>,
    /// The argument of the Attack mission.
    pub quarry: i32,
    /// Which computer players send it.
    pub difficulties: EnumMap<Difficulty, bool>,
    /// These units are then for Hard, and smaller teams are made for the other two.
    pub has_easier_copies: bool,
    /// `None` sends it whatever anybody owns.
    pub provocation: Option<Provocation>,
}

impl Default for AttackPlan {
    fn default() -> Self {
        AttackPlan {
            name: String::new(),
            country: None,
            members: Vec::new(),
            quarry: ANY_QUARRY,
            difficulties: EnumMap::from_fn(|_| true),
            has_easier_copies: false,
            provocation: None,
        }
    }
}

impl UnitCount {
    /// Adds a few of a unit to a form, or one more of a unit that is there already.
    pub fn add_to(members: &mut Vec<UnitCount>, unit: Arc<str>) {
        match members.iter_mut().find(|member| member.unit == unit) {
            Some(member) => member.count += 1,
            None => members.push(UnitCount { count: FIRST_COUNT, unit }),
        }
    }
}

impl AttackPlan {
    /// The name, or a stand-in while none is typed.
    fn title(&self) -> &str {
        let name = self.name.trim();
        if name.is_empty() { "New attack" } else { name }
    }

    /// What has to be settled before the attack can be made.
    pub fn check(&self, engine: &Engine) -> Result<(), Refusal> {
        check_name(engine, AiKind::AiTrigger, self.title())?;
        if self.members.is_empty() {
            refuse!("Add a unit first.");
        }
        let limit = engine.limits.task_force_members;
        if self.members.len() > limit || self.members.iter().any(|member| member.count < 1) {
            refuse!("An attack needs from one to {limit} kinds of unit.");
        }
        if !self.difficulties.values().any(|&is_chosen| is_chosen) {
            refuse!("Choose at least one difficulty.");
        }
        Ok(())
    }

    /// The price of all its units.
    pub fn cost(&self, rules: &Rules) -> i64 {
        let mut total = 0;
        for member in &self.members {
            if let Some(unit) = rules.find_among(&Kind::UNITS, &member.unit) {
                total += i64::from(member.count) * i64::from(unit.int(keys::techno::COST));
            }
        }
        total
    }

    /// The number of the sending country's side.
    fn side(&self, rules: &Rules) -> Option<i32> {
        let country = rules.find(Kind::Country, self.country.as_ref()?)?;
        rules.side_number(country)
    }

    /// The fields of its AI triggers, apart from the condition.
    fn shared_fields(&self, rules: &Rules, team: &str) -> Vec<AiTriggerEdit> {
        let mut fields = vec![
            AiTriggerEdit::Text(AiTriggerField::FirstTeam, Some(team.into())),
            AiTriggerEdit::Number(AiTriggerField::Side, self.side(rules).unwrap_or(ANY_SIDE)),
        ];
        for (level, &is_chosen) in &self.difficulties {
            fields.push(AiTriggerEdit::Number(level.field(), is_chosen.into()));
        }
        fields
    }

    /// One AI trigger for each type that provokes the attack, or one without a condition.
    fn triggers(
        &self,
        ai: &Ai,
        used: &mut UsedNames,
        name: &str,
        team: &str,
    ) -> Result<Vec<AiDefinition>, Refusal> {
        let shared_fields = self.shared_fields(&ai.rules, team);
        let Some(provocation) = &self.provocation else {
            let id = used.new_id(AiKind::AiTrigger, name);
            return Ok(vec![trigger_definition(ai, &id, name, &shared_fields)?]);
        };
        let types = provocation.types(&ai.rules);
        if types.is_empty() {
            refuse!("These rules have no harvester.");
        }
        let mut triggers = Vec::new();
        for counted in &types {
            let id = used.new_id(AiKind::AiTrigger, name);
            let own_name = if types.len() > 1 {
                suffixed(ai.engine(), name, &format!(" vs {counted}"))
            } else {
                name.to_owned()
            };
            let mut fields = shared_fields.clone();
            fields.extend(condition_fields(provocation, counted));
            triggers.push(trigger_definition(ai, &id, &own_name, &fields)?);
        }
        Ok(triggers)
    }
}

fn condition_fields(provocation: &Provocation, id: &Arc<str>) -> [AiTriggerEdit; 3] {
    let condition = match provocation {
        Provocation::OwnBuilding(_) => Condition::SelfOwns,
        Provocation::Type(_) | Provocation::AnyHarvester => Condition::EnemyOwns,
    };
    [
        AiTriggerEdit::Number(AiTriggerField::Condition, condition as i32),
        AiTriggerEdit::Text(AiTriggerField::Object, Some(id.clone())),
        AiTriggerEdit::Comparator(Comparator::AT_LEAST_ONE),
    ]
}

impl Editor<'_> {
    /// Writes all the objects of an attack into one file, and selects its first AI trigger.
    pub fn new_attack(self, plan: &AttackPlan, layer: LayerId) -> Outcome {
        let ai = self.analysis.ai();
        let mut used = self.used_names_among(Company { layer, side: plan.side(&ai.rules) });
        plan.check(ai.engine())?;
        let name = used.unique_name(plan.title());
        let team_id = used.new_id(AiKind::Team, &name);
        let force = force_definition(&used.new_id(AiKind::TaskForce, &name), &name, &plan.members);
        let script = attack_script(&used.new_id(AiKind::Script, &name), &name, plan.quarry);

        let mut team = team_definition(&team_id, &name, &force.id, &script.id);
        if let Some(country) = &plan.country {
            team.set(TeamKey::House.name(), country);
        }
        let triggers = plan.triggers(ai, &mut used, &name, &team_id)?;
        let trigger_count = triggers.len();
        let first_trigger = AiName::new(AiKind::AiTrigger, &triggers[0].id);

        let mut definitions = vec![force, script, team];
        definitions.extend(triggers);
        let mut edit = self.begin_adding(format!("New attack {name}"), layer, &definitions)?;
        if trigger_count > 1 {
            let count = plural(trigger_count, "AI trigger");
            edit.notes.push(format!(
                "An AI trigger counts one type, so the attack has {count}, one for each harvester."
            ));
        }
        let mut change = edit.finish()?;
        if plan.has_easier_copies {
            change = self.and_then(change, |editor| {
                editor.easier_copies(&first_trigger, EasierPercents::USUAL)
            })?;
        }
        change.select = Some(Target::Ai(first_trigger, None));
        Ok(change)
    }
}
