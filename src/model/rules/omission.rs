//! Keys that do not carry over: a file that has the section changes them even by leaving them out.

use super::{Object, ObjectId, Rules, Source};
use crate::engine::quirks::{Omission, Restriction};
use crate::engine::{Key, Kind, KnownKey, Lifetime, Powerup, Value, keys};
use crate::format::ini::Section;
use crate::model::game::{LayerId, LayerSet, Loc};

/// The value that a key gets if a section leaves it out.
struct Reset {
    key: &'static Key,
    value: Value,
}

impl Rules {
    /// `first_new` is where this file's settings begin in the object's log.
    pub(super) fn apply_omissions(
        &mut self,
        handle: ObjectId,
        first_new: usize,
        section: Section<'_>,
        header: Loc,
    ) {
        let engine = self.engine();
        let kind = self[handle].kind;
        let mut resets = Vec::new();
        for omission in engine.quirks.omissions {
            if omission.applies_to(kind) {
                self.add_resets(omission, &self[handle], header.layer, &mut resets);
            }
        }
        for Reset { key, value } in resets {
            let object = &self[handle];
            let is_written = object.log[first_new..].iter().any(|setting| setting.key == key);
            let is_void = key.restriction == Some(Restriction::ZeroIsOmitted)
                && *object.value(key) == Value::Float(0.0);
            let is_kept =
                key.restriction == Some(Restriction::ZeroKeeps) && section.get(key.name).is_some();
            if is_kept || (is_written && !is_void) {
                continue;
            }
            // A persistent key is protected from leaks by a reset even where that changes nothing.
            let matters = engine.lifetime(kind) == Lifetime::Persistent
                || object.setting(key).is_some()
                || *object.value(key) != value;
            if matters {
                self.assign(handle, key, value, Source::Omission(header));
            }
        }
    }

    pub(super) fn apply_implications(&mut self, handle: ObjectId, header: Loc) {
        for implication in self.engine().quirks.implications {
            let object = &self[handle];
            if implication.flag.untyped.kinds.contains(&object.kind)
                && object.flag(implication.flag)
                && object.flag(implication.key) != implication.value
                && let Some(key) = object.key(implication.key)
            {
                self.assign(handle, key, Value::Bool(implication.value), Source::Forced(header));
            }
        }
    }

    fn add_resets(
        &self,
        omission: &Omission,
        object: &Object,
        layer: LayerId,
        resets: &mut Vec<Reset>,
    ) {
        let mut add = |known: KnownKey, value: Value| {
            if let Some(key) = object.key(known) {
                resets.push(Reset { key, value });
            }
        };
        match *omission {
            Omission::Resets(known) => {
                if let Some(key) = object.key(known) {
                    resets.push(Reset { key, value: key.default.clone() });
                }
            }
            Omission::ResetsAll(kind) => {
                for key in self.engine().keys_of(kind) {
                    resets.push(Reset { key, value: key.default.clone() });
                }
            }
            Omission::Copies { key, from } => add(key, object.value_of(from).into_owned()),
            Omission::DropsFraction(key) => {
                let number = object.float(key);
                if number.fract() != 0.0 {
                    add(key.into(), Value::Float(number.trunc()));
                }
            }
            Omission::FillsZero { key, from } => {
                if object.float(key) == 0.0 {
                    let default = self.global(Kind::General).float(from);
                    if default != 0.0 {
                        add(key.into(), Value::Float(default));
                    }
                }
            }
            Omission::Becomes(key, number) => add(key.into(), Value::Float(number)),
            Omission::PicksSpeedType => {
                if object.word(keys::vehicle::SPEED_TYPE) == "none" {
                    let crushes = object.flag(keys::techno::CRUSHER);
                    add(
                        keys::vehicle::SPEED_TYPE.into(),
                        Value::Word(if crushes { "Track" } else { "Wheel" }),
                    );
                }
            }
            Omission::EmptiesCrates => {
                for key in self.engine().keys_of(Kind::Powerups) {
                    let number = object.value(key).crate_number();
                    let empty = Powerup { share: 0, animation: Some("NONE".into()), number };
                    resets.push(Reset { key, value: Value::Powerup(Box::new(empty)) });
                }
            }
            Omission::ResetsCollateralDamage { cyborg, infantry, others } => {
                let coefficient = match object.kind {
                    Kind::Infantry if was_cyborg(object, layer) => cyborg,
                    Kind::Infantry => infantry,
                    _ => others,
                };
                add(keys::techno::COLLATERAL_DAMAGE_COEFFICIENT.into(), Value::Float(coefficient));
            }
        }
    }
}

/// The reset comes before the section's own keys are read.
fn was_cyborg(infantry: &Object, layer: LayerId) -> bool {
    *infantry.value_of_after(keys::infantry::CYBORG, LayerSet::before(layer)) == Value::Bool(true)
}
