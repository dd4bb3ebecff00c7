//! Copying one side's AI to another, and adding a side.

use std::sync::Arc;

use eframe::egui::{self, Ui};

use super::parts::{FirstField, Footer, LABEL, file_row, room, stand_in_choices};
use crate::edit::{Replacement, SidePlan, side_called};
use crate::engine::{Kind, SIDES, keys};
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{BROAD_DIALOG, GAP, ROW, TIGHT};
use crate::gui::widgets::{self, Choice, Picker, labelled};
use crate::insight::preview::{copy_side, suggested_replacements};
use crate::model::ai::Ai;
use crate::model::analysis::Stack;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};
use crate::model::wording::credits;

const PICKER: f32 = 190.0;
const TYPE_COLUMN: f32 = 330.0;

/// The two sides and the table of replacements.
#[derive(Default)]
pub(crate) struct CopySide {
    plan: SidePlan,
    /// The sides that the table was filled in for.
    suggested_for: Option<[String; 2]>,
}

/// Gives whether the user has asked for a new side instead.
fn side_picker(ui: &mut Ui, rules: &Rules, name: &str, side: &mut String) -> bool {
    let choices = || {
        let sides =
            rules.of_kind(Kind::Side).map(|side| Choice::new(side.id.to_string(), &*side.id));
        widgets::optional("New side…", sides)
    };
    let text = if side.is_empty() { "Choose a side" } else { side.as_str() };
    match Picker::new(name, text).width(PICKER).show(ui, choices) {
        Some(Some(picked)) => *side = picked,
        Some(None) => return true,
        None => {}
    }
    false
}

fn replacement_row(ui: &mut Ui, rules: &Rules, row: &mut Replacement) {
    let Some(old) = rules.find_among(&Kind::TECHNOS, &row.old) else { return };
    ui.set_height(ROW + TIGHT);
    widgets::cell(ui, TYPE_COLUMN, |ui| {
        widgets::type_face(ui, rules, old);
        ui.label(old.name());
        widgets::id(ui, &old.id);
    });
    ui.weak("→");
    let new = rules.find_among(&Kind::TECHNOS, &row.new).unwrap_or(old);
    let text = if new.handle == old.handle { "stays" } else { new.name() };
    let name = format!("Replace {}", old.id);
    let choices = || widgets::optional("stays", stand_in_choices(rules, &old.id));
    if let Some(picked) = Picker::new(&name, text).width(PICKER + GAP * 6.0).show(ui, choices) {
        row.new = picked.unwrap_or_else(|| old.id.clone());
    }
    if new.handle != old.handle {
        widgets::type_face(ui, rules, new);
        let cost = |object: &Object| credits(object.int(keys::techno::COST).into());
        widgets::aside(ui, format!("{} for {}", cost(new), cost(old)));
    }
}

impl CopySide {
    fn suggest(&mut self, ai: &Ai) {
        let sides = Some([self.plan.from.clone(), self.plan.to.clone()]);
        if self.suggested_for != sides
            && let Ok(from) = side_called(&ai.rules, &self.plan.from)
            && let Ok(to) = side_called(&ai.rules, &self.plan.to)
        {
            self.plan.replacements = suggested_replacements(ai, from, to);
            self.plan.replacements.sort_by_key(|row| row.old == row.new);
            self.suggested_for = sides;
        }
    }
}

impl Dialog for CopySide {
    fn title(&self) -> String {
        "Copy one side's AI to another".into()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let rules = cx.analysis.rules();
        ui.horizontal(|ui| {
            for (name, side) in [("From", &mut self.plan.from), ("To", &mut self.plan.to)] {
                ui.label(name);
                if side_picker(ui, rules, name, side) {
                    cx.open(NewSide::new(cx));
                }
            }
        });
        self.suggest(cx.ai());

        let rows = &mut self.plan.replacements;
        if !rows.is_empty() {
            widgets::note(
                ui,
                "The units and buildings that this AI names. Those that the new side lacks have a stand-in of like role and cost.",
            );
            let height = room(ui).min((ROW + TIGHT) * rows.len() as f32);
            ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
                widgets::virtual_list(
                    ui,
                    "replacements",
                    ROW + TIGHT,
                    rows.len(),
                    None,
                    |ui, position| {
                        ui.horizontal(|ui| replacement_row(ui, rules, &mut rows[position]));
                    },
                );
            });
        }
        widgets::checkbox(
            ui,
            &mut self.plan.keeps_targets,
            "Keep the enemy's types in conditions, and the buildings that scripts aim at",
        );
        if Footer::new("Preview").ready_if(self.suggested_for.is_some()).show(ui, cx) {
            let plan = self.plan.clone();
            cx.propose(move |editor| copy_side(editor, &plan));
        }
    }
}

/// Asks for a new side's name, and for the country that is to be on it.
pub(crate) struct NewSide {
    name: String,
    country: Option<Arc<str>>,
    layer: LayerId,
    name_field: FirstField,
}

impl NewSide {
    /// An empty form.
    pub(crate) fn new(cx: &Cx<'_>) -> NewSide {
        NewSide {
            name: String::new(),
            country: None,
            layer: cx.analysis.layer_for_clone(SIDES),
            name_field: FirstField::default(),
        }
    }
}

impl Dialog for NewSide {
    fn title(&self) -> String {
        "New side".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        labelled(ui, "Name", LABEL, |ui| self.name_field.show(ui, "Side name", &mut self.name, ""));
        labelled(ui, "Country", LABEL, |ui| {
            let picker =
                Picker::new("Country", self.country.as_deref().unwrap_or("Choose")).width(PICKER);
            if let Some(id) =
                picker.show(ui, || widgets::type_choices(cx.analysis.rules(), &[Kind::Country]))
            {
                self.country = Some(id);
            }
        });
        file_row(ui, cx, &mut self.layer, Stack::Rules);
        widgets::note(ui, "The country leaves the side that it is on, and with it that side's AI.");
        if Footer::new("Preview")
            .ready_if(self.country.is_some() && !self.name.is_empty())
            .show(ui, cx)
            && let Some(country) = self.country.clone()
        {
            let name = self.name.clone();
            let layer = self.layer;
            cx.propose(move |editor| editor.new_side(&name, &country, layer));
        }
    }
}
