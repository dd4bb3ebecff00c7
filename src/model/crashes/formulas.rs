//! The tests of a crash that relate several values.

use rustc_hash::FxHashSet;

use super::Search;
use crate::engine::crashes::{Formula, locomotors};
use crate::engine::keys::{
    ai, building, country, general, particle, particle_system, side, super_weapon, techno,
    voxel_anim,
};
use crate::engine::{Kind, KnownKey, Value};
use crate::model::rules::Object;

/// The engine ignores any other text in `Locomotor`.
fn is_class_id(text: &str) -> bool {
    const SHAPE: &str = "{00000000-0000-0000-0000-000000000000}";
    text.len() == SHAPE.len()
        && text.bytes().zip(SHAPE.bytes()).all(|(byte, wanted)| match wanted {
            b'0' => byte.is_ascii_hexdigit(),
            _ => byte == wanted,
        })
}

/// As the engine stores a number that it keeps in one byte.
fn low_byte(object: &Object, key: KnownKey) -> Option<u8> {
    if let Value::Int(number) = *object.value_of(key) { Some(number as u8) } else { None }
}

/// The particles that a system makes, each followed by its `NextParticle`.
struct Chain<'a> {
    particles: Vec<&'a Object>,
    /// Whether the last one's successor is among them.
    loops: bool,
}

impl<'a> Search<'a> {
    #[expect(clippy::too_many_lines, reason = "it is a table")]
    pub(super) fn holds(&self, formula: Formula, object: &Object, key: KnownKey) -> bool {
        let rules = self.rules;
        match formula {
            Formula::WeakerThanRepairStep => {
                let step = rules.global(Kind::General).int(general::REPAIR_STEP);
                object.int(techno::STRENGTH) < step.saturating_abs()
            }
            Formula::SpotlightRadiiClose => {
                let movement = object.int(general::SPOTLIGHT_MOVEMENT_RADIUS);
                movement.abs_diff(object.int(general::SPOTLIGHT_LOCATION_RADIUS)) < 10
            }
            Formula::UnknownLocomotor => {
                let text = object.text(techno::LOCOMOTOR);
                !locomotors::ALL.iter().any(|known| known.eq_ignore_ascii_case(text))
                    && is_class_id(text)
            }
            Formula::FewerMaximumsThanDebris => {
                object.ints(techno::DEBRIS_MAXIMUMS).len()
                    < object.names(techno::DEBRIS_TYPES).len()
            }
            Formula::DebrisMaximumMinusOne => {
                let maximums = object.ints(techno::DEBRIS_MAXIMUMS).iter();
                maximums.take(object.names(techno::DEBRIS_TYPES).len()).any(|&most| most == -1)
            }
            Formula::HasPlumeOffset => object.ints(techno::NATURAL_PARTICLE_LOCATION) != [0, 0, 0],
            Formula::PlugsIntoWallTower => {
                let tower = rules.global(Kind::General).reference(general::WALL_TOWER);
                tower.is_some_and(|id| {
                    id.eq_ignore_ascii_case(object.text(building::POWERS_UP_BUILDING))
                })
            }
            Formula::OnlyForElites => {
                let is_carried_as = |slot| {
                    let mut carried =
                        rules.of_kinds(&Kind::TECHNOS).filter_map(|unit| rules.follow(unit, slot));
                    carried.any(|weapon| weapon.handle == object.handle)
                };
                is_carried_as(techno::ELITE)
                    && !is_carried_as(techno::PRIMARY)
                    && !is_carried_as(techno::SECONDARY)
            }
            Formula::TakesPlugs => rules.of_kind(Kind::Building).any(|plug| {
                plug.text(building::POWERS_UP_BUILDING).eq_ignore_ascii_case(&object.id)
            }),
            Formula::NoWeaponAt(position) => {
                let listed = rules.at(Kind::SuperWeapon, position);
                listed.is_none_or(|listed| listed.reference(super_weapon::WEAPON_TYPE).is_none())
            }
            Formula::NoOwnableGate => self.lacks_a_gate(object, key),
            Formula::ZVelocitiesCross => {
                let gap = object.float(voxel_anim::MIN_Z_VEL) - object.float(voxel_anim::MAX_Z_VEL);
                0.0 < gap && gap < 2.0
            }
            Formula::SpinsCross => {
                let least = object.float(voxel_anim::MIN_ANGULAR_VELOCITY);
                let gap = (least - object.float(voxel_anim::MAX_ANGULAR_VELOCITY)).to_radians();
                0.0 < gap && gap < 2.0
            }
            Formula::OutlivesFirstFrame => {
                let interval = f64::from(object.int(particle_system::SPAWN_FRAMES));
                object.float(particle_system::SPAWN_CUTOFF)
                    >= interval + object.float(particle_system::SLOWDOWN)
            }
            Formula::ByteIsZero => low_byte(object, key) == Some(0),
            Formula::AmongLastThree => self
                .named(object, key)
                .is_some_and(|named| named.position + 3 >= rules.of_kind(named.kind).len()),
            Formula::ByteIsZeroOrMinusOne => matches!(low_byte(object, key), Some(0 | u8::MAX)),
            Formula::ByteIsMinusOne => low_byte(object, key) == Some(u8::MAX),
            Formula::HasStatesToGo => {
                object.int(particle::START_STATE_AI) < object.int(particle::END_STATE_AI)
            }
            Formula::NarrowParticleWithSuccessor => {
                self.chain(object).particles.into_iter().any(is_narrow_with_successor)
            }
            Formula::SuccessorsLoop => self.chain(object).loops,
            Formula::HarmfulFlameAsSuccessor => {
                self.chain(object).particles.into_iter().skip(1).any(is_harmful_flame)
            }
            Formula::NamesNoAnimation => match &*object.value_of(key) {
                Value::Text(id) | Value::Ref(Some(id)) => rules.find(Kind::Animation, id).is_none(),
                _ => true,
            },
            Formula::IsFirst => object.position == 0,
        }
    }

    fn chain(&self, system: &Object) -> Chain<'a> {
        let mut particles = Vec::new();
        let mut seen = FxHashSet::default();
        let mut next = self.named(system, particle_system::HOLDS_WHAT);
        while let Some(current) = next {
            if !seen.insert(current.handle) {
                return Chain { particles, loops: true };
            }
            particles.push(current);
            next = self.named(current, particle::NEXT_PARTICLE);
        }
        Chain { particles, loops: false }
    }

    /// Whether a playable country builds walls and may own none of the gates in a list of `[AI]`.
    fn lacks_a_gate(&self, ai_section: &Object, gates: KnownKey) -> bool {
        let may_own_any = |country: &Object, list: KnownKey| {
            let Some(listed) = ai_section.setting_of(list) else { return false };
            self.rules
                .targets(listed)
                .any(|building| building.names(techno::OWNER).contains(&country.id))
        };
        self.rules.of_kind(Kind::Country).any(|country| {
            country.flag(country::MULTIPLAY)
                && self.rules.side_of(country).is_none_or(|side| side.flag(side::AI_BUILDS_WALLS))
                && may_own_any(country, ai::CONCRETE_WALLS.into())
                && !may_own_any(country, gates)
        })
    }
}

/// Only `<none>` is no successor. Any other name that is not known makes a blank one.
fn is_narrow_with_successor(particle: &Object) -> bool {
    let successor = particle.text(particle::NEXT_PARTICLE);
    (0..8).contains(&particle.int(particle::RADIUS))
        && !successor.is_empty()
        && !successor.eq_ignore_ascii_case("<none>")
}

fn is_harmful_flame(particle: &Object) -> bool {
    particle.text(particle::BEHAVES_LIKE).eq_ignore_ascii_case("Fire")
        && particle.int(particle::DAMAGE) != 0
}
