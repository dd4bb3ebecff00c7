//! The keys that survive into a later game.

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::analysis::Target;
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::{problems, widgets};

pub fn show(ui: &mut Ui, cx: &Cx<'_>) {
    let mut leaks: Vec<_> = cx.analysis.leaks().all.iter().collect();
    leaks.sort_by_key(|leak| leak.is_harmless);
    if leaks.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::Check,
            "Nothing leaks: each game starts the same, whatever was played before it.",
        );
    }
    let harmful = || leaks.iter().filter(|leak| !leak.is_harmless && leak.closing_value(cx.analysis).is_some());
    let introduction = "Global keys are not reset between games. One that only a later file sets stays in force until the player quits.";
    widgets::spread(
        ui,
        |ui| widgets::aside(ui, introduction),
        |ui| {
            if harmful().next().is_some() && problems::wrench(ui, "Close all") {
                cx.propose(cx.editor().close_leaks(&harmful().map(|&leak| leak.clone()).collect::<Vec<_>>()));
            }
        },
    );
    let columns = [("Key", 280.0), ("Set in", 60.0), ("", 76.0), ("What a player gets", 0.0), ("", 130.0)];
    widgets::simple_table(ui, "leaks", &columns, leaks.len(), |ui, row, column| match (column, leaks[row]) {
        (0, leak) => {
            cx.link(ui, &format!("[{}] {}", leak.section, leak.key), || Target::rules(&leak.section, Some(&leak.key)))
        }
        (1, leak) => _ = widgets::layer_chip(ui, cx, leak.loc.layer),
        (2, leak) if leak.is_harmless => _ = widgets::chip(ui, "harmless", Palette::of(ui).weak),
        (2, leak) => _ = widgets::chip(ui, leak.verb(), Palette::of(ui).warning),
        (3, leak) => widgets::clipped(ui, leak.story()),
        (_, leak) if leak.closing_value(cx.analysis).is_none() => {
            _ = ui.weak("No safe value").on_hover_text("What a fresh game has cannot be written as text.")
        }
        (_, leak) => {
            _ = problems::wrench(ui, "Close the leak")
                .then(|| cx.change(cx.editor().close_leaks(std::slice::from_ref(leak))))
        }
    });
}
