//! Figures over a whole game: every unit's worth for its cost, and every base plan.

use std::sync::Arc;

use super::{Circumstances, Defense, Profile, WarFactory};
use crate::engine::{Kind, keys};
use crate::insight::picture::Face;
use crate::model::analysis::Analysis;
use crate::model::rules::Object;
use crate::model::rules::Rules;

/// What a unit's cost is held against.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    /// Its hit points.
    #[default]
    Strength,
    /// Its damage per second.
    Damage {
        /// A position in [`crate::engine::ARMORS`].
        armor: usize,
    },
}

/// What a unit costs in one scenario, and what it gives for that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    /// In credits, as its owner pays.
    pub cost: f64,
    /// By the [`Measure`].
    pub amount: f64,
}

impl Worth {
    fn of(analysis: &Analysis, id: &str, measure: Measure) -> Option<Worth> {
        let rules = analysis.rules();
        let unit = rules.find_among(&Kind::UNITS, id)?;
        let profile = Profile::of(rules, analysis.scenario.mode, unit, Circumstances::default());
        let amount = match measure {
            Measure::Strength => unit.int(keys::techno::STRENGTH).into(),
            Measure::Damage { armor } => profile.damage_per_second(armor)?,
        };
        Some(Worth { cost: profile.price.into(), amount })
    }
}

/// One unit's worth on both sides of a comparison.
pub struct UnitWorth {
    /// The unit's ID.
    pub id: Arc<str>,
    /// Its display name.
    pub name: String,
    /// Its picture, and its first owner's colour.
    pub face: Option<Face>,
    /// The name of the side that may own it, if only one may.
    pub side: Option<String>,
    /// On the first side. A unit that cannot be measured there counts as unchanged.
    pub before: Worth,
    /// On the second side.
    pub after: Worth,
}

fn only_side(rules: &Rules, unit: &Object) -> Option<String> {
    let mut sides = rules.owners(unit).filter_map(|owner| rules.side_of(owner));
    let first = sides.next()?;
    if sides.all(|side| side.handle == first.handle) { Some(first.name().into()) } else { None }
}

impl UnitWorth {
    /// Every unit of `after` that is wanted and can be measured.
    pub fn all(
        before: &Analysis,
        after: &Analysis,
        measure: Measure,
        is_wanted: impl Fn(&Object) -> bool,
    ) -> Vec<UnitWorth> {
        let mut units = Vec::new();
        for unit in after.rules().of_kinds(&Kind::UNITS).filter(|unit| is_wanted(unit)) {
            let Some(worth) = Worth::of(after, &unit.id, measure) else { continue };
            units.push(UnitWorth {
                id: unit.id.clone(),
                name: unit.name().into(),
                face: Face::of(after.rules(), unit, None),
                side: only_side(after.rules(), unit),
                before: Worth::of(before, &unit.id, measure).unwrap_or(worth),
                after: worth,
            });
        }
        units
    }

    /// Whether the sides differ.
    pub fn has_changed(&self) -> bool {
        self.before != self.after
    }
}

/// What the computer makes of the rules when it plans a base.
pub struct BasePlan {
    /// One for each house.
    pub factories: Vec<WarFactory>,
    /// Every building that is flagged as a base defense.
    pub defenses: Vec<Defense>,
}

impl BasePlan {
    /// The plan in one scenario.
    pub fn of(analysis: &Analysis) -> BasePlan {
        let rules = analysis.rules();
        let layers = analysis.game.slot_ids(analysis.scenario.layers()).collect();
        BasePlan {
            factories: WarFactory::of_each_house(&analysis.game, rules, analysis.scenario.mode),
            defenses: Defense::all(rules, &layers),
        }
    }
}
