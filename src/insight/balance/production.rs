//! Prices and build times.

use super::Circumstances;
use crate::engine::{Kind, keys};
use crate::model::game::Mode;
use crate::model::rules::{Object, Rules};

/// Production advances in this many steps, each a whole number of frames.
const STEPS: i32 = 54;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseFactors {
    pub firepower: f64,
    pub armor: f64,
    pub reload: f64,
    pub cost: f64,
    pub build_time: f64,
}

impl HouseFactors {
    /// For a human player of the type's first owner. A campaign leaves the country's part out.
    pub fn of_owner(rules: &Rules, object: &Object, mode: Mode) -> HouseFactors {
        let normal =
            rules.find(Kind::Difficulty, "Normal").filter(|section| !section.read_in.is_empty());
        let country = object
            .names(keys::techno::OWNER)
            .first()
            .and_then(|id| rules.find(Kind::Country, id))
            .filter(|_| mode == Mode::Skirmish);
        let factor = |of_difficulty, of_country| {
            normal.map_or(1.0, |found| found.float(of_difficulty))
                * country.map_or(1.0, |found| found.float(of_country))
        };
        HouseFactors {
            firepower: factor(keys::difficulty::FIRE_POWER, keys::country::FIREPOWER),
            armor: factor(keys::difficulty::ARMOR, keys::country::ARMOR),
            reload: factor(keys::difficulty::ROF, keys::country::ROF),
            cost: factor(keys::difficulty::COST, keys::country::COST),
            build_time: factor(keys::difficulty::BUILD_TIME, keys::country::BUILD_TIME)
                * rules.global(Kind::General).float(keys::general::GAME_SPEED_BIAS),
        }
    }

    pub fn price(&self, object: &Object) -> i32 {
        (f64::from(object.int(keys::techno::COST)) * self.cost) as i32
    }
}

/// Frames before rounding to whole steps, and frames as they really pass.
pub fn build_frames(
    rules: &Rules,
    object: &Object,
    factors: HouseFactors,
    circumstances: &Circumstances,
) -> (i32, i32) {
    let general = rules.global(Kind::General);
    let power = match circumstances.power {
        1.0.. => 1.0,
        0.75.. => 0.75,
        ratio => ratio.max(0.5),
    };
    let crowding =
        f64::from(circumstances.factories - 1) * general.float(keys::general::MULTIPLE_FACTORY);
    let is_wall = object.kind == Kind::Building && object.flag(keys::building::WALL);
    let mut frames = (f64::from(object.int(keys::techno::COST))
        * general.float(keys::general::BUILD_SPEED)
        * 0.9)
        .trunc();
    frames = (frames * factors.build_time).trunc();
    frames = (frames / power.max(general.float(keys::general::MIN_PRODUCTION_SPEED))).trunc();
    frames = if crowding > 0.0 { (frames * (1.0 / crowding)).trunc() } else { frames };
    frames = if is_wall {
        (frames * general.float(keys::general::WALL_BUILD_SPEED_COEFFICIENT)).trunc()
    } else {
        frames
    };
    (frames as i32, STEPS * (frames as i32 / STEPS).clamp(1, 255))
}
