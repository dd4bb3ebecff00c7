//! Each feature without a window.

use std::path::PathBuf;

use rulestack::edit::export::{Options, export};
use rulestack::edit::{Destination, Outcome, RuleEdit, SidePlan};
use rulestack::engine::{AiKind, Difficulty, Kind, TeamKey, keys};
use rulestack::format::ini::Document;
use rulestack::insight::check::{Silenced, check};
use rulestack::insight::compare::{Contrast, Edition};
use rulestack::insight::listing::{Column, Filter, Sorting};
use rulestack::insight::preview::{
    Finding, Grouping, Opening, Player, Situation, Stage, copy_side, suggested_replacements,
};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{Game, LayerId, LayerSet};
use rulestack::model::rules::Rules;
use rulestack::workspace::{EditionCache, Workspace};

use crate::games::{Bench, parse_with_rust_ini};
use crate::{Figures, archive, median, milliseconds, time};

pub(crate) fn measure(bench: &Bench) -> Figures {
    let workspace = bench.open();
    let mut figures = reading(bench, &workspace.analysis().game);
    figures.extend(editing(&workspace));
    figures.extend(asking(&workspace));
    figures.extend(comparing(bench));
    figures
}

/// A folder that has the game's layers in an archive within an archive.
fn packed_copy(bench: &Bench, game: &Game) -> PathBuf {
    let mut members = Vec::new();
    for layer in game.layers(LayerSet::ALL) {
        members.push((layer.id.usual_name(), layer.source.bytes()));
    }
    let inner = archive::archive_with_checksum(&members);
    let outer = archive::archive(&[("LOCAL.MIX", &inner)]);
    let folder = bench.scratch.path().join("packed");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("TIBSUN.MIX"), outer).unwrap();
    folder
}

fn reading(bench: &Bench, game: &Game) -> Figures {
    let rules = std::fs::read(bench.path(LayerId::Rules)).unwrap();
    let parse = time(|| Document::parse(rules.clone()));
    let packed = packed_copy(bench, game);
    let load = |root| time(|| bench.open_at(root).analysis().ai().count(AiKind::Team));
    let loose = load(&bench.root);
    vec![
        ("Parse RULES.INI", parse),
        ("… times as fast as rust-ini", time(|| parse_with_rust_ini(&rules).unwrap()) / parse),
        ("Open and load", loose),
        ("… from archives, times as long", load(&packed) / loose),
    ]
}

/// New values for up to 1,000 keys, in as many sections as there are. The warheads come first,
/// since a new section of theirs needs a companion line.
fn many_rules(rules: &Rules, layer: LayerId) -> Vec<RuleEdit> {
    let mut edits = Vec::new();
    for key in
        [keys::warhead::SPREAD, keys::weapon::DAMAGE, keys::techno::COST, keys::techno::STRENGTH]
    {
        let kinds: &[Kind] = key.untyped.kinds;
        for object in rules.of_kinds(kinds).filter(|object| !object.read_in.is_empty()) {
            let text = (object.int(key) + 1).to_string();
            edits.push(RuleEdit {
                origin: None,
                layer,
                section: object.id.to_string(),
                key: key.name().into(),
                text,
            });
        }
    }
    edits.truncate(1000);
    edits
}

/// From the edit to the AI that results.
fn ai_edit_time(edit: impl Fn() -> Outcome) -> f64 {
    time(|| edit().unwrap().after.ai().count(AiKind::Team))
}

/// From the edit to the rules that result.
fn rules_edit_time(edit: impl Fn() -> Outcome) -> f64 {
    time(|| edit().unwrap().after.rules().objects().len())
}

fn editing(workspace: &Workspace) -> Figures {
    let editor = workspace.editor();
    let ai = workspace.analysis().ai();
    let weapon = Bench::weapon(workspace);
    let teams: Vec<AiName> =
        ai.handles(AiKind::Team).take(1000).map(|team| AiName::of(ai, team)).collect();
    let set_max = |teams: &[AiName]| {
        editor.set_team_key(teams, TeamKey::Max, "9", &Destination::WinningLayer)
    };
    let in_place = many_rules(&ai.rules, LayerId::Rules);
    let for_multiplayer = many_rules(&ai.rules, LayerId::Multiplayer);
    vec![
        ("Set a team's key", ai_edit_time(|| set_max(&teams[..1]))),
        ("Set a key on up to 1,000 teams", ai_edit_time(|| set_max(&teams))),
        ("Change an ID", ai_edit_time(|| editor.change_id(&teams[0].object_name(), "RENAMED"))),
        ("Set a rule", rules_edit_time(|| editor.set(LayerId::Rules, &weapon, "Damage", "77"))),
        ("Set up to 1,000 rules", rules_edit_time(|| editor.set_rules(&in_place))),
        (
            "Set up to 1,000 rules for multiplayer only",
            rules_edit_time(|| editor.set_rules(&for_multiplayer)),
        ),
    ]
}

/// More than any one tab of the AI preview works out.
fn diagnose(player: &Player<'_>) -> impl Sized {
    let odds = player.odds(&Situation::preset(player, Stage::Middle));
    let groups = [Grouping::Team, Grouping::TaskForce, Grouping::Script, Grouping::Unit]
        .map(|grouping| odds.by(player.ai, grouping));
    (groups, Difficulty::ALL.map(|level| Opening::of(&player.at(level))), Finding::all(player.ai))
}

fn asking(workspace: &Workspace) -> Figures {
    let analysis = workspace.analysis();
    let ai = analysis.ai();
    let player = Player::all(ai, Difficulty::Hard).remove(0);
    let tanks = Filter { text: "tank".into(), ..Filter::default() };
    let by_name = Sorting { column: Column::Name, is_descending: false };
    let sort = || Filter::default().rows(ai, AiKind::AiTrigger, Some(by_name));
    let describe = || ai.handles(AiKind::Team).map(|team| ai.summary(team)).collect::<Vec<_>>();
    let judge = || ai.teams.iter().map(|(team, _)| player.judge_team(team)).collect::<Vec<_>>();
    let check_afresh = || {
        let fresh = Analysis::new(analysis.game.clone(), analysis.scenario);
        fresh.ai();
        milliseconds(|| check(&fresh, &Silenced::default()))
    };
    let mut sides = ai.rules.of_kind(Kind::Side);
    let (from, to) = sides.next().zip(sides.next()).unwrap();
    let plan = SidePlan {
        from: from.id.to_string(),
        to: to.id.to_string(),
        replacements: suggested_replacements(ai, from, to),
        keeps_targets: false,
    };
    let clean = || export(workspace.editor(), Options::default()).unwrap();
    vec![
        ("Filter the AI triggers", time(|| tanks.rows(ai, AiKind::AiTrigger, None))),
        ("Sort the AI triggers", time(sort)),
        ("Describe every team for a dropdown", time(describe)),
        ("Verdicts for all teams", time(judge)),
        ("A table of odds", time(|| player.odds(&Situation::preset(&player, Stage::Middle)))),
        ("Odds by all four, the opening and all findings", time(|| diagnose(&player))),
        ("Copy a side", time(|| copy_side(workspace.editor(), &plan).unwrap())),
        ("All checks (in the background)", median(check_afresh)),
        ("Export with its proof (in the background)", time(clean)),
    ]
}

/// The game on disk against one in which 1,000 rules and 1,000 teams have changed.
fn comparing(bench: &Bench) -> Figures {
    let mut workspace = bench.open();
    let edits = many_rules(workspace.analysis().rules(), LayerId::Rules);
    workspace.apply(&workspace.editor().set_rules(&edits).unwrap()).unwrap();
    let ai = workspace.analysis().ai();
    let teams: Vec<AiName> =
        ai.handles(AiKind::Team).take(1000).map(|team| AiName::of(ai, team)).collect();
    let change =
        workspace.editor().set_team_key(&teams, TeamKey::Max, "9", &Destination::WinningLayer);
    workspace.apply(&change.unwrap()).unwrap();

    let sides = Contrast::Edition(Edition::Folder(bench.root.clone())).sides(workspace.analysis());
    let compare = || workspace.editions().compare(&sides, &EditionCache::default()).unwrap();
    let comparison = compare();
    vec![
        ("Compare with another folder (in the background)", time(compare)),
        ("Patch notes of that", time(|| comparison.to_markdown())),
    ]
}
