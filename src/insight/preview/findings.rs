//! What is wrong with a computer player, in words, with the evidence and the cure.

use std::sync::Arc;

use enum_map::EnumMap;
use rustc_hash::FxHashSet;

use super::eligibility::fill_obstacles;
use super::groups::{Group, Grouping, ShareQuestion};
use super::opening::enemy;
use super::{Drawn, Obstacle, Player, Reason, Shortfall, Situation, Stage};
use crate::engine::{Difficulty, Kind, keys};
use crate::model::ai::{Ai, AiTrigger, duration_text};
use crate::model::analysis::Target;
use crate::model::rules::{Object, ObjectId, Rules};
use crate::model::wording::{percent, plural};

/// Waiting longer than this for an enemy, in seconds, makes a house seem passive.
const LONG_WAIT: i32 = 600;
/// Fewer attacks than this, and players learn them by heart.
const FEW_ATTACKS: usize = 3;
/// A team dominates with at least this share of the draws, and this many times the mean.
const DOMINANT_SHARE: f64 = 0.1;
const DOMINANT_FACTOR: f64 = 2.5;
/// A smaller share of wasted draws is not worth a finding.
const LEAST_WASTE: f64 = 0.005;

/// What a finding is about, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[expect(missing_docs, reason = "each is its own heading")]
pub enum Symptom {
    #[strum(to_string = "Nothing to draw")]
    NothingToDraw,
    #[strum(to_string = "It never attacks")]
    NeverAttacks,
    #[strum(to_string = "A long wait for an enemy")]
    LongWait,
    #[strum(to_string = "One team dominates")]
    Dominance,
    #[strum(to_string = "Wasted draws")]
    Waste,
    #[strum(to_string = "It will repeat itself")]
    FewAttacks,
    #[strum(to_string = "No answer to aircraft")]
    NoAntiAir,
    #[strum(to_string = "Units that it never sends")]
    UnsentUnits,
}

impl Symptom {
    /// A hint may well be the author's choice.
    pub fn is_hint(self) -> bool {
        self >= Symptom::FewAttacks
    }
}

/// Where a finding is cured.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// At a key or an object, which the text names.
    Go(String, Target),
    /// By another share for a team.
    SetShare(Box<ShareQuestion>),
    /// By a new attack, perhaps with the unit of this ID.
    NewAttack(Option<Arc<str>>),
}

/// One thing that is wrong on one difficulty.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What kind of thing.
    pub symptom: Symptom,
    /// The IDs of the countries that it holds for.
    pub houses: Vec<Arc<str>>,
    /// The figures behind it, in a sentence or two.
    pub evidence: String,
    /// The IDs of the units that it is about.
    pub units: Vec<Arc<str>>,
    /// Of the draws that it is about, if it is about any.
    pub share: f64,
    /// The way to the cure.
    pub remedy: Remedy,
}

/// The findings for one player while they are gathered.
struct Diagnosis<'a> {
    player: &'a Player<'a>,
    findings: Vec<Finding>,
}

fn general_key(key: &str) -> Remedy {
    Remedy::Go(format!("Edit {key}"), Target::rules("General", Some(key)))
}

pub(super) fn hits_aircraft(rules: &Rules, unit: &Object) -> bool {
    let mut weapons = [keys::techno::PRIMARY, keys::techno::SECONDARY]
        .into_iter()
        .filter_map(|key| rules.follow(unit, key));
    weapons.any(|weapon| {
        rules
            .follow(weapon, keys::weapon::PROJECTILE)
            .is_some_and(|projectile| projectile.flag(keys::projectile::AA))
    })
}

/// The computer builds its harvesters without any team.
fn needs_team(unit: &Object) -> bool {
    let is_harvester = unit.kind == Kind::Vehicle && unit.flag(keys::vehicle::HARVESTER);
    !is_harvester
}

impl Diagnosis<'_> {
    fn add(&mut self, symptom: Symptom, evidence: String, remedy: Remedy) -> &mut Finding {
        let houses = vec![self.player.country.id.clone()];
        self.findings.push_mut(Finding {
            symptom,
            houses,
            evidence,
            units: Vec::new(),
            share: 0.0,
            remedy,
        })
    }

    fn examine(&mut self) {
        let player = self.player;
        let ai = player.ai;
        // A mission need not use AI triggers at all, which the view says by itself.
        if player.switch.is_some_and(Obstacle::is_final) {
            return;
        }
        let sent: Vec<&AiTrigger> = ai
            .triggers
            .iter()
            .filter(|&(id, _)| player.ever_sends_trigger(id))
            .map(|(_, trigger)| trigger)
            .collect();
        if sent.is_empty() {
            let meant =
                ai.triggers.all().iter().filter(|trigger| player.is_meant_by(trigger)).count();
            let evidence = match meant {
                0 => "No AI trigger is for its side on this difficulty.".into(),
                _ => format!(
                    "It has {}, but none ever brings a team into the field. Odds says what rules each out.",
                    plural(meant, "AI trigger")
                ),
            };
            self.add(Symptom::NothingToDraw, evidence, Remedy::NewAttack(None));
            return;
        }
        self.examine_attacks(sent.iter().filter(|trigger| !ai.is_defensive(trigger)).count());
        self.examine_draws();
        self.examine_units(&sent);
    }

    fn examine_attacks(&mut self, attacks: usize) {
        if attacks == 0 {
            self.add(
                Symptom::NeverAttacks,
                "All its AI triggers are defensive.".into(),
                Remedy::NewAttack(None),
            );
            return;
        }
        if let Some(Shortfall { reachable, needed }) = self.player.defensive_shortfall() {
            let evidence = format!(
                "It wants {needed} defensive teams before it attacks, and can raise {reachable}."
            );
            self.add(
                Symptom::NeverAttacks,
                evidence,
                general_key(keys::general::MINIMUM_AI_DEFENSIVE_TEAMS.name()),
            );
        }
        let enemy = enemy(self.player);
        if let (Some(frames), Some(seconds)) = (enemy.frame, enemy.seconds())
            && seconds > LONG_WAIT
        {
            let evidence = format!(
                "{} is {frames} frames, so it draws no attack for {} unless somebody hurts it.",
                enemy.key,
                duration_text(seconds)
            );
            self.add(Symptom::LongWait, evidence, general_key(enemy.key));
        }
        if attacks < FEW_ATTACKS {
            self.add(
                Symptom::FewAttacks,
                format!("It has only {} to attack with.", plural(attacks, "AI trigger")),
                Remedy::NewAttack(None),
            );
        }
    }

    fn examine_draws(&mut self) {
        let player = self.player;
        let ai = player.ai;
        let situation = Situation::preset(player, Stage::Middle);
        let odds = player.odds(&situation);
        let (wasted, teams): (Vec<Group>, Vec<Group>) =
            odds.by(ai, Grouping::Team).into_iter().partition(|group| group.is_wasted);

        let mean = teams.iter().map(|group| group.chance).sum::<f64>() / teams.len() as f64;
        if let Some(top) = teams.first()
            && top.chance >= DOMINANT_SHARE.max(mean * DOMINANT_FACTOR)
            && let Drawn::Object(team) = top.drawn
        {
            let evidence = format!(
                "{} is in {} of the middle game's draws, through {}. The mean of its {} is {}. It has {}.",
                ai.label(team),
                percent(top.chance),
                plural(top.draws.len(), "AI trigger"),
                plural(teams.len(), "team"),
                percent(mean),
                ai.summary(team)
            );
            let question = ShareQuestion {
                house: player.country.id.clone(),
                difficulty: player.difficulty,
                situation,
                grouping: Grouping::Team,
                id: ai.head(team).id.clone(),
            };
            self.add(Symptom::Dominance, evidence, Remedy::SetShare(Box::new(question))).share =
                top.chance;
        }

        if odds.wasted_share() >= LEAST_WASTE
            && let Some(Group { drawn: Drawn::Object(worst), .. }) = wasted.first()
            && let Some(team) = worst.typed()
            && let Some(&obstacle) = fill_obstacles(ai, team).first()
        {
            let reason = Reason { obstacle, trigger: None };
            let evidence = format!(
                "{} of the middle game's draws bring nothing. For most, {}.",
                percent(odds.wasted_share()),
                reason.message(player)
            );
            let target = reason.target(ai).unwrap_or_else(|| Target::ai(ai, team));
            self.add(Symptom::Waste, evidence, Remedy::Go("Go to the cause".into(), target))
                .share = odds.wasted_share();
        }
    }

    fn examine_units(&mut self, sent: &[&AiTrigger]) {
        let player = self.player;
        let ai = player.ai;
        let rules = &*ai.rules;
        let teams = sent
            .iter()
            .flat_map(|trigger| trigger.distinct_teams())
            .filter(|&team| fill_obstacles(ai, team).is_empty());
        let sent_units: FxHashSet<ObjectId> =
            teams.flat_map(|team| player.units_in(&ai[team])).collect();
        let mut unsent: Vec<&Object> = rules.of_kinds(&Kind::UNITS).collect();
        unsent.retain(|unit| {
            needs_team(unit) && player.can_build(unit) && !sent_units.contains(&unit.handle)
        });

        let is_threat = |aircraft: &Object| {
            aircraft.is_buildable() && aircraft.reference(keys::techno::PRIMARY).is_some()
        };
        if rules.of_kind(Kind::Aircraft).any(is_threat)
            && !sent_units.iter().any(|&unit| hits_aircraft(rules, &rules[unit]))
        {
            let able: Vec<Arc<str>> = unsent
                .iter()
                .filter(|unit| hits_aircraft(rules, unit))
                .map(|unit| unit.id.clone())
                .collect();
            let rest = if able.is_empty() { "Nor can it build one." } else { "It could build:" };
            let evidence = format!(
                "No unit in its teams can fire at aircraft, so that is left to its base defenses. {rest}"
            );
            let remedy = Remedy::NewAttack(able.first().cloned());
            self.add(Symptom::NoAntiAir, evidence, remedy).units = able;
        }

        if let Some(first) = unsent.first() {
            let evidence = format!(
                "It can build {} that none of its teams has:",
                plural(unsent.len(), "unit")
            );
            let finding =
                self.add(Symptom::UnsentUnits, evidence, Remedy::NewAttack(Some(first.id.clone())));
            finding.units = unsent.iter().map(|unit| unit.id.clone()).collect();
        }
    }
}

impl Finding {
    /// For every house of the scenario, the gravest first. What holds for several is told once.
    pub fn all(ai: &Ai) -> EnumMap<Difficulty, Vec<Finding>> {
        let houses = Player::all(ai, Difficulty::Hard);
        EnumMap::from_fn(|level| {
            let mut all = Vec::<Finding>::new();
            for house in &houses {
                let mut diagnosis = Diagnosis { player: &house.at(level), findings: Vec::new() };
                diagnosis.examine();
                for finding in diagnosis.findings {
                    match all.iter_mut().find(|other| {
                        other.evidence == finding.evidence && other.units == finding.units
                    }) {
                        Some(same) => same.houses.extend(finding.houses),
                        None => all.push(finding),
                    }
                }
            }
            all.sort_by(|a, b| a.symptom.cmp(&b.symptom).then(b.share.total_cmp(&a.share)));
            all
        })
    }
}
