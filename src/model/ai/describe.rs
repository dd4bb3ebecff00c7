//! AI objects in a modder's words.

use strum::IntoEnumIterator;

use super::{
    Ai, AiObject, AiTrigger, Handle, House, Member, Mention, Owner, Script, TaskForce, User,
    waypoint_letters,
};
use crate::engine::{
    AiKind, AiTriggerField, Argument, BUILDING_SELECTORS, Condition, Difficulty, Kind, MediaKind,
    Operator, Packed, start_position_of_number,
};
use crate::format::ini::value;
use crate::model::game::{LayerId, Mode};
use crate::model::scripting::TRIGGERS;
use crate::model::wording::{credits, plural};

/// The house numbers that a script has for the start positions.
const START_POSITION_NUMBERS: std::ops::RangeInclusive<i32> = 50..=57;

impl Ai {
    /// One line that says what an object is.
    pub fn summary(&self, handle: Handle) -> String {
        match self.object(handle) {
            AiObject::AiTrigger(trigger) => format!(
                "{}, {}: {}",
                self.audience_text(trigger),
                trigger.difficulty_text(),
                self.condition_brief(trigger)
            ),
            AiObject::Team(team) => match self.force_of(team) {
                Some(force) => self.force_summary(force),
                None => "No task force".into(),
            },
            _ if !self.head(handle).is_defined() => format!("No file defines this {}", handle.kind),
            AiObject::TaskForce(force) => self.force_summary(force),
            AiObject::Script(script) => self.script_summary(script),
            AiObject::Tag(tag) => format!("Map tag {}", tag.head.id),
        }
    }

    /// "5× Engineer"
    pub fn member_text(&self, member: &Member) -> String {
        let name = member.unit().map_or(&*member.id, |unit| self.rules[unit].name());
        format!("{}× {name}", member.count)
    }

    /// "5× Engineer, 1× APC, $3,300"
    fn force_summary(&self, force: &TaskForce) -> String {
        let mut parts: Vec<_> = force.members().map(|member| self.member_text(member)).collect();
        if parts.is_empty() {
            return "No members".into();
        }
        if self.rules.is_loaded() {
            parts.push(credits(force.cost));
        }
        parts.join(", ")
    }

    fn script_summary(&self, script: &Script) -> String {
        let mut orders = Vec::new();
        for line in &script.lines {
            orders.push(self.mission_text(line.mission, line.argument));
        }
        if orders.is_empty() { "No orders".into() } else { orders.join(" → ") }
    }

    /// "Attack: buildings"
    pub fn mission_text(&self, number: i32, argument: i32) -> String {
        let Some(mission) = self.engine().mission(number) else {
            return format!("Unknown mission {number}, {argument}");
        };
        if mission.argument == Argument::None {
            return mission.name.into();
        }
        format!("{}: {}", mission.name, self.argument_text(mission.argument, argument))
    }

    /// What a script line's argument stands for.
    pub fn argument_text(&self, kind: Argument, argument: i32) -> String {
        self.known_argument_text(kind, argument).unwrap_or_else(|| format!("{argument} (unknown)"))
    }

    /// `None` where the value means nothing to the engine.
    pub fn known_argument_text(&self, kind: Argument, argument: i32) -> Option<String> {
        if let Some(choices) = kind.choices() {
            return Some((*choices.get(usize::try_from(argument).ok()?)?).into());
        }
        if let Some(media) = kind.media() {
            return self.media_text(media, argument);
        }
        let text = match kind {
            Argument::Building | Argument::Anim | Argument::House if !self.rules.is_loaded() => {
                format!("number {argument}")
            }
            Argument::Building => self.building_text(Packed::of(argument))?,
            Argument::Anim => {
                let packed = Packed::of(argument);
                let animation = self.rules.at(Kind::Animation, packed.position)?;
                format!("{}, {}", animation.id, plural(packed.detail, "loop"))
            }
            Argument::Waypoint => {
                if !(0..=self.engine().limits.last_waypoint).contains(&argument) {
                    return None;
                }
                format!("{argument} ({})", waypoint_letters(argument))
            }
            Argument::Cell => self.split_cell(argument).to_string(),
            Argument::Seconds => plural(argument, "second"),
            Argument::Frames => plural(argument, "frame"),
            Argument::Line => format!("line {argument}"),
            Argument::Global => self.variable_text(LayerId::Rules, argument)?,
            Argument::Local => self.variable_text(LayerId::Map, argument)?,
            Argument::ScriptIndex => self[self.scripts.at(argument)?].head.name.to_string(),
            Argument::TeamIndex => self[self.teams.at(argument)?].head.name.to_string(),
            Argument::House => match start_position_of_number(argument) {
                Some(position) => self.house_text(&House::Start(position)),
                None => {
                    self.rules.at(Kind::Country, usize::try_from(argument).ok()?)?.name().into()
                }
            },
            _ => argument.to_string(),
        };
        Some(text)
    }

    /// The ID of a sound, a music track or a movie. Without their list, only its number is known.
    fn media_text(&self, kind: MediaKind, number: i32) -> Option<String> {
        let media = self.rules.media();
        if !media.is_known(kind) {
            return Some(format!("{} {number}", kind.noun()));
        }
        Some(media.all(kind).get(usize::try_from(number).ok()?)?.id.to_string())
    }

    /// "nearest GAPOWR (Power Plant)"
    fn building_text(&self, packed: Packed) -> Option<String> {
        let selector = BUILDING_SELECTORS.get(usize::try_from(packed.detail).ok()?)?;
        let building = self.rules.at(Kind::Building, packed.position)?;
        if building.name() == &*building.id {
            return Some(format!("{selector} {}", building.id));
        }
        Some(format!("{selector} {} ({})", building.id, building.name()))
    }

    /// A variable, under the name that a layer gives it.
    fn variable_text(&self, named_in: LayerId, number: i32) -> Option<String> {
        if !(0..self.engine().limits.variables).contains(&number) {
            return None;
        }
        if let Some(layer) = self.game.layer(named_in)
            && let Some(line) = layer.document.value("VariableNames", &number.to_string())
            && let Some(name) = value::items(line).next()
        {
            return Some(format!("{name} ({number})"));
        }
        Some(format!("variable {number}"))
    }

    /// The values that an argument can be picked from. A free number has none.
    pub fn argument_choices(&self, kind: Argument) -> Vec<i32> {
        let limits = &self.engine().limits;
        let first = |count: usize| (0..count as i32).collect();
        if let Some(media) = kind.media() {
            return first(self.rules.media().all(media).len());
        }
        match kind {
            Argument::Waypoint if self.game.map().is_some() => {
                self.logic().waypoints.iter().map(|waypoint| waypoint.number).collect()
            }
            Argument::Waypoint => (0..=limits.last_waypoint).collect(),
            Argument::Global | Argument::Local => (0..limits.variables).collect(),
            Argument::ScriptIndex => first(self.count(AiKind::Script)),
            Argument::TeamIndex => first(self.count(AiKind::Team)),
            Argument::House => {
                let countries = self.rules.of_kind(Kind::Country).len() as i32;
                let reachable = countries.min(*START_POSITION_NUMBERS.start());
                (0..reachable).chain(START_POSITION_NUMBERS).collect()
            }
            _ => first(kind.choices().map_or(0, <[_]>::len)),
        }
    }

    /// An AI trigger's owner as players know it.
    pub fn owner_text(&self, owner: Owner) -> &str {
        match owner {
            Owner::All => "Any country",
            Owner::Nobody => "Nobody",
            Owner::Country(country) => self.rules[country].name(),
        }
    }

    /// The side that an AI trigger's number stands for.
    pub fn side_text(&self, number: i32) -> String {
        if number <= 0 {
            return "Any side".into();
        }
        match self.rules.at(Kind::Side, number as usize - 1) {
            Some(side) => side.id.to_string(),
            None => format!("Side {number}"),
        }
    }

    /// "the enemy owns at least 3 Titans"
    pub fn condition_text(&self, trigger: &AiTrigger) -> String {
        let Some(condition) = trigger.known_condition() else {
            return format!("unknown condition {} holds", trigger.condition);
        };
        if !condition.compares() {
            return condition.to_string();
        }
        let operator = match trigger.comparator.known_operator() {
            Some(operator) => operator.to_string(),
            None => "(unknown comparison)".into(),
        };
        let amount = trigger.comparator.amount;
        let counted = if condition == Condition::EnemyMoney {
            credits(amount.into())
        } else if let Some(object) = trigger.object {
            plural(amount, self.rules[object].name())
        } else {
            format!("{amount} {}", self.counted_name(trigger))
        };
        format!("{condition} {operator} {counted}")
    }

    /// "enemy ≥ 3 Titan", for a table.
    pub fn condition_brief(&self, trigger: &AiTrigger) -> String {
        let amount = trigger.comparator.amount;
        let sign = trigger.comparator.known_operator().map_or("?", Operator::sign);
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

    fn audience_text(&self, trigger: &AiTrigger) -> String {
        match trigger.owner {
            Owner::Country(country) if self.scenario.mode == Mode::Campaign => {
                self.rules[country].name().into()
            }
            _ => self.side_text(trigger.side),
        }
    }

    fn counted_name(&self, trigger: &AiTrigger) -> &str {
        match trigger.object {
            Some(object) => self.rules[object].name(),
            None => self.trigger_field(trigger, AiTriggerField::Object),
        }
    }

    /// "Nod, Hard only: when the enemy owns at least 3 Titans, send A and B"
    pub fn trigger_sentence(&self, trigger: &AiTrigger) -> String {
        let who = self.audience_text(trigger);
        let when = match trigger.known_condition() {
            Some(Condition::Always) => "at any time".into(),
            _ => format!("when {}", self.condition_text(trigger)),
        };
        let what = match trigger.teams {
            [None, _] => "nothing".into(),
            [Some(first), None] => self[first].head.name.to_string(),
            [Some(first), Some(second)] if first == second => {
                format!("{} twice", self[first].head.name)
            }
            [Some(first), Some(second)] => {
                format!("{} and {}", self[first].head.name, self[second].head.name)
            }
        };
        format!("{who}, {}: {when}, send {what}", trigger.difficulty_text())
    }

    /// An object's name, or what a map trigger does with the mention's target.
    pub fn user_text(&self, mention: &Mention) -> String {
        let what = match mention.user {
            User::Object(user) => return self.label(user),
            User::MapEvent => "waits for it to leave the map",
            User::CREATE_TEAM => "creates it",
            User::DISBAND_TEAM => "disbands it",
            user if user.is_reinforcement() => "sends it as reinforcements",
            User::MapAction(_) => "uses it",
            User::UnreadAction => "does not exist, but its actions name it",
        };
        let id = self.game.entry(mention.loc).map_or("", |entry| entry.key);
        let row = self.game.map().and_then(|map| map.value(TRIGGERS, id));
        let name = row.and_then(|row| value::items(row).nth(2)).unwrap_or(id);
        format!("Map trigger \"{name}\" {what}")
    }
}

impl AiTrigger {
    /// "Hard only"
    pub fn difficulty_text(&self) -> String {
        let levels: Vec<Difficulty> =
            Difficulty::iter().filter(|&level| self.is_for(level)).collect();
        match levels[..] {
            [] => "no difficulty".into(),
            [only] => format!("{only} only"),
            [easier, harder] => format!("{easier} and {harder}"),
            _ => "any difficulty".into(),
        }
    }
}
