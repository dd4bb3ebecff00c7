//! Each feature without a window.

use rulestack::edit::export::{Options, export};
use rulestack::engine::{AiKind, Difficulty, TeamKey};
use rulestack::format::ini::Document;
use rulestack::insight::check::check;
use rulestack::insight::listing::{Column, Filter};
use rulestack::insight::preview::{Player, Situation, Stage};
use rulestack::model::analysis::{AiName, Analysis};
use rulestack::model::game::{LayerId, LayerSet};

use crate::games::{Bench, parse_with_rust_ini};
use crate::{Figures, median, milliseconds, time};

#[path = "../../tests/all/archive.rs"]
mod archive;

pub fn measure(bench: &Bench) -> Figures {
    let workspace = bench.open();
    let (analysis, editor, rules) = (
        workspace.analysis(),
        workspace.editor(),
        std::fs::read(bench.path(LayerId::Rules)).unwrap(),
    );
    let (ai, weapon, parse) =
        (analysis.ai(), Bench::weapon(&workspace), time(|| Document::parse(rules.clone())));
    let teams: Vec<_> =
        ai.handles(AiKind::Team).take(1000).map(|team| AiName::of(ai, team)).collect();
    let player = Player::all(ai, Difficulty::Hard).remove(0);

    let members: Vec<_> = analysis
        .game
        .layers(LayerSet::ALL)
        .map(|layer| (layer.id.usual_name(), layer.source.bytes()))
        .collect();
    let packed = bench.scratch.path().join("packed");
    std::fs::create_dir_all(&packed).unwrap();
    std::fs::write(
        packed.join("TIBSUN.MIX"),
        archive::archive(&[("LOCAL.MIX", &archive::archive(&members, true))], false),
    )
    .unwrap();
    let load = |root| time(|| bench.open_at(root).analysis().ai().count(AiKind::Team));
    let loose = load(&bench.root);

    let check_afresh = || {
        let fresh = Analysis::new(analysis.game.clone(), analysis.scenario);
        fresh.ai();
        milliseconds(|| check(&fresh, &Default::default()))
    };
    vec![
        ("Parse RULES.INI", parse),
        ("… times as fast as rust-ini", time(|| parse_with_rust_ini(&rules)) / parse),
        ("Open and load", loose),
        ("… from archives, times as long", load(&packed) / loose),
        (
            "Set a team's key",
            time(|| {
                editor
                    .set_team_key(&teams[..1], TeamKey::Max, "9", &[])
                    .unwrap()
                    .after
                    .ai()
                    .count(AiKind::Team)
            }),
        ),
        (
            "Set a key on up to 1,000 teams",
            time(|| {
                editor
                    .set_team_key(&teams, TeamKey::Max, "9", &[])
                    .unwrap()
                    .after
                    .ai()
                    .count(AiKind::Team)
            }),
        ),
        (
            "Change an ID",
            time(|| {
                editor
                    .change_id(&teams[0].object_name(), "RENAMED")
                    .unwrap()
                    .after
                    .ai()
                    .count(AiKind::Team)
            }),
        ),
        (
            "Set a rule",
            time(|| {
                editor
                    .set(LayerId::Rules, &weapon, "Damage", "77")
                    .unwrap()
                    .after
                    .rules()
                    .objects()
                    .len()
            }),
        ),
        (
            "Filter the triggers",
            time(|| {
                Filter { text: "tank".into(), ..Filter::default() }.rows(
                    ai,
                    AiKind::AiTrigger,
                    None,
                )
            }),
        ),
        (
            "Sort the triggers",
            time(|| Filter::default().rows(ai, AiKind::AiTrigger, Some((Column::Name, false)))),
        ),
        (
            "Describe every team for a dropdown",
            time(|| ai.handles(AiKind::Team).map(|team| ai.summary(team)).collect::<Vec<_>>()),
        ),
        (
            "Verdicts for all teams",
            time(|| ai.teams.iter().map(|(team, _)| player.judge_team(team)).collect::<Vec<_>>()),
        ),
        ("A table of odds", time(|| player.odds(&Situation::preset(&player, Stage::Middle)))),
        ("All checks (in the background)", median(check_afresh)),
        (
            "Export with its proof (in the background)",
            time(|| export(editor, Options::default()).unwrap()),
        ),
    ]
}
