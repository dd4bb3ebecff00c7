//! Real games, which cannot be part of this repository. `RULESTACK_CORPUS` names their folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rulestack::edit::export::{Options, export};
use rulestack::edit::{Destination, SidePlan, side_called};
use rulestack::engine::{AiKind, TeamKey};
use rulestack::insight::check::{CheckCache, Problem, Severity, Silenced, check, find_problems};
use rulestack::insight::preview::{Symptom, copy_side, suggested_replacements};
use rulestack::model::analysis::AiName;
use rulestack::model::game::{LayerId, MapSource, ScenarioChoice};
use rulestack::workspace::Workspace;
use serde_json::json;

use crate::common::{Mod, files_in};
use crate::whole_ai::findings_on_hard;
use crate::whole_mod::meanings::{Coverage, Named, harm, meanings};

const GAMES: [&str; 3] = ["stock", "cncnet", "factions"];

fn folder(name: &str) -> PathBuf {
    PathBuf::from(
        std::env::var_os("RULESTACK_CORPUS").expect("set RULESTACK_CORPUS to the corpus folder"),
    )
    .join(name)
}

pub(crate) fn copy(name: &str) -> Mod {
    let game = Mod::with(&[]);
    for (name, bytes) in &files_in(&folder(name)) {
        game.write(name, bytes);
    }
    game
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn object_counts() {
    let counts = |name, firestorm| {
        let mut workspace = copy(name).open();
        workspace.choose(ScenarioChoice { firestorm: Some(firestorm), mode: None });
        AiKind::editable().map(|kind| workspace.analysis().ai().count(kind)).collect::<Vec<_>>()
    };
    assert_eq!(
        [counts("stock", false), counts("stock", true)],
        [[388, 58, 19, 432], [420, 62, 19, 480]]
    );
    assert_eq!(
        [counts("factions", false), counts("factions", true)],
        [[1284, 318, 55, 1530], [1692, 488, 77, 6786]]
    );
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn played_games_and_their_maps_have_no_errors_and_export_the_same() {
    for game in GAMES.map(copy) {
        let mut workspace = game.open();
        let maps: Vec<_> = workspace.maps().index().maps().map(|map| map.path().clone()).collect();
        assert_eq!(workspace.maps().index().unreadable, []);
        for map in [None].into_iter().chain(maps.iter().map(|map| Some(&**map))) {
            workspace.open_map(map).unwrap();
            let problems = check(workspace.analysis(), &Silenced::default());
            assert_eq!(
                problems
                    .iter()
                    .find(|problem| problem.severity == Severity::Error)
                    .map(|problem| &problem.message),
                None
            );
        }
        assert!(
            export(workspace.editor(), Options { drop_unused: true, ..Options::default() },)
                .is_ok()
        );
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn stock_exports_at_under_half_its_lines() {
    let (game, dump) = (copy("stock"), |game: &Mod| game.json("dump")["triggers"].clone());
    let before = dump(&game);
    game.ok("export --out out");
    let cleaned = files_in(&game.scratch.path().join("out"));
    assert!(cleaned.values().all(|bytes| bytes.split(|&byte| byte == b'\n').count() < 13_365 / 2));
    let workspace = game.open();
    for layer in workspace.analysis().game.layers(rulestack::model::game::LayerSet::AI) {
        std::fs::write(&layer.path, &cleaned[&layer.name]).unwrap();
    }
    assert_eq!(dump(&game), before);
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn stock_with_the_multiplayer_file() {
    let game = copy("stock");
    assert_eq!(game.value("General DropPodInfantryMaximum --firestorm off"), "5");
    assert_eq!(game.json("get General DropPodInfantryMaximum")["between_games"], "leaks");
    game.write("MPLAYER.INI", std::fs::read(folder("cncnet/INI/MPlayer.ini")).unwrap());
    let values =
        |mode| ["155mm Damage", "155mm ROF"].map(|key| game.value(&format!("{key} --mode {mode}")));
    assert_eq!([values("campaign"), values("skirmish")], [["150", "110"], ["115", "150"]]);
    assert_eq!(game.value("ARTYHE Verses"), "100%,100%,100%,100%,100%");
    let verses = game.value("AP Verses");
    game.ok("set MPLAYER.INI AP Spread 4");
    assert_eq!(
        [game.value("AP Verses"), game.value("AP Verses --mode campaign")],
        [verses.clone(), verses]
    );
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn stock_edits_and_oddities() {
    let game = copy("stock");
    assert_eq!(
        game.json("why 090E4F50-G --house Nod --difficulty hard")["verdict"],
        json!("never")
    );
    let codes = game.codes("");
    assert!(
        ["cannot-recruit", "condition-needs-other-side", "trigger-for-every-side"]
            .iter()
            .all(|code| codes.contains(&code.to_string()))
    );
    let before = game.files();
    game.ok("set AI.INI 0832C790-G Max 9");
    assert_eq!(game.changes(&before).len(), 2);
    let workspace = game.open();
    let ai = workspace.analysis().ai();
    assert!(ai.mission_text(46, 131_084).contains("nearest GACNST"));
    assert_eq!(ai.layer_for(ai.handles(AiKind::Script).next().unwrap()), LayerId::AiFs);
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn a_key_on_a_thousand_teams() {
    let workspace = copy("factions").open();
    let ai = workspace.analysis().ai();
    let teams: Vec<_> =
        ai.handles(AiKind::Team).take(1000).map(|team| AiName::of(ai, team)).collect();
    let change = workspace
        .editor()
        .set_team_key(&teams, TeamKey::Priority, "77", &Destination::WinningLayer)
        .unwrap();
    assert_eq!(
        change
            .after
            .ai()
            .teams
            .all()
            .iter()
            .filter(|team| team.number(TeamKey::Priority) == 77)
            .count(),
        1000
    );
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn real_archives() {
    assert_eq!(copy("mix/ra2-mod").codes(""), ["other-game"]);
    // Only an index that was read right, encrypted or not, tells a whole archive from one that is cut short.
    for bytes in ["mix/cncnet", "mix/firestorm"]
        .into_iter()
        .flat_map(|name| files_in(&folder(name)).into_values())
    {
        let game = Mod::sample();
        let is_broken = |bytes: &[u8]| {
            game.write("EXPAND01.MIX", bytes);
            game.codes("").contains(&"broken-archive".into())
        };
        assert_eq!([is_broken(&bytes), is_broken(&bytes[..bytes.len() - 60])], [false, true]);
    }
}

/// With the further maps of the same package.
pub(crate) fn whole_cncnet() -> Mod {
    let game = copy("cncnet");
    for (name, bytes) in files_in(&folder("more-maps")) {
        game.write(&format!("Maps/{name}"), bytes);
    }
    game
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn removing_and_renaming_types_leaves_every_event_action_and_script_line_its_meaning() {
    let game = whole_cncnet();
    let maps: Vec<String> =
        game.files().into_keys().filter(|name| name.ends_with(".map")).collect();
    assert_eq!(maps.len(), 68);
    let mut before = meanings(&game, &maps, Coverage::MapRows);
    for (line, old, new) in [
        ("remove GASILO --replace-with GAPOWR", "GASILO", "GAPOWR"),
        ("remove SMECH --replace-with MMCH", "SMECH", "MMCH"),
        ("rename GAPILE BARRACKS1", "GAPILE", "BARRACKS1"),
        ("rename Vulcan2 MiniCannon", "Vulcan2", "MiniCannon"),
        ("rename Nod Brotherhood", "Nod", "Brotherhood"),
    ] {
        game.ok(line);
        let mut named = Named { successor: Some((old.into(), new.into())), ..Named::default() };
        if line.starts_with("remove") {
            named.keys.push((old.into(), None));
        }
        let after = meanings(&game, &maps, Coverage::MapRows);
        assert_eq!(harm(&before, &after, &named), [""; 0], "{line}");
        before = after;
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn stock_in_each_release() {
    let game = copy("stock");
    assert_eq!(game.value("GAWALL Cost"), "50");
    assert!(!game.codes("--engine 0.3.0").contains(&"leak".into()));
    game.write("MPLAYER.INI", "[Riparius]\nValue=77\n");
    assert_eq!(game.value("Riparius Value"), "77");
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn what_the_cncnet_lobby_merges() {
    let game = copy("cncnet");
    let options = game.json("options");
    let with = |label: &str, key: &str| {
        let mut all = options["options"].as_array().unwrap().iter();
        let id = all.find(|option| option["label"] == label).unwrap()["id"].as_str().unwrap();
        game.value(&format!("{key} --mode skirmish --option {id}=on"))
    };
    assert_eq!(game.value("AI Paranoid --mode skirmish"), "no");
    assert_eq!(game.value("AI Paranoid --mode skirmish --client off"), "yes");
    assert_eq!(with("Veteran Balance Patch", "General VeteranRatio"), "3.5");
    assert_eq!(with("Veteran Balance Patch", "MMCH Elite"), "Elite120mm");
    assert_eq!(with("Harder AI", "General TeamDelays"), "500,1800,2200");
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn tables_come_back_unchanged() {
    for game in GAMES.map(copy) {
        let rules = game.open().analysis().game.name(LayerId::Rules).to_owned();
        crate::sheets::round_trip_changes_nothing(&game, &rules);
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn the_titan_needs_a_gdi_war_factory() {
    let game = copy("stock");
    let mut needs: Vec<String> =
        serde_json::from_value(crate::tech::tech_entry(&game, "GDI", "MMCH")["needs"].clone())
            .unwrap();
    needs.sort();
    assert_eq!(needs, ["GACNST", "GAPILE", "GAPOWR", "GAWEAP", "PROC"]);
    assert_eq!(crate::tech::tech_entry(&game, "Nod", "MMCH")["buildable"], false);
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn a_passive_ai_that_spams_one_team_is_diagnosed() {
    let game = copy("factions");
    let evidence = |house, symptom| {
        findings_on_hard(&game, house)
            .into_iter()
            .find(|finding| finding.symptom == symptom)
            .unwrap()
            .evidence
    };
    assert!(evidence("Nod", Symptom::LongWait).contains("36 minutes"));
    assert!(evidence("Nod", Symptom::Dominance).contains("24 AI triggers"));
    assert!(evidence("Cabal", Symptom::Waste).starts_with("14."));
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn copying_a_side_leaves_every_object_and_map_as_it_was() {
    for name in ["stock", "cncnet"] {
        let game = copy(name);
        let mut workspace = game.open();
        let ai = workspace.analysis().ai();
        let [from, to] = ["GDI", "Nod"].map(|side| side_called(&ai.rules, side).unwrap());
        let plan = SidePlan {
            from: "GDI".into(),
            to: "Nod".into(),
            replacements: suggested_replacements(ai, from, to),
            keeps_targets: false,
        };
        let change = copy_side(workspace.editor(), &plan).unwrap();
        assert_eq!(change.caveats, [""; 0]);
        workspace.apply(&change).unwrap();
        workspace.save().unwrap();

        let index = workspace.maps().index();
        let maps = index.maps().map(|map| format!("--map={}", map.path().display()));
        for scenario in maps.chain(["--firestorm=off".into(), "--firestorm=on".into()]) {
            let output = game
                .command("compare --json --against")
                .arg(folder(name))
                .arg(&scenario)
                .output()
                .unwrap();
            let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert!(
                answer["changes"] == json!([])
                    && answer["removed"] == json!([])
                    && answer["added"] != json!([]),
                "{scenario}: {}",
                answer["changes"]
            );
        }
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn a_closed_map_has_the_problems_that_it_has_when_open() {
    let game = copy("cncnet");
    for (name, bytes) in &files_in(&folder("more-maps")) {
        game.write(&format!("Maps/More/{name}"), bytes);
    }
    let mut workspace = game.open();
    let rows = |workspace: &Workspace, maps| {
        find_problems(
            workspace.editor(),
            workspace.choice(),
            rulestack::insight::check::Coverage { maps, scenarios: false },
            &CheckCache::default(),
        )
    };
    let of_file = |problems: &[std::sync::Arc<Problem>], path: &Path| -> BTreeSet<String> {
        // Each of these stands for a whole game, and so has its line wherever the first case is.
        let is_summary =
            |problem: &Problem| ["unknown-keys", "extension-syntax"].contains(&problem.check.code);
        let own = problems.iter().filter(|problem| &*problem.path == path && !is_summary(problem));
        own.map(|problem| format!("{} {} {}", problem.severity, problem.place(), problem.message))
            .collect()
    };
    let closed = rows(&workspace, true);
    assert!(closed.len() > 400);
    for map in workspace.maps().index().maps() {
        workspace.open_map(Some(map.path())).unwrap();
        let (open, closed) =
            (of_file(&rows(&workspace, false), map.path()), of_file(&closed, map.path()));
        assert_eq!(open.symmetric_difference(&closed).collect::<Vec<_>>(), [""; 0]);
    }
}
