//! Whether two loads give the same AI: the same ordered lists, with every reference resolved.

use strum::IntoEnumIterator;

use super::{Ai, AiKind, Handle, Script, TaskForce, Team, Trigger, User};
use crate::engine::{Difficulty, Mission, TeamGroup, TeamKey, TeamKeyType};
use crate::format::ini::CaselessMap;

/// IDs of any kind, in any letter case.
pub struct IdSet {
    ids: [CaselessMap<()>; 5],
    is_empty: bool,
}

impl Default for IdSet {
    fn default() -> Self {
        IdSet { ids: Default::default(), is_empty: true }
    }
}

impl IdSet {
    pub fn insert(&mut self, kind: AiKind, id: &str) {
        self.ids[kind as usize].get_or_insert(id, ());
        self.is_empty = false;
    }

    pub fn contains(&self, kind: AiKind, id: &str) -> bool {
        self.ids[kind as usize].contains(id)
    }
}

#[derive(PartialEq)]
enum Fact<'a> {
    Number(i32),
    Text(&'a str),
    Link(Option<&'a str>),
    House(&'a super::House),
}

impl Ai {
    fn link<T: super::Listed + 'static>(&self, id: Option<super::Id<T>>) -> Fact<'_> {
        Fact::Link(id.map(|id| &*self[id].head().id))
    }

    /// Everything about an object that the game acts on.
    fn facts(&self, handle: Handle) -> Vec<Fact<'_>> {
        let head = self.head(handle);
        let mut facts = Vec::with_capacity(32);
        facts.extend([Fact::Text(&head.id), Fact::Text(&head.name)]);
        if let Some(team) = handle.typed::<Team>().map(|team| &self[team]) {
            let keys = TeamKey::iter().filter(|key| {
                key.key_type() != TeamKeyType::Other && key.group() != TeamGroup::NoEffect
            });
            facts.extend(keys.map(|key| Fact::Number(team.number(key))));
            facts.extend([self.link(team.task_force), self.link(team.script), self.link(team.tag)]);
            facts.extend([Fact::House(&team.house), Fact::Number(team.waypoint.unwrap_or(-1))]);
        } else if let Some(force) = handle.typed::<TaskForce>().map(|force| &self[force]) {
            facts.push(Fact::Number(force.group));
            // Dropped members count too: other rules may know them.
            facts.extend(
                force
                    .slots
                    .iter()
                    .flat_map(|member| [Fact::Number(member.count), Fact::Text(&member.id)]),
            );
        } else if let Some(script) = handle.typed::<Script>().map(|script| &self[script]) {
            for line in &script.lines {
                let argument = match line.mission {
                    Mission::CHANGE_SCRIPT => self.link(self.scripts.at(line.argument)),
                    Mission::CHANGE_TEAM => self.link(self.teams.at(line.argument)),
                    _ => Fact::Number(line.argument),
                };
                facts.extend([Fact::Number(line.mission), argument]);
            }
        } else if let Some(trigger) = handle.typed::<Trigger>().map(|trigger| &self[trigger]) {
            facts.extend(trigger.teams.map(|team| self.link(team)));
            facts.push(Fact::Link(trigger.object.map(|object| &*self.rules[object].id)));
            facts.push(match trigger.owner {
                super::Owner::Country(country) => Fact::Text(&self.rules[country].id),
                owner => Fact::Number((owner == super::Owner::All).into()),
            });
            let numbers = [
                trigger.condition,
                trigger.comparison.amount,
                trigger.comparison.operator,
                trigger.side,
                trigger.tech_level,
            ];
            let flags = [
                trigger.in_skirmish,
                trigger.base_defense_flag,
                trigger.is_local,
                trigger.is_enabled,
            ];
            let flags = flags
                .into_iter()
                .chain(Difficulty::ALL.map(|level| trigger.is_for(level)))
                .map(i32::from);
            facts.extend(numbers.into_iter().chain(trigger.weights).chain(flags).map(Fact::Number));
        }
        facts
    }

    /// Whether two objects of one kind differ in nothing but ID and name.
    pub fn are_alike(&self, a: Handle, b: Handle) -> bool {
        self.facts(a)[2..] == self.facts(b)[2..]
    }

    /// The first way in which `other` differs, given that it may lack the `dropped` objects.
    pub fn first_difference(&self, other: &Ai, dropped: &IdSet) -> Option<String> {
        for kind in AiKind::EDITABLE.into_iter().chain(dropped.is_empty.then_some(AiKind::Tag)) {
            let [ours, theirs] = [self, other].map(|ai| {
                let mut kept: Vec<_> = ai
                    .handles(kind)
                    .filter(|&handle| !dropped.contains(kind, &ai.head(handle).id))
                    .collect();
                // These are ordered by the teams that mention them, and their positions are compared where they are used.
                // One that is only named is compared in the links that name it, and goes with the last of them.
                if !dropped.is_empty && kind.slots() > 0 {
                    kept.retain(|&handle| {
                        !ai.head(handle).listed.is_empty() || ai.head(handle).is_defined()
                    });
                    kept.sort_by_key(|&handle| &ai.head(handle).id);
                }
                kept
            });
            let differs = |&(position, &handle): &(usize, &Handle)| {
                theirs.get(position).is_none_or(|&same| self.facts(handle) != other.facts(same))
            };
            if let Some((_, &handle)) = ours.iter().enumerate().find(differs) {
                return Some(format!("the {kind} {} differs", self.head(handle).id));
            } else if let Some(&extra) = theirs.get(ours.len()) {
                return Some(format!("the {kind} {} is new", other.head(extra).id));
            }
        }
        let map_targets = |ai: &'_ Ai| -> Vec<_> {
            let of_map =
                ai.mentions.iter().filter(|mention| !matches!(mention.user, User::Object(_)));
            of_map
                .map(|mention| (mention.loc, mention.field, ai.head(mention.target).id.clone()))
                .collect()
        };
        (map_targets(self) != map_targets(other))
            .then(|| "a map action or event finds another team or tag".into())
    }
}
