//! Who beats whom at equal cost.
//!
//! Two groups of the same price stand in range of each other, and each fires at one enemy at a time.
//! A group's strength then goes with the square of its number (Lanchester's law).

use std::collections::BTreeSet;

use super::{Circumstances, Kill, Profile, WeaponSlot};
use crate::engine::Kind;
use crate::engine::keys;
use crate::model::game::Mode;
use crate::model::rules::{Object, ObjectId, Rules};
use std::sync::Arc;

/// How many of each a unit's page names.
const MOST_COUNTERS: usize = 5;
/// In cells. Less is no advantage worth telling.
const LEAST_RANGE_ADVANTAGE: f64 = 0.5;

/// The positions of the sides whose countries may own a type.
pub fn sides_of(rules: &Rules, object: &Object) -> BTreeSet<usize> {
    rules.owners(object).filter_map(|owner| Some(rules.side_of(owner)?.position)).collect()
}

/// The units that a player of a side can build.
pub fn units_of_side<'a>(rules: &'a Rules, side: &Object) -> Vec<&'a Object> {
    let units = rules.of_kinds(&Kind::UNITS);
    units
        .filter(|unit| unit.is_buildable() && sides_of(rules, unit).contains(&side.position))
        .collect()
}

/// The sides that have any such unit.
pub fn playing_sides(rules: &Rules) -> Vec<&Object> {
    rules.of_kind(Kind::Side).filter(|side| !units_of_side(rules, side).is_empty()).collect()
}

/// A unit with all that its fights depend on.
pub struct Fighter<'a> {
    /// Its figures as a rookie.
    pub profile: Profile<'a>,
}

/// What one unit's better weapon does to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// What it takes.
    pub kill: Kill,
    /// In cells.
    pub range: f64,
}

/// Why a unit has no [`Strike`] against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoStrike {
    /// It is unarmed, cannot aim at it, or does it no damage.
    CannotHit,
    /// It has a weapon that the formula does not cover, in a few words.
    NotRated(&'static str),
}

/// How a fight at equal cost ends for the first of two units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// One group is destroyed.
    Decided {
        /// The share of the winners that is left, which is negative if they are the enemy.
        margin: f64,
        /// `None` where they wear each other down for ever.
        seconds: Option<f64>,
    },
    /// Aircraft run out of ammunition first.
    Sortie {
        /// The share of the other group that they destroy, which is negative if they are the enemy.
        share: f64,
    },
    /// Neither can hit the other.
    NoFight,
    /// The formula does not cover a weapon, for this reason.
    NotRated(&'static str),
}

/// Two units against each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matchup {
    /// What the first does to the second.
    pub ours: Result<Strike, NoStrike>,
    /// And the other way round.
    pub theirs: Result<Strike, NoStrike>,
    /// For the first.
    pub outcome: Outcome,
}

impl<'a> Fighter<'a> {
    /// `mode` decides whether its owner's country counts.
    pub fn of(rules: &'a Rules, mode: Mode, unit: &'a Object) -> Fighter<'a> {
        Fighter { profile: Profile::of(rules, mode, unit, Circumstances::default()) }
    }

    /// Whether it has an ordinary weapon that does more than heal.
    pub fn is_armed(&self) -> bool {
        let mut weapons = [WeaponSlot::Primary, WeaponSlot::Secondary]
            .into_iter()
            .filter_map(|slot| self.profile.weapons[slot].as_ref());
        weapons.any(|armament| armament.weapon.int(keys::weapon::DAMAGE) >= 0)
    }

    fn price(&self) -> f64 {
        self.profile.price.max(1).into()
    }

    fn strike(&self, target: &Object) -> Result<Strike, NoStrike> {
        let mut best = Err(NoStrike::CannotHit);
        for slot in [WeaponSlot::Primary, WeaponSlot::Secondary] {
            let Some(armament) = &self.profile.weapons[slot] else { continue };
            match &armament.attack {
                Ok(attack) => {
                    if let Ok(kill) = attack.kill(target)
                        && !best.is_ok_and(|known: Strike| {
                            known.kill.steady_seconds <= kill.steady_seconds
                        })
                    {
                        best = Ok(Strike { kill, range: attack.range() });
                    }
                }
                // The weapon that cannot be rated may well be the better one.
                Err(reason) if armament.may_hurt(target) => return Err(NoStrike::NotRated(reason)),
                Err(_) => {}
            }
        }
        best
    }

    /// How it fares against another.
    pub fn against(&self, enemy: &Fighter<'_>) -> Matchup {
        let ours = self.strike(enemy.profile.unit);
        let theirs = enemy.strike(self.profile.unit);
        // How many of the enemy there are for each of ours.
        let odds = self.price() / enemy.price();
        let outcome = match (ours, theirs) {
            (Err(NoStrike::NotRated(reason)), _) | (_, Err(NoStrike::NotRated(reason))) => {
                Outcome::NotRated(reason)
            }
            (Err(_), Err(_)) => Outcome::NoFight,
            (Ok(own), Ok(other)) if advantage(own, other, odds) < 1.0 => {
                victory(other, Some(own), 1.0 / odds).reversed()
            }
            (Ok(own), other) => victory(own, other.ok(), odds),
            (Err(_), Ok(other)) => victory(other, None, 1.0 / odds).reversed(),
        };
        Matchup { ours, theirs, outcome }
    }
}

/// The ratio of two groups' strengths, where the second has `odds` times the number.
fn advantage(own: Strike, other: Strike, odds: f64) -> f64 {
    other.kill.steady_seconds / (own.kill.steady_seconds * odds * odds)
}

/// The outcome for the stronger group, whose enemy has `odds` times its number.
fn victory(winner: Strike, loser: Option<Strike>, odds: f64) -> Outcome {
    if let Some(sorties) = winner.kill.sorties
        && sorties * odds > 1.0
    {
        return Outcome::Sortie { share: 1.0 / (sorties * odds) };
    }
    let own_time = winner.kill.steady_seconds;
    let Some(loser) = loser else {
        return Outcome::Decided { margin: 1.0, seconds: Some(own_time * odds) };
    };
    let resistance = (1.0 / advantage(winner, loser, odds)).min(1.0);
    let seconds = resistance.sqrt().atanh() * (own_time * loser.kill.steady_seconds).sqrt();
    Outcome::Decided {
        margin: (1.0 - resistance).sqrt(),
        seconds: if seconds.is_finite() { Some(seconds) } else { None },
    }
}

impl Outcome {
    fn reversed(self) -> Outcome {
        match self {
            Outcome::Decided { margin, seconds } => Outcome::Decided { margin: -margin, seconds },
            Outcome::Sortie { share } => Outcome::Sortie { share: -share },
            Outcome::NoFight | Outcome::NotRated(_) => self,
        }
    }

    /// From -1 for a rout to 1 for a victory without loss.
    pub fn score(self) -> Option<f64> {
        match self {
            Outcome::Decided { margin, .. } => Some(margin),
            Outcome::Sortie { share } => Some(share),
            Outcome::NoFight | Outcome::NotRated(_) => None,
        }
    }
}

impl Matchup {
    /// By how many cells the first outranges the second, where that matters.
    pub fn range_advantage(&self) -> Option<f64> {
        let difference = self.ours.ok()?.range - self.theirs.ok()?.range;
        if difference.abs() < LEAST_RANGE_ADVANTAGE { None } else { Some(difference) }
    }

    /// The [`Self::sentence`], and a clause on what each does to the other.
    pub fn account(&self, ours: &str, theirs: &str) -> [String; 3] {
        let clause = |strike: Result<Strike, NoStrike>, attacker: &str, target: &str| match strike {
            Ok(Strike { kill, range }) => {
                format!("{attacker} kills {target} from {range:.1} cells ({kill})")
            }
            Err(NoStrike::CannotHit) => format!("{attacker} cannot hit {target}"),
            Err(NoStrike::NotRated(_)) => format!("the weapon of {attacker} is not rated"),
        };
        [
            self.sentence(ours, theirs),
            clause(self.ours, ours, theirs),
            clause(self.theirs, theirs, ours),
        ]
    }

    /// The outcome as a sentence, given the two names.
    pub fn sentence(&self, ours: &str, theirs: &str) -> String {
        let (winner, loser) =
            if self.outcome.score() < Some(0.0) { (theirs, ours) } else { (ours, theirs) };
        match self.outcome {
            Outcome::Decided { margin, seconds: Some(seconds) } => {
                format!(
                    "At equal cost {winner} wins in {seconds:.0} s, with {:.0}% left.",
                    100.0 * margin.abs()
                )
            }
            Outcome::Decided { seconds: None, .. } => "At equal cost they are even.".into(),
            Outcome::Sortie { share } => {
                format!(
                    "At equal cost {winner} destroys {:.0}% of {loser} in each sortie.",
                    100.0 * share.abs()
                )
            }
            Outcome::NoFight => "Neither can hit the other.".into(),
            Outcome::NotRated(reason) => format!("Not rated, because of a weapon: {reason}."),
        }
    }
}

/// A unit's best and worst matches among the armed units that its enemies can build.
#[derive(Default)]
pub struct Counters {
    /// Those that beat it, the most clearly first.
    pub beaten_by: Vec<ObjectId>,
    /// Those that it beats, likewise.
    pub beats: Vec<ObjectId>,
}

impl Counters {
    /// An unarmed unit has none, since anything would beat it.
    pub fn of(rules: &Rules, mode: Mode, unit: &Object) -> Counters {
        let own = Fighter::of(rules, mode, unit);
        if !own.is_armed() {
            return Counters::default();
        }
        let own_sides = sides_of(rules, unit);
        let mut scored = Vec::new();
        for other in rules
            .of_kinds(&Kind::UNITS)
            .filter(|other| other.is_buildable() && other.handle != unit.handle)
        {
            let is_only_ours = own_sides.len() == 1 && sides_of(rules, other) == own_sides;
            let enemy = Fighter::of(rules, mode, other);
            if !is_only_ours
                && enemy.is_armed()
                && let Some(score) = own.against(&enemy).outcome.score()
            {
                scored.push((score, other.handle));
            }
        }
        scored.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let losses = scored.iter().take_while(|(score, _)| *score < 0.0);
        let wins = scored.iter().rev().take_while(|(score, _)| *score > 0.0);
        Counters {
            beaten_by: losses.take(MOST_COUNTERS).map(|&(_, enemy)| enemy).collect(),
            beats: wins.take(MOST_COUNTERS).map(|&(_, enemy)| enemy).collect(),
        }
    }
}

/// Each of some units against each of some others, in one scenario.
pub struct MatchupGrid {
    /// Row by row. A unit that the scenario lacks has none.
    cells: Vec<Vec<Option<Matchup>>>,
}

impl MatchupGrid {
    /// The IDs of a side's armed units, the cheapest of each kind first.
    pub fn fighters(rules: &Rules, mode: Mode, side: &Object) -> Vec<Arc<str>> {
        let mut units = units_of_side(rules, side);
        units.retain(|unit| Fighter::of(rules, mode, unit).is_armed());
        units.sort_by_key(|unit| {
            (Kind::UNITS.iter().position(|&kind| kind == unit.kind), unit.int(keys::techno::COST))
        });
        units.iter().map(|unit| unit.id.clone()).collect()
    }

    /// `ours` are the rows.
    pub fn of(rules: &Rules, mode: Mode, ours: &[Arc<str>], theirs: &[Arc<str>]) -> MatchupGrid {
        let fighter =
            |id: &Arc<str>| Some(Fighter::of(rules, mode, rules.find_among(&Kind::UNITS, id)?));
        let enemies: Vec<Option<Fighter<'_>>> = theirs.iter().map(fighter).collect();
        let mut cells = Vec::new();
        for own in ours.iter().map(fighter) {
            cells.push(
                enemies.iter().map(|enemy| Some(own.as_ref()?.against(enemy.as_ref()?))).collect(),
            );
        }
        MatchupGrid { cells }
    }

    /// By positions among the IDs that it was made for.
    pub fn get(&self, row: usize, column: usize) -> Option<&Matchup> {
        self.cells[row][column].as_ref()
    }
}
