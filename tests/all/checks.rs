//! Each check fires on a small mistake, and stays quiet on a near miss.

use std::collections::BTreeSet;

use rulestack::insight::check::{Silenced, all_checks, check};
use rulestack::model::game::LayerId::{
    self, Ai, AiFs, Art, Firestorm, Language, Map, Multiplayer, Rules,
};
use rulestack::model::game::Mode;

use crate::archive::archive;
use crate::common::{Mod, analysis, replaced};

const RULES: &str = "[General]|TotalAITeamCap=9,9,9|MinimumAIDefensiveTeams=0,0,0|MaximumAIDefensiveTeams=2,2,2|TeamDelays=9,9,9|\
    [AI]|BuildWeapons=WORKS,FORGE|[Houses]|0=North|1=South|[Sides]|North=North|South=South|\
    [North]|Side=North|Multiplay=yes|[South]|Side=South|Multiplay=yes|[VehicleTypes]|0=TANK|1=BUGGY|\
    [BuildingTypes]|0=WORKS|1=FORGE|2=TOWER|[TANK]|Owner=North|TechLevel=1|Primary=Gun|Strength=100|[BUGGY]|Owner=South|TechLevel=2|\
    [WORKS]|Owner=North|Factory=UnitType|TechLevel=1|[FORGE]|Owner=South|Factory=UnitType|TechLevel=1|\
    [TOWER]|IsBaseDefense=yes|Owner=North,South|Primary=Gun|[Gun]|Damage=50|ROF=20|Projectile=Slug|Warhead=Blast|\
    [Slug]|AA=no|[Blast]|Verses=90%,80%,70%,60%,50%";
const AI: &str = "[TaskForces]|0=FORCE|[FORCE]|0=2,TANK|[ScriptTypes]|0=ORDERS|[ORDERS]|0=0,1|1=49,0|\
    [TeamTypes]|0=TEAM|1=GUARD|[TEAM]|Name=Strike|TaskForce=FORCE|Script=ORDERS|Max=1|House=North|\
    [GUARD]|IsBaseDefense=yes|Max=2|Script=ORDERS|TaskForce=FORCE|\
    [AITriggerTypes]|GO=Go,TEAM,<all>,0,0,BUGGY,0100000003000000,40,10,70,1,0,1,0,<none>,1,1,1";
const SKIRMISH_MAP: &str = "[Basic]|MultiplayerOnly=1|[Waypoints]|0=5050|1=6060|";
const LOCAL: &str =
    "[AITriggerTypes]|OWN=Own,TEAM,<all>,0,-1,<none>,00,40,10,70,1,0,1,0,<none>,1,1,1";

/// A code, a file, the text to replace (nothing: add at the end), the mistake, and the near miss.
type Case = (&'static str, LayerId, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("other-game", Rules, "[Houses]|", "[Countries]|", "[Countries]|0=North|[Houses]|"),
    ("file-without-sections", Firestorm, "", "; nothing yet", "[General]"),
    ("cr-line-ends", Multiplayer, "", "[TANK]\rCost=1\rSpeed=2\r", "[TANK]\r|Cost=1\r"),
    ("nul-bytes", Multiplayer, "", "[TANK]|Cost=1|C\0o\0s\0t\0", "[TANK]|Cost=1"),
    ("merge-conflict", Rules, "Strength=100", "<<<<<<< HEAD|Strength=1|=======|Strength=2|>>>>>>> other", "Strength=100|;<<<<<<< tanks"),
    ("bad-digest", Language, "", "[TANK]|Name=Char", "; without a header it is not read"),
    ("no-start-positions", Map, "0=5050|1=6060", "8=5050|00=6060", "0=5050|5=6060"),
    ("missing-bracket", Rules, "", "[Extra|Cost=1", ";[Extra"),
    ("skipped-line", Rules, "Strength=100", "Strength 100", "Strength = 100"),
    ("odd-character", Rules, "Strength=100", "Strength=\u{a0}100", "Name=Char\u{a0}lourd"),
    ("false-comment", Rules, "Primary=Gun", "Primary=Gun # the cannon", "Primary=Gun ; the cannon|Name=Tank #2"),
    ("false-comment", Ai, "1=GUARD", "//1=GUARD", ";1=GUARD"),
    ("indented-key", Rules, "ROF=20", "    ROF =20", "   ROF =20"),
    ("unknown-house", Ai, "House=North", "House=Nroth", "House=<none>"),
    ("empty-value", Multiplayer, "", "[TANK]|Cost=1|Primary=", "[TANK]|Primary=none"),
    ("repeated-key", Rules, "Strength=100", "Strength=100|Strength=200", "Strength=100|;Strength=200"),
    ("repeated-registry-key", Rules, "1=BUGGY", "0=BUGGY", "7=BUGGY"),
    ("extension-syntax", Rules, "", "[$Include]|0=more.ini", ";[$Include]"),
    ("section-case", Multiplayer, "", "[Tank]|Cost=1", "[TANK]|Cost=1"),
    ("space-in-header", Multiplayer, "", "[ TANK ]|Cost=1", " [TANK] |Cost=1"),
    ("section-typo", Multiplayer, "", "[Generel]|BuildSpeed=1", "[General]|BuildSpeed=1"),
    ("section-not-listed", AiFs, "", "[TEAM]|Max=3", "[TeamTypes]|0=TEAM|[TEAM]|Max=3"),
    ("unregistered-section", Rules, "", "[JEEP]|Strength=5|Owner=North|Cost=1", "[VehicleTypes]|5=JEEP|[JEEP]|Strength=5"),
    ("section-in-wrong-file", Multiplayer, "", "[TeamTypes]|0=TEAM", "[VehicleTypes]|0=TANK"),
    ("key-case", Ai, "Max=1", "max=3", "Max=3"),
    ("key-typo", Rules, "Strength=100", "Strenght=100", "ShieldPower=100"),
    ("unread-slot", Ai, "0=2,TANK", "0=2,TANK|6=1,BUGGY", "5=2,TANK"),
    ("misplaced-key", Rules, "Strength=100", "Damage=100", "Sight=4"),
    ("unknown-keys", Rules, "Strength=100", "ShieldPower=100", "Sight=4"),
    ("short-verses", Rules, "60%,50%", "60%", "60%,0%"),
    ("misread-value", Rules, "Strength=100", "Strength=1,500", "Strength=+1500"),
    ("unreadable-value", Ai, "Max=1", "Max=1|Suicide=on", "Max=1|Suicide=true"),
    ("space-in-list", Rules, "Owner=North,South", "Owner=North, South", "Owner= North,South "),
    ("blank-type", Rules, "Primary=Gun", "Primary=Gnu", "Primary=none"),
    ("dropped-name", Rules, "Strength=100", "Prerequisite=NOWHERE", "Prerequisite=FACTORY,WORKS"),
    ("type-id-too-long", Rules, "1=BUGGY", "1=BUGGY|2=ABCDEFGHIJKLMNOPQRSTUVWXY", "1=BUGGY|2=ABCDEFGHIJKLMNOPQRSTUVWX"),
    ("trigger-fields-shifted", Ai, "GO=Go,", "GO=Go, now,", "GO=Go now,"),
    ("trigger-line-short", Ai, "70,1,0,1,0,<none>,1,1,1", "70", "70,1,0,1,0,<none>,1,1,1"),
    ("trigger-word-as-number", Ai, "<none>,1,1,1", "<none>,yes,1,1", "<none>,0,1,1"),
    ("unknown-team", Ai, "Go,TEAM", "Go,TAEM", "Go,strike"),
    ("trigger-id-case", Map, "", "[AITriggerTypes]|go=Go,GUARD", "[AITriggerTypes]|GO=Go,GUARD"),
    ("team-position-out-of-range", Map, "", "[Actions]|T=1,7,1,2,0,0,0,0,A", "[Actions]|T=1,7,1,1,0,0,0,0,A"),
    ("enabled-despite-no", Map, "", "[AITriggerTypesEnable]|GO=no", "[AITriggerTypesEnable]|GO=yes"),
    ("reset-by-omission", Multiplayer, "", "[Blast]|Spread=2", "[Blast]|Spread=2|Verses=90%,80%,70%,60%,50%"),
    ("key-not-settable", Firestorm, "", "[MultiplayerDefaults]|TechLevel=3", "[TANK]|TechLevel=3"),
    ("leak", Multiplayer, "", "[CombatDamage]|MinDamage=5", "[Gun]|Range=5"),
    ("masked-by-expansion", AiFs, "", "[ScriptTypes]|0=ORDERS|[ORDERS]|0=0,2", "[ScriptTypes]|0=MORE|[MORE]|0=0,2"),
    ("broken-defense-weapon", Rules, "ROF=20", "ROF=0", "ROF=1"),
    ("defense-rated-zero", Rules, "AA=no", "AG=no", "AG=no|AA=yes"),
    ("no-war-factory", Rules, "WORKS,FORGE", "WORKS", "FORGE,WORKS"),
    ("team-without-task-force", Ai, "TaskForce=FORCE", "TaskForce=<none>", "TaskForce=force"),
    ("team-without-script", Ai, "Script=ORDERS", ";Script=ORDERS", "Script=orders"),
    ("none-as-id", Ai, "1=GUARD", "1=GUARD|2=none", "1=GUARD|2=nones"),
    ("unknown-team-in-action", Map, "", "[Actions]|T=1,7,1,TAEM,0,0,0,0,A", "[Actions]|T=1,7,1,TEAM,0,0,0,0,A"),
    ("unsafe-id", Ai, "0=ORDERS", "0=ORDERS|1=ABCDEFGHIJKLMNOPQRSTUVWX", "0=ORDERS|1=ABCDEFGHIJKLMNOPQRSTUVW"),
    ("unknown-link", Ai, "Script=ORDERS", "Script=ODRERS", "Script=orders"),
    ("max-zero", Ai, "Max=1", "Max=0", "Max=-1"),
    ("cannot-recruit", Ai, "Max=1", "Max=1|Group=4", "Max=1|Group=4|Recruiter=yes"),
    ("bad-waypoint", Ai, "Max=1", "Max=1|Waypoint=none", "Max=1|Waypoint=<none>"),
    ("team-without-owner", Map, "", "[Actions]|T=1,4,1,GUARD,0,0,0,0,A", "[Actions]|T=1,4,1,TEAM,0,0,0,0,A"),
    ("malformed-member", Ai, "0=2,TANK", "0=2 ,TANK", "0=2, TANK"),
    ("unknown-member", Ai, "0=2,TANK", "0=2,TANK|1=1,TOWER", "0=2,tank"),
    ("empty-task-force", Ai, "0=2,TANK", "Name=Nobody", "3=2,TANK"),
    ("repeated-member", Ai, "0=2,TANK", "0=2,TANK|1=1,tank", "0=2,TANK|1=1,BUGGY"),
    ("negative-count", Ai, "0=2,TANK", "0=-2,TANK", "0=1,TANK"),
    ("malformed-script-line", Ai, "0=0,1", "0=0", "0=0, 1"),
    ("empty-script", Ai, "0=0,1|1=49,0", "Name=Nothing", "7=49,0"),
    ("unknown-mission", Ai, "0=0,1", "0=53,0", "0=52,0"),
    ("argument-out-of-range", Ai, "0=0,1", "0=46,3", "0=46,131074"),
    ("bad-jump", Ai, "1=49,0", "1=49,0|9=6,4", "1=49,0|9=6,1"),
    ("change-script-idles", Ai, "1=49,0", "1=49,0|2=17,0", "1=49,0|2=18,1"),
    ("unreachable-lines", Ai, "0=0,1", "0=11,5", "2=11,5"),
    ("waits-for-no-passengers", Ai, "0=0,1", "2=43,0", "2=14,0|3=43,0"),
    ("never-succeeds", Ai, "1=49,0", "1=0,2", "4=49,0"),
    ("bad-condition", Ai, "0100000003000000", "0000000000000000", "0100000000000000"),
    ("unknown-condition-object", Ai, ",BUGGY,", ",BUGYG,", ",buggy,"),
    ("constant-condition", Ai, "0100000003000000", "0000000003000000", "0000000004000000"),
    ("condition-needs-other-side", Ai, "0,0,BUGGY", "0,1,FORGE", "0,1,WORKS"),
    ("tech-level-too-high", Rules, "TechLevel=1|Primary", "TechLevel=-1|Primary", "TechLevel=10|Primary"),
    ("no-factory", Ai, "0=2,TANK", "0=2,BUGGY", "0=9,TANK"),
    ("trigger-for-nobody", Ai, "<none>,1,1,1", "<none>,0,0,0", "<none>,0,0,1"),
    ("bad-weight", Ai, "40,10,70", "40,80,70", "40,40,40"),
    ("difficulty-unlike-name", Ai, "GO=Go", "GO=H_Go", "GO=Ho_Go"),
    ("defense-needs-enemy", Ai, "Go,TEAM,<all>,0,0,BUGGY", "Go,GUARD,<all>,0,0,BUGGY", "Go,GUARD,<all>,0,1,TANK"),
    ("half-defensive-trigger", Ai, "0,<none>,1", "0,GUARD,1", "0,TEAM,1"),
    ("too-few-defensive-teams", Rules, "MinimumAIDefensiveTeams=0,0,0", "MinimumAIDefensiveTeams=1,1,1", "MinimumAIDefensiveTeams=1,1,1|UseMinDefenseRule=no"),
];

type Edit<'a> = (LayerId, &'a str, &'a str);

fn codes(mode: Mode, edits: &[Edit<'_>]) -> BTreeSet<&'static str> {
    let mut texts =
        vec![(Rules, RULES.to_string()), (Ai, AI.into()), (Art, "[TANK]|Voxel=yes".into())];
    for &(layer, old, new) in edits {
        if layer == AiFs {
            texts.push((Firestorm, "[TANK]|Cost=5".into()));
        }
        if texts.iter().all(|(other, _)| *other != layer) {
            texts.push((
                layer,
                if layer == Map && mode == Mode::Skirmish {
                    SKIRMISH_MAP.into()
                } else {
                    String::new()
                },
            ));
        }
        let (_, text) = texts.iter_mut().find(|(other, _)| *other == layer).unwrap();
        *text = if old.is_empty() {
            format!("{text}|{new}").trim_start_matches('|').into()
        } else {
            replaced(text, old, new)
        };
    }
    let analysis = analysis(
        mode,
        &texts.iter().map(|(layer, text)| (*layer, text.as_str())).collect::<Vec<_>>(),
    );
    check(&analysis, &Silenced::default()).iter().map(|problem| problem.check.code).collect()
}

/// For each code, what is found with the mistake and with the near miss.
fn outcomes() -> Vec<(&'static str, [bool; 2])> {
    let simple = CASES.iter().map(|&(code, layer, old, wrong, near)| {
        (code, [wrong, near].map(|new| codes(Mode::Skirmish, &[(layer, old, new)]).contains(code)))
    });
    let after = |code, mode, setup: Edit<'_>, (layer, old): (LayerId, &str), texts: [&str; 2]| {
        (code, texts.map(|new| codes(mode, &[setup, (layer, old, new)]).contains(code)))
    };
    let on_disk = |code, setups: [&dyn Fn(&Mod); 2]| {
        let found = |setup: &dyn Fn(&Mod)| {
            let game = Mod::sample();
            std::fs::remove_file(game.path("MPLAYERFS.INI")).unwrap();
            setup(&game);
            game.codes("--all-maps").iter().any(|found| found == code)
        };
        (code, setups.map(found))
    };
    let (skirmish, utf16) = (
        Mode::Skirmish,
        "\u{feff}[JACKAL]\r\nCost=1\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    let others = [
        after(
            "map-needs-firestorm",
            Mode::Campaign,
            (Map, "", "[Basic]|Player=North"),
            (Map, ""),
            ["RequiredAddOn=1", "RequiredAddOn=0"],
        ),
        after(
            "section-too-early",
            skirmish,
            (Multiplayer, "", "[VehicleTypes]|0=JEEP"),
            (Rules, ""),
            ["[JEEP]|Cost=1", "[VehicleTypes]|9=JEEP|[JEEP]|Cost=1"],
        ),
        after(
            "name-shadows-id",
            skirmish,
            (Ai, "Go,TEAM", "Go,GUARD"),
            (Ai, "Name=Strike"),
            ["Name=Guard", "Name=Guards"],
        ),
        after(
            "trigger-not-enabled",
            skirmish,
            (Map, "", LOCAL),
            (Map, ""),
            ["[AITriggerTypesEnable]|GO=yes", "[AITriggerTypesEnable]|OWN=yes"],
        ),
        after(
            "start-position-not-repeated",
            skirmish,
            (Ai, "House=North", "House=Spawn1"),
            (AiFs, ""),
            ["[TeamTypes]|0=TEAM|[TEAM]|Max=2", "[TeamTypes]|0=TEAM|[TEAM]|House=Spawn1"],
        ),
        after(
            "trigger-for-every-side",
            skirmish,
            (Ai, "70,1,0,1,0", "70,1,0,0,0"),
            (Ai, "GO=Go"),
            ["GO=North push", "GO=Any push"],
        ),
        on_disk(
            "missing-file",
            [&|game| std::fs::remove_file(game.path("ART.INI")).unwrap(), &|game| {
                std::fs::remove_file(game.path("MPLAYER.INI")).unwrap()
            }],
        ),
        on_disk(
            "utf-16-file",
            [&|game| game.write("MPLAYER.INI", &utf16), &|game| {
                game.write("MPLAYER.INI", "\u{feff}[JACKAL]\r\nCost=1\r\n")
            }],
        ),
        on_disk(
            "unreadable-map",
            [&|game| game.write("big.map", "\n".repeat(1_000_002)), &|game| {
                game.write("big.map", "[Basic]\nName=Small\n")
            }],
        ),
        on_disk(
            "broken-archive",
            [&|game| game.write("EXPAND01.MIX", "not an archive"), &|game| {
                game.write("EXPAND01.MIX", archive(&[("A.SHP", b"x")], false))
            }],
        ),
        on_disk(
            "misnamed-file",
            [
                &|game| {
                    std::fs::rename(game.path("MPLAYER.INI"), game.path("mplayer.ini.txt")).unwrap()
                },
                &|game| game.write("mplayer notes.txt", ""),
            ],
        ),
        on_disk(
            "broken-inheritance",
            [
                &|game| game.write("INI/Base/MPlayerFS.ini", "[JACKAL]\nBaseSection=JACKAL\n"),
                &|game| {
                    game.write("INI/Base/MPlayerFS.ini", "[A]\nCost=1\n[JACKAL]\nBaseSection=A\n")
                },
            ],
        ),
        on_disk(
            "broken-settings",
            [
                &|game| game.write("rulestack.ini", "[Rulestack]\nVersion=1\nBaseGame=nowhere\n"),
                &|game| game.write("rulestack.ini", "[Rulestack]\nVersion=1\n"),
            ],
        ),
        on_disk(
            "several-rules-files",
            [&|game| game.write("rules_old.ini", "[General]\nName=Old\n"), &|game| {
                game.write("old_rules.ini", "[General]\nName=Old\n")
            }],
        ),
    ];
    simple.chain(others).collect()
}

#[test]
fn the_game_that_the_cases_start_from_is_clean() {
    assert_eq!(codes(Mode::Skirmish, &[]), BTreeSet::new());
}

#[test]
fn every_check_fires_on_its_mistake_and_not_on_its_near_miss() {
    let outcomes = outcomes();
    assert_eq!(
        outcomes.iter().filter(|(_, found)| *found != [true, false]).collect::<Vec<_>>(),
        [&("", [true, false]); 0]
    );
    assert_eq!(
        outcomes.iter().map(|(code, _)| *code).collect::<BTreeSet<_>>(),
        all_checks().map(|check| check.code).collect()
    );
}

#[test]
fn one_cause_gives_one_problem() {
    let game = Mod::sample();
    ["RULES.INI", "FIRESTRM.INI", "LANGRULE.INI", "LANGFS.INI", "MPLAYER.INI", "MPLAYERFS.INI"]
        .into_iter()
        .for_each(|name| std::fs::remove_file(game.path(name)).unwrap());
    assert!(
        !game
            .codes("")
            .iter()
            .any(|code| code == "unknown-member" || code == "unknown-condition-object")
    );
    assert_eq!(codes(Mode::Skirmish, &[(Ai, "Max=1", "max=3")]), ["key-case"].into());
}

#[test]
fn fixing_all_closes_the_leak_and_leaves_behaviour_alone() {
    let game = Mod::sample();
    game.replace("AI.INI", "Max=2", "max=2");
    let (before, dump) = (game.files(), game.json("dump"));
    assert!(game.ok("check --fix").contains("RULES.INI"));
    assert_eq!(game.changes(&before), ["RULES.INI +MinDamage=1"]);
    assert_eq!(game.json("dump"), dump);
}
