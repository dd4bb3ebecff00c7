//! How many teams a house keeps, and how many of them defend.

use eframe::egui::{self, Ui};

use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::insight::preview::{Budget, Player};
use crate::model::ai::{AiTrigger, Id};
use crate::model::analysis::Target;
use crate::model::rules::ObjectId;
use crate::model::wording::plural;

const LISTS: [(&str, &str); 4] = [
    ("Team cap", "TotalAITeamCap"),
    ("Fewest defensive teams", "MinimumAIDefensiveTeams"),
    ("Most defensive teams", "MaximumAIDefensiveTeams"),
    ("Frames between draws", "TeamDelays"),
];

type Defenders = (Vec<Id<AiTrigger>>, Option<(i32, i32)>);

#[derive(Default)]
pub struct BudgetPage {
    teams: i32,
    defensive: i32,
    defenders: Memo<(Revision, ObjectId, Difficulty), Defenders>,
}

impl BudgetPage {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        let ai = cx.ai();
        let budgets = Difficulty::ALL.map(|level| Budget::of(cx.analysis.rules(), level));
        let find = || {
            (player.defensive_triggers().map(|(id, _)| id).collect(), player.defensive_shortfall())
        };
        let (defenders, shortfall) =
            self.defenders.get((cx.revision, player.country.handle, player.difficulty), find);
        if let Some((reachable, needed)) = shortfall {
            let text = format!(
                "{} never leaves its defensive phase: it needs {needed} defensive teams and can raise {reachable}.",
                player.country.id
            );
            widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
        }
        let columns = [
            ("", 180.0),
            ("Easy", 70.0),
            ("Normal", 70.0),
            ("Hard", 70.0),
            ("In [General], hardest first", 0.0),
        ];
        widgets::card(ui, |ui| {
            widgets::simple_table(ui, "budget", &columns, LISTS.len(), |ui, row, column| {
                match budgets.get(column.wrapping_sub(1)) {
                    Some(budget) => {
                        let number = [
                            budget.cap,
                            budget.minimum,
                            budget.maximum,
                            budget.frames_between_draws,
                        ][row];
                        ui.label(number.map_or("missing".into(), |number| number.to_string()));
                    }
                    None if column == 0 => _ = ui.label(LISTS[row].0),
                    None => {
                        cx.link(ui, LISTS[row].1, || Target::rules("General", Some(LISTS[row].1)));
                    }
                }
            });
        });
        widgets::subheading(ui, "The next pass");
        ui.horizontal(|ui| {
            ui.label("With");
            ui.add(egui::DragValue::new(&mut self.teams).range(0..=999))
                .accessible_name("Teams alive");
            ui.label("teams alive, of which");
            ui.add(egui::DragValue::new(&mut self.defensive).range(0..=self.teams))
                .accessible_name("Defensive teams alive");
            ui.label("defend:");
            widgets::caption(
                ui,
                &budgets[player.difficulty as usize]
                    .next_pass(self.teams, self.defensive, true)
                    .to_string(),
            );
        });
        widgets::subheading(ui, &plural(defenders.len(), "defensive trigger"));
        widgets::note(
            ui,
            "A trigger counts as defensive when each of its teams has IsBaseDefense=yes.",
        );
        widgets::simple_table(
            ui,
            "defenders",
            &[("Trigger", 260.0), ("Does", 0.0)],
            defenders.len(),
            |ui, row, column| match column {
                0 => cx.link(ui, &ai[defenders[row]].head.name, || Target::ai(ai, defenders[row])),
                _ => widgets::aside(ui, ai.trigger_sentence(&ai[defenders[row]])),
            },
        );
    }
}
