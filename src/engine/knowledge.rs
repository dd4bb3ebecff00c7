//! One release of the engine, as a value.

use super::KnownKey;
use super::crashes::{self, Crash};
use super::key::KeyTable;
use super::naming::{NamingKeys, needed_types};
use super::quirks::Quirks;
use super::{
    AiKind, Key, KeyHome, Kind, Lifetime, Limits, MapStep, Mission, NamingKey, NeededType, Release,
    TeamKey, map_script, mission,
};
use crate::format::ini::value;

/// Everything in which one release of OpenTS can differ from another.
///
/// A game carries it as `&'static Engine`, so that keys and missions can be held without borrowing
/// the game.
pub struct Engine {
    /// Which release it is.
    pub release: Release,
    keys: KeyTable,
    art_keys: KeyTable,
    naming_keys: NamingKeys,
    missions: Vec<Mission>,
    map_events: Vec<MapStep>,
    map_actions: Vec<MapStep>,
    needed_types: Vec<NeededType>,
    /// How long and how many things may be.
    pub limits: Limits,
    /// Where it does more than store what a line says.
    pub quirks: Quirks,
}

impl Engine {
    /// The engine that a game gets unless it asks for another.
    pub fn standard() -> &'static Engine {
        Release::default().engine()
    }

    pub(super) fn of(release: Release) -> Engine {
        Engine::new(release, Limits::STANDARD, Quirks::STANDARD)
    }

    /// An engine with the rows of our tables that hold for a release.
    pub fn new(release: Release, limits: Limits, quirks: Quirks) -> Engine {
        let keys = KeyTable::of_rules(release, &quirks);
        let art_keys = KeyTable::of_art(release);
        Engine {
            release,
            naming_keys: NamingKeys::read(&keys, &art_keys),
            keys,
            art_keys,
            missions: mission::read_table(),
            map_events: map_script::read_events(),
            map_actions: map_script::read_actions(),
            needed_types: needed_types(),
            limits,
            quirks,
        }
    }

    /// The rules key of exactly this spelling that a kind reads.
    pub fn key(&self, kind: Kind, name: &str) -> Option<&Key> {
        self.keys.named(name).find(|key| key.applies_to(kind))
    }

    /// The rules keys of this spelling, whichever kind reads them.
    pub fn keys_named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.keys.named(name)
    }

    /// Whether any kind reads a rules key of this spelling.
    pub fn has_key_named(&self, name: &str) -> bool {
        self.keys.named(name).next().is_some()
    }

    /// The keys that a kind reads, in the order in which it reads them.
    pub fn keys_of(&self, kind: Kind) -> impl Iterator<Item = &Key> {
        self.keys.all().iter().filter(move |key| key.applies_to(kind))
    }

    /// The art key of exactly this spelling that a kind reads.
    pub fn art_key(&self, kind: Kind, name: &str) -> Option<&Key> {
        self.art_keys.named(name).find(|key| key.applies_to(kind))
    }

    /// Every key of the art.
    pub fn art_keys(&self) -> &[Key] {
        self.art_keys.all()
    }

    /// The art keys of this spelling, whatever reads them.
    pub fn art_keys_named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.art_keys.named(name)
    }

    /// The key that one of our constants stands for.
    #[inline]
    pub fn known_key(&self, kind: Kind, known: KnownKey) -> Option<&Key> {
        match known.home {
            KeyHome::Rules => self.key(kind, known.name),
            KeyHome::Art => self.art_key(kind, known.name),
        }
    }

    /// What a key names. Its spelling alone says so, whichever section it stands in.
    pub fn naming_key(&self, home: KeyHome, name: &str) -> Option<NamingKey> {
        self.naming_keys.find(home, name)
    }

    /// What becomes of a section's values when the next game is loaded.
    pub fn lifetime(&self, kind: Kind) -> Lifetime {
        match (self.quirks.lifetime)(kind) {
            Lifetime::Persistent | Lifetime::MayPersist if !self.has_leaks() => Lifetime::Rebuilt,
            lifetime => lifetime,
        }
    }

    /// Whether any value can outlive its game. Otherwise each load first restores them all.
    pub fn has_leaks(&self) -> bool {
        self.quirks.leaks.contains(self.release)
    }

    /// A sentence for where a list of leaks would be, if it has none.
    pub fn why_nothing_leaks(&self) -> Option<String> {
        if self.has_leaks() {
            return None;
        }
        Some(format!(
            "Nothing leaks in OpenTS {}: it restores every value before each game.",
            self.release
        ))
    }

    /// The ways in which a mod's files are known to crash or hang it.
    pub fn crashes(&self) -> impl Iterator<Item = &'static Crash> {
        crashes::all().filter(|crash| crash.releases.contains(self.release))
    }

    /// The missions of a script, by number.
    pub fn missions(&self) -> &[Mission] {
        &self.missions
    }

    /// The mission that a script line's first number stands for.
    pub fn mission(&self, number: i32) -> Option<&Mission> {
        self.missions.get(usize::try_from(number).ok()?)
    }

    /// The event of a map trigger that has this number.
    pub fn map_event(&self, number: i32) -> Option<&MapStep> {
        self.map_events.get(usize::try_from(number).ok()?)
    }

    /// The action of a map trigger that has this number.
    pub fn map_action(&self, number: i32) -> Option<&MapStep> {
        self.map_actions.get(usize::try_from(number).ok()?)
    }

    /// The types that the engine itself looks up by their IDs.
    pub fn needed_types(&self) -> &[NeededType] {
        &self.needed_types
    }

    /// The ID that a value in the registry of an AI kind stands for.
    pub fn listed_id<'a>(&self, kind: AiKind, text: &'a str) -> &'a str {
        let length = match kind {
            AiKind::Team => self.limits.registry_value_length,
            AiKind::TaskForce | AiKind::Script | AiKind::AiTrigger | AiKind::Tag => {
                self.limits.safe_id_length
            }
        };
        value::string(text, length)
    }

    /// How many numbered keys the section of an AI object can have.
    pub fn slot_count(&self, kind: AiKind) -> usize {
        match kind {
            AiKind::TaskForce => self.limits.task_force_members,
            AiKind::Script => self.limits.script_lines,
            AiKind::Team | AiKind::AiTrigger | AiKind::Tag => 0,
        }
    }

    /// The slot that a key stands for: `00` and `+1` are none.
    pub fn slot(&self, kind: AiKind, key: &str) -> Option<usize> {
        let is_plain = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
        if !is_plain {
            return None;
        }
        let slot = key.parse().ok()?;
        if slot < self.slot_count(kind) { Some(slot) } else { None }
    }

    /// Whether it reads this key from the section of an AI object.
    pub fn reads(&self, kind: AiKind, key: &str) -> bool {
        self.slot(kind, key).is_some() || key.parse::<TeamKey>().is_ok_and(|key| kind.has_key(key))
    }
}

/// Engines are equal if they are the same value.
impl PartialEq for Engine {
    fn eq(&self, other: &Engine) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Its tables would drown whatever carries it.
impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("release", &self.release).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Parameter;

    #[test]
    fn events_and_actions_are_numbered_as_the_engine_numbers_them() {
        let engine = Engine::standard();
        assert_eq!(engine.map_events.len(), 56);
        assert_eq!(engine.map_actions.len(), 119);
        assert_eq!(engine.map_events[32].parameter, Parameter::Building);
        assert_eq!(engine.map_actions[109].extras[0].meaning, Parameter::Building);
    }
}
