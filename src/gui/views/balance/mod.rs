//! Two scenarios side by side, and what their differences do to a fight, a base and a lobby.

mod base;
mod compared;
mod differences;
mod leaks;
mod lobby;
mod scatter;
mod unit;

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::{Display, EnumIter, IntoEnumIterator};

use self::compared::Compared;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::widgets::{self, Picker};
use crate::insight::balance::Contrast;

const NO_RULES: &str = "This game has no rules file to compare. Files shows where one would go.";

/// The view's pages.
#[derive(Clone, Copy, Default, PartialEq, Display, EnumIter)]
enum BalanceTab {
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

impl BalanceTab {
    /// Whether it shows two scenarios.
    fn compares(self) -> bool {
        match self {
            BalanceTab::Differences | BalanceTab::Unit | BalanceTab::Scatter | BalanceTab::Base => {
                true
            }
            BalanceTab::Leaks | BalanceTab::Lobby => false,
        }
    }
}

/// The Balance view.
#[derive(Default)]
pub(super) struct BalanceView {
    tab: BalanceTab,
    contrast: Contrast,
    compared: Memo<(Revision, Contrast), Compared>,
    differences: differences::DifferencesPage,
    unit: unit::UnitPage,
    scatter: scatter::ScatterPage,
    base: base::BasePage,
    leaks: leaks::LeaksPage,
    lobby: lobby::LobbyPage,
}

fn contrast_picker(ui: &mut Ui, cx: &Cx<'_>, contrast: &mut Contrast) {
    let picker = Picker::new("Compare", contrast.to_string()).width(220.0);
    let contrasts = Contrast::iter().filter(|contrast| contrast.applies_to(cx.game()));
    if let Some(picked) = widgets::plain_picker(ui, picker, contrasts) {
        *contrast = picked;
    }
    if *contrast == Contrast::Modes && cx.game().map().is_some() {
        ui.weak("Without the map:");
    }
}

impl BalanceView {
    /// Draws the tabs and the page of the chosen one.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if !cx.game().has_rules() {
            widgets::empty_state(ui, Icon::Scale, NO_RULES);
            return;
        }
        if !self.contrast.applies_to(cx.game()) {
            self.contrast = Contrast::default();
        }
        let compares = self.tab.compares();
        widgets::toolbar(ui, |ui| {
            let tabs = |ui: &mut Ui| controls::view_tabs(ui, cx, &mut self.tab);
            widgets::spread(ui, tabs, |ui| {
                if compares {
                    contrast_picker(ui, cx, &mut self.contrast);
                }
            });
        });

        let key = (cx.revision, self.contrast);
        let compared = self.compared.get(key, || Compared::new(cx.analysis, self.contrast));
        let mut picked_unit = None;
        match self.tab {
            BalanceTab::Differences => widgets::page(ui, |ui| {
                picked_unit = self.differences.show(ui, cx, &compared.comparison);
            }),
            BalanceTab::Unit => self.unit.show(ui, cx, compared),
            BalanceTab::Scatter => widgets::page(ui, |ui| {
                picked_unit = self.scatter.show(ui, cx, compared);
            }),
            BalanceTab::Base => widgets::scrolling_page(ui, "base", |ui| {
                self.base.show(ui, cx, compared);
            }),
            BalanceTab::Leaks => widgets::page(ui, |ui| self.leaks.show(ui, cx)),
            BalanceTab::Lobby => widgets::scrolling_page(ui, "lobby", |ui| self.lobby.show(ui, cx)),
        }
        if let Some(id) = picked_unit {
            self.tab = BalanceTab::Unit;
            self.unit.choose_attacker(id);
        }
    }
}
