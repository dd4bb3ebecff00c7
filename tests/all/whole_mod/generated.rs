//! A small mod of random shape, with references of every kind between all its files.

use std::fmt::Write;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::MISSION;
use crate::common::Mod;

pub(super) const MAPS: [&str; 6] =
    ["one.map", "hard.map", "two.map", "arena.mpr", "SAVED.INI", "INI/Map Code/Default.ini"];

pub(super) struct Dice(TestRng);

impl Dice {
    pub(super) fn new(seed: u64) -> Dice {
        Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    pub(super) fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub(super) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

fn listing(registry: &str, prefix: &str, count: usize, first_key: usize) -> String {
    let rows = (0..count).map(|number| format!("{}={prefix}{number}|", first_key + number));
    format!("[{registry}]|{}", rows.collect::<String>())
}

fn rules(dice: &mut Dice) -> String {
    let mut text = "[Houses]|0=North|1=South|2=Wild|[Sides]|North=North|South=South|\
        [North]|Name=Northerners|[South]|Name=Southerners|[Wild]|Name=Wildlife|[AI]|BuildPower=BLD1|"
        .to_owned();
    text += &listing("BuildingTypes", "BLD", 6, 0);
    text += &listing("VehicleTypes", "VEH", 4, 0);
    for (prefix, count) in [("BLD", 6), ("VEH", 4)] {
        for number in 0..count {
            let owner = dice.pick(&["North", "Southerners", "North,South"]);
            let (gun, needs) = (dice.below(6), dice.below(6));
            let keys =
                format!("Primary=GUN{gun}|Prerequisite=BLD{needs}|Owner={owner}|TechLevel=1");
            write!(text, "[{prefix}{number}]|Cost={}|{keys}|", 100 + number).unwrap();
        }
    }
    for number in 0..6 {
        let (shot, head) = (dice.below(3), dice.below(3));
        write!(text, "[GUN{number}]|Damage=1{number}|Projectile=SHOT{shot}|Warhead=HEAD{head}|")
            .unwrap();
    }
    for number in 0..3 {
        write!(text, "[SHOT{number}]|ROT=1{number}|[HEAD{number}]|Verses=9{number}%,1%,2%,3%,4%|")
            .unwrap();
    }
    text
}

/// Two task forces, scripts, teams and triggers. Positions reach up to `teams` in the team list.
fn ai(dice: &mut Dice, prefix: &str, teams: usize, first_key: usize) -> String {
    let mut text = listing("TaskForces", &format!("{prefix}_TF"), 2, first_key);
    text += &listing("ScriptTypes", &format!("{prefix}_SC"), 2, first_key);
    text += &listing("TeamTypes", &format!("{prefix}_TM"), 2, first_key);
    let mut triggers = "[AITriggerTypes]|".to_owned();
    for number in 0..2 {
        let unit = dice.below(3);
        write!(text, "[{prefix}_TF{number}]|0=5,VEH{unit}|1=2,VEH3|").unwrap();
        let building = 131_072 + dice.below(6);
        let (team, script, house) = (dice.below(teams), dice.below(2), dice.below(3));
        write!(
            text,
            "[{prefix}_SC{number}]|0=46,{building}|1=18,{team}|2=17,{script}|3=20,{house}|"
        )
        .unwrap();
        let owner = *dice.pick(&[prefix, "G"]);
        let links =
            format!("TaskForce={owner}_TF{}|Script={prefix}_SC{}", dice.below(2), dice.below(2));
        let house = dice.pick(&["North", "Southerners"]);
        write!(
            text,
            "[{prefix}_TM{number}]|Name={prefix} team {number}|Max=1|House={house}|{links}|"
        )
        .unwrap();
        let team = dice.pick(&[format!("{prefix}_TM{number}"), format!("G team {number}")]).clone();
        let rest = format!(
            "0,BLD{},0100000003000000,30,10,60,1,0,{},0,<none>,1,1,1",
            dice.below(6),
            dice.below(3)
        );
        write!(triggers, "{prefix}_TR{number}=Go {number},{team},<all>,1,{rest}|").unwrap();
    }
    text + &triggers
}

fn map_rows(dice: &mut Dice, prefix: &str, teams: usize) -> String {
    let mut below = |limit| dice.below(limit);
    let events = format!("3,32,0,{},20,0,{},9,0,{}", below(6), below(4), below(3));
    let mut actions = "5".to_owned();
    let team = format!("G_TM{}", below(2));
    for (number, kind, parameter) in [
        (42, 0, below(3).to_string()),
        (4, 1, below(teams).to_string()),
        (7, 1, team),
        (70, 3, below(2).to_string()),
        (37, 0, below(3).to_string()),
    ] {
        write!(actions, ",{number},{kind},{parameter},0,0,0,0,A").unwrap();
    }
    format!(
        "[Triggers]|{prefix}=North,<none>,Start,0,1,1,1,0|[Events]|{prefix}={events}|\
         [Actions]|{prefix}={actions}|[Tags]|{prefix}_A=0,A,{prefix}|{prefix}_B=0,B,{prefix}|\
         [Structures]|{prefix}=South,BLD{},256,5,5,0,None,1,0,1,0,0,None,None,None,0,0|\
         [VEH{}]|Secondary=GUN{}|[AITriggerTypesEnable]|G_TR{}=yes|",
        below(6),
        below(4),
        below(6),
        below(2)
    )
}

pub(super) fn generate(dice: &mut Dice) -> Mod {
    let houses = "[Houses]|0=North|1=South|2=Wild|3=Rebels|";
    let mut mission = |prefix| {
        format!("{MISSION}{houses}{}{}", ai(dice, prefix, 4, 0), map_rows(dice, prefix, 4))
    };
    // The two missions have the same IDs, as copies of a map do.
    let (one, two, saved) = (mission("M"), mission("M"), mission("I"));
    let derived = format!("{}{}[M_TF0]|0=9,VEH0|", ai(dice, "H", 6, 2), map_rows(dice, "H", 6));
    super::game(&[
        ("RULES.INI", &rules(dice)),
        (
            "FIRESTRM.INI",
            "[BuildingTypes]|0=FSB|[FSB]|Cost=7|Primary=FSG|[FSG]|Damage=7|[VEH0]|Cost=8",
        ),
        ("MPLAYER.INI", "[HEAD0]|Verses=5%,5%,5%,5%,5%|[BLD2]|Cost=9"),
        ("AI.INI", &ai(dice, "G", 2, 0)),
        ("AIFS.INI", &(ai(dice, "F", 4, 0) + "[F_SC0]|4=46,6")),
        ("one.map", &one),
        ("hard.map", &format!("[INISystem]|BasedOn=one.map|{derived}")),
        ("two.map", &two),
        ("SAVED.INI", &saved),
        ("arena.mpr", &format!("{}{}", ai(dice, "A", 2, 0), map_rows(dice, "A", 2))),
        ("INI/Map Code/Default.ini", &map_rows(dice, "C", 2)),
    ])
}
