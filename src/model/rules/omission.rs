//! Keys that do not carry over: a file that has the section changes them even by leaving them out.

use super::{Object, ObjectId, Rules, Source};
use crate::engine::{Key, Kind, Lifetime, Value};
use crate::model::game::{LayerSet, Loc};

/// Each takes its `[General]` default while it stands at 0.
const THREAT_COEFFICIENTS: [(&str, &str); 5] = [
    ("MyEffectivenessCoefficient", "MyEffectivenessCoefficientDefault"),
    ("TargetEffectivenessCoefficient", "TargetEffectivenessCoefficientDefault"),
    ("TargetSpecialThreatCoefficient", "TargetSpecialThreatCoefficientDefault"),
    ("TargetStrengthCoefficient", "TargetStrengthCoefficientDefault"),
    ("TargetDistanceCoefficient", "TargetDistanceCoefficientDefault"),
];

fn keys_that_lose_their_fraction(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Building => &["LightIntensity", "LightRedTint", "LightGreenTint", "LightBlueTint"],
        Kind::AudioVisual => &["ExtraUnitLight", "ExtraInfantryLight", "ExtraAircraftLight"],
        Kind::General => &["IonLightningFrequency"],
        _ => &[],
    }
}

fn forced_values(object: &Object) -> Vec<(&'static str, Value)> {
    let mut forced = match (object.kind, &*object.id) {
        (Kind::Building, "GAFSDF" | "GAWALL" | "NAWALL") => {
            vec![("Cost", Value::Int(250)), ("GuardRange", Value::Int(5 * 256))]
        }
        (Kind::Building, "NAFNCE" | "NAPOST") => vec![("BaseNormal", Value::Bool(false))],
        (Kind::Infantry, "E2") => vec![("Explodes", Value::Bool(true))],
        _ => Vec::new(),
    };
    if object.kind == Kind::Infantry && (object.flag("C4") || object.flag("Engineer")) {
        forced.push(("Infiltrate", Value::Bool(true)));
    }
    forced
}

impl Rules {
    /// `first_new` is where this file's assignments begin in the object's log.
    pub(super) fn apply_omissions(&mut self, handle: ObjectId, first_new: usize, header: Loc) {
        for (key, value) in self.values_when_omitted(&self[handle], header) {
            let object = &self[handle];
            let is_written = object.log[first_new..].iter().any(|setting| setting.key == key);
            let counts_as_omitted =
                !is_written || key.name == "AARate" && object.float("AARate") == 0.0;
            // A persistent key is protected from leaks by a reset even where that changes nothing.
            let matters = || {
                object.kind.lifetime() == Lifetime::Persistent
                    || object.setting(key).is_some()
                    || *object.value(key) != value
            };
            if counts_as_omitted && matters() {
                self.assign(handle, key.name, value, Source::Omission(header));
            }
        }
        for (key, value) in forced_values(&self[handle]) {
            if *self[handle].value(self[handle].key(key)) != value {
                self.assign(handle, key, value, Source::Forced(header));
            }
        }
    }

    fn values_when_omitted(&self, object: &Object, header: Loc) -> Vec<(&'static Key, Value)> {
        let default = |key: &'static Key| (key, key.default.clone());
        let copy_of = |key, other| (object.key(key), object.value(object.key(other)).into_owned());
        let mut values = match object.kind {
            Kind::Warhead => vec![default(object.key("Verses"))],
            Kind::Difficulty => Key::of(Kind::Difficulty).map(default).collect(),
            Kind::AudioVisual => vec![default(object.key("IceCrackSounds"))],
            Kind::Mission => vec![copy_of("AARate", "Rate")],
            Kind::Projectile => vec![copy_of("Splits", "Airburst"), default(object.key("Image"))],
            Kind::Powerups => {
                let number = |key| {
                    if let Value::Powerup(fields) = &*object.value(key) { fields.2 } else { None }
                };
                Key::of(Kind::Powerups)
                    .map(|key| {
                        (key, Value::Powerup(Box::new((0, Some("NONE".into()), number(key)))))
                    })
                    .collect()
            }
            kind if Kind::TECHNOS.contains(&kind) => {
                self.techno_values_when_omitted(object, header)
            }
            _ => Vec::new(),
        };
        for key in keys_that_lose_their_fraction(object.kind).iter().map(|name| object.key(name)) {
            if let Value::Float(number) = *object.value(key)
                && number.fract() != 0.0
            {
                values.push((key, Value::Float(number.trunc())));
            }
        }
        values
    }

    fn techno_values_when_omitted(
        &self,
        object: &Object,
        header: Loc,
    ) -> Vec<(&'static Key, Value)> {
        let was_cyborg = || {
            *object.value_after(object.key("Cyborg"), LayerSet::before(header.layer))
                == Value::Bool(true)
        };
        let collateral = match object.kind {
            Kind::Infantry if was_cyborg() => 0.33,
            Kind::Infantry => 0.66,
            _ => 1.0,
        };
        let mut values = Vec::with_capacity(6);
        values.push((object.key("CollateralDamageCoefficient"), Value::Float(collateral)));
        for (key, default) in
            THREAT_COEFFICIENTS.into_iter().filter(|(key, _)| object.float(key) == 0.0)
        {
            let default = self.global(Kind::General).float(default);
            values.extend((default != 0.0).then(|| (object.key(key), Value::Float(default))));
        }
        values
    }
}
