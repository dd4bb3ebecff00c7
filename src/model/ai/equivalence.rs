//! Whether two loads give the same AI: the same ordered lists, with every reference resolved.

use enum_map::EnumMap;
use strum::IntoEnumIterator;

use super::{Ai, AiObject, AiTrigger, Handle, House, Owner, Script, TaskForce, Team, User};
use crate::engine::{AiKind, Difficulty, Mission, TeamGroup, TeamKey, TeamKeyType};
use crate::format::ini::CaselessMap;
use crate::model::game::Loc;

/// IDs of any kind, in any letter case.
#[derive(Default)]
pub struct IdSet {
    ids: EnumMap<AiKind, CaselessMap<()>>,
    has_any: bool,
}

impl IdSet {
    /// Adds an ID.
    pub fn insert(&mut self, kind: AiKind, id: &str) {
        self.ids[kind].get_or_insert(id, ());
        self.has_any = true;
    }

    /// Whether it has an ID for this kind.
    pub fn contains(&self, kind: AiKind, id: &str) -> bool {
        self.ids[kind].contains(id)
    }
}

/// One thing that the game acts on, in a form that can be compared between loads.
#[derive(PartialEq)]
enum Fact<'a> {
    Number(i32),
    Flag(bool),
    Text(&'a str),
    /// The ID of another object, or none.
    Link(Option<&'a str>),
    House(&'a House),
}

/// What one field of a map's action or event finds.
#[derive(PartialEq)]
struct MapLink<'a> {
    loc: Loc,
    field: Option<usize>,
    target: &'a str,
}

impl Ai {
    fn link(&self, target: Option<Handle>) -> Fact<'_> {
        Fact::Link(target.map(|target| &*self.head(target).id))
    }

    /// Everything about an object that the game acts on, but for its ID and name.
    fn facts(&self, handle: Handle) -> Vec<Fact<'_>> {
        match self.object(handle) {
            AiObject::Team(team) => self.team_facts(team),
            AiObject::TaskForce(force) => force_facts(force),
            AiObject::Script(script) => self.script_facts(script),
            AiObject::AiTrigger(trigger) => self.trigger_facts(trigger),
            AiObject::Tag(_) => Vec::new(),
        }
    }

    fn team_facts<'a>(&'a self, team: &'a Team) -> Vec<Fact<'a>> {
        let mut facts = Vec::with_capacity(32);
        for key in TeamKey::iter() {
            if key.key_type() != TeamKeyType::Other && key.group() != TeamGroup::NoEffect {
                facts.push(Fact::Number(team.number(key)));
            }
        }
        for key in TeamKey::LINKS {
            facts.push(self.link(team.link(key)));
        }
        facts.push(Fact::House(&team.house));
        facts.push(Fact::Number(team.waypoint.unwrap_or(-1)));
        facts
    }

    fn script_facts(&self, script: &Script) -> Vec<Fact<'_>> {
        let mut facts = Vec::with_capacity(2 * script.lines.len());
        for line in &script.lines {
            facts.push(Fact::Number(line.mission));
            facts.push(match line.mission {
                Mission::CHANGE_SCRIPT | Mission::CHANGE_TEAM => self.link(self.line_target(line)),
                _ => Fact::Number(line.argument),
            });
        }
        facts
    }

    fn trigger_facts(&self, trigger: &AiTrigger) -> Vec<Fact<'_>> {
        let [first_team, second_team] = trigger.teams;
        let owner = match trigger.owner {
            Owner::Country(country) => Fact::Text(&self.rules[country].id),
            Owner::All => Fact::Flag(true),
            Owner::Nobody => Fact::Flag(false),
        };
        vec![
            self.link(first_team.map(Handle::from)),
            self.link(second_team.map(Handle::from)),
            Fact::Link(trigger.object.map(|object| &*self.rules[object].id)),
            owner,
            Fact::Number(trigger.condition),
            Fact::Number(trigger.comparator.amount),
            Fact::Number(trigger.comparator.operator),
            Fact::Number(trigger.side),
            Fact::Number(trigger.tech_level),
            Fact::Number(trigger.weights.start),
            Fact::Number(trigger.weights.minimum),
            Fact::Number(trigger.weights.maximum),
            Fact::Flag(trigger.in_skirmish),
            Fact::Flag(trigger.base_defense_flag),
            Fact::Flag(trigger.is_local),
            Fact::Flag(trigger.is_enabled),
            Fact::Flag(trigger.is_for(Difficulty::Easy)),
            Fact::Flag(trigger.is_for(Difficulty::Normal)),
            Fact::Flag(trigger.is_for(Difficulty::Hard)),
        ]
    }

    /// Whether two objects of one kind differ in nothing but ID and name.
    pub fn are_alike(&self, a: Handle, b: Handle) -> bool {
        self.facts(a) == self.facts(b)
    }

    pub(super) fn is_same_as(&self, own: Handle, other: &Ai, theirs: Handle) -> bool {
        self.head(own).id == other.head(theirs).id
            && self.head(own).name == other.head(theirs).name
            && self.facts(own) == other.facts(theirs)
    }

    /// The objects of a kind that both loads must have, in the order in which they are compared.
    fn kept(&self, kind: AiKind, dropped: &IdSet) -> Vec<Handle> {
        let mut kept: Vec<Handle> = self.handles(kind).collect();
        kept.retain(|&handle| !dropped.contains(kind, &self.head(handle).id));
        if dropped.has_any && kind.has_slots() {
            // One that is only named is compared in the links that name it, and goes with them.
            kept.retain(|&handle| {
                let head = self.head(handle);
                !head.listed.is_empty() || head.is_defined()
            });
            // The teams that mention them decide their order. Their positions are compared where
            // they are used.
            kept.sort_by_key(|&handle| &self.head(handle).id);
        }
        kept
    }

    fn map_links(&self) -> impl Iterator<Item = MapLink<'_>> {
        let of_map = self.mentions.iter().filter(|link| !matches!(link.user, User::Object(_)));
        of_map.map(|link| MapLink {
            loc: link.loc,
            field: link.field,
            target: &self.head(link.target).id,
        })
    }

    /// The first way in which `other` differs, given that it may lack the `dropped` objects.
    pub fn first_difference(&self, other: &Ai, dropped: &IdSet) -> Option<String> {
        for kind in AiKind::iter() {
            // A tag goes with the last team that names it.
            if kind == AiKind::Tag && dropped.has_any {
                continue;
            }
            let ours = self.kept(kind, dropped);
            let theirs = other.kept(kind, dropped);
            for (position, &own) in ours.iter().enumerate() {
                let counterpart = theirs.get(position);
                if !counterpart.is_some_and(|&same| self.is_same_as(own, other, same)) {
                    return Some(format!("the {kind} {} differs", self.head(own).id));
                }
            }
            if let Some(&extra) = theirs.get(ours.len()) {
                return Some(format!("the {kind} {} is new", other.head(extra).id));
            }
        }
        if !self.map_links().eq(other.map_links()) {
            return Some("a map action or event finds another team or tag".into());
        }
        None
    }
}

fn force_facts(force: &TaskForce) -> Vec<Fact<'_>> {
    let mut facts = vec![Fact::Number(force.group)];
    // Dropped members count too: other rules may know them.
    for member in &force.slots {
        facts.push(Fact::Number(member.count));
        facts.push(Fact::Text(&member.id));
    }
    facts
}
