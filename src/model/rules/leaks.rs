//! Values that outlive their game, because the next one reads no file that sets them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Object, Replays, Rules, Setting, SideList, Source};
use crate::engine::{Kind, Lifetime, SIDES, ValueType};
use crate::model::game::{Home, LayerSet, Loc, Mode};

/// What becomes of one key when the next game is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum BetweenGames {
    /// Rebuilt on every load.
    Resets,
    /// Persists, but every scenario writes it, or none does.
    Rewritten,
    /// Persists, and only some scenarios write it.
    Leaks,
}

impl BetweenGames {
    /// A sentence for the user.
    pub fn explanation(self) -> &'static str {
        match self {
            BetweenGames::Resets => {
                "Between games it resets: it is rebuilt from the files on every load."
            }
            BetweenGames::Rewritten => {
                "Between games it is rewritten: it persists, but every scenario sets it, or none does."
            }
            BetweenGames::Leaks => "It leaks: it persists, and only some scenarios set it.",
        }
    }
}

/// A line whose value stays for a later game that does not read it.
#[derive(Clone, Debug)]
pub struct Leak {
    /// The section that has the key.
    pub section: Arc<str>,
    /// The key.
    pub key: Arc<str>,
    /// The line that some games read and others do not.
    pub loc: Loc,
    /// What a game without that line has after a fresh start, if that is known.
    pub fresh: Option<String>,
    /// What it has after a game that read the line.
    pub leaked: String,
    /// False where the manual and the source disagree on whether the value survives.
    pub is_certain: bool,
    /// Whether the line says what a fresh game has anyway.
    pub is_harmless: bool,
}

impl Leak {
    /// "leaks" or "may leak"
    pub fn verb(&self) -> &'static str {
        if self.is_certain { "leaks" } else { "may leak" }
    }

    /// The kind of game that suffers, without an article: "campaign".
    pub fn victim(&self) -> &'static str {
        let layer = self.loc.layer.spec();
        match (layer.home, layer.only_in) {
            (Home::Game, Some(Mode::Skirmish)) => "campaign",
            (Home::Game, Some(Mode::Campaign)) => "skirmish",
            (Home::Game, None) => "base game",
            (Home::Map, _) => "game on another map",
            (Home::Lobby, _) => "game without this file",
        }
    }

    /// The game that came before it, to follow "after".
    fn culprit(&self) -> &'static str {
        let layer = self.loc.layer.spec();
        match (layer.home, layer.only_in) {
            (Home::Game, Some(Mode::Skirmish)) if layer.needs_firestorm => "a Firestorm skirmish",
            (Home::Game, Some(Mode::Skirmish)) => "a skirmish",
            (Home::Game, Some(Mode::Campaign)) => "a campaign",
            (Home::Game, None) => "a Firestorm game",
            (Home::Map, _) => "this map",
            (Home::Lobby, _) => "a game with this file",
        }
    }

    /// What a fresh game has, for a sentence.
    pub fn fresh_text(&self) -> &str {
        match self.fresh.as_deref() {
            None => "the built-in value",
            Some("") => "empty",
            Some(text) => text,
        }
    }

    /// The value that closes the leak when it is written into the base rules, if one can be.
    pub fn closing_value(&self, replays: &Replays) -> Option<String> {
        let base = replays.persistent();
        let (object, key) = base.reader_of(&self.section, &self.key)?;
        if !base.is_loaded() || key.value_type == ValueType::Powerup {
            return None;
        }
        let text = base.writable(object, key)?;
        let reads_back = key.value_type.read(&text)?.value == *object.value(key);
        if reads_back { Some(text) } else { None }
    }

    /// "fresh campaign: 1; after a skirmish: 5"
    pub fn story(&self) -> String {
        let victim = self.victim();
        let culprit = self.culprit();
        let fresh = self.fresh_text();
        let doubt = if self.is_certain { "" } else { "perhaps " };
        format!("fresh {victim}: {fresh}; after {culprit}: {doubt}{}", self.leaked)
    }
}

/// All leaks of one game.
pub struct Leaks {
    /// In the order of their lines.
    pub all: Vec<Leak>,
    /// Positions in `all`, by section and key.
    keys: FxHashMap<(Arc<str>, Arc<str>), Vec<usize>>,
}

/// The two loads between which values leak.
struct LeakLoads<'a> {
    /// After the layers that every game reads.
    base: &'a Rules,
    /// After all layers.
    full: &'a Rules,
}

impl LeakLoads<'_> {
    fn leak_of_setting(&self, object: &Object, setting: &Setting) -> Option<Leak> {
        let key = setting.key;
        let loc = setting.source.loc();
        if LayerSet::UNCONDITIONAL.contains(loc.layer)
            || matches!(setting.source, Source::Copied(_))
        {
            return None;
        }
        // A country and its side often share a section, and the country is rebuilt.
        if object.kind == Kind::Side {
            let (reader, _) = self.full.reader_of(&object.id, key.name)?;
            if reader.kind == Kind::Country {
                return None;
            }
        }
        let fresh_object = self.base.find(object.kind, &object.id);
        let rewritten = fresh_object.and_then(|fresh| fresh.setting(key));
        if let Some(rewritten) = rewritten {
            // A crate's number is not reset with the rest of its line.
            let leaves_number =
                rewritten.value.crate_number().is_none() && setting.value.crate_number().is_some();
            if !leaves_number {
                return None;
            }
        }
        let is_default = fresh_object.is_none_or(|fresh| *fresh.value(key) == setting.value);
        let lifetime = self.full.engine().lifetime(object.kind);
        Some(Leak {
            section: object.id.clone(),
            key: key.name.into(),
            loc,
            fresh: fresh_object.and_then(|fresh| self.base.spelled(fresh, key)),
            leaked: self.full.spelled_setting(setting).unwrap_or_default(),
            is_certain: lifetime == Lifetime::Persistent && key.value_type.targets().is_empty(),
            is_harmless: rewritten.is_none() && is_default,
        })
    }

    fn leak_of_side_list(&self, list: &SideList) -> Option<Leak> {
        let side = &self.full[list.side];
        if let Some(fresh) = self.base.find(Kind::Side, &side.id)
            && self.base.side_list(fresh.handle).is_some()
        {
            return None;
        }
        Some(Leak {
            section: SIDES.into(),
            key: side.id.clone(),
            loc: list.loc,
            fresh: None,
            leaked: self.full.spelled_side_list(list),
            is_certain: false,
            is_harmless: false,
        })
    }
}

impl Leaks {
    /// A key leaks if some game sets it and the layers that every game reads do not.
    pub(super) fn find(base: &Rules, full: &Rules) -> Leaks {
        let loads = LeakLoads { base, full };
        let mut all = Vec::new();
        for object in full.objects() {
            let lifetime = full.engine().lifetime(object.kind);
            if matches!(lifetime, Lifetime::Persistent | Lifetime::MayPersist) {
                let settings = object.log().iter();
                all.extend(settings.filter_map(|setting| loads.leak_of_setting(object, setting)));
            }
        }
        all.extend(full.side_lists.iter().filter_map(|list| loads.leak_of_side_list(list)));
        all.sort_by_key(|leak| leak.loc);

        let mut keys = FxHashMap::<_, Vec<usize>>::default();
        for (position, leak) in all.iter().enumerate() {
            keys.entry((leak.section.clone(), leak.key.clone())).or_default().push(position);
        }
        Leaks { all, keys }
    }

    /// The leaks of one key, one for each line that sets it.
    pub fn of<'a>(&'a self, section: &'a str, key: &'a str) -> impl Iterator<Item = &'a Leak> {
        let positions = self.keys.get(&(section.into(), key.into()));
        positions.into_iter().flatten().map(|&position| &self.all[position])
    }

    /// What becomes of a key in a section of this lifetime.
    pub fn between_games(&self, lifetime: Lifetime, section: &str, key: &str) -> BetweenGames {
        if lifetime == Lifetime::Rebuilt {
            BetweenGames::Resets
        } else if self.of(section, key).next().is_some() {
            BetweenGames::Leaks
        } else {
            BetweenGames::Rewritten
        }
    }
}
