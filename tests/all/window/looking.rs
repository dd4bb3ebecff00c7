//! Looking changes nothing.

use eframe::egui::accesskit::{Action, Role};
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::{By, NodeT, Queryable};
use rulestack::engine::AiKind;
use rulestack::model::game::{LayerId, MapSource};

use super::Window;
use crate::common::Mod;

/// An icon alone is a character for private use, which a screen reader cannot say.
#[track_caller]
fn assert_every_control_is_named(window: &Window<'_>) {
    for node in window.harness.query_all(By::new()).map(|node| node.accesskit_node()) {
        let is_control = node.data().supports_action(Action::Focus)
            || node.data().supports_action(Action::Click) && node.role() != Role::GenericContainer;
        let is_named = node.label().is_some_and(|label| label.contains(char::is_alphanumeric));
        assert!(is_named || !is_control || node.role() == Role::ScrollBar, "{:?}", node.data());
    }
}

#[test]
fn looking_at_everything_changes_nothing_and_the_window_comes_to_rest() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    for view in ["Teams", "Task forces", "Scripts", "AI triggers"] {
        window.go_to(view);
        (0..15).for_each(|_| _ = window.press(Modifiers::NONE, Key::ArrowDown));
        assert_every_control_is_named(&window);
        assert_every_control_is_named(window.ctrl(Key::T));
        window.ctrl(Key::T);
    }
    let tour = [
        "AI preview",
        "Odds",
        "Unit mix",
        "Campaign beside skirmish",
        "Defensive budget",
        "Opening",
        "Balance",
        "Matchups",
        "What differs",
        "Duel",
        "Tech tree",
        "All units",
        "Base building",
        "Leaks",
        "Checksums",
        "Maps",
        "Files",
        "Export",
        "Layers",
        "Sheet",
    ];
    for name in tour {
        window.go_to(name).harness.remove_cursor();
        assert_every_control_is_named(&window);
        window.harness.run();
    }
    assert!(!window.harness.state().workspace().is_dirty());
    assert_eq!(window.save(), [""; 0]);
}

#[test]
fn a_game_with_one_file_opens_with_what_it_has() {
    for kept in ["AI.INI", "RULES.INI"] {
        let game = Mod::with(&[(kept, &Mod::sample().text(kept))]);
        let mut window = Window::open(&game);
        for view in [
            "Teams",
            "Task forces",
            "Scripts",
            "AI triggers",
            "AI preview",
            "Balance",
            "Maps",
            "Files",
            "Export",
            "Sheet",
        ] {
            window.go_to(view);
        }
        assert_eq!(window.save(), [""; 0]);
        window.go_to("Teams").click("New").saves(&["AI.INI +Max="]);
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn opening_every_object_of_real_games_and_maps_leaves_nothing_to_save() {
    for (name, has_own_tour) in [("factions", true), ("cncnet", false)] {
        let game = crate::corpus::copy(name);
        let index = game.open().maps().index();
        let mut maps: Vec<_> = index.maps().map(|map| Some(map.path().clone())).collect();
        if has_own_tour {
            maps.push(None);
        }
        for map in maps {
            let mut workspace = game.open();
            workspace.open_map(map.as_deref()).unwrap();
            // Some maps have stray bytes for names, which happen to be Chinese characters.
            let builder = egui_kittest::Harness::builder().allow_missing_glyphs();
            let (analysis, mut window) =
                (workspace.analysis().clone(), Window::showing(&game, workspace, builder));
            for (kind, view) in AiKind::editable().zip([Key::Num2, Key::Num3, Key::Num4, Key::Num5])
            {
                window.ctrl(view);
                // A mission starts on its own objects.
                let is_mission = analysis.ai().mission().is_some();
                let mut heads = analysis.ai().handles(kind).map(|own| analysis.ai().head(own));
                let is_narrowed = is_mission && heads.any(|head| head.is_read_in(LayerId::Map));
                if map.is_some() && !is_narrowed {
                    window.click("In the map");
                }
                let is_listed = |&handle: &_| {
                    map.is_none() || analysis.ai().head(handle).layers().contains(LayerId::Map)
                };
                for _ in analysis.ai().handles(kind).filter(is_listed) {
                    window.harness.key_down(Key::ArrowDown);
                    window.harness.step();
                }
                window.settle();
                if let Some(last) = analysis.ai().handles(kind).rfind(is_listed) {
                    window.expect(&analysis.ai().head(last).id);
                }
            }
            assert_eq!(
                (window.harness.state().workspace().undo_label().is_none(), window.save()),
                (true, Vec::new())
            );
        }
    }
}

#[test]
fn zoom_stops_where_the_views_would_lose_their_room() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::Plus).ctrl(Key::Equals);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.2);
    (0..9).for_each(|_| _ = window.ctrl(Key::Plus));
    assert_eq!(window.harness.ctx.zoom_factor(), 1.3);
    assert_eq!(window.ctrl(Key::Num0).harness.ctx.zoom_factor(), 1.0);
    assert_eq!(window.save(), [""; 0]);
}
