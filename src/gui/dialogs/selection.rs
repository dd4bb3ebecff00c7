//! The questions before an edit to many AI objects at once. Each ends in a preview.

use std::sync::Arc;

use eframe::egui::Ui;

use super::parts::{FirstField, Footer, LABEL, stand_in_choices};
use crate::edit::{RenamePattern, Renamed, Replacement, Scaled, types_named_by};
use crate::engine::{AiKind, Kind};
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{GAP, NARROW_DIALOG};
use crate::gui::widgets::{self, Picker, labelled};
use crate::insight::preview::ShareQuestion;
use crate::model::ai::Handle;
use crate::model::analysis::AiName;
use crate::model::wording::percent;

const FIELD: f32 = NARROW_DIALOG - LABEL - GAP;
/// Of a pattern's results.
const EXAMPLES: usize = 4;

fn handles(cx: &Cx<'_>, objects: &[AiName]) -> Vec<Handle> {
    objects.iter().filter_map(|name| name.find(cx.ai())).collect()
}

fn selection_row(ui: &mut Ui, cx: &Cx<'_>, objects: &[AiName]) {
    labelled(ui, "Selected", LABEL, |ui| {
        widgets::clipped(ui, cx.ai().selection_text(&handles(cx, objects)));
    });
}

/// Asks which type is to go from a selection, and which is to come.
pub(crate) struct ReplaceType {
    objects: Vec<AiName>,
    old: Option<Arc<str>>,
    new: Option<Arc<str>>,
}

impl ReplaceType {
    /// With nothing chosen.
    pub(crate) fn new(objects: Vec<AiName>) -> ReplaceType {
        ReplaceType { objects, old: None, new: None }
    }
}

impl Dialog for ReplaceType {
    fn title(&self) -> String {
        "Replace a unit or building".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let rules = cx.analysis.rules();
        let picker = |name, id: &Option<Arc<str>>| {
            Picker::new(
                name,
                id.as_ref().map_or("Choose", |id| widgets::type_name(rules, &Kind::TECHNOS, id)),
            )
            .width(FIELD)
        };
        selection_row(ui, cx, &self.objects);
        labelled(ui, "Replace", LABEL, |ui| {
            let named = || {
                widgets::choices_of_types(
                    rules,
                    types_named_by(cx.ai(), &handles(cx, &self.objects)),
                )
            };
            if let Some(id) = picker("Replace", &self.old).show(ui, named) {
                self.old = Some(id);
            }
        });
        labelled(ui, "By", LABEL, |ui| {
            let fitting = || stand_in_choices(rules, self.old.as_deref().unwrap_or_default());
            if let Some(id) = picker("By", &self.new).show(ui, fitting) {
                self.new = Some(id);
            }
        });
        widgets::note(
            ui,
            "It changes in their task forces and scripts, and in the conditions of selected AI triggers.",
        );
        let chosen = self.old.clone().zip(self.new.clone());
        if Footer::new("Preview").ready_if(chosen.is_some()).show(ui, cx)
            && let Some((old, new)) = chosen
        {
            let objects = self.objects.clone();
            let replacement = Replacement { old, new };
            let destination = cx.destination();
            cx.propose(move |editor| editor.replace_type(&objects, &replacement, &destination));
        }
    }
}

/// Asks by how much the counts or the weights of a selection are to change.
pub(crate) struct Scale {
    objects: Vec<AiName>,
    scaled: Scaled,
    percent: i32,
}

impl Scale {
    /// It begins with what the kind of object has itself.
    pub(crate) fn new(objects: Vec<AiName>) -> Scale {
        let are_triggers = objects.iter().all(|object| object.kind == AiKind::AiTrigger);
        Scale {
            objects,
            scaled: if are_triggers { Scaled::Weights } else { Scaled::Counts },
            percent: 100,
        }
    }
}

impl Dialog for Scale {
    fn title(&self) -> String {
        "Scale counts or weights".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        selection_row(ui, cx, &self.objects);
        labelled(ui, "Scale", LABEL, |ui| {
            widgets::tabs(ui, &mut self.scaled, [Scaled::Counts, Scaled::Weights]);
        });
        labelled(ui, "To", LABEL, |ui| {
            if let Some(typed) = widgets::number(ui, "Percent", self.percent, 1..=10_000) {
                self.percent = typed;
            }
            ui.weak("% of what they are. None falls to 0.");
        });
        if Footer::new("Preview").ready_if(self.percent != 100).show(ui, cx) {
            let objects = self.objects.clone();
            let Scale { scaled, percent, .. } = *self;
            let destination = cx.destination();
            cx.propose(move |editor| editor.scale(&objects, scaled, percent, &destination));
        }
    }
}

/// Asks for a pattern that renames a selection.
pub(crate) struct RenameMany {
    objects: Vec<AiName>,
    pattern: RenamePattern,
    first_field: FirstField,
}

impl RenameMany {
    /// It begins with a pattern that changes nothing.
    pub(crate) fn new(objects: Vec<AiName>) -> RenameMany {
        let pattern = RenamePattern { replacement: "*".into(), ..RenamePattern::default() };
        RenameMany { objects, pattern, first_field: FirstField::default() }
    }
}

impl Dialog for RenameMany {
    fn title(&self) -> String {
        "Rename by pattern".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let pattern = &mut self.pattern;
        selection_row(ui, cx, &self.objects);
        labelled(ui, "Change", LABEL, |ui| {
            widgets::tabs(ui, &mut pattern.renamed, [Renamed::Names, Renamed::Ids]);
        });
        labelled(ui, "Find", LABEL, |ui| {
            self.first_field.show(ui, "Find", &mut pattern.find, "The whole text");
        });
        labelled(ui, "Replace with", LABEL, |ui| {
            widgets::line_edit(ui, "Replace with", &mut pattern.replacement, "", f32::INFINITY)
        });
        widgets::note(ui, "* is what was found, and ## a running number of two digits.");
        for (number, handle) in (1..=EXAMPLES).zip(handles(cx, &self.objects)) {
            let (old, new) = pattern.apply(cx.ai().head(handle), number);
            widgets::clipped(ui, format!("{old}  →  {new}"));
        }
        if Footer::new("Preview").show(ui, cx) {
            let objects = self.objects.clone();
            let pattern = pattern.clone();
            let destination = cx.destination();
            cx.propose(move |editor| editor.rename_by_pattern(&objects, &pattern, &destination));
        }
    }
}

/// Asks what share of a player's draws something is to have.
pub(crate) struct SetShare {
    question: ShareQuestion,
    chance: f64,
    typed: String,
    first_field: FirstField,
}

impl SetShare {
    /// `chance` is the share that it has.
    pub(crate) fn new(question: ShareQuestion, chance: f64) -> SetShare {
        SetShare { question, chance, typed: percent(chance), first_field: FirstField::default() }
    }
}

impl Dialog for SetShare {
    fn title(&self) -> String {
        format!("Set the share of {}", self.question.id)
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ShareQuestion { house, difficulty, .. } = &self.question;
        labelled(ui, "Share", LABEL, |ui| {
            self.first_field.show(ui, "Share", &mut self.typed, "5%");
        });
        widgets::note(
            ui,
            format!(
                "It is in {} of the draws of {house} on {difficulty}. The weights of its AI triggers are scaled, with their minimum and maximum.",
                percent(self.chance)
            ),
        );
        let typed = self.typed.replace(',', ".").trim_matches([' ', '%']).parse::<f64>();
        if Footer::new("Preview").ready_if(typed.is_ok()).show(ui, cx)
            && let Ok(typed) = typed
        {
            let question = self.question.clone();
            let destination = cx.destination();
            cx.propose(move |editor| question.set_share(editor, typed / 100.0, &destination));
        }
    }
}
