//! What a mod means, read afresh from its files. It uses neither the index, nor the list of
//! references, nor the proof, so that it can judge them.

use std::collections::BTreeMap;
use std::path::Path;

use rulestack::engine::{AiKind, Kind, TeamKey, Value};
use rulestack::format::ini::Document;
use rulestack::model::ai::{Ai, Owner};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::LayerId;
use strum::IntoEnumIterator;

use crate::common::Mod;

/// One thing that has a meaning: a key of an object, or a row of a map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fact {
    /// The map and the scenario.
    pub setting: String,
    pub owner: String,
    pub key: String,
}

/// Each fact's value as words, in which every reference is its target's ID.
pub(crate) type Meanings = BTreeMap<Fact, Vec<String>>;

const NOTHING: &str = "(nothing)";

struct Reader<'a> {
    ai: &'a Ai,
    setting: String,
    meanings: &'a mut Meanings,
}

impl Reader<'_> {
    fn add(&mut self, owner: &str, key: impl std::fmt::Display, words: Vec<String>) {
        let fact =
            Fact { setting: self.setting.clone(), owner: owner.into(), key: key.to_string() };
        self.meanings.insert(fact, words);
    }

    fn type_at(&self, kind: Kind, position: i32) -> String {
        match position {
            -1 | 50..=57 | 4475..=4482 if kind == Kind::Country => format!("player {position}"),
            _ => {
                self.ai.rules.at(kind, position as usize).map_or(NOTHING, |found| &found.id).into()
            }
        }
    }

    fn object_at(&self, kind: AiKind, position: i32) -> String {
        let found = self.ai.handles(kind).nth(position as usize);
        found.map_or(NOTHING, |found| &self.ai.head(found).id).into()
    }

    fn object_called(&self, kind: AiKind, id: &str) -> String {
        let found = self.ai.find(kind, id).map(|found| self.ai.head(found));
        found.filter(|head| head.is_defined()).map_or(NOTHING, |head| &head.id).into()
    }

    fn country(&self, name: &str) -> String {
        self.ai.rules.country(name).map_or(NOTHING, |found| &found.id).into()
    }

    fn read_rules(&mut self) {
        for object in self.ai.rules.objects().filter(|object| object.kind != Kind::Side) {
            for key in object.log().iter().map(|setting| setting.key) {
                let words = match &*object.value(key) {
                    Value::Names(names) => names.iter().map(ToString::to_string).collect(),
                    value => key.spell(value).into_iter().collect(),
                };
                // A side's ID can be a country's too, and does not follow its rename.
                let is_side = key.value_type.targets() == [Kind::Side];
                let words = if is_side { vec![format!("side {words:?}")] } else { words };
                self.add(&object.id, key.name, words);
            }
        }
    }

    fn read_ai(&mut self) {
        let ai = self.ai;
        for team in ai.teams.all().iter().filter(|team| team.head.is_defined()) {
            for key in TeamKey::iter() {
                let target =
                    team.link(key).map(|link| self.object_called(link.kind, &ai.head(link).id));
                self.add(
                    &team.head.id,
                    key.name(),
                    target.or(ai.team_value(team, key)).into_iter().collect(),
                );
            }
        }
        for force in ai.task_forces.all().iter().filter(|force| force.head.is_defined()) {
            let units = force
                .members()
                .flat_map(|member| vec![member.id.to_string(); member.count as usize]);
            self.add(&force.head.id, "members", units.collect());
        }
        for script in ai.scripts.all() {
            for (number, line) in script.lines.iter().enumerate() {
                let argument = match line.mission {
                    17 => self.object_at(AiKind::Script, line.argument),
                    18 => self.object_at(AiKind::Team, line.argument),
                    20 => self.type_at(Kind::Country, line.argument),
                    46 | 47 => self.type_at(Kind::Building, line.argument & 0xFFFF),
                    _ => line.argument.to_string(),
                };
                let order = format!("{} {}", line.mission, line.argument >> 16);
                self.add(&script.head.id, number, vec![order, argument]);
            }
        }
        for trigger in ai.triggers.all() {
            let mut words =
                vec![ai.side_text(trigger.side) + " side", trigger.is_enabled.to_string()];
            words.extend(trigger.teams.iter().flatten().map(|&team| ai[team].head.id.to_string()));
            words.extend(trigger.object.map(|object| ai.rules[object].id.to_string()));
            if let Owner::Country(country) = trigger.owner {
                words.push(ai.rules[country].id.to_string());
            }
            self.add(&trigger.head.id, "line", words);
        }
    }

    fn event(&self, fields: &[&str]) -> String {
        let number = fields[2].parse().unwrap_or(0);
        match (fields[0].parse().unwrap(), fields[1]) {
            (_, "1") => {
                self.ai.team_called(fields[2]).map_or(NOTHING, |team| &self.ai[team].head.id).into()
            }
            (1 | 3 | 5 | 9 | 10 | 11 | 24 | 25 | 26 | 30 | 44, _) => {
                self.type_at(Kind::Country, number)
            }
            (19 | 32, _) => self.type_at(Kind::Building, number),
            (20, _) => self.type_at(Kind::Vehicle, number),
            (21, _) => self.type_at(Kind::Infantry, number),
            (22, _) => self.type_at(Kind::Aircraft, number),
            _ => fields.join(","),
        }
    }

    fn action(&self, fields: &[&str]) -> String {
        let number = fields[2].parse().unwrap_or(0);
        let list = match fields[1] {
            "1" | "4" => Some(AiKind::Team),
            "3" => Some(AiKind::Tag),
            _ => None,
        };
        match (fields[0].parse().unwrap(), list) {
            (_, Some(kind)) if fields[2].len() < 3 => self.object_at(kind, number),
            (_, Some(kind)) => self.object_called(kind, fields[2]),
            (1 | 2 | 3 | 6 | 9 | 13 | 14 | 36 | 37 | 38 | 74 | 75, _) => {
                self.type_at(Kind::Country, number)
            }
            (33 | 34, _) => self.type_at(Kind::SuperWeapon, number),
            (42, _) => self.type_at(Kind::Weapon, number),
            (43, _) => self.type_at(Kind::VoxelAnim, number),
            (88, _) => self.type_at(Kind::ParticleSystem, number),
            _ => fields.join(","),
        }
    }

    fn read_map(&mut self, map: &Document) {
        for row in map.entries("Events") {
            let fields: Vec<&str> = row.value.split(',').skip(1).collect();
            self.add(
                "Events",
                row.key,
                fields.chunks_exact(3).map(|event| self.event(event)).collect(),
            );
        }
        for row in map.entries("Actions") {
            let fields: Vec<&str> = row.value.split(',').skip(1).collect();
            self.add(
                "Actions",
                row.key,
                fields.chunks_exact(8).map(|action| self.action(action)).collect(),
            );
        }
        for row in map.entries("Triggers") {
            self.add("Triggers", row.key, vec![self.country(row.value.split(',').next().unwrap())]);
        }
        for (section, kind) in
            [("Structures", Kind::Building), ("Units", Kind::Vehicle), ("Infantry", Kind::Infantry)]
        {
            for row in map.entries(section) {
                let fields: Vec<&str> = row.value.split(',').collect();
                let placed = self.ai.rules.find(kind, fields[1]).map_or(NOTHING, |found| &found.id);
                self.add(section, row.key, vec![self.country(fields[0]), placed.into()]);
            }
        }
        if map.get("Basic", "Player").is_some() {
            for country in self.ai.rules.of_kind(Kind::Country).take(map.entries("Houses").count())
            {
                self.add(&country.id, "in play", Vec::new());
            }
        }
    }
}

/// How much of each load is read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coverage {
    Everything,
    /// With a map, only its own rows and the scripts: a real game's rules are large.
    MapRows,
}

fn add_loads(analysis: &Analysis, name: &str, coverage: Coverage, meanings: &mut Meanings) {
    for scenario in analysis.game.scenarios() {
        let ai = analysis.ai_in(scenario);
        let mut reader = Reader { ai: &ai, setting: format!("{name}, {scenario}"), meanings };
        let map = analysis.game.layer(LayerId::Map);
        if coverage == Coverage::Everything || map.is_none() {
            reader.read_rules();
        }
        reader.read_ai();
        if let Some(map) = map {
            reader.read_map(&map.document);
        }
    }
}

pub(crate) fn meanings(game: &Mod, maps: &[impl AsRef<Path>], coverage: Coverage) -> Meanings {
    let mut meanings = Meanings::new();
    let mut workspace = game.open();
    add_loads(workspace.analysis(), "no map", coverage, &mut meanings);
    for map in maps {
        workspace.open_map(Some(&game.root.join(map))).unwrap();
        add_loads(workspace.analysis(), &map.as_ref().to_string_lossy(), coverage, &mut meanings);
    }
    meanings
}

/// What an edit says it changes.
#[derive(Debug, Default)]
pub(crate) struct Named {
    /// Objects, each with the one key that changes, or with `None` for all of them.
    pub keys: Vec<(String, Option<String>)>,
    /// An ID, and the one that its references mean afterwards.
    pub successor: Option<(String, String)>,
    /// The maps in which that is so, if not everywhere.
    pub successor_maps: Option<Vec<&'static str>>,
}

impl Named {
    fn covers(&self, fact: &Fact) -> bool {
        let is_it = |(owner, key): &(String, Option<String>)| {
            *owner == fact.owner && key.as_ref().is_none_or(|key| *key == fact.key)
        };
        self.keys.iter().any(is_it)
    }

    fn followed(&self, fact: &Fact, word: &str) -> String {
        let applies = self
            .successor_maps
            .as_ref()
            .is_none_or(|maps| maps.iter().any(|map| fact.setting.starts_with(map)));
        match &self.successor {
            Some((old, new)) if applies && old == word => new.clone(),
            _ => word.into(),
        }
    }
}

fn normalized(fact: &Fact, mut words: Vec<String>) -> Vec<String> {
    if fact.key == "members" || fact.key == "Owner" {
        words.sort();
    }
    if fact.key == "Owner" {
        words.dedup();
    }
    words
}

/// Each meaning that is not as it was, although the edit did not name it.
pub(crate) fn harm(before: &Meanings, after: &Meanings, named: &Named) -> Vec<String> {
    let mut harm = Vec::new();
    for (fact, old) in before.iter().filter(|(fact, _)| !named.covers(fact)) {
        let now = Fact { owner: named.followed(fact, &fact.owner), ..fact.clone() };
        // The art's sections keep their names.
        let follow = |word: &String| match &*fact.key {
            "Image" => word.clone(),
            _ => named.followed(fact, word),
        };
        let wanted = normalized(fact, old.iter().map(follow).collect());
        let Some(new) = after.get(&now).map(|words| normalized(fact, words.clone())) else {
            // What nothing names any more is no loss, and whatever does name it is a fact of its own.
            let first = Fact { key: String::new(), ..now.clone() };
            let is_gone =
                after.range(first..).next().is_none_or(|(next, _)| next.owner != now.owner);
            let is_named = |(other, words): (&Fact, &Vec<String>)| {
                other.setting == now.setting && words.contains(&now.owner)
            };
            let is_by_mention = ["Damage", "Projectile", "Warhead", "Verses", "ROT", "Spread"]
                .contains(&&*fact.key);
            if !(is_gone && is_by_mention) || after.iter().any(is_named) {
                harm.push(format!("{fact:?} was {old:?} and is gone"));
            }
            continue;
        };
        let is_kept = |(wanted, new): (&String, &String)| wanted == new || wanted == NOTHING;
        if wanted.len() != new.len() || !wanted.iter().zip(&new).all(is_kept) {
            harm.push(format!("{fact:?} was {old:?} and is {new:?}"));
        }
    }
    harm
}
