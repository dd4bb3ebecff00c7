//! The tech tree, and who beats whom.

use rulestack::engine::Kind;
use rulestack::insight::balance::{Fighter, Matchup, NoStrike, Outcome};
use rulestack::model::game::{LayerId, Mode};
use serde_json::{Value, json};

use crate::common::{Mod, analysis};

pub(crate) fn tech_entry(game: &Mod, house: &str, id: &str) -> Value {
    let answer = game.json(&format!("tech --house {house}"));
    answer["types"].as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap().clone()
}

#[test]
fn a_unit_needs_its_factory_and_all_that_that_needs() {
    let game = Mod::sample();
    let entry = tech_entry(&game, "Meridian", "BULWARK");
    assert_eq!(entry["needs"], json!(["YARD", "REACTOR", "REFINERY", "MBARRACKS", "MWORKS"]));
    assert_eq!(entry["credits"], 300 + 2000 + 300 + 2000 + 850);
    assert_eq!(tech_entry(&game, "Cinder", "BULWARK")["buildable"], false);
}

#[test]
fn of_a_group_the_cheapest_way_counts_and_not_the_cheapest_building() {
    let game = Mod::sample();
    game.ok("set RULES.INI General PrerequisiteRadar MAST,MTOWER,MPAD");
    game.ok("set RULES.INI MPAD Prerequisite MAST");
    game.ok("set RULES.INI MTOWER Cost 700");
    let needs = tech_entry(&game, "Meridian", "HOWITZER")["needs"].to_string();
    assert!(
        needs.contains("MTOWER") && !needs.contains("MAST") && !needs.contains("MPAD"),
        "{needs}"
    );
}

/// Two vehicles with the same gun, after some more lines.
fn matchup(lines: &str) -> Matchup {
    let rules = "[VehicleTypes]|0=A|1=B|[Gun]|Damage=10|ROF=15|Range=5|Projectile=Shot|Warhead=Hit|[Shot]|AG=yes|[Hit]|\
         Verses=100%,100%,100%,100%,100%|[A]|Cost=100|Strength=100|Primary=Gun|[B]|Cost=100|Strength=100|Primary=Gun";
    let analysis =
        analysis(Mode::Skirmish, &[(LayerId::Rules, rules), (LayerId::Multiplayer, lines)]);
    let rules = analysis.rules();
    let [a, b] = ["A", "B"]
        .map(|id| Fighter::of(rules, Mode::Skirmish, rules.find(Kind::Vehicle, id).unwrap()));
    a.against(&b)
}

#[test]
fn numbers_count_twice_and_strength_once() {
    let score = |lines| (matchup(lines).outcome.score().unwrap() * 1000.0).round();
    assert_eq!(score("[A]|Cost=100"), 0.0);
    // The square root of 1 - 1/2, and of 1 - 1/4.
    assert_eq!(score("[A]|Strength=200"), 707.0);
    assert_eq!(score("[A]|Cost=50"), 866.0);
    assert_eq!(score("[B]|Cost=50"), -866.0);
}

#[test]
fn a_unit_that_cannot_hit_loses_all() {
    let unarmed = matchup("[A]|Primary=none");
    assert_eq!((unarmed.ours, unarmed.outcome.score()), (Err(NoStrike::CannotHit), Some(-1.0)));
    assert_eq!(matchup("[Hit]|Verses=0%,0%,0%,0%,0%|[Shot]|AG=no").outcome, Outcome::NoFight);
}
