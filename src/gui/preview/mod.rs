//! What the computer will send: the odds of each trigger, the defensive budget, and what it never uses.

mod budget;
mod coverage;
mod odds;
mod situation;

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::context::Cx;
use super::widgets::{self, Picker};
use crate::engine::{AiKind, Difficulty};
use crate::insight::preview::Player;
use crate::model::analysis::AiName;

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
    #[default]
    Odds,
    #[strum(to_string = "Defensive budget")]
    Budget,
    Coverage,
}

#[derive(Default)]
pub struct PreviewView {
    tab: Tab,
    house: Option<Arc<str>>,
    /// The trigger that the house and the difficulty were last made to suit.
    followed: Option<AiName>,
    difficulty: Difficulty,
    odds: odds::OddsPage,
    budget: budget::BudgetPage,
    coverage: coverage::CoveragePage,
}

impl PreviewView {
    /// Coming from a trigger, the user wants to see a player who can draw it.
    fn follow(&mut self, cx: &Cx<'_>) {
        let Some(name) =
            cx.place.object(AiKind::AiTrigger).filter(|&name| self.followed.as_ref() != Some(name))
        else {
            return;
        };
        self.followed = Some(name.clone());
        if let Some(player) =
            cx.ai().triggers.get(&name.id).and_then(|trigger| Player::first_for(cx.ai(), trigger))
        {
            self.house = Some(player.country.id.clone());
            self.difficulty = player.difficulty;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.follow(cx);
        let (ai, analysis) = (cx.ai(), cx.analysis);
        let houses =
            crate::insight::preview::houses(&analysis.game, &ai.rules, analysis.scenario.mode);
        let Some(country) =
            houses.iter().find(|house| Some(&house.id) == self.house.as_ref()).or(houses.first())
        else {
            return widgets::empty_state(
                ui,
                Icon::Dices,
                "The preview needs rules with a country that the computer can play.",
            );
        };
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::view_tabs(ui, cx, &mut self.tab);
                if self.tab != Tab::Coverage {
                    self.house = Picker::new("House", country.name())
                        .width(150.0)
                        .show(ui, || widgets::house_choices(ai))
                        .or(self.house.take());
                    widgets::tabs(ui, &mut self.difficulty, Difficulty::ALL);
                }
                widgets::help(ui, "This models team selection, not combat.");
            });
        });
        let player = Player::new(ai, country, self.difficulty);
        match self.tab {
            Tab::Odds => self.odds.show(ui, cx, &player),
            Tab::Budget => {
                widgets::scrolling_page(ui, "budget", |ui| self.budget.show(ui, cx, &player));
            }
            Tab::Coverage => {
                widgets::scrolling_page(ui, "coverage", |ui| self.coverage.show(ui, cx));
            }
        }
    }
}
