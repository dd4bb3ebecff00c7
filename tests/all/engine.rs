//! What the game makes of its files: layers, leaks, and the worked numbers of its formulas.

use rulestack::engine::{Difficulty, Packed, keys};
use rulestack::format::ini::Document;
use rulestack::insight::balance::{
    Circumstances, Defense, Profile, WarFactory, WeaponSlot, damage_after_armor,
};
use rulestack::insight::compare::Comparison;
use rulestack::insight::preview::{
    Budget, HouseState, Player, Situation, Stage, TeamResult, weight_history,
};
use rulestack::model::ai::Weights;
use rulestack::model::analysis::Analysis;
use rulestack::model::game::LayerId::{
    Ai, Firestorm, Language, Map, Multiplayer, MultiplayerFs, Rules,
};
use rulestack::model::game::Mode::{Campaign, Skirmish};
use rulestack::model::game::{MapSize, Seed};
use rulestack::model::rules::Object;

use crate::common::analysis;

const TANK: &str = "[VehicleTypes]|0=TANK|[TANK]|Primary=Gun|Cost=1000|[Gun]|Damage=50|Burst=2|ROF=60|Projectile=Slug|Warhead=Blast|[Slug]|AA=no";

fn object<'a>(analysis: &'a Analysis, id: &str) -> &'a Object {
    analysis.rules().named(id).next().unwrap()
}

fn rules(text: &str) -> Analysis {
    analysis(Skirmish, &[(Rules, text)])
}

#[test]
fn later_layers_win_where_the_scenario_reads_them() {
    let layers = [
        (Rules, TANK),
        (Language, "[Gun]|Damage=1"),
        (Firestorm, "[Gun]|Damage=2"),
        (Multiplayer, "[Gun]|Damage=3"),
        (MultiplayerFs, "[Gun]|Damage=4"),
        (Map, "[Gun]|Damage=5"),
    ];
    let damage = |mode, count: usize| {
        object(&analysis(mode, &layers[..count]), "Gun").int(keys::weapon::DAMAGE)
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(|count| damage(Skirmish, count)), [50, 1, 2, 3, 4, 5]);
    assert_eq!([4, 5, 6].map(|count| damage(Campaign, count)), [2, 2, 5]);
    let without_expansion = analysis(Skirmish, &[layers[0], layers[3], layers[4]]);
    assert_eq!(object(&without_expansion, "Gun").int(keys::weapon::DAMAGE), 3);
}

#[test]
fn a_multiplayer_file_can_add_types_and_they_are_gone_in_a_campaign() {
    let layers = [(Rules, TANK), (Multiplayer, "[VehicleTypes]|0=JEEP|[JEEP]|Cost=5")];
    assert_eq!(object(&analysis(Skirmish, &layers), "JEEP").position, 1);
    assert_eq!(analysis(Campaign, &layers).rules().named("JEEP").count(), 0);
}

#[test]
fn a_global_key_leaks_unless_the_base_rules_write_it_too() {
    let leaks = |base: &str, later: &str| {
        let analysis =
            analysis(Skirmish, &[(Rules, &format!("{TANK}|{base}")), (Multiplayer, later)]);
        analysis.leaks().all.iter().map(|leak| (leak.story(), leak.is_harmless)).collect::<Vec<_>>()
    };
    assert_eq!(
        leaks("", "[CombatDamage]|MinDamage=5"),
        [("fresh campaign: 1; after a skirmish: 5".into(), false)]
    );
    assert!(leaks("", "[CombatDamage]|MinDamage=1")[0].1);
    assert_eq!(leaks("[CombatDamage]|MinDamage=1", "[CombatDamage]|MinDamage=5"), []);
    assert_eq!(leaks("", "[Gun]|Range=5"), []);
}

#[test]
fn lobby_ids_match_the_worked_examples() {
    let id = |text: &str| Document::parse(text).lobby_id(true);
    assert_eq!(
        [id("[General]\nCrate=10\n"), id("; c\r\n[A]\r\nx = 1\r\n[B]\ny=2\n"), id("")],
        [0x9BB7_6E5B, 0x1421_BD83, 0xB803_6321]
    );
}

#[test]
fn start_positions_and_seed_sizes() {
    let facts = |text| analysis(Skirmish, &[(Map, text)]).game.layer(Map).unwrap().facts().clone();
    let texts = [
        "[Waypoints]|0=5050|5=6060|7=-1",
        "[Waypoints]|00=1|8=1|3=abc",
        "[Basic]|RandomMap=yes|[RandomMap]|NumPlayers=12",
        "[Basic]|RandomMap=yes|[RandomMap]|Width=1",
    ];
    assert_eq!(texts.map(|text| facts(text).start_positions), [2, 1, 12, 0]);
    assert_eq!([texts[2], texts[3]].map(|text| facts(text).seed.unwrap().players), [8, 2]);
    let seed = Seed { players: 4, width: 1, height: 3 };
    assert_eq!(seed.size(), MapSize { width: 92, height: 128 });
    assert_eq!(seed.full_size(), MapSize { width: 96, height: 140 });
}

#[test]
fn base_defense_ratings() {
    let ratings = |weapon: &str| {
        let analysis = rules(&format!(
            "[BuildingTypes]|0=TOWER|[TOWER]|IsBaseDefense=yes|Primary=Gun|[Gun]|Projectile=Slug|Warhead=Blast|{weapon}|[Blast]|Verses=100%,0%,0%,50%,0%"
        ));
        assert!(object(&analysis, "TOWER").flag(keys::building::SORT_CAMEO_AS_BASE_DEFENSE));
        let ratings = Defense::all(
            analysis.rules(),
            &analysis.game.slot_ids(analysis.scenario.layers()).collect(),
        )[0]
        .ratings;
        [ratings.air, ratings.armor, ratings.infantry]
    };
    assert_eq!(ratings("Damage=100|ROF=80"), [0, 25, 50]);
    assert_eq!(ratings("Damage=15|ROF=24|[Slug]|AA=yes"), [12, 12, 24]);
    assert_eq!(ratings("Damage=900|ROF=24"), [0, 60, 60]);
}

#[test]
fn each_country_prefers_the_first_war_factory_that_it_may_own() {
    let analysis = rules(
        "[Houses]|0=North|1=South|[North]|Multiplay=yes|[South]|Multiplay=yes|[AI]|BuildWeapons=FORGE,WORKS,MILL|\
         [BuildingTypes]|0=WORKS|1=MILL|2=FORGE|3=DEPOT|[WORKS]|Owner=North|Cost=2000|[MILL]|Owner=North|[FORGE]|Cost=9|\
         [DEPOT]|Owner=North,South|Prerequisite=FACTORY|AIBuildThis=yes|TechLevel=1",
    );
    let factories = WarFactory::of_each_house(&analysis.game, analysis.rules(), Skirmish);
    let summary = |factory: &WarFactory| {
        (
            factory.preferred.map(|building| analysis.rules()[building].id.to_string()),
            factory.dropped.len(),
        )
    };
    assert_eq!(
        factories.iter().map(summary).collect::<Vec<_>>(),
        [(Some("WORKS".into()), 0), (None, 1)]
    );
    assert_eq!(factories[0].price, 2000);
}

#[test]
fn damage_keeps_the_engines_rounding() {
    let analysis = rules(&format!("{TANK}|[Blast]|Spread=2|Verses=70%,90%,60%,0%,100%"));
    let damage = |armor, miss| {
        damage_after_armor(analysis.rules(), 100, object(&analysis, "Blast"), armor, miss)
    };
    assert_eq!(
        [damage(0, 0), damage(1, 0), damage(2, 0), damage(3, 0), damage(4, 20)],
        [69, 89, 60, 1, 33]
    );
    let profile = Profile::of(
        analysis.rules(),
        Skirmish,
        object(&analysis, "TANK"),
        Circumstances::default(),
    );
    assert_eq!(profile.attack(WeaponSlot::Primary).unwrap().cycle_frames(), 65.0);
    assert_eq!(format!("{:.1}", profile.damage_per_second(4).unwrap()), "23.1");
}

#[test]
fn a_sonic_weapon_is_not_rated() {
    let analysis = rules(&TANK.replace("Burst=2", "IsSonic=yes"));
    assert_eq!(
        Profile::of(
            analysis.rules(),
            Skirmish,
            object(&analysis, "TANK"),
            Circumstances::default()
        )
        .damage_per_second(0),
        None
    );
}

#[test]
fn build_times() {
    let frames = |speed: &str, cost: &str| {
        let analysis =
            rules(&format!("[General]|BuildSpeed={speed}|{}", TANK.replace("1000", cost)));
        let (rules, tank) = (analysis.rules(), object(&analysis, "TANK"));
        let time = rulestack::insight::balance::BuildTime::of(
            rules,
            tank,
            rulestack::insight::balance::HouseFactors::of_owner(rules, tank, Skirmish),
            &Circumstances::default(),
        );
        (time.nominal_frames, time.real_frames)
    };
    assert_eq!([frames("1", "1000"), frames("1", "1019")], [(900, 864), (917, 864)]);
    assert_eq!(
        [
            frames(".8", "1000").0,
            frames(".7", "1000").0,
            frames("1", "1").1,
            frames("1", "99999").1
        ],
        [720, 629, 54, 13_770]
    );
}

#[test]
fn a_mods_text_never_becomes_a_formula() {
    let analysis = analysis(Skirmish, &[(Rules, TANK), (Multiplayer, "[TANK]|Name==cmd()")]);
    let sides = [analysis.in_mode(Campaign), analysis];
    let csv = Comparison::new(sides, ["=before".into(), "after".into()]).to_csv().unwrap();
    let cells: Vec<_> = csv::Reader::from_reader(&csv[..])
        .into_records()
        .flat_map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>())
        .collect();
    assert!(
        cells.iter().any(|cell| cell.ends_with("=cmd()"))
            && !cells.iter().any(|cell| cell.starts_with('=')),
        "{cells:?}"
    );
}

#[test]
fn the_team_cap_and_the_defensive_quota() {
    let analysis = rules(
        "[General]|TotalAITeamCap=14,9,4|MinimumAIDefensiveTeams=2,2,2|MaximumAIDefensiveTeams=9,9,9",
    );
    let budget = Budget::of(analysis.rules(), Difficulty::Hard);
    let pass = |teams, defensive| {
        let pass =
            budget.next_pass(HouseState { teams, defensive_teams: defensive, has_enemy: true });
        (pass.disbands_oldest_defender, pass.draws, pass.draws && pass.allows_defensive)
    };
    assert_eq!(
        [pass(14, 7), pass(14, 6), pass(13, 2)],
        [(true, true, false), (false, false, false), (false, true, true)]
    );
    assert!(
        !budget
            .next_pass(HouseState { teams: 1, defensive_teams: 1, has_enemy: true })
            .allows_others
    );
    assert_eq!(Budget::of(analysis.rules(), Difficulty::Easy).cap, Some(4));
}

#[test]
fn a_task_forces_tech_level() {
    let level = |first: &str, second: &str| {
        let rules = format!("[VehicleTypes]|0=A|1=B|[A]|Cost=1|{first}|[B]|Cost=1|{second}");
        analysis(Skirmish, &[(Rules, &rules), (Ai, "[TaskForces]|0=F|[F]|0=1,A|1=1,B")])
            .ai()
            .task_forces
            .all()[0]
            .tech_level
    };
    assert_eq!(
        [
            level("TechLevel=3", "TechLevel=7"),
            level("TechLevel=3", "TechLevel=-1"),
            level("", "TechLevel=-1"),
            level("TechLevel=-1", "")
        ],
        [7, 11, 11, 255]
    );
}

#[test]
fn weights_after_a_run_of_results() {
    let analysis = rules(
        "[General]|AITriggerSuccessWeightDelta=5|AITriggerFailureWeightDelta=-5|AITriggerTrackRecordCoefficient=1",
    );
    let run = |result| {
        weight_history(
            analysis.rules(),
            Weights { start: 40, minimum: 10, maximum: 70 },
            [result; 3],
        )
    };
    assert_eq!(
        (run(TeamResult::Failure), run(TeamResult::Success)),
        (vec![40.0, 35.0, 29.5, 23.5], vec![40.0, 45.0, 50.5, 56.5])
    );
}

#[test]
fn chances_follow_the_weights() {
    let rules = "[General]|TotalAITeamCap=9,9,9|MinimumAIDefensiveTeams=0,0,0|MaximumAIDefensiveTeams=2,2,2|[Houses]|0=North|[North]|Multiplay=yes|\
        [VehicleTypes]|0=TANK|[BuildingTypes]|0=WORKS|[TANK]|Owner=North|TechLevel=1|[WORKS]|Owner=North|Factory=UnitType|TechLevel=1";
    let triggers = [40, 0, 10]
        .map(|weight| {
            format!("W{weight}=W,TEAM,<all>,0,-1,<none>,00,{weight},0,70,1,0,0,0,<none>,1,1,1")
        })
        .join("|");
    let ai = format!(
        "[TaskForces]|0=F|[F]|0=1,TANK|[ScriptTypes]|0=S|[S]|0=0,1|[TeamTypes]|0=TEAM|[TEAM]|TaskForce=F|Script=S|Max=1|[AITriggerTypes]|{triggers}"
    );
    let analysis = analysis(Skirmish, &[(Rules, rules), (Ai, &ai)]);
    let player = Player::called(analysis.ai(), "north", Difficulty::Hard).unwrap();
    let odds = player.odds(&Situation::preset(&player, Stage::Middle));
    let chance = |id: &str| {
        odds.draws
            .iter()
            .find(|draw| *analysis.ai()[draw.trigger].head.id == *id)
            .map_or(0.0, |draw| draw.chance)
    };
    assert_eq!(["W40", "W0", "W10"].map(chance), [0.8, 0.0, 0.2]);
    assert_eq!(Packed::of(131_084), Packed { position: 12, detail: 2 });
}
