//! What the pages of all four kinds share: the head, the file that edits go to, and the problems.

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;

use super::verdict::Verdicts;
use super::{ai_trigger, force, links, list, script, team};
use crate::edit::{Editor, Outcome};
use crate::engine::AiKind;
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::navigation::Place;
use crate::gui::problems;
use crate::gui::requests::Request;
use crate::gui::theme::{GAP, Palette, RADIUS, wash};
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::check::Severity;
use crate::model::ai::Handle;
use crate::model::analysis::{AiName, Field, Stack, Target};
use crate::model::game::LayerId;
use crate::model::wording::plural;

#[derive(Default)]
pub struct Page {
    edits_masked_files: bool,
    verdicts: Verdicts,
}

/// The object on show.
pub struct Subject<'a> {
    pub cx: &'a Cx<'a>,
    pub handle: Handle,
    pub name: AiName,
    /// Where its edits go. None means the file in which they take effect.
    pub layers: Vec<LayerId>,
}

impl Subject<'_> {
    /// An edit to this object, in the files that are chosen for it.
    pub fn plan<F>(&self, make: F) -> impl Fn(Editor<'_>) -> Outcome + Send + Sync + use<F>
    where
        F: Fn(Editor<'_>, &AiName, &[LayerId]) -> Outcome + Send + Sync,
    {
        let (name, layers) = (self.name.clone(), self.layers.clone());
        move |editor| make(editor, &name, &layers)
    }

    /// A row that a link or a problem can point at.
    pub fn row(&self, ui: &mut Ui, field: Field, contents: impl FnOnce(&mut Ui)) -> egui::Response {
        let is_pointed_at = self.cx.place.field == Some(field);
        let fill =
            if is_pointed_at { wash(Palette::of(ui).accent) } else { egui::Color32::default() };
        let response = egui::Frame::new()
            .fill(fill)
            .corner_radius(RADIUS)
            .show(ui, |ui| ui.horizontal(contents))
            .response;
        if is_pointed_at && self.cx.navigation.has_arrived {
            response.scroll_to_me(Some(egui::Align::Center));
        }
        response
    }

    pub fn mark(&self, ui: &mut Ui, field: Field) {
        problems::mark(
            ui,
            self.cx
                .problems
                .of_object(&self.name)
                .find(|(_, at)| *at == Some(field))
                .map(|(problem, _)| problem),
        );
    }

    fn head(&self, ui: &mut Ui) {
        let (cx, ai) = (self.cx, self.cx.ai());
        let head = ai.head(self.handle);
        let name = |ui: &mut Ui| {
            let heading = egui::TextStyle::Heading.resolve(ui.style());
            ui.style_mut().override_font_id = Some(heading);
            ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::NONE;
            ui.visuals_mut().text_edit_bg_color = Some(Palette::of(ui).page);
            widgets::text_field(ui, "Name", &head.name, f32::INFINITY, |name| {
                let text = name.to_owned();
                cx.try_change(
                    self.plan(move |editor, name, layers| editor.set_name(name, &text, layers)),
                )
            });
        };
        widgets::spread(ui, name, |ui| {
            egui::Popup::menu(&widgets::icon_button(ui, Icon::Ellipsis, "More actions"))
                .show(|ui| list::menu(ui, cx));
            Command::Delete.icon_button(ui, cx, Icon::Trash2);
            Command::Duplicate.icon_button(ui, cx, Icon::Copy);
            if widgets::icon_button(ui, Icon::Layers, "Show in the layers grid").clicked() {
                let is_line = self.name.kind == AiKind::AiTrigger;
                let name = if is_line { self.name.kind.registry().into() } else { head.id.clone() };
                cx.go(Target::Section {
                    stack: Stack::Ai,
                    name,
                    key: is_line.then(|| head.id.clone()),
                });
            }
            if let Some(place) = ai.game.place(head.loc()).filter(|_| {
                widgets::icon_button(ui, Icon::ExternalLink, "Open in text editor").clicked()
            }) {
                cx.send(Request::EditText(place.path, place.line));
            }
        });
        let identity = |ui: &mut Ui| {
            ui.add_space(GAP - 2.0);
            for layer in head.layers().iter() {
                widgets::layer_chip(ui, cx, layer);
            }
            widgets::id(ui, &head.id);
        };
        widgets::spread(ui, identity, |ui| self.file_picker(ui));
    }

    fn file_picker(&self, ui: &mut Ui) {
        let (cx, game) = (self.cx, &self.cx.analysis.game);
        let files = || cx.ai_layers().into_iter().map(|layer| Choice::new(layer, game.name(layer)));
        let layer = cx.edited_layers().pop().unwrap_or(cx.ai().layer_for(self.handle));
        let picker = Picker::new("File to edit", game.name(layer)).width(140.0);
        if let Some(edited_layer) =
            picker.show(ui, || widgets::optional("Each object's own file", files()))
        {
            cx.send(Request::Select(Place { edited_layer, ..cx.place.clone() }));
        }
        ui.weak("Edits go to");
    }

    fn sharing(&self, ui: &mut Ui) {
        let (cx, ai) = (self.cx, self.cx.ai());
        let teams = ai.teams_around(self.handle);
        if !self.name.kind.has_slots() || teams.len() < 2 {
            return;
        }
        widgets::callout(ui, Severity::Hint, |ui| {
            ui.label(format!("Shared: an edit here affects {}.", plural(teams.len(), "team")));
            let choices = || {
                teams
                    .iter()
                    .map(|&team| {
                        Choice::new(AiName::of(ai, team), &*ai[team].head.name)
                            .note(&*ai[team].head.id)
                    })
                    .collect()
            };
            if let Some(team) =
                Picker::new("Make a private copy for", "Make a private copy for…").show(ui, choices)
            {
                cx.change(self.plan(move |editor, name, _| editor.private_copy(name, &team)));
            }
        });
    }
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, handle: Handle) {
        let (ai, layers) = (cx.ai(), cx.edited_layers());
        let masked = if layers.is_empty() { ai.masked_layers(handle) } else { Vec::new() };
        let mut subject = Subject { cx, handle, name: AiName::of(ai, handle), layers };
        if self.edits_masked_files && !masked.is_empty() {
            subject.layers = masked.iter().copied().chain([ai.layer_for(handle)]).collect();
        }
        widgets::toolbar(ui, |ui| _ = ui.push_id(&subject.name, |ui| subject.head(ui)));
        widgets::scrolling_page(ui, &subject.name, |ui| {
            ui.set_max_width(ui.available_width().min(1100.0));
            for (problem, _) in cx
                .problems
                .of_object(&subject.name)
                .filter(|(problem, _)| masked.is_empty() || problem.severity != Severity::Hint)
                .take(4)
            {
                problems::callout(ui, cx, problem);
            }
            if !masked.is_empty() {
                let earlier = masked
                    .iter()
                    .map(|&layer| ai.game.name(layer))
                    .collect::<Vec<_>>()
                    .join(" and ");
                widgets::callout(ui, Severity::Hint, |ui| {
                    ui.label(format!(
                        "{} replaces what {earlier} has, so edits go there.",
                        ai.game.name(ai.layer_for(handle))
                    ));
                    widgets::checkbox(
                        ui,
                        &mut self.edits_masked_files,
                        format!("Apply to {earlier} too"),
                    );
                });
            }
            subject.sharing(ui);
            links::elsewhere(ui, cx, &subject.name);
            ui.push_id(&subject.name, |ui| {
                if let Some(id) = handle.typed() {
                    links::chain(ui, cx, id);
                    self.verdicts.show(ui, &subject);
                    team::form(ui, &subject, &ai[id]);
                } else if let Some(id) = handle.typed() {
                    widgets::card(ui, |ui| {
                        ui.label(
                            RichText::new(ai.trigger_sentence(&ai[id]))
                                .size(15.0)
                                .color(Palette::of(ui).strong),
                        )
                    });
                    self.verdicts.show(ui, &subject);
                    return ai_trigger::form(ui, &subject, &ai[id]);
                }
                if let Some(id) = handle.typed() {
                    force::form(ui, &subject, &ai[id]);
                }
                if let Some(id) = handle.typed() {
                    script::form(ui, &subject, &ai[id]);
                }
                links::users(ui, cx, handle);
            });
        });
    }
}
