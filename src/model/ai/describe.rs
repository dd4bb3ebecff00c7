//! AI objects in a modder's words.

use super::{
    Ai, AiKind, Comparison, Handle, House, Member, Mention, Owner, Script, TaskForce, Team,
    Trigger, User, waypoint_letters,
};
use crate::engine::{
    Argument, BUILDING_SELECTORS, Condition, Difficulty, Kind, Mission, Operator, TriggerField,
};
use crate::format::ini::{Document, value};
use crate::model::game::{LayerId, Mode};
use crate::model::rules::Object;

/// "$3,300"
pub fn credits(amount: i64) -> String {
    let digits = amount.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}${}", if amount < 0 { "-" } else { "" }, groups.join(","))
}

/// How many items a sentence names before it counts the rest.
pub const NAMED: usize = 3;

/// "A, B, C and 4 more", given the first few of `count` items.
pub fn first_of(first: &[impl AsRef<str>], count: usize) -> String {
    let named: Vec<&str> = first.iter().take(NAMED).map(AsRef::as_ref).collect();
    match &named[..] {
        _ if count > named.len() => {
            format!("{} and {} more", named.join(", "), count - named.len())
        }
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => named.concat(),
    }
}

pub fn some_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    first_of(&items, items.len())
}

/// "1 team", "3 Titans"
pub fn plural(count: impl TryInto<i64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    let is_invariant = ["s", "nfantry", "ircraft"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if count == 1 || is_invariant || !noun.ends_with(char::is_alphabetic) => {
            format!("{count} {noun}")
        }
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

impl Ai {
    /// One line that says what an object is.
    pub fn summary(&self, handle: Handle) -> String {
        if let Some(trigger) = handle.typed::<Trigger>() {
            let trigger = &self[trigger];
            format!(
                "{}, {}: {}",
                self.audience_text(trigger),
                self.difficulty_text(trigger),
                self.condition_brief(trigger)
            )
        } else if let Some(team) = handle.typed::<Team>() {
            self.force_of(&self[team])
                .map_or("No task force".into(), |force| self.force_summary(force))
        } else if !self.head(handle).is_defined() {
            format!("No file defines this {}", handle.kind)
        } else if let Some(force) = handle.typed::<TaskForce>() {
            self.force_summary(&self[force])
        } else if let Some(script) = handle.typed::<Script>() {
            let lines: Vec<_> = self[script]
                .lines
                .iter()
                .map(|line| self.mission_text(line.mission, line.argument))
                .collect();
            if lines.is_empty() { "No orders".into() } else { lines.join(" → ") }
        } else {
            format!("Map tag {}", self.head(handle).id)
        }
    }

    /// "5× Engineer"
    pub fn member_text(&self, member: &Member) -> String {
        format!(
            "{}× {}",
            member.count,
            member.unit().map_or(&*member.id, |unit| self.rules[unit].name())
        )
    }

    /// "5× Engineer, 1× APC, $3,300"
    pub fn force_summary(&self, force: &TaskForce) -> String {
        let members: Vec<_> = force.members().map(|member| self.member_text(member)).collect();
        match members.join(", ") {
            none if none.is_empty() => "No members".into(),
            members if self.rules.is_loaded() => format!("{members}, {}", credits(force.cost)),
            members => members,
        }
    }

    pub fn house_text(&self, house: &House) -> String {
        match house {
            House::Nobody => "none".into(),
            House::Start(position) => format!("Start position {}", position + 1),
            House::Country(id) => {
                self.rules.find(Kind::Country, id).map_or(&**id, Object::name).into()
            }
            House::Unknown(name) => format!("{name} (no such country)"),
        }
    }

    pub fn mission_text(&self, number: i32, argument: i32) -> String {
        match Mission::get(number) {
            None => format!("Unknown mission {number}, {argument}"),
            Some(mission) if mission.argument == Argument::None => mission.name.into(),
            Some(mission) => {
                format!("{}: {}", mission.name, self.argument_text(mission.argument, argument))
            }
        }
    }

    pub fn argument_text(&self, kind: Argument, argument: i32) -> String {
        self.known_argument_text(kind, argument).unwrap_or_else(|| format!("{argument} (unknown)"))
    }

    /// `None` where the value means nothing to the engine.
    pub fn known_argument_text(&self, kind: Argument, argument: i32) -> Option<String> {
        let (position, packed) = Argument::unpack(argument);
        let variable = |source: Option<&Document>| {
            let name = source.and_then(|document| {
                value::items(document.value("VariableNames", &argument.to_string())?).next()
            });
            (0..50).contains(&argument).then(|| {
                name.map_or(format!("variable {argument}"), |name| format!("{name} ({argument})"))
            })
        };
        Some(match kind {
            _ if !kind.choices().is_empty() => {
                (*kind.choices().get(usize::try_from(argument).ok()?)?).into()
            }
            Argument::Building | Argument::Anim | Argument::House if !self.rules.is_loaded() => {
                format!("number {argument}")
            }
            Argument::Building => {
                let selector = BUILDING_SELECTORS.get(usize::try_from(packed).ok()?)?;
                let building = self.rules.at(Kind::Building, position)?;
                let name = if building.name() == &*building.id {
                    String::new()
                } else {
                    format!(" ({})", building.name())
                };
                format!("{selector} {}{name}", building.id)
            }
            Argument::Anim => format!(
                "{}, {}",
                self.rules.at(Kind::Animation, position)?.id,
                plural(packed, "loop")
            ),
            Argument::Waypoint => (0..=super::LAST_WAYPOINT)
                .contains(&argument)
                .then(|| format!("{argument} ({})", waypoint_letters(argument)))?,
            Argument::Cell => {
                format!("{}, {}", self.split_cell(argument).0, self.split_cell(argument).1)
            }
            Argument::Seconds => plural(argument, "second"),
            Argument::Frames => plural(argument, "frame"),
            Argument::Line => format!("line {argument}"),
            Argument::Global => {
                variable(self.game.layer(LayerId::Rules).map(|layer| &*layer.document))?
            }
            Argument::Local => variable(self.game.map())?,
            Argument::ScriptIndex => self[self.scripts.at(argument)?].head.name.to_string(),
            Argument::TeamIndex => self[self.teams.at(argument)?].head.name.to_string(),
            Argument::House => match argument {
                50..=57 => self.house_text(&House::Start((argument - 50) as u8)),
                4475..=4482 => self.house_text(&House::Start((argument - 4475) as u8)),
                _ => self.rules.at(Kind::Country, usize::try_from(argument).ok()?)?.name().into(),
            },
            _ => argument.to_string(),
        })
    }

    /// The values that an argument can be picked from; empty for a free number.
    pub fn argument_choices(&self, kind: Argument) -> Vec<i32> {
        let first = |count: usize| (0..count as i32).collect();
        match kind {
            Argument::Waypoint if self.game.map().is_some() => {
                self.placed_waypoints().into_iter().map(|(number, _)| number).collect()
            }
            Argument::Waypoint => (0..=super::LAST_WAYPOINT).collect(),
            Argument::Global | Argument::Local => first(50),
            Argument::ScriptIndex => first(self.count(AiKind::Script)),
            Argument::TeamIndex => first(self.count(AiKind::Team)),
            Argument::House => {
                (0..self.rules.of_kind(Kind::Country).len().min(50) as i32).chain(50..=57).collect()
            }
            _ => first(kind.choices().len()),
        }
    }

    pub fn owner_text(&self, owner: Owner) -> &str {
        match owner {
            Owner::All => "Any country",
            Owner::Nobody => "Nobody",
            Owner::Country(country) => self.rules[country].name(),
        }
    }

    pub fn side_text(&self, side: i32) -> String {
        match usize::try_from(side).ok().and_then(|side| side.checked_sub(1)) {
            None => "Any side".into(),
            Some(position) => self
                .rules
                .at(Kind::Side, position)
                .map_or(format!("Side {side}"), |side| side.id.to_string()),
        }
    }

    pub fn difficulty_text(&self, trigger: &Trigger) -> String {
        let names: Vec<_> = Difficulty::ALL
            .iter()
            .filter(|&&level| trigger.is_for(level))
            .map(Difficulty::to_string)
            .collect();
        match names.len() {
            0 => "no difficulty".into(),
            1 => format!("{} only", names[0]),
            2 => names.join(" and "),
            _ => "any difficulty".into(),
        }
    }

    /// "the enemy owns at least 3 Titans"
    pub fn condition_text(&self, trigger: &Trigger) -> String {
        let Some(condition) = trigger.known_condition() else {
            return format!("unknown condition {} holds", trigger.condition);
        };
        let operator = trigger
            .comparison
            .known_operator()
            .map_or("(unknown comparison)".into(), |operator| operator.to_string());
        let amount = trigger.comparison.amount;
        match trigger.object {
            _ if !condition.compares() => condition.to_string(),
            _ if condition == Condition::EnemyMoney => {
                format!("{condition} {operator} {}", credits(amount.into()))
            }
            Some(object) => {
                format!("{condition} {operator} {}", plural(amount, self.rules[object].name()))
            }
            None => format!(
                "{condition} {operator} {amount} {}",
                self.trigger_field(trigger, TriggerField::Object)
            ),
        }
    }

    /// "enemy ≥ 3 Titan", for a table.
    pub fn condition_brief(&self, trigger: &Trigger) -> String {
        let Comparison { amount, .. } = trigger.comparison;
        let sign = trigger.comparison.known_operator().map_or("?", Operator::sign);
        match trigger.known_condition() {
            None => format!("unknown {}", trigger.condition),
            Some(Condition::Always) => "always".into(),
            Some(Condition::EnemyOwns) => {
                format!("enemy {sign} {amount} {}", self.counted_name(trigger))
            }
            Some(Condition::SelfOwns) => {
                format!("own {sign} {amount} {}", self.counted_name(trigger))
            }
            Some(Condition::EnemyPowerLow) => "enemy power < 100".into(),
            Some(Condition::EnemyPowerShort) => "enemy power < 0".into(),
            Some(Condition::EnemyMoney) => format!("enemy {sign} {}", credits(amount.into())),
        }
    }

    fn audience_text(&self, trigger: &Trigger) -> String {
        match trigger.owner {
            Owner::Country(country) if self.scenario.mode == Mode::Campaign => {
                self.rules[country].name().into()
            }
            _ => self.side_text(trigger.side),
        }
    }

    fn counted_name<'a>(&'a self, trigger: &'a Trigger) -> &'a str {
        trigger.object.map_or_else(
            || self.trigger_field(trigger, TriggerField::Object),
            |object| self.rules[object].name(),
        )
    }

    /// "Nod, Hard only: when the enemy owns at least 3 Titans, send A and B"
    pub fn trigger_sentence(&self, trigger: &Trigger) -> String {
        let who = self.audience_text(trigger);
        let when = match trigger.known_condition() {
            Some(Condition::Always) => "at any time".into(),
            _ => format!("when {}", self.condition_text(trigger)),
        };
        let what = match trigger.teams.map(|team| team.map(|team| &self[team].head.name)) {
            [None, _] => "nothing".into(),
            [Some(first), None] => first.to_string(),
            [Some(first), Some(_)] if trigger.teams[0] == trigger.teams[1] => {
                format!("{first} twice")
            }
            [Some(first), Some(second)] => format!("{first} and {second}"),
        };
        format!("{who}, {}: {when}, send {what}", self.difficulty_text(trigger))
    }

    /// To begin a sentence with: "The trigger Nod raid".
    pub fn user_with_kind(&self, mention: &Mention) -> String {
        match mention.user {
            User::Object(user) => format!("The {} {}", user.kind, self.head(user).name),
            _ => self.user_text(mention),
        }
    }

    pub fn user_text(&self, mention: &Mention) -> String {
        let what = match mention.user {
            User::Object(user) => return self.head(user).name.to_string(),
            User::MapEvent => "waits for it to leave the map",
            User::CREATE_TEAM => "creates it",
            User::MapAction(5) => "disbands it",
            user if user.is_reinforcement() => "sends it as reinforcements",
            User::MapAction(_) => "uses it",
        };
        let id = self.game.entry(mention.loc).map_or("", |entry| entry.key);
        let name = self
            .game
            .map()
            .and_then(|map| value::items(map.value("Triggers", id)?).nth(2))
            .unwrap_or(id);
        format!("Map trigger \"{name}\" {what}")
    }
}
