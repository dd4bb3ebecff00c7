//! Any two games side by side, and what their differences do to a fight, a base and a lobby.

mod base;
mod checksums;
mod compared;
mod differences;
mod leaks;

mod matchups;
mod pairing;
mod scatter;
mod tech;
mod unit;

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::{Display, EnumIter};

use self::compared::{Compared, ComparisonJob};
use self::pairing::Pairing;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::insight::compare::SideChoice;

const NO_RULES: &str = "This game has no rules file to compare. Files shows where one would go.";

/// The view's pages.
#[derive(Clone, Copy, Default, PartialEq, Display, EnumIter)]
enum BalanceTab {
    #[default]
    Differences,
    Matchups,
    #[strum(to_string = "Duel")]
    Unit,
    #[strum(to_string = "Tech tree")]
    Tech,
    #[strum(to_string = "All units")]
    Scatter,
    #[strum(to_string = "Base building")]
    Base,
    Leaks,
    Checksums,
}

impl BalanceTab {
    /// Whether it shows two scenarios.
    fn compares(self) -> bool {
        match self {
            BalanceTab::Differences
            | BalanceTab::Matchups
            | BalanceTab::Tech
            | BalanceTab::Unit
            | BalanceTab::Scatter
            | BalanceTab::Base => true,
            BalanceTab::Leaks | BalanceTab::Checksums => false,
        }
    }
}

/// The Balance view.
#[derive(Default)]
pub(super) struct BalanceView {
    pairing: Pairing,
    comparison: ComparisonJob,
    pages: Pages,
}

#[derive(Default)]
struct Pages {
    tab: BalanceTab,
    differences: differences::DifferencesPage,
    matchups: matchups::MatchupsPage,
    unit: unit::UnitPage,
    tech: tech::TechPage,
    scatter: scatter::ScatterPage,
    base: base::BasePage,
    leaks: leaks::LeaksPage,
    checksums: checksums::ChecksumsPage,
}

impl BalanceView {
    /// Draws the tabs and the page of the chosen one.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if !cx.game().has_rules() {
            widgets::empty_state(ui, Icon::Scale, NO_RULES);
            return;
        }
        self.toolbar(ui, cx);
        if !self.pages.tab.compares() {
            self.pages.show(ui, cx, None);
            return;
        }
        let latest = self.comparison.latest(cx, self.pairing.choices(cx));
        match latest.value {
            Some(Ok(compared)) => self.pages.show(ui, cx, Some(compared)),
            Some(Err(error)) if latest.is_current => widgets::page(ui, |ui| {
                widgets::callout(ui, Severity::Error, |ui| ui.label(error.to_string()));
            }),
            Some(Err(_)) | None => widgets::empty_state(ui, Icon::Scale, "Comparing…"),
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let compares = self.pages.tab.compares();
        let reads_elsewhere = self.pairing.choices(cx).iter().any(SideChoice::is_of_other_files);
        widgets::toolbar(ui, |ui| {
            let tabs = |ui: &mut Ui| controls::view_tabs(ui, cx, &mut self.pages.tab);
            widgets::spread(ui, tabs, |ui| {
                if !compares {
                    return;
                }
                self.pairing.picker(ui, cx);
                let tooltip = "Read the other folder or revision again";
                if reads_elsewhere && widgets::icon_button(ui, Icon::RefreshCw, tooltip).clicked() {
                    self.comparison.read_again();
                }
            });
            if compares && self.pairing.is_unfolded {
                self.pairing.sides(ui, cx);
            }
        });
    }
}

impl Pages {
    /// `compared` is there for the tabs that compare.
    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, compared: Option<&Compared>) {
        let mut picked_unit = None;
        match (self.tab, compared) {
            (BalanceTab::Differences, Some(compared)) => widgets::page(ui, |ui| {
                picked_unit = self.differences.show(ui, cx, &compared.comparison);
            }),
            (BalanceTab::Matchups, Some(compared)) => {
                if let Some([own, enemy]) = self.matchups.show(ui, cx, compared) {
                    self.tab = BalanceTab::Unit;
                    self.unit.choose_duel(own, enemy);
                }
            }
            (BalanceTab::Tech, Some(compared)) => self.tech.show(ui, cx, compared),
            (BalanceTab::Unit, Some(compared)) => self.unit.show(ui, cx, compared),
            (BalanceTab::Scatter, Some(compared)) => widgets::page(ui, |ui| {
                picked_unit = self.scatter.show(ui, compared);
            }),
            (BalanceTab::Base, Some(compared)) => {
                widgets::scrolling_page(ui, "base", |ui| self.base.show(ui, cx, compared));
            }
            (BalanceTab::Leaks, _) => widgets::page(ui, |ui| self.leaks.show(ui, cx)),
            (BalanceTab::Checksums, _) => {
                widgets::scrolling_page(ui, "checksums", |ui| self.checksums.show(ui, cx));
            }
            (_, None) => {}
        }
        if let Some(id) = picked_unit {
            self.tab = BalanceTab::Unit;
            self.unit.choose_attacker(id);
        }
    }
}
