//! The Odds tab: a situation, the chances in it, and one more table beside them.

use eframe::egui::Ui;
use strum::IntoEnumIterator;

use super::draws::{DrawTable, OddsQuestion};
use super::situation::SituationPanel;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Picker};
use crate::insight::preview::{Grouping, Player};

const LEAST_WIDTH_BESIDE: f32 = 230.0;

/// What stands beside the chances.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Beside {
    #[default]
    #[strum(to_string = "Not eligible")]
    Stopped,
    #[strum(to_string = "Unit mix")]
    Mix,
    #[strum(to_string = "Campaign beside skirmish")]
    OtherMode,
}

/// The Odds tab.
#[derive(Default)]
pub(super) struct OddsPage {
    situation: SituationPanel,
    filter: String,
    grouping: Grouping,
    beside: Beside,
    this_mode: Memo<(Revision, OddsQuestion), Option<DrawTable>>,
    other_mode: Memo<(Revision, OddsQuestion), Option<DrawTable>>,
}

impl OddsPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        let question = OddsQuestion {
            house: player.country.id.clone(),
            difficulty: player.difficulty,
            situation: self.situation.show(ui, cx, player),
            filter: self.filter.clone(),
            grouping: self.grouping,
        };
        widgets::page(ui, |ui| {
            let filter = |ui: &mut Ui| {
                let picker = Picker::new("Add up by", self.grouping.to_string()).width(130.0);
                if let Some(grouping) = widgets::plain_picker(ui, picker, Grouping::iter()) {
                    self.grouping = grouping;
                }
                widgets::filter_box(
                    ui,
                    "Name, ID or unit",
                    &mut self.filter,
                    190.0,
                    cx.filter_focus(),
                );
            };
            widgets::spread(ui, filter, |ui| widgets::tabs(ui, &mut self.beside, Beside::iter()));
            let share = match self.beside {
                Beside::OtherMode => 0.5,
                Beside::Stopped | Beside::Mix => {
                    (1.0 - LEAST_WIDTH_BESIDE / ui.available_width()).min(0.72)
                }
            };
            widgets::split(ui, share, |left, right| self.tables(left, right, cx, &question));
        });
    }

    fn tables(&mut self, left: &mut Ui, right: &mut Ui, cx: &Cx<'_>, question: &OddsQuestion) {
        let scenario = cx.analysis.scenario;
        let key = (cx.revision, question.clone());
        let answer = || DrawTable::of(cx.analysis.ai_in(scenario), question);
        let Some(table) = self.this_mode.get(key.clone(), answer) else { return };
        table.show_chances(left, cx);
        match self.beside {
            Beside::Stopped => table.show_stopped(right, cx),
            Beside::Mix => table.show_mix(right, cx),
            Beside::OtherMode => {
                let other = scenario.in_mode(scenario.mode.other());
                match self.other_mode.get(key, || DrawTable::of(cx.analysis.ai_in(other), question))
                {
                    Some(table) => table.show_chances(right, cx),
                    None => widgets::note(right, "This house does not play in the other mode."),
                }
            }
        }
    }
}
