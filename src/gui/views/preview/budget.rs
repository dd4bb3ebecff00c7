//! How many teams a house keeps, and how many of them defend.

use eframe::egui::{DragValue, Ui};
use strum::{EnumIter, IntoEnumIterator};

use crate::engine::{Difficulty, keys};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets::{self, ColumnHead};
use crate::insight::check::Severity;
use crate::insight::preview::{Budget, HouseState, Player, Shortfall};
use crate::model::ai::{AiTrigger, Id};
use crate::model::analysis::Target;
use crate::model::rules::ObjectId;
use crate::model::wording::plural;

/// A row of the table: one list of `[General]`.
struct BudgetRow {
    label: &'static str,
    key: &'static str,
    number: fn(&Budget) -> Option<i32>,
}

fn budget_rows() -> [BudgetRow; 4] {
    use keys::general;
    [
        BudgetRow {
            label: "Team cap",
            key: general::TOTAL_AI_TEAM_CAP.name(),
            number: |budget| budget.cap,
        },
        BudgetRow {
            label: "Fewest defensive teams",
            key: general::MINIMUM_AI_DEFENSIVE_TEAMS.name(),
            number: |budget| budget.minimum,
        },
        BudgetRow {
            label: "Most defensive teams",
            key: general::MAXIMUM_AI_DEFENSIVE_TEAMS.name(),
            number: |budget| budget.maximum,
        },
        BudgetRow {
            label: "Frames between draws",
            key: general::TEAM_DELAYS.name(),
            number: |budget| budget.frames_between_draws,
        },
    ]
}

#[derive(Clone, Copy, EnumIter)]
enum BudgetColumn {
    Label,
    Easy,
    Normal,
    Hard,
    Key,
}

impl BudgetColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            BudgetColumn::Label => ColumnHead::fixed("", 180.0),
            BudgetColumn::Easy => ColumnHead::fixed("Easy", 70.0),
            BudgetColumn::Normal => ColumnHead::fixed("Normal", 70.0),
            BudgetColumn::Hard => ColumnHead::fixed("Hard", 70.0),
            BudgetColumn::Key => ColumnHead::shared("In [General], hardest first"),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, row: &BudgetRow) {
        let number_on = |level| match (row.number)(&Budget::of(cx.analysis.rules(), level)) {
            Some(number) => number.to_string(),
            None => "missing".into(),
        };
        match self {
            BudgetColumn::Label => widgets::clipped(ui, row.label),
            BudgetColumn::Easy => widgets::clipped(ui, number_on(Difficulty::Easy)),
            BudgetColumn::Normal => widgets::clipped(ui, number_on(Difficulty::Normal)),
            BudgetColumn::Hard => widgets::clipped(ui, number_on(Difficulty::Hard)),
            BudgetColumn::Key => cx.link(ui, row.key, || Target::rules("General", Some(row.key))),
        }
    }
}

#[derive(Clone, Copy, EnumIter)]
enum DefenderColumn {
    Name,
    Sentence,
}

impl DefenderColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            DefenderColumn::Name => ColumnHead::fixed("AI trigger", 260.0),
            DefenderColumn::Sentence => ColumnHead::shared("Does"),
        }
    }

    fn cell(self, ui: &mut Ui, cx: &Cx<'_>, trigger: Id<AiTrigger>) {
        let ai = cx.ai();
        match self {
            DefenderColumn::Name => cx.link(ui, &ai[trigger].head.name, || Target::ai(ai, trigger)),
            DefenderColumn::Sentence => widgets::aside(ui, ai.trigger_sentence(&ai[trigger])),
        }
    }
}

/// What one house has to defend itself with.
struct Defenders {
    triggers: Vec<Id<AiTrigger>>,
    shortfall: Option<Shortfall>,
}

/// The Defensive budget tab.
#[derive(Default)]
pub(super) struct BudgetPage {
    teams_alive: i32,
    defensive_alive: i32,
    defenders: Memo<(Revision, ObjectId, Difficulty), Defenders>,
}

impl BudgetPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        if let Some(Shortfall { reachable, needed }) = self.defenders(cx, player).shortfall {
            let text = format!(
                "{} never leaves its defensive phase: it needs {needed} defensive teams and can \
                 raise {reachable}.",
                player.country.id
            );
            widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
        }
        widgets::card(ui, |ui| {
            let cell =
                |ui: &mut Ui, row: &BudgetRow, column: BudgetColumn| column.cell(ui, cx, row);
            widgets::simple_table(
                ui,
                "budget",
                BudgetColumn::iter(),
                BudgetColumn::head,
                &budget_rows(),
                cell,
            );
        });

        widgets::subheading(ui, "The next pass");
        ui.horizontal(|ui| self.next_pass(ui, &Budget::of(cx.analysis.rules(), player.difficulty)));

        let triggers = &self.defenders(cx, player).triggers;
        widgets::subheading(ui, &plural(triggers.len(), "defensive AI trigger"));
        widgets::note(
            ui,
            "An AI trigger counts as defensive when each of its teams has IsBaseDefense=yes.",
        );
        let cell = |ui: &mut Ui, &trigger: &Id<AiTrigger>, column: DefenderColumn| {
            column.cell(ui, cx, trigger);
        };
        widgets::simple_table(
            ui,
            "defenders",
            DefenderColumn::iter(),
            DefenderColumn::head,
            triggers,
            cell,
        );
    }

    fn defenders(&mut self, cx: &Cx<'_>, player: &Player<'_>) -> &Defenders {
        self.defenders.get((cx.revision, player.country.handle, player.difficulty), || Defenders {
            triggers: player.defensive_triggers().map(|(id, _)| id).collect(),
            shortfall: player.defensive_shortfall(),
        })
    }

    fn next_pass(&mut self, ui: &mut Ui, budget: &Budget) {
        ui.label("With");
        ui.add(DragValue::new(&mut self.teams_alive).range(0..=999)).accessible_name("Teams alive");
        ui.label("teams alive, of which");
        ui.add(DragValue::new(&mut self.defensive_alive).range(0..=self.teams_alive))
            .accessible_name("Defensive teams alive");
        ui.label("defend:");
        let house = HouseState {
            teams: self.teams_alive,
            defensive_teams: self.defensive_alive,
            has_enemy: true,
        };
        widgets::caption(ui, &budget.next_pass(house).to_string());
    }
}
