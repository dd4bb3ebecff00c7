//! What one line does: names are looked up or created, and a few keys have conditions and limits.

use std::sync::Arc;

use super::{DroppedName, Fidelity, Ignored, Object, ObjectId, Origin, Rules, Setting, Source};
use crate::engine::quirks::Restriction;
use crate::engine::{Key, Kind, Powerup, Reading, Value, ValueType, keys};
use crate::format::ini::value;
use crate::model::game::{LayerId, Loc};
use crate::model::media::Media;

/// A few names tell what is wrong with a line, however long it is.
const DROPPED_NAMES_PER_LINE: usize = 32;

/// Whether a value has less of its names than the text that it was read from.
fn is_cut(value: &Value, text: &str) -> bool {
    match value {
        Value::Ref(Some(id)) => id.len() < text.len(),
        Value::Names(names) => text.contains(',') && names.len() < text.split(',').count(),
        _ => false,
    }
}

/// Fields that are left off a crate's line keep their values.
fn completed(written: &Powerup, earlier: &Value) -> Powerup {
    let Value::Powerup(earlier) = earlier else { return written.clone() };
    Powerup {
        share: written.share,
        animation: written.animation.clone().or(earlier.animation.clone()),
        number: written.number.or(earlier.number),
    }
}

/// Reads a line that names sounds. Without the list of sounds, each is taken as written.
pub(super) fn read_sounds(
    media: &Media,
    key: &'static Key,
    text: &str,
    loc: Loc,
) -> Result<Setting, Ignored> {
    let setting = |value, fidelity| Setting { key, value, source: Source::Line(loc), fidelity };
    if key.value_type == ValueType::Sound {
        if value::is_none(text) || media.lacks_sound(text) {
            return Err(Ignored::NoSuchSound);
        }
        return Ok(setting(Value::Ref(Some(text.into())), Fidelity::AsWritten));
    }
    let is_lost = |name: &str| media.lacks_sound(name) && !value::is_none(name);
    if !value::items(text).any(is_lost) {
        return Ok(setting(Value::Text(text.into()), Fidelity::AsWritten));
    }
    let known: Vec<&str> = value::items(text).filter(|name| !is_lost(name)).collect();
    Ok(setting(Value::Text(known.join(",").into()), Fidelity::Adjusted))
}

/// Reads a line that names no type.
fn read_plain(
    object: &Object,
    key: &'static Key,
    text: &str,
    loc: Loc,
) -> Result<Setting, Ignored> {
    let Some(Reading { value, as_written }) = key.value_type.read(text) else {
        let means_keep = value::float(text) == Some(-1.0) && key.value_type != ValueType::Bool;
        return Err(if means_keep { Ignored::MeansKeep } else { Ignored::Unreadable });
    };
    let setting = |value, fidelity| Setting { key, value, source: Source::Line(loc), fidelity };
    if let Some(Restriction::AtLeast(least)) = key.restriction
        && let Value::Int(number) = value
        && number < least
    {
        return Ok(setting(Value::Int(least), Fidelity::Misread));
    }
    if let Some(Restriction::Between(least, most)) = key.restriction
        && let Value::Float(number) = value
        && !(least..=most).contains(&number)
    {
        return Ok(setting(Value::Float(number.clamp(least, most)), Fidelity::Misread));
    }
    // The armors that a short list does not reach keep their factors.
    if key.value_type == ValueType::Verses
        && let Value::Floats(written) = &value
        && let Value::Floats(earlier) = &*object.value(key)
        && written.len() < earlier.len()
    {
        let whole = [written, &earlier[written.len()..]].concat();
        let fidelity = if as_written { Fidelity::Adjusted } else { Fidelity::Misread };
        return Ok(setting(Value::Floats(whole.into()), fidelity));
    }
    // No ground lets a unit go faster than its own speed.
    if object.kind == Kind::Land
        && let Value::Float(speed) = value
        && speed > 1.0
    {
        return Ok(setting(Value::Float(1.0), Fidelity::Misread));
    }
    if !as_written {
        return Ok(setting(value, Fidelity::Misread));
    }
    if let Value::Powerup(written) = &value {
        let whole = completed(written, &object.value(key));
        if whole != **written {
            return Ok(setting(Value::Powerup(Box::new(whole)), Fidelity::Adjusted));
        }
    }
    Ok(setting(value, Fidelity::AsWritten))
}

impl Rules {
    /// The setting that a line makes, or why it makes none.
    pub(super) fn read_line(
        &mut self,
        object: ObjectId,
        key: &'static Key,
        text: &str,
        loc: Loc,
    ) -> Result<Setting, Ignored> {
        if let Some(restriction) = key.restriction
            && let Some(reason) = self.objection(restriction, &self[object], text, loc.layer)
        {
            return Err(reason);
        }
        let dropped_before = self.dropped_names.len();
        let value = match &key.value_type {
            ValueType::Ref(kind) => {
                let length = match key.restriction {
                    Some(Restriction::CutTo(length)) => length,
                    _ => self.engine().limits.reference_length,
                };
                Value::Ref(self.name_type(*kind, value::string(text, length), loc))
            }
            ValueType::Refs(kind) => self.name_types(*kind, text, loc),
            ValueType::Lookup(kinds) => Value::Ref(self.look_up(kinds, text, loc)),
            ValueType::Sound | ValueType::Sounds => {
                return read_sounds(self.media(), key, text, loc);
            }
            ValueType::Prerequisites => self.read_prerequisites(text, loc),
            ValueType::Owners => self.read_owners(text, loc),
            ValueType::ColorScheme if self.color(text).is_none() => {
                return Err(Ignored::Unreadable);
            }
            _ => return read_plain(&self[object], key, text, loc),
        };
        let has_lost_names = self.dropped_names.len() > dropped_before || is_cut(&value, text);
        let fidelity = if has_lost_names { Fidelity::Adjusted } else { Fidelity::AsWritten };
        Ok(Setting { key, value, source: Source::Line(loc), fidelity })
    }

    /// Why a restriction keeps a line from being read, if it does.
    fn objection(
        &self,
        restriction: Restriction,
        object: &Object,
        text: &str,
        layer: LayerId,
    ) -> Option<Ignored> {
        match restriction {
            Restriction::BaseRulesOnly if layer != LayerId::Rules => Some(Ignored::BaseRulesOnly),
            Restriction::LobbyDefault if !layer.spec().sets_lobby_defaults => {
                Some(Ignored::LobbyDefault)
            }
            Restriction::PickedAtStartup if layer != LayerId::Rules => {
                let is_pickable = object.flag(keys::country::MULTIPLAY);
                if value::boolean(text)? == is_pickable { None } else { Some(Ignored::NotPickable) }
            }
            Restriction::SidesDecide if self.is_on_a_side(object) => Some(Ignored::SidesDecide),
            Restriction::SidesDecide if self.find(Kind::Side, text).is_none() => {
                Some(Ignored::NoSuchSide)
            }
            Restriction::NeedsWebby if !object.flag(keys::warhead::WEBBY) => {
                Some(Ignored::NeedsWebby)
            }
            Restriction::ZeroKeeps if value::float(text) == Some(0.0) => Some(Ignored::MeansKeep),
            _ => None,
        }
    }

    fn is_on_a_side(&self, country: &Object) -> bool {
        let mut lists = self.of_kind(Kind::Side).filter_map(|side| self.side_list(side.handle));
        lists.any(|list| list.countries.contains(&country.handle))
    }

    /// The ID of the type that a name finds or creates.
    fn name_type(&mut self, kind: Kind, name: &str, loc: Loc) -> Option<Arc<str>> {
        let found = self.find_or_create(kind, name, Origin::Named(loc))?;
        Some(self[found].id.clone())
    }

    fn name_types(&mut self, kind: Kind, text: &str, loc: Loc) -> Value {
        let mut ids = Vec::new();
        for name in value::items(text) {
            if let Some(id) = self.name_type(kind, name, loc) {
                ids.push(id);
            }
        }
        Value::Names(ids.into())
    }

    /// The ID of the type that a name finds. An unknown name is dropped.
    fn look_up(&mut self, kinds: &[Kind], name: &str, loc: Loc) -> Option<Arc<str>> {
        if let Some(found) = self.find_among(kinds, name) {
            return Some(found.id.clone());
        }
        self.drop_name(loc, kinds[0], name);
        None
    }

    fn read_prerequisites(&mut self, text: &str, loc: Loc) -> Value {
        let groups = self.engine().quirks.prerequisite_groups;
        let mut names = Vec::new();
        for name in value::items(text) {
            if let Some(group) = groups.iter().find(|group| group.word.eq_ignore_ascii_case(name)) {
                names.push(group.word.into());
            } else if let Some(id) = self.look_up(&[Kind::Building], name, loc) {
                names.push(id);
            }
        }
        Value::Names(names.into())
    }

    /// The engine holds them as a set of bits, so they come out once each, in the countries' order.
    fn read_owners(&mut self, text: &str, loc: Loc) -> Value {
        let room = self.engine().limits.owners;
        let mut owners = Vec::new();
        for name in value::items(text) {
            match self.country(name) {
                Some(country) if country.position < room => owners.push(country.handle),
                _ => self.drop_name(loc, Kind::Country, name),
            }
        }
        owners.sort_unstable();
        owners.dedup();
        Value::Names(owners.into_iter().map(|country| self[country].id.clone()).collect())
    }

    /// Notes a name that finds nothing.
    pub(super) fn drop_name(&mut self, loc: Loc, kind: Kind, name: &str) {
        let far_back = self.dropped_names.iter().nth_back(DROPPED_NAMES_PER_LINE);
        let has_enough = far_back.is_some_and(|earlier| earlier.loc == loc);
        if !value::is_none(name) && !has_enough {
            self.dropped_names.push(DroppedName { loc, kind, name: name.into() });
        }
    }
}
