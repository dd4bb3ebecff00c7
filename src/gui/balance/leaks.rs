//! The keys that survive into a later game.

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::Palette;
use crate::gui::{problems, widgets};
use crate::model::analysis::Target;
use crate::model::rules::Leak;

/// The harmful first, each with whether it can be closed.
#[derive(Default)]
pub struct LeaksPage(Memo<Revision, Vec<(Leak, bool)>>);

impl LeaksPage {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let leaks = self.0.get(cx.revision, || {
            let all = cx.analysis.leaks().all.iter();
            let mut leaks: Vec<_> = all
                .map(|leak| (leak.clone(), leak.closing_value(cx.analysis.replays()).is_some()))
                .collect();
            leaks.sort_by_key(|(leak, _)| leak.is_harmless);
            leaks
        });
        table(ui, cx, leaks);
    }
}

fn table(ui: &mut Ui, cx: &Cx<'_>, leaks: &[(Leak, bool)]) {
    if leaks.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::Check,
            "Nothing leaks: each game starts the same, whatever was played before it.",
        );
    }
    let harmful = || leaks.iter().filter(|(leak, can_close)| !leak.is_harmless && *can_close);
    let introduction = "Global keys are not reset between games. One that only a later file sets stays in force until the player quits.";
    widgets::spread(
        ui,
        |ui| widgets::help(ui, introduction),
        |ui| {
            if harmful().next().is_some() && problems::wrench(ui, "Close all") {
                let leaks: Vec<_> = harmful().map(|(leak, _)| leak.clone()).collect();
                cx.propose(move |editor| editor.close_leaks(&leaks));
            }
        },
    );
    let columns = [
        ("Key", 260.0),
        ("Set in", 56.0),
        ("", 70.0),
        ("Leaks into a", 120.0),
        ("Should be", 0.0),
        ("Becomes", 0.0),
        ("", 120.0),
    ];
    widgets::simple_table(ui, "leaks", &columns, leaks.len(), |ui, row, column| {
        match (column, &leaks[row].0) {
            (0, leak) => cx.link(ui, &format!("[{}] {}", leak.section, leak.key), || {
                Target::rules(&leak.section, Some(&leak.key))
            }),
            (1, leak) => _ = widgets::layer_chip(ui, cx, leak.loc.layer),
            (2, leak) if leak.is_harmless => {
                _ = widgets::chip(ui, "harmless", Palette::of(ui).weak);
            }
            (2, leak) => _ = widgets::chip(ui, leak.verb(), Palette::of(ui).warning),
            (3, leak) => _ = ui.label(leak.victim()).on_hover_text(leak.story()),
            (4, leak) => widgets::clipped(ui, leak.fresh_text()),
            (5, leak) => widgets::clipped(ui, &leak.leaked),
            _ if !leaks[row].1 => {
                _ = ui
                    .weak("No safe value")
                    .on_hover_text("What a fresh game has cannot be written as text.");
            }
            (_, leak) => {
                if problems::wrench(ui, "Close the leak") {
                    let leaks = [leak.clone()];
                    cx.change(move |editor| editor.close_leaks(&leaks));
                }
            }
        }
    });
}
