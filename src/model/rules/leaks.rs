//! Values that outlive their game, because the next one reads no file that sets them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Object, Rules, SIDES, Setting, Source};
use crate::engine::{Kind, Lifetime, Value};
use crate::model::game::{LayerId, LayerSet, Loc};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum BetweenGames {
    /// Rebuilt on every load.
    Resets,
    /// Persists, but every scenario writes it, or none does.
    Rewritten,
    Leaks,
}

impl BetweenGames {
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

#[derive(Clone, Debug)]
pub struct Leak {
    pub section: Arc<str>,
    pub key: Arc<str>,
    /// The line that some games read and others do not.
    pub loc: Loc,
    /// What a game without that line has after a fresh start, if that is known.
    pub fresh: Option<String>,
    pub leaked: String,
    /// False where the manual and the source disagree on whether the value survives.
    pub is_certain: bool,
    pub is_harmless: bool,
}

impl Leak {
    pub fn verb(&self) -> &'static str {
        if self.is_certain { "leaks" } else { "may leak" }
    }

    /// The game that suffers, and the one that came before it.
    pub fn games(&self) -> (&'static str, &'static str) {
        match self.loc.layer {
            LayerId::Multiplayer => ("campaign", "a skirmish"),
            LayerId::MultiplayerFs => ("campaign", "a Firestorm skirmish"),
            LayerId::Firestorm => ("base game", "a Firestorm game"),
            _ => ("game on another map", "this map"),
        }
    }

    pub fn fresh_text(&self) -> &str {
        self.fresh
            .as_deref()
            .map_or("the built-in value", |text| if text.is_empty() { "empty" } else { text })
    }

    /// "fresh campaign: 1; after a skirmish: 5"
    pub fn story(&self) -> String {
        let (victim, earlier) = self.games();
        let fresh = self.fresh_text();
        let doubt = if self.is_certain { "" } else { "perhaps " };
        format!("fresh {victim}: {fresh}; after {earlier}: {doubt}{}", self.leaked)
    }
}

pub struct Leaks {
    pub all: Vec<Leak>,
    /// Positions in `all`, by section and key.
    keys: FxHashMap<(Arc<str>, Arc<str>), Vec<usize>>,
}

/// A crate's number is not reset with the rest of its line.
fn crate_number(value: &Value) -> Option<f64> {
    if let Value::Powerup(fields) = value { fields.2 } else { None }
}

fn leak_of(base: &Rules, widest: &Rules, object: &Object, setting: &Setting) -> Option<Leak> {
    let (key, loc) = (setting.key, setting.source.loc());
    let is_country_key = object.kind == Kind::Side
        && widest.reader_of(&object.id, key.name)?.0.kind == Kind::Country;
    if LayerSet::UNCONDITIONAL.contains(loc.layer)
        || is_country_key
        || matches!(setting.source, Source::Copied(_))
    {
        return None;
    }
    let fresh_object = base.find(object.kind, &object.id);
    let is_harmless = match fresh_object.and_then(|fresh| fresh.setting(key)) {
        Some(written)
            if crate_number(&written.value).is_none() && crate_number(&setting.value).is_some() =>
        {
            false
        }
        Some(_) => return None,
        None => fresh_object.is_none_or(|fresh| *fresh.value(key) == setting.value),
    };
    Some(Leak {
        section: object.id.clone(),
        key: key.name.into(),
        loc,
        fresh: fresh_object.and_then(|fresh| base.spelled(fresh, key)),
        leaked: widest.spelled_setting(setting).unwrap_or_default(),
        is_certain: object.kind.lifetime() == Lifetime::Persistent
            && key.value_type.targets().is_empty(),
        is_harmless,
    })
}

impl Leaks {
    /// A key leaks if some game sets it and the layers that every game reads do not.
    pub(super) fn find(base: &Rules, widest: &Rules) -> Leaks {
        let persists = |object: &&Object| {
            matches!(object.kind.lifetime(), Lifetime::Persistent | Lifetime::MayPersist)
        };
        let mut all = Vec::new();
        for object in widest.objects().filter(persists) {
            all.extend(
                object.log().iter().filter_map(|setting| leak_of(base, widest, object, setting)),
            );
        }
        for list in &widest.side_lists {
            let side = &widest[list.side];
            if base
                .find(Kind::Side, &side.id)
                .and_then(|side| base.side_list(side.handle))
                .is_none()
            {
                let section = SIDES.into();
                let key = side.id.clone();
                let leaked = widest.spelled_side_list(list);
                all.push(Leak {
                    section,
                    key,
                    loc: list.loc,
                    fresh: None,
                    leaked,
                    is_certain: false,
                    is_harmless: false,
                });
            }
        }
        all.sort_by_key(|leak| leak.loc);
        let mut keys = FxHashMap::<_, Vec<_>>::default();
        for (at, leak) in all.iter().enumerate() {
            keys.entry((leak.section.clone(), leak.key.clone())).or_default().push(at);
        }
        Leaks { keys, all }
    }

    pub fn of<'a>(&'a self, section: &'a str, key: &'a str) -> impl Iterator<Item = &'a Leak> {
        self.keys.get(&(section.into(), key.into())).into_iter().flatten().map(|&at| &self.all[at])
    }

    pub fn between_games(&self, lifetime: Lifetime, section: &str, key: &str) -> BetweenGames {
        match lifetime {
            Lifetime::Rebuilt => BetweenGames::Resets,
            _ if self.of(section, key).next().is_some() => BetweenGames::Leaks,
            _ => BetweenGames::Rewritten,
        }
    }
}
