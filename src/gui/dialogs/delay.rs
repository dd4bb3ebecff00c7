//! Which of a map trigger's actions are to wait, and for how long.

use eframe::egui::{ScrollArea, Ui};

use super::parts::{Footer, LABEL, delay_field, room};
use crate::edit::{DelayPlan, why_undelayable};
use crate::gui::context::{Cx, Dialog};
use crate::gui::widgets::{self, labelled};
use crate::model::ai::{Ai, Trigger};

/// The form for a delay.
pub(crate) struct DelayActions {
    plan: DelayPlan,
}

impl DelayActions {
    /// It begins with every action that can wait.
    pub(crate) fn new(ai: &Ai, trigger: &Trigger) -> DelayActions {
        DelayActions { plan: DelayPlan::usual(ai.logic(), trigger) }
    }

    fn actions(&mut self, ui: &mut Ui, ai: &Ai, trigger: &Trigger) {
        for step in &trigger.actions {
            let obstacle = why_undelayable(ai.logic(), trigger, step);
            let mut waits = self.plan.actions.contains(&step.position);
            let text = format!("{}. {}", step.position + 1, ai.step_clause(trigger, step));
            let checkbox = ui
                .add_enabled_ui(obstacle.is_none(), |ui| widgets::checkbox(ui, &mut waits, text))
                .inner;
            if let Some(reason) = obstacle {
                checkbox.on_disabled_hover_text(format!("It cannot wait, since {reason}."));
            }
            self.plan.actions.retain(|&position| position != step.position);
            if waits {
                self.plan.actions.push(step.position);
            }
        }
    }
}

impl Dialog for DelayActions {
    fn title(&self) -> String {
        "Delay actions".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        let Some(id) = ai.logic().find(&self.plan.trigger) else { return cx.close_dialog() };
        labelled(ui, "Wait", LABEL, |ui| delay_field(ui, &mut self.plan.seconds));
        ScrollArea::vertical()
            .max_height(room(ui))
            .show(ui, |ui| self.actions(ui, ai, &ai.logic()[id]));
        if Footer::new("Preview").ready_if(!self.plan.actions.is_empty()).show(ui, cx) {
            let plan = self.plan.clone();
            cx.propose(move |editor| editor.delay_actions(&plan));
        }
    }
}
