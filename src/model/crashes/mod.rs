//! Which of the engine's documented crashes a load would run into.

mod formulas;
mod map_rows;
mod needs;
mod passing;
mod suspects;
mod usage;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::engine::crashes::{Crash, Remedy, Subject, Test};
use crate::engine::{Key, KeyHome, Kind, MediaKind};
use crate::model::analysis::Analysis;
use crate::model::game::{LayerList, Loc};
use crate::model::rules::{Object, ObjectId, Rules, Source};
use usage::Usage;

const LONGEST_MOVIE_NAME: usize = 15;

/// A crash that a load has.
pub struct FoundCrash {
    /// Its row in the engine's table.
    pub crash: &'static Crash,
    /// The name of the section at fault. With the code and the key, it is the same in another load.
    pub section: Arc<str>,
    /// The type or global section at fault, unless that is the map.
    pub object: Option<ObjectId>,
    /// The rules key to blame.
    pub key: Option<&'static Key>,
    /// The line to look at. `None` if no file has the global section at fault.
    pub loc: Option<Loc>,
    /// What is wrong and how the game gets there: "Jeep fires Pop, which has no Warhead."
    pub cause: String,
}

impl FoundCrash {
    /// The cause and the effect.
    pub fn message(&self) -> String {
        format!("{} {}", self.cause, self.crash.effect)
    }

    /// The text that is evidently right for the key to blame.
    pub fn remedy(&self) -> Option<&'static str> {
        match self.crash.remedy {
            Remedy::Unknown => None,
            Remedy::Default => Some(self.key?.default_text),
            Remedy::Value(text) => Some(text),
        }
    }

    /// What it has in common with the same crash in another load, whose lines may have moved.
    fn identity(&self) -> (&'static str, &str, Option<&'static str>) {
        (self.crash.code, &self.section, self.key.map(|key| key.name))
    }
}

/// A search of one load.
struct Search<'a> {
    analysis: &'a Analysis,
    rules: &'a Rules,
    /// Those that a map has changed or made.
    own_objects: Vec<&'a Object>,
    /// Few objects are at fault, so most searches never ask who uses them.
    usage: OnceCell<Usage>,
}

/// Every crash of a load, in the order of the engine's table. Without rules, none can be told.
pub fn find_crashes(analysis: &Analysis) -> Vec<FoundCrash> {
    let rules = analysis.rules();
    let mut found = Vec::new();
    if !rules.is_loaded() {
        return found;
    }
    let search = Search {
        analysis,
        rules,
        own_objects: rules.earlier().map(|_| rules.own_objects()).unwrap_or_default(),
        usage: OnceCell::new(),
    };
    // Rows that share a code follow each other, so only the latest findings can be repeated.
    let mut code = "";
    let mut first_of_code = 0;
    for (row, crash) in analysis.engine().crashes().enumerate() {
        if crash.code != code {
            code = crash.code;
            first_of_code = found.len();
        }
        let told: FxHashSet<_> =
            found[first_of_code..].iter().map(|known| search.told_once(known)).collect();
        let mut new = search.find(row, crash);
        new.retain(|one| !told.contains(&search.told_once(one)));
        found.extend(new);
    }
    found
}

/// The crashes that an edit brings to any scenario of the open game, in a sentence each. One that
/// the current scenario lacks says where it happens.
pub fn new_crashes(before: &Analysis, after: &Analysis, edited: &LayerList) -> Vec<String> {
    let mut scenarios = after.game.scenarios();
    for layer in edited.iter().filter(|layer| layer.is_lobby()) {
        scenarios.extend(after.game.scenarios_of_lobby_file(layer));
    }
    scenarios.retain(|&scenario| scenario != after.scenario);
    scenarios.insert(0, after.scenario);
    // Without a file for multiplayer, say, two scenarios can read the same.
    let mut seen = FxHashSet::default();
    scenarios.retain(|scenario| {
        let read: LayerList = after.game.layers(scenario.layers()).map(|layer| layer.id).collect();
        let is_edited = read.iter().any(|layer| edited.contains(layer));
        is_edited && seen.insert((scenario.mode, read))
    });

    let mut sentences = Vec::new();
    let mut told = FxHashSet::default();
    for scenario in scenarios {
        let found = find_crashes(&after.in_scenario(scenario));
        if found.is_empty() {
            continue;
        }
        let earlier = find_crashes(&before.in_scenario(scenario));
        let known: FxHashSet<_> = earlier.iter().map(FoundCrash::identity).collect();
        for crash in &found {
            let message = crash.message();
            if known.contains(&crash.identity()) || !told.insert(message.clone()) {
                continue;
            }
            if scenario == after.scenario {
                sentences.push(message);
            } else {
                sentences.push(format!("In a {}: {message}", after.game.describe(scenario)));
            }
        }
    }
    sentences
}

impl Search<'_> {
    fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(self.analysis))
    }

    /// What is told of only once under a code: a type, or one key of a global section.
    fn told_once(&self, found: &FoundCrash) -> (Option<ObjectId>, &'static str) {
        let is_type = found.object.is_some_and(|object| !is_global(self.rules[object].kind));
        match found.key {
            _ if is_type => (found.object, ""),
            Some(key) => (found.object, key.name),
            None => (found.object, found.crash.fault),
        }
    }

    fn find(&self, row: usize, crash: &'static Crash) -> Vec<FoundCrash> {
        match crash.subject {
            Subject::Objects(kinds) => self.find_among(self.suspects(row, kinds), crash),
            Subject::Rules => self.find_in_rules(crash).into_iter().collect(),
            Subject::Map(fault) => map_rows::find(self.analysis, fault, crash),
            Subject::LongMovieName => self.find_long_movie_names(crash),
        }
    }

    fn find_among(&self, suspects: Vec<&Object>, crash: &'static Crash) -> Vec<FoundCrash> {
        let mut found = Vec::new();
        let witness = OnceCell::new();
        for object in suspects {
            if !self.passes_all(object, crash.when) || !self.is_in_use(object) {
                continue;
            }
            let Some(witness) = witness.get_or_init(|| self.witness(crash.needs)) else { break };
            let key = crash.when.first().and_then(Test::key).and_then(|known| object.key(known));
            let mut fault = self.usage().sentence(self.rules, object, crash.fault);
            if let Some(Source::Omission(header)) =
                key.and_then(|key| Some(object.setting(key)?.source))
                && object.read_in.first() != Some(header.layer)
            {
                let file = self.analysis.game.name(header.layer);
                fault = format!("{fault}, since {file} has the section and leaves the key out");
            }
            found.push(FoundCrash {
                crash,
                section: object.id.clone(),
                object: Some(object.handle),
                key,
                loc: self.line_to_blame(object, key),
                cause: witness.completing(&fault),
            });
        }
        found
    }

    fn find_in_rules(&self, crash: &'static Crash) -> Option<FoundCrash> {
        let general = self.rules.global(Kind::General);
        if !self.passes_all(general, crash.when) {
            return None;
        }
        let witness = self.witness(crash.needs)?;
        Some(FoundCrash {
            crash,
            section: general.id.clone(),
            object: None,
            key: None,
            loc: witness.loc,
            cause: witness.completing(&format!("The rules {}", crash.fault)),
        })
    }

    fn find_long_movie_names(&self, crash: &'static Crash) -> Vec<FoundCrash> {
        let mut found = Vec::new();
        for movie in self.rules.media().all(MediaKind::Movie) {
            if movie.id.len() > LONGEST_MOVIE_NAME {
                found.push(FoundCrash {
                    crash,
                    section: movie.id.clone(),
                    object: None,
                    key: None,
                    loc: Some(movie.listed),
                    cause: format!("The name of the movie {} {}.", movie.id, crash.fault),
                });
            }
        }
        found
    }

    fn is_in_use(&self, object: &Object) -> bool {
        usage::needs_no_user(self.rules, object) || self.usage().has(object)
    }

    /// The key's line, or else the section's header, or else the line that uses a blank type.
    fn line_to_blame(&self, object: &Object, key: Option<&Key>) -> Option<Loc> {
        if let Some(setting) = key.and_then(|key| object.setting(key)) {
            return Some(setting.source.loc());
        }
        if (object.kind == Kind::Animation || key.is_some_and(|key| key.home() == KeyHome::Art))
            && let Some(header) = self.rules.art().header(&object.image())
        {
            return Some(header);
        }
        let Some(first) = object.read_in.first() else {
            return self.usage().using_line(object).or(object.origin.loc());
        };
        let layer = self.analysis.game.layer(first)?;
        Some(layer.loc(layer.document.section(&object.id)?.header_line()))
    }
}

fn is_global(kind: Kind) -> bool {
    !kind.fixed_sections().is_empty()
}
