//! How one AI object differs between two loads, with every reference taken by its target.

use strum::IntoEnumIterator;

use super::{Ai, AiObject, AiTrigger, Handle, Owner, Script, ScriptLine, TaskForce, Team};
use crate::engine::{Argument, Difficulty, Kind, Packed, TeamGroup, TeamKey};
use crate::format::ini::value;

/// One thing that the game acts on, under its name.
struct Property {
    name: &'static str,
    /// `None` for a link to nothing.
    text: Option<String>,
}

fn property(name: &'static str, text: &(impl ToString + ?Sized)) -> Property {
    Property { name, text: Some(text.to_string()) }
}

/// One property of an object in two loads.
pub struct ChangedProperty {
    /// A team's key, or the name of a list or of an AI trigger's field.
    pub name: &'static str,
    /// In this load, then in the other.
    pub values: [Option<String>; 2],
}

impl Ai {
    /// How an object differs from one of the same kind in another load.
    pub fn changed_properties(
        &self,
        own: Handle,
        other: &Ai,
        theirs: Handle,
    ) -> Vec<ChangedProperty> {
        if self.is_plainly_same(own, other, theirs) {
            return Vec::new();
        }
        let mut changed = Vec::new();
        for (ours, theirs) in self.properties(own).into_iter().zip(other.properties(theirs)) {
            let is_same = match (&ours.text, &theirs.text) {
                // IDs match in any letter case.
                (Some(a), Some(b)) if ours.name != TeamKey::Name.name() => {
                    a.eq_ignore_ascii_case(b)
                }
                (a, b) => a == b,
            };
            if !is_same {
                changed.push(ChangedProperty { name: ours.name, values: [ours.text, theirs.text] });
            }
        }
        changed
    }

    /// A quick proof for the many that have not changed. Equal positions prove nothing.
    fn is_plainly_same(&self, own: Handle, other: &Ai, theirs: Handle) -> bool {
        let has_same_positions = match self.object(own) {
            AiObject::Script(_) => false,
            AiObject::AiTrigger(trigger) => self.side_id(trigger) == other.side_id(trigger),
            AiObject::Team(_) | AiObject::TaskForce(_) | AiObject::Tag(_) => true,
        };
        has_same_positions && self.is_same_as(own, other, theirs)
    }

    fn properties(&self, handle: Handle) -> Vec<Property> {
        let mut properties = vec![property(TeamKey::Name.name(), &self.head(handle).name)];
        properties.extend(match self.object(handle) {
            AiObject::Team(team) => self.team_properties(team),
            AiObject::TaskForce(force) => force_properties(force),
            AiObject::Script(script) => vec![self.script_property(script)],
            AiObject::AiTrigger(trigger) => self.trigger_properties(trigger),
            AiObject::Tag(_) => Vec::new(),
        });
        properties
    }

    fn team_properties(&self, team: &Team) -> Vec<Property> {
        let keys = TeamKey::iter()
            .filter(|&key| key != TeamKey::Name && key.group() != TeamGroup::NoEffect);
        keys.map(|key| Property { name: key.name(), text: self.team_value(team, key) }).collect()
    }

    fn script_property(&self, script: &Script) -> Property {
        let lines: Vec<String> =
            script.lines.iter().map(|line| self.line_by_target(line)).collect();
        property("Lines", &lines.join("; "))
    }

    fn line_by_target(&self, line: &ScriptLine) -> String {
        let ScriptLine { mission, argument, .. } = *line;
        let Some(known) = self.engine().mission(mission) else {
            return format!("{mission},{argument}");
        };
        let packed = Packed::of(argument);
        let with_detail = |kind| {
            Some(format!("{} ({})", self.rules.at(kind, packed.position)?.id, packed.detail))
        };
        let target = match known.argument {
            Argument::Building => with_detail(Kind::Building),
            Argument::Anim => with_detail(Kind::Animation),
            Argument::House => {
                let country =
                    usize::try_from(argument).ok().and_then(|at| self.rules.at(Kind::Country, at));
                country.map(|country| country.id.to_string())
            }
            Argument::ScriptIndex | Argument::TeamIndex => {
                self.line_target(line).map(|target| self.head(target).id.to_string())
            }
            Argument::Sound | Argument::Theme | Argument::Movie => {
                self.known_argument_text(known.argument, argument)
            }
            _ => None,
        };
        format!("{} {}", known.name, target.unwrap_or_else(|| argument.to_string()))
    }

    fn side_id(&self, trigger: &AiTrigger) -> Option<&str> {
        let position = usize::try_from(trigger.side).ok()?.checked_sub(1)?;
        Some(&self.rules.at(Kind::Side, position)?.id)
    }

    fn trigger_properties(&self, trigger: &AiTrigger) -> Vec<Property> {
        let [first_team, second_team] =
            trigger.teams.map(|team| Some(self[team?].head.id.to_string()));
        let owner = match trigger.owner {
            Owner::Country(country) => &self.rules[country].id,
            Owner::All => "<all>",
            Owner::Nobody => "<none>",
        };
        let side = self.side_id(trigger).map_or_else(|| self.side_text(trigger.side), String::from);
        let object = trigger.object.map(|object| self.rules[object].id.to_string());
        let flag = |name, is_on| property(name, value::yes_no(is_on));
        vec![
            Property { name: "Team1", text: first_team },
            Property { name: "Team2", text: second_team },
            property("Owner", owner),
            property("Side", &side),
            property("Condition", &trigger.condition),
            Property { name: "Object", text: object },
            property("Comparator", &trigger.comparator),
            property("Weight", &trigger.weights.start),
            property("MinimumWeight", &trigger.weights.minimum),
            property("MaximumWeight", &trigger.weights.maximum),
            flag("Skirmish", trigger.in_skirmish),
            flag("Enabled", trigger.is_enabled),
            flag("Easy", trigger.is_for(Difficulty::Easy)),
            flag("Normal", trigger.is_for(Difficulty::Normal)),
            flag("Hard", trigger.is_for(Difficulty::Hard)),
        ]
    }
}

fn force_properties(force: &TaskForce) -> Vec<Property> {
    let members: Vec<String> =
        force.members().map(|member| format!("{} {}", member.count, member.id)).collect();
    vec![property("Members", &members.join(", ")), property(TeamKey::Group.name(), &force.group)]
}
