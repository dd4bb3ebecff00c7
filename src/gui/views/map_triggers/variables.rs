//! The map's variables: their names, and what sets and reads each.

use eframe::egui::{TextWrapMode, Ui};

use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::mission::VariableUse;
use crate::model::ai::Variable;
use crate::model::analysis::Target;

const LABEL: f32 = 70.0;

/// The Variables tab.
#[derive(Default)]
pub(super) struct VariablesPage {
    variables: Memo<Revision, Vec<VariableUse>>,
}

impl VariablesPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let variables = self.variables.get(cx.revision, || VariableUse::all(cx.ai()));
        ui.horizontal(|ui| {
            let unused = || {
                let locals = (0..cx.ai().engine().limits.variables).map(Variable::Local);
                let unused = locals.filter(|&local| variables.iter().all(|used| used.variable != local));
                unused.map(|local| Choice::new(local, local.to_string())).collect()
            };
            if let Some(local) = Picker::adding("Add a variable").width(150.0).show(ui, unused) {
                cx.change(move |editor| editor.declare_variable(local, "New variable", false));
            }
            widgets::help(ui, "A local belongs to this map. A global is named in the rules, and lasts from one mission to the next.");
        });
        for used in variables.iter() {
            ui.push_id(used.variable, |ui| widgets::card(ui, |ui| variable_card(ui, cx, used)));
        }
    }
}

fn variable_card(ui: &mut Ui, cx: &Cx<'_>, used: &VariableUse) {
    let ai = cx.ai();
    let variable = used.variable;
    let starts_set = ai.starts_set(variable);
    widgets::labelled(ui, &variable.to_string(), LABEL, |ui| {
        let name = ai.variable_name(variable).unwrap_or_default();
        widgets::text_field(ui, &format!("Name of {variable}"), name, 280.0, |typed| {
            let typed = typed.to_owned();
            cx.try_change(move |editor| editor.declare_variable(variable, &typed, starts_set))
        });
        if let Variable::Local(_) = variable
            && let Some(is_set) =
                widgets::check(ui, &format!("{variable} starts set"), "Starts set", starts_set)
        {
            let label = ai.variable_label(variable);
            cx.change(move |editor| editor.declare_variable(variable, &label, is_set));
        }
    });
    users(ui, cx, "Set by", &used.writers);
    users(ui, cx, "Read by", &used.readers);
}

fn users(ui: &mut Ui, cx: &Cx<'_>, heading: &str, users: &[(String, Target)]) {
    ui.horizontal_wrapped(|ui| {
        widgets::cell(ui, LABEL, |ui| widgets::aside(ui, heading));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for (name, target) in users {
            cx.link(ui, name, || target.clone());
            ui.add_space(GAP);
        }
        if users.is_empty() {
            ui.weak("nothing in this map");
        }
    });
}
