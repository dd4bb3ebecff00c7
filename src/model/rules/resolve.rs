//! What one line does: names are looked up or created, and a few keys have conditions and limits.

use std::sync::Arc;

use super::{Fidelity, Ignored, ObjectId, Origin, Rules};
use crate::engine::{Key, Kind, PREREQUISITE_GROUPS, Value, ValueType};
use crate::format::ini::value;
use crate::model::game::{LayerId, Loc};

const LOBBY_DEFAULTS: [&str; 7] =
    ["Money", "UnitCount", "TechLevel", "BridgeDestruction", "Crates", "Bases", "CaptureTheFlag"];
/// `Owner` is a set of this many bits.
const MAX_OWNERS: usize = 32;

impl Rules {
    pub(super) fn resolve(
        &mut self,
        object: ObjectId,
        key: &'static Key,
        text: &str,
        loc: Loc,
    ) -> Result<(Value, Fidelity), Ignored> {
        self.check_conditions(object, key, text, loc.layer)?;
        let dropped_before = self.dropped_names.len();
        let value = match &key.value_type {
            ValueType::Ref(kind) => {
                let limit = if key.name == "AttachedParticleSystem" { 19 } else { 127 };
                Value::Ref(self.name_type(*kind, value::string(text, limit), loc))
            }
            ValueType::Refs(kind) => Value::Names(
                value::items(text).filter_map(|name| self.name_type(*kind, name, loc)).collect(),
            ),
            ValueType::Lookup(kinds) => Value::Ref(self.look_up(kinds, text, loc)),
            ValueType::Prerequisites => {
                let group = |name: &str| {
                    PREREQUISITE_GROUPS.into_iter().find(|group| group.eq_ignore_ascii_case(name))
                };
                let resolve = |name| {
                    group(name)
                        .map(Arc::from)
                        .or_else(|| self.look_up(&[Kind::Building], name, loc))
                };
                Value::Names(value::items(text).filter_map(resolve).collect())
            }
            ValueType::Owners => self.owners(text, loc),
            ValueType::ColorScheme if self.color(text).is_none() => {
                return Err(Ignored::Unreadable);
            }
            _ => return self.read_plain(object, key, text),
        };
        let is_cut = match &value {
            Value::Ref(Some(id)) => id.len() < text.len(),
            Value::Names(names) => text.contains(',') && names.len() < text.split(',').count(),
            _ => false,
        };
        Ok((
            value,
            if self.dropped_names.len() > dropped_before || is_cut {
                Fidelity::Adjusted
            } else {
                Fidelity::AsWritten
            },
        ))
    }

    fn check_conditions(
        &self,
        object: ObjectId,
        key: &Key,
        text: &str,
        layer: LayerId,
    ) -> Result<(), Ignored> {
        let object = &self[object];
        let is_on_a_side = || {
            let lists = self.of_kind(Kind::Side).filter_map(|side| self.side_list(side.handle));
            lists.flat_map(|list| &list.countries).any(|&country| country == object.handle)
        };
        let makes_pickable =
            || value::boolean(text).is_some_and(|wanted| wanted != object.flag("Multiplay"));
        Err(match (object.kind, key.name) {
            (Kind::Building, "ToTile") if layer != LayerId::Rules => Ignored::BaseRulesOnly,
            (Kind::Country, "Multiplay") if layer != LayerId::Rules && makes_pickable() => {
                Ignored::NotPickable
            }
            (Kind::Country, "Side") if is_on_a_side() => Ignored::SidesDecide,
            (Kind::Warhead, "WebDuration" | "WebDurationVariation" | "WebRadius")
                if !object.flag("Webby") =>
            {
                Ignored::NeedsWebby
            }
            (Kind::SuperWeapon, "RechargeTime") if value::float(text) == Some(0.0) => {
                Ignored::MeansKeep
            }
            (Kind::MultiplayerDefaults, name)
                if LOBBY_DEFAULTS.contains(&name)
                    && !matches!(layer, LayerId::Rules | LayerId::Multiplayer) =>
            {
                Ignored::LobbyDefault
            }
            _ => return Ok(()),
        })
    }

    fn read_plain(
        &self,
        object: ObjectId,
        key: &'static Key,
        text: &str,
    ) -> Result<(Value, Fidelity), Ignored> {
        let failure = || {
            if value::float(text) == Some(-1.0) && key.value_type != ValueType::Bool {
                Ignored::MeansKeep
            } else {
                Ignored::Unreadable
            }
        };
        let reading = key.value_type.read(text).ok_or_else(failure)?;
        let object = &self[object];
        Ok(match (object.kind, reading.value) {
            (Kind::Weapon, Value::Int(..=0)) if key.name == "Burst" => {
                (Value::Int(1), Fidelity::Misread)
            }
            (Kind::Land, Value::Float(speed)) if speed > 1.0 => {
                (Value::Float(1.0), Fidelity::Misread)
            }
            (Kind::Powerups, Value::Powerup(written)) if reading.as_written => {
                let mut fields = written.clone();
                if let Value::Powerup(earlier) = &*object.value(key) {
                    fields.1 = fields.1.or(earlier.1.clone());
                    fields.2 = fields.2.or(earlier.2);
                }
                let fidelity =
                    if fields == written { Fidelity::AsWritten } else { Fidelity::Adjusted };
                (Value::Powerup(fields), fidelity)
            }
            (_, value) => {
                (value, if reading.as_written { Fidelity::AsWritten } else { Fidelity::Misread })
            }
        })
    }

    fn name_type(&mut self, kind: Kind, name: &str, loc: Loc) -> Option<Arc<str>> {
        self.find_or_create(kind, name, Origin::Named(loc)).map(|found| self[found].id.clone())
    }

    fn look_up(&mut self, kinds: &[Kind], name: &str, loc: Loc) -> Option<Arc<str>> {
        let found = self.find_among(kinds, name).map(|object| object.id.clone());
        if found.is_none() {
            self.drop_name(loc, kinds[0], name);
        }
        found
    }

    fn owners(&mut self, text: &str, loc: Loc) -> Value {
        let mut set = 0u32;
        for name in value::items(text) {
            match self
                .country(name)
                .map(|country| country.position)
                .filter(|&position| position < MAX_OWNERS)
            {
                Some(position) => set |= 1 << position,
                None => self.drop_name(loc, Kind::Country, name),
            }
        }
        let countries = self
            .of_kind(Kind::Country)
            .take(MAX_OWNERS)
            .filter(|country| set & 1 << country.position != 0);
        Value::Names(countries.map(|country| country.id.clone()).collect())
    }
}
