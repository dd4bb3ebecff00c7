//! The sheet, the matchups and the tech tree.

use eframe::egui::{Event, Key};
use rulestack::engine::Kind;
use rulestack::insight::balance::{MatchupGrid, playing_sides};
use rulestack::insight::table::{
    CellRange, Dialect, Operation, RowFilter, TableColumn, import, sort_rows, table_rows, to_text,
};
use rulestack::insight::tech::{TechTree, building_countries};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::LayerId;

use crate::games::Bench;
use crate::pictures::scroll;
use crate::window::Window;
use crate::{Figures, median, milliseconds, time};

/// Ten keys of up to 100 buildings.
fn many_cells(analysis: &Analysis) -> CellRange {
    let kind = Kind::Building;
    let keys = "Cost Strength Sight Points Power Adjacent ThreatPosed TechLevel Storage MaxDebris";
    let column = |key| TableColumn::called(analysis.engine(), kind, key).unwrap();
    let rows = table_rows(analysis.rules(), kind, &RowFilter::default());
    CellRange {
        kind,
        rows: rows.iter().take(100).map(|row| row.id.clone()).collect(),
        columns: keys.split(' ').map(column).collect(),
    }
}

fn all_matchups(analysis: &Analysis) -> MatchupGrid {
    let rules = analysis.rules();
    let mode = analysis.scenario.mode;
    let mut fighters = Vec::new();
    for side in playing_sides(rules) {
        fighters.extend(MatchupGrid::fighters(rules, mode, side));
    }
    MatchupGrid::of(rules, mode, &fighters, &fighters)
}

/// One letter is typed and taken back, so that each frame has other rows.
fn filter_time(window: &mut Window) -> f64 {
    window.ctrl(Key::F);
    median(|| {
        let taken = milliseconds(|| {
            window.frame(vec![Event::Text("a".into())]);
            window.frame(Vec::new());
        });
        window.press(Key::Backspace);
        taken
    })
}

pub(crate) fn measure(bench: &Bench) -> Figures {
    let workspace = bench.open();
    let analysis = &**workspace.analysis();
    let rules = analysis.rules();
    let by_damage = TableColumn::called(analysis.engine(), Kind::Vehicle, "DPS.heavy").unwrap();
    let sort = || {
        let mut rows = table_rows(rules, Kind::Vehicle, &RowFilter::default());
        sort_rows(analysis, &mut rows, Some(&by_damage), true);
        rows
    };
    let cells = many_cells(analysis);
    let raise = Operation { text: "+1".into(), step: None };
    let change = || cells.apply(workspace.editor(), LayerId::Rules, &raise).unwrap();
    let sheet = to_text(&cells.table(&change().after), Dialect::Commas).unwrap();
    let trees = || {
        let countries = building_countries(rules).into_iter();
        countries.map(|country| TechTree::of(analysis, country)).collect::<Vec<_>>()
    };
    let mut window = Window::new(bench.open());
    window.ctrl(Key::L);
    vec![
        ("Sheet: sort by a worked-out column", time(sort)),
        ("Sheet: scroll, one frame", scroll(&mut window, 600.0)),
        ("Sheet: filter", filter_time(&mut window)),
        ("Change up to 1,000 cells", time(change)),
        ("Import as many", time(|| import(workspace.editor(), LayerId::Rules, &sheet).unwrap())),
        ("Matchups of all sides", time(|| all_matchups(analysis))),
        ("Tech trees of all countries", time(trees)),
    ]
}
