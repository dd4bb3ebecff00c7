//! Two scenarios side by side, and what their differences do to a fight, a base and a lobby.

mod base;
mod differences;
mod leaks;
mod lobby;
mod scatter;
mod unit;

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::cache::{Memo, Revision};
use super::context::Cx;
use super::widgets;
use crate::insight::balance::{Comparison, Contrast};
use crate::model::analysis::Analysis;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
    #[default]
    Differences,
    Unit,
    #[strum(to_string = "All units")]
    Scatter,
    #[strum(to_string = "Base building")]
    Base,
    Leaks,
    Lobby,
}

struct Sides {
    analyses: [Analysis; 2],
    comparison: Arc<Comparison>,
}

#[derive(Default)]
pub struct BalanceView {
    tab: Tab,
    contrast: Contrast,
    sides: Memo<(Revision, Contrast), Sides>,
    differences: differences::DifferencesPage,
    unit: unit::UnitPage,
    scatter: scatter::ScatterPage,
    base: base::BasePage,
    leaks: leaks::LeaksPage,
    lobby: lobby::LobbyPage,
}

impl BalanceView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if !cx.analysis.game.has_rules() {
            return widgets::empty_state(
                ui,
                Icon::Scale,
                "This game has no rules file to compare. Files shows where one would go.",
            );
        }
        let contrasts: Vec<_> =
            Contrast::iter().filter(|contrast| contrast.applies_to(&cx.analysis.game)).collect();
        self.contrast =
            if contrasts.contains(&self.contrast) { self.contrast } else { Contrast::default() };
        let compares = !matches!(self.tab, Tab::Leaks | Tab::Lobby);
        widgets::toolbar(ui, |ui| {
            widgets::spread(
                ui,
                |ui| widgets::view_tabs(ui, cx, &mut self.tab),
                |ui| {
                    if compares {
                        let picker =
                            widgets::Picker::new("Compare", self.contrast.to_string()).width(220.0);
                        self.contrast =
                            widgets::plain_picker(ui, picker, contrasts).unwrap_or(self.contrast);
                        if self.contrast == Contrast::Modes && cx.analysis.game.map().is_some() {
                            ui.weak("Without the map:");
                        }
                    }
                },
            );
        });
        let sides = self.sides.get((cx.revision, self.contrast), || {
            let (analyses, labels) = self.contrast.sides(cx.analysis);
            Sides { comparison: Arc::new(Comparison::new(analyses.each_ref(), labels)), analyses }
        });
        let mut opened = None;
        match self.tab {
            Tab::Differences => opened = self.differences.show(ui, cx, &sides.comparison),
            Tab::Unit => self.unit.show(ui, cx, sides),
            Tab::Scatter => {
                widgets::page(ui, |ui| opened = self.scatter.show(ui, cx, sides, self.contrast));
            }
            Tab::Base => widgets::scrolling_page(ui, "base", |ui| {
                self.base.show(ui, cx, sides, self.contrast);
            }),
            Tab::Leaks => widgets::page(ui, |ui| self.leaks.show(ui, cx)),
            Tab::Lobby => widgets::scrolling_page(ui, "lobby", |ui| self.lobby.show(ui, cx)),
        }
        if opened.is_some() {
            (self.tab, self.unit.id) = (Tab::Unit, opened);
        }
    }
}
