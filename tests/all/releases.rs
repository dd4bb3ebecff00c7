//! What each release of the engine does, and how one is chosen.

use rulestack::engine::{Kind, Release, keys};
use rulestack::insight::balance::{
    BuildTime, Circumstances, HouseFactors, Profile, Rank, WeaponSlot, damage_after_armor,
};
use rulestack::model::game::{LayerId, Mode};
use serde_json::json;

use crate::common::{Mod, analysis, edit};

const TANK: &str = "[VehicleTypes]|0=TANK|[TANK]|Primary=Gun|Cost=1000|VeteranAbilities=ROF|\
    [Gun]|Damage=50|ROF=20|Projectile=Slug|Warhead=Blast|[Slug]|AA=no|[Blast]|Verses=0%";

fn game(rules: &str, multiplayer: &str) -> Mod {
    let lines = |text: &str| text.replace('|', "\n");
    Mod::with(&[("RULES.INI", &lines(rules)), ("MPLAYER.INI", &lines(multiplayer))])
}

#[test]
fn no_id_has_a_forced_value() {
    let game = game("[BuildingTypes]|0=GAWALL|[GAWALL]|Cost=50", "");
    assert_eq!(game.value("GAWALL Cost"), "50");
}

#[test]
fn tiberiums_are_an_ordinary_registry_of_four() {
    let rules = "[Tiberiums]|9=A|7=B|x=C|3=D|4=E|[A]|Value=25|[E]|Value=5";
    let game = game(rules, "[A]|Value=40");
    assert_eq!([game.value("A Value"), game.value("A Value --mode campaign")], ["40", "25"]);
    let workspace = game.open();
    let ids: Vec<_> =
        workspace.analysis().rules().of_kind(Kind::Tiberium).map(|kind| &*kind.id).collect();
    assert_eq!(ids, ["A", "B", "C", "D"]);
}

#[test]
fn a_short_verses_leaves_the_other_armors_as_they_were() {
    let game = game("[Warheads]|0=W|[W]|Verses=10%,20%,30%,40%,50%", "[W]|Verses=1%,2%");
    assert_eq!(game.value("W Verses"), "1%,2%,30%,40%,50%");
}

#[test]
fn a_side_that_is_not_listed_is_not_made() {
    let game = game("[Houses]|0=A|1=B|[Sides]|One=A,Two|Two=|[B]|Side=Three", "");
    let workspace = game.open();
    let rules = workspace.analysis().rules();
    assert!(rules.find(Kind::Side, "Three").is_none());
    assert!(rules.side_of(rules.country("B").unwrap()).is_none());
}

#[test]
fn some_defaults_and_flags_follow_from_others() {
    let rules = "[VehicleTypes]|0=V|1=W|[V]|Crusher=yes|SmallVisceroid=yes|NonVehicle=no|MaxPips=-3|\
        [W]|IsCoreDefender=yes|[BuildingTypes]|0=B|[B]|InvisibleInGame=yes|RadarVisible=yes";
    let game = game(rules, "[V]|Crusher=no");
    let keys = [
        "V SpeedType",
        "W SpeedType",
        "V NonVehicle",
        "V MaxPips",
        "W ImmuneToEMP",
        "B RadarVisible",
    ];
    assert_eq!(keys.map(|key| game.value(key)), ["Track", "Wheel", "yes", "0", "yes", "no"]);
}

#[test]
fn a_shell_that_cannot_turn_gets_the_speed_that_its_range_needs() {
    let rules = "[AudioVisual]|Gravity=6|[Weapons]|0=Gun|[Gun]|Range=5|Speed=10|Projectile=Slug|[Slug]|ROT=0";
    let analysis = analysis(Mode::Skirmish, &[(LayerId::Rules, rules)]);
    let rules = analysis.rules();
    // 96 leptons a frame, on the key's scale of 0 to 100.
    assert_eq!(rules.ballistic_speed(rules.find(Kind::Weapon, "Gun").unwrap()), Some(38));
}

fn build_frames(general: &str, circumstances: &Circumstances) -> i32 {
    let text = format!("[General]|BuildSpeed=.8|{general}|{TANK}");
    let analysis = analysis(Mode::Skirmish, &[(LayerId::Rules, &text)]);
    let rules = analysis.rules();
    let tank = rules.find(Kind::Vehicle, "TANK").unwrap();
    let factors = HouseFactors::of_owner(rules, tank, Mode::Skirmish);
    BuildTime::of(rules, tank, factors, circumstances).nominal_frames
}

#[test]
fn each_further_factory_multiplies_the_build_time() {
    let with = |factories| Circumstances { factories, ..Circumstances::default() };
    let frames = [1, 2, 3].map(|factories| build_frames("MultipleFactory=.8", &with(factories)));
    assert_eq!(frames, [720, 576, 460]);
    assert_eq!(build_frames("MultipleFactory=.8|MultipleFactoryCap=2", &with(3)), 576);
    assert_eq!(build_frames("MultipleFactory=0", &with(3)), 720);
}

#[test]
fn the_rules_bound_what_low_power_costs() {
    let at = |power| Circumstances { power, ..Circumstances::default() };
    assert_eq!([0.9, 0.625, 0.1].map(|power| build_frames("", &at(power))), [960, 1152, 1440]);
    assert_eq!(build_frames("BestLowPowerBuildRateCoefficient=.5", &at(0.9)), 1440);
    let harsh = "MinProductionSpeed=0|WorstLowPowerBuildRateCoefficient=.25";
    assert_eq!(build_frames(harsh, &at(0.1)), 2880);
}

#[test]
fn without_a_least_damage_a_hit_can_do_none() {
    let damage = |least: i32| {
        let text = format!("[CombatDamage]|MinDamage={least}|{TANK}");
        let analysis = analysis(Mode::Skirmish, &[(LayerId::Rules, &text)]);
        let rules = analysis.rules();
        damage_after_armor(rules, 100, rules.find(Kind::Warhead, "Blast").unwrap(), 0, 0)
    };
    assert_eq!([damage(1), damage(0)], [1, 0]);
}

#[test]
fn a_veterans_reload_loses_its_fraction() {
    let text = format!("[General]|VeteranROF=.25|{TANK}");
    let analysis = analysis(Mode::Skirmish, &[(LayerId::Rules, &text)]);
    let rules = analysis.rules();
    let veteran = Circumstances { rank: Rank::Veteran, ..Circumstances::default() };
    let profile =
        Profile::of(rules, Mode::Skirmish, rules.find(Kind::Vehicle, "TANK").unwrap(), veteran);
    let frames = profile.attack(WeaponSlot::Primary).unwrap().cycle_frames();
    assert_eq!(frames, (16.0 + 16.0 + 17.0) / 3.0);
}

#[test]
fn a_negative_count_lets_a_team_start_early() {
    let game = Mod::sample();
    let verdict = || game.json("why M_PUSH --house Meridian --difficulty hard")["verdict"].clone();
    let sound = verdict();
    let workspace = game.open();
    let ai = workspace.analysis().ai();
    let force = ai.force_of(&ai[ai.team_called("M_PUSH").unwrap()]).unwrap();
    let (header, strength) = (format!("[{}]", force.head.id), force.full_strength());

    game.replace("AI.INI", &header, &format!("{header}\n4=-1,SAPPER"));
    assert_eq!(verdict(), sound);
    game.replace("AI.INI", "4=-1,SAPPER", &format!("4=-{strength},SAPPER"));
    assert_eq!(verdict(), "never");
}

#[test]
fn no_factory_makes_a_type_of_level_minus_one() {
    let game = Mod::sample();
    game.ok("set RULES.INI MultiplayerDefaults TechLevel 11");
    game.ok("set RULES.INI BULWARK TechLevel -1");
    let answer = game.json("why M_PUSH --house Meridian --difficulty hard");
    assert_eq!(answer["verdict"], "never");
    assert_eq!(answer["reasons"][0]["code"], "never-produced");
}

#[test]
fn a_factory_without_type_still_builds_for_the_computer() {
    let game = Mod::sample();
    let odds = "odds --house Meridian --difficulty hard";
    let usual = game.json(odds);
    game.replace("RULES.INI", "Factory=UnitType", "Factory=Unit");
    assert_eq!(game.json(odds), usual);
}

#[test]
fn nothing_leaks_in_the_next_release() {
    let game = Mod::sample();
    assert!(game.codes("").contains(&"leak".into()));
    assert!(!game.codes("--engine 0.3.0").contains(&"leak".into()));
    assert_eq!(game.json("diff --engine 0.3.0")["leaks"], json!([]));
    assert!(game.ok("diff --engine 0.3.0").contains("Nothing leaks in OpenTS 0.3.0"));
    assert_eq!(game.json("get CombatDamage MinDamage --engine 0.3.0")["between_games"], "resets");
}

#[test]
fn keys_come_and_go_with_releases() {
    let has = |release: Release, kind, key| release.engine().key(kind, key).is_some();
    let releases = [Release::V0_2_0, Release::V0_3_0];
    assert_eq!(releases.map(|release| has(release, Kind::Side, "SurvivorDivisor")), [false, true]);
    assert_eq!(
        releases.map(|release| has(release, Kind::General, "TiberiumTransmogrify")),
        [true, false]
    );
}

#[test]
fn the_option_beats_the_mods_setting() {
    let game = Mod::sample();
    game.write("rulestack.ini", "[Rulestack]\nEngine=0.3.0\n[Silence]\nseveral-rules-files=*\n");
    assert_eq!(game.codes(""), game.codes("--engine 0.3.0"));
    assert!(!game.codes("").contains(&"leak".into()));
    assert!(game.codes("--engine 0.2.0").contains(&"leak".into()));
}

#[test]
fn an_unknown_release_lists_the_known_ones() {
    let game = Mod::sample();
    game.refuses("check --engine 0.1.0", "0.2.0 and 0.3.0");
    game.write("rulestack.ini", "[Rulestack]\nEngine=9\n");
    assert!(String::from_utf8_lossy(&game.run("check").stdout).contains("0.2.0 and 0.3.0"));
    game.refuses("set RULES.INI JACKAL Cost 1", "0.2.0 and 0.3.0");
}

#[test]
fn unsaved_edits_and_undo_outlast_a_change_of_release() {
    let game = Mod::sample();
    let mut workspace = game.open();
    let cost = |workspace: &rulestack::workspace::Workspace| {
        workspace.analysis().rules().find(Kind::Vehicle, "FERRY").unwrap().int(keys::techno::COST)
    };
    edit(&mut workspace, |editor| editor.set(LayerId::Rules, "FERRY", "Cost", "1"));
    workspace.choose_release(Release::V0_3_0).unwrap();
    assert_eq!((workspace.analysis().engine().release, cost(&workspace)), (Release::V0_3_0, 1));

    workspace.undo().unwrap();
    assert_eq!(cost(&workspace), 700);
    assert!(workspace.analysis().game.slots().all(|layer| layer.engine.release == Release::V0_3_0));
}

#[test]
fn only_the_named_file_is_the_rules() {
    let game = Mod::sample();
    let problems = game.codes("");
    game.write("rules_old.ini", "[VehicleTypes]\n0=FERRY\n[FERRY]\nCost=1\n");
    game.write("wip/draft.txt", "[VehicleTypes]\n0=FERRY\n[FERRY]\nCost=2\n");
    assert_eq!(game.codes(""), problems);
    assert_eq!(game.value("FERRY Cost --rules RULES_OLD.INI"), "1");
    assert_eq!(game.value("FERRY Cost --rules wip/draft.txt"), "2");
    game.refuses("get FERRY Cost --rules nothing.ini", "There is no rules file nothing.ini");

    game.write("rulestack.ini", "[Rulestack]\nRulesFile=rules_old.ini\n");
    assert_eq!(game.value("FERRY Cost"), "1");
    std::fs::remove_file(game.path("rulestack.ini")).unwrap();
    std::fs::remove_file(game.path("RULES.INI")).unwrap();
    assert_eq!(game.codes("")[0], "missing-file");
}

#[test]
fn the_interface_folder_is_searched_last() {
    let game = Mod::with(&[
        ("ui/RULES.INI", "[General]\nBuildSpeed=2\n"),
        ("ui/MPLAYER.INI", "[General]\nBuildSpeed=3\n"),
        ("Maps/MPLAYER.INI", "[General]\nBuildSpeed=4\n"),
    ]);
    assert_eq!(game.value("General BuildSpeed --mode campaign"), "2");
    assert_eq!(game.value("General BuildSpeed"), "4");
}

#[test]
fn a_key_comes_with_its_help_and_in_known_units() {
    let game = Mod::sample();
    let delays = game.json("get General AIHateDelays");
    assert_eq!(delays["converted"], "120, 180, 240 s");
    assert!(delays["help"].as_str().unwrap().contains("enemy"), "{delays}");

    game.replace("RULES.INI", "[FERRY]", "[FERRY]\nWobble=3 ; for our own engine");
    assert_eq!(game.json("get FERRY Wobble")["help"], "The mod's own comment: for our own engine");
}
