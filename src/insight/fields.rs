//! What the value in a field stands for, and whether the game reads it.

use crate::engine::{AiTriggerField, Argument, Condition, Kind, TeamKey, ValueType, keys};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiTrigger, House, Team, waypoint_number};
use crate::model::analysis::Target;
use crate::model::rules::{Object, Rules};
use crate::model::wording::credits;

/// What a team's key holds when it names nothing.
pub const NO_LINK: &str = "<none>";

/// A team's key as a file would hold it, and as a person reads it.
#[derive(Clone)]
pub struct TeamKeyText {
    /// As it is written.
    pub written: String,
    /// The name of what it stands for.
    pub shown: String,
    /// Whether it names something that does not exist.
    pub is_broken: bool,
}

impl TeamKeyText {
    /// The value that a team has. A house that finds no country keeps its spelling.
    pub fn of(ai: &Ai, team: &Team, key: TeamKey) -> TeamKeyText {
        if key == TeamKey::House
            && let House::Unknown(name) = &team.house
        {
            return TeamKeyText::read(ai, key, name);
        }
        TeamKeyText::read(ai, key, ai.team_value(team, key).as_deref().unwrap_or(NO_LINK))
    }

    /// What a text would mean as the key's value.
    pub fn read(ai: &Ai, key: TeamKey, written: &str) -> TeamKeyText {
        let mut is_broken = false;
        let shown = if written == NO_LINK {
            "none".into()
        } else if let Some(handle) = key.linked_kind().and_then(|kind| ai.find(kind, written)) {
            is_broken = !ai.head(handle).is_defined();
            ai.head(handle).name.to_string()
        } else if key == TeamKey::House {
            let house = ai.house_called(written);
            is_broken = matches!(house, House::Unknown(_));
            ai.house_text(&house)
        } else if key == TeamKey::Waypoint {
            waypoint_text(ai, waypoint_number(written))
        } else {
            written.into()
        };
        TeamKeyText { written: written.into(), shown, is_broken }
    }
}

/// A waypoint as a person reads it, or "none".
pub fn waypoint_text(ai: &Ai, waypoint: Option<i32>) -> String {
    match waypoint {
        Some(number) => ai.argument_text(Argument::Waypoint, number),
        None => "none".into(),
    }
}

/// What a field of an AI trigger holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AiTriggerValue {
    /// Free text.
    Name,
    /// A team's ID or name.
    Team,
    /// A country's ID.
    Country,
    /// The ID of a unit or a building.
    CountedType,
    /// The number of a [`Condition`].
    Condition,
    /// An operator with an amount.
    Comparator,
    /// The number of a side.
    Side,
    /// 0 or 1.
    Flag,
    /// Any other number.
    Number,
}

impl AiTriggerValue {
    /// What one field holds.
    pub fn of(field: AiTriggerField) -> AiTriggerValue {
        use AiTriggerField as F;
        match field {
            F::Name => AiTriggerValue::Name,
            F::FirstTeam | F::SecondTeam => AiTriggerValue::Team,
            F::Owner => AiTriggerValue::Country,
            F::Object => AiTriggerValue::CountedType,
            F::Condition => AiTriggerValue::Condition,
            F::Comparator => AiTriggerValue::Comparator,
            F::Side => AiTriggerValue::Side,
            F::Easy | F::Normal | F::Hard | F::Skirmish | F::BaseDefense => AiTriggerValue::Flag,
            F::TechLevel | F::StartWeight | F::MinimumWeight | F::MaximumWeight | F::Unused => {
                AiTriggerValue::Number
            }
        }
    }

    /// The kinds of type that it can name.
    pub fn kinds(self) -> &'static [Kind] {
        use AiTriggerValue as V;
        match self {
            V::Country => &[Kind::Country],
            V::CountedType => &Kind::TECHNOS,
            V::Name | V::Team | V::Condition | V::Comparator | V::Side | V::Flag | V::Number => &[],
        }
    }

    /// The name of the team or type that the engine finds by this ID.
    pub fn name_of<'a>(self, ai: &'a Ai, id: &str) -> Option<&'a str> {
        if self == AiTriggerValue::Team {
            return ai.team_called(id).map(|team| &*ai[team].head.name);
        }
        ai.rules.find_among(self.kinds(), id).map(Object::name)
    }
}

/// Whether a field matters under a condition. An unknown condition may read any.
pub fn condition_reads(condition: Option<Condition>, field: AiTriggerField) -> bool {
    let Some(condition) = condition else { return true };
    match field {
        AiTriggerField::Comparator => condition.compares(),
        AiTriggerField::Object => condition.counts_objects(),
        _ => true,
    }
}

/// The team or the counted type that a field of an AI trigger leads to.
pub fn linked_from(ai: &Ai, trigger: &AiTrigger, field: AiTriggerField) -> Option<Target> {
    if field == AiTriggerField::Object {
        return Some(Target::rules(&ai.rules[trigger.object?].id, None));
    }
    Some(Target::ai(ai, trigger.team_in(field)?))
}

/// The line by which the open map shuts an AI trigger out, whatever its own switch says.
pub fn map_ban(ai: &Ai, trigger: &AiTrigger) -> Option<MapBan> {
    if trigger.is_local {
        return None;
    }
    ai.ignores_global_triggers()?;
    Some(MapBan { section: "Basic", key: "IgnoreGlobalAITriggers" })
}

/// The key with which a map ignores all AI triggers but its own.
pub struct MapBan {
    /// The map's section.
    pub section: &'static str,
    /// The key in it.
    pub key: &'static str,
}

/// The type that a rules key names, unless it is one that needs a section and has none.
pub fn defined_type<'a>(rules: &'a Rules, kinds: &[Kind], id: &str) -> Option<&'a Object> {
    let needs_no_section = |object: &Object| matches!(object.kind, Kind::Animation | Kind::Side);
    let found = rules.find_among(kinds, id);
    found.filter(|object| !object.read_in.is_empty() || needs_no_section(object))
}

/// The types among the first `most` items of a list of names.
pub fn listed_types<'a>(
    rules: &'a Rules,
    list: &ValueType,
    text: &str,
    most: usize,
) -> Vec<&'a Object> {
    if !list.is_list_of_names() {
        return Vec::new();
    }
    let items = value::items(text).take(most);
    items.filter_map(|item| rules.find_among(list.targets(), item)).collect()
}

/// The few values by which a modder tells a type from others of its kind.
pub fn type_facts(object: &Object) -> String {
    match object.kind {
        Kind::Weapon => {
            let damage = object.int(keys::weapon::DAMAGE);
            let rate_of_fire = object.int(keys::weapon::ROF);
            let warhead = object.reference(keys::weapon::WARHEAD).unwrap_or("no warhead");
            format!("Damage {damage}, ROF {rate_of_fire}, {warhead}")
        }
        Kind::Warhead => {
            let verses = object.key(keys::warhead::VERSES);
            verses.and_then(|key| key.spell(&object.value(key))).unwrap_or_default()
        }
        kind if Kind::TECHNOS.contains(&kind) => {
            let cost = credits(object.int(keys::techno::COST).into());
            let tech_level = object.int(keys::techno::TECH_LEVEL);
            let mut owners = object.names(keys::techno::OWNER).join(", ");
            if owners.is_empty() {
                owners = "no owner".into();
            }
            format!("{cost}, tech level {tech_level}, {}: {owners}", kind.noun())
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_condition_reads_only_the_fields_that_it_needs() {
        let money = Some(Condition::EnemyMoney);
        assert!(condition_reads(money, AiTriggerField::Comparator));
        assert!(!condition_reads(money, AiTriggerField::Object));

        let always = Some(Condition::Always);
        assert!(!condition_reads(always, AiTriggerField::Comparator));
        assert!(condition_reads(always, AiTriggerField::FirstTeam));

        assert!(condition_reads(None, AiTriggerField::Object));
    }
}
