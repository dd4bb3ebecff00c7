//! What the computer will send: what is wrong with it, the odds of a draw, its opening, and its
//! defensive budget.

mod budget;
mod draws;
mod findings;
mod odds;
mod opening;
mod situation;
mod triggers;

use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;

use crate::engine::{AiKind, Difficulty};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::widgets::{self, Picker};
use crate::insight::check::Severity;
use crate::insight::preview::{Player, houses};
use crate::model::analysis::AiName;
use crate::model::rules::Object;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum PreviewTab {
    #[default]
    Findings,
    Odds,
    Opening,
    #[strum(to_string = "Defensive budget")]
    Budget,
}

/// The AI preview.
#[derive(Default)]
pub(super) struct PreviewView {
    tab: PreviewTab,
    /// The ID of the chosen country.
    house: Option<Arc<str>>,
    difficulty: Difficulty,
    /// The AI trigger that the house and the difficulty were last made to suit.
    followed: Option<AiName>,
    odds: odds::OddsPage,
    budget: budget::BudgetPage,
    findings: findings::FindingsPage,
    opening: opening::OpeningPage,
}

impl PreviewView {
    /// Draws the tab on show, for the chosen house and difficulty.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.follow_selected_trigger(cx);
        let Some(country) = self.country(cx) else {
            let text = "The preview needs rules with a country that the computer can play.";
            widgets::empty_state(ui, Icon::Dices, text);
            return;
        };
        let player = Player::new(cx.ai(), country, self.difficulty);
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| self.choices(ui, cx, country));
            if let Some(remark) = player.remark_on_draws() {
                widgets::callout(ui, Severity::Hint, |ui| ui.label(remark));
            }
        });
        let player = player.at(self.difficulty);
        match self.tab {
            PreviewTab::Odds => self.odds.show(ui, cx, &player),
            PreviewTab::Budget => {
                widgets::scrolling_page(ui, "budget", |ui| self.budget.show(ui, cx, &player));
            }
            PreviewTab::Findings => {
                widgets::scrolling_page(ui, "findings", |ui| self.findings.show(ui, cx));
            }
            PreviewTab::Opening => {
                widgets::scrolling_page(ui, "opening", |ui| self.opening.show(ui, cx, &player));
            }
        }
    }

    /// Coming from an AI trigger, the user wants to see a player who can draw it.
    fn follow_selected_trigger(&mut self, cx: &Cx<'_>) {
        let Some(name) = cx.here.object(AiKind::AiTrigger) else { return };
        if self.followed.as_ref() == Some(name) {
            return;
        }
        self.followed = Some(name.clone());
        if let Some(trigger) = cx.ai().triggers.get(&name.id)
            && let Some(player) = Player::first_for(cx.ai(), trigger)
        {
            self.house = Some(player.country.id.clone());
            self.difficulty = player.difficulty;
        }
    }

    /// The chosen one if it plays in this scenario, and otherwise the one that says most.
    fn country<'a>(&self, cx: &Cx<'a>) -> Option<&'a Object> {
        let houses = houses(cx.game(), &cx.ai().rules, cx.analysis.scenario.mode);
        let chosen = houses.iter().find(|house| Some(&house.id) == self.house.as_ref());
        chosen.copied().or_else(|| Some(Player::most_telling(cx.ai(), self.difficulty)?.country))
    }

    fn choices(&mut self, ui: &mut Ui, cx: &Cx<'_>, country: &Object) {
        controls::view_tabs(ui, cx, &mut self.tab);
        if self.tab != PreviewTab::Findings {
            let picker = Picker::new("House", country.name()).width(150.0);
            if let Some(house) = picker.show(ui, || widgets::house_choices(cx.ai())) {
                self.house = Some(house);
            }
        }
        if matches!(self.tab, PreviewTab::Odds | PreviewTab::Budget) {
            widgets::tabs(ui, &mut self.difficulty, Difficulty::ALL);
        }
        widgets::spread(
            ui,
            |ui| widgets::help(ui, "This models team selection, not combat."),
            |ui| {
                controls::command_button(
                    ui,
                    cx,
                    UiCommand::CopySide,
                    egui::Button::new(widgets::with_icon(Icon::Copy, "Copy a side…")),
                );
            },
        );
    }
}
