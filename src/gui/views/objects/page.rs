//! What the pages of all kinds share: the head, the file that edits go to, and the problems.

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;

use super::listing::object_menu;
use super::subject::Subject;
use super::verdict::Verdicts;
use super::{ai_trigger, force, links, script, team};
use crate::edit::Destination;
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::controls;
use crate::gui::navigation::Whereabouts;
use crate::gui::theme::{Colors, GAP};
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::check::Severity;
use crate::insight::mission::{Flow, FlowNode};
use crate::model::ai::{AiObject, Handle, Stop, Team};
use crate::model::analysis::{AiName, Stack};
use crate::model::game::LayerId;
use crate::model::wording::plural;

const MOST_WIDTH: f32 = 1100.0;
const MOST_PROBLEMS: usize = 4;

/// The page of whichever object is on show.
#[derive(Default)]
pub(super) struct ObjectPage {
    /// Whether edits also go to the earlier files whose definitions the object's own replaces.
    edits_masked_files: bool,
    verdicts: Verdicts,
    flow: Memo<(Revision, Handle), Flow>,
}

impl ObjectPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, handle: Handle) {
        let ai = cx.ai();
        let masked =
            if cx.chosen_layer().is_none() { ai.masked_layers(handle) } else { Vec::new() };
        let destination = if self.edits_masked_files && !masked.is_empty() {
            Destination::Layers([&masked[..], &[ai.layer_for(handle)]].concat())
        } else {
            cx.destination()
        };
        let subject = Subject { cx, handle, name: AiName::of(ai, handle), destination };

        widgets::toolbar(ui, |ui| {
            ui.push_id(&subject.name, |ui| head(ui, &subject));
        });
        widgets::notices(ui, |ui| {
            problems(ui, &subject, &masked);
            if !masked.is_empty() {
                self.masking_notice(ui, &subject, &masked);
            }
            sharing_notice(ui, &subject);
        });
        widgets::scrolling_page(ui, &subject.name, |ui| {
            ui.set_max_width(ui.available_width().min(MOST_WIDTH));
            ui.push_id(&subject.name, |ui| self.body(ui, &subject));
        });
    }

    fn masking_notice(&mut self, ui: &mut Ui, subject: &Subject<'_>, masked: &[LayerId]) {
        let game = subject.cx.game();
        let own = game.name(subject.cx.ai().layer_for(subject.handle));
        let names: Vec<&str> = masked.iter().map(|&layer| game.name(layer)).collect();
        let earlier = names.join(" and ");
        widgets::callout(ui, Severity::Hint, |ui| {
            ui.label(format!("{own} replaces what {earlier} has, so edits go there."));
            widgets::checkbox(ui, &mut self.edits_masked_files, format!("Apply to {earlier} too"));
        });
    }

    /// Its route, and its part in the map's flow.
    fn team_on_map(&mut self, ui: &mut Ui, subject: &Subject<'_>, team: &Team) {
        let cx = subject.cx;
        let ai = cx.ai();
        let (Some(id), Some(_)) = (subject.handle.typed(), cx.game().map()) else { return };
        let route = ai.script_of(team).map(|script| ai.route(script)).unwrap_or_default();
        controls::route_picture(ui, cx, &ai.starts_of(id), &route);
        let flow =
            self.flow.get((cx.revision, subject.handle), || Flow::around(ai, FlowNode::Team(id)));
        if !flow.effects.is_empty()
            || flow.causes.iter().any(|link| !matches!(link.from, FlowNode::AiTrigger(_)))
        {
            widgets::subheading(ui, "In the flow of the map");
            controls::flow_diagram(ui, cx, flow);
        }
    }

    fn body(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let cx = subject.cx;
        widgets::tab_starts_here(ui);
        match cx.ai().object(subject.handle) {
            AiObject::Team(team) => {
                links::chain(ui, cx, subject.handle, team);
                self.verdicts.show(ui, subject);
                self.team_on_map(ui, subject, team);
                widgets::tab_starts_here(ui);
                team::form(ui, subject, team);
            }
            AiObject::AiTrigger(trigger) => {
                let sentence = RichText::new(cx.ai().trigger_sentence(trigger)).size(15.0);
                widgets::card(ui, |ui| ui.label(sentence.color(Colors::of(ui).strong)));
                self.verdicts.show(ui, subject);
                widgets::tab_starts_here(ui);
                ai_trigger::form(ui, subject, trigger);
                // Nothing uses an AI trigger.
                return;
            }
            AiObject::TaskForce(force) => force::form(ui, subject, force),
            AiObject::Script(script) => {
                script::form(ui, subject, script);
                let ai = cx.ai();
                let starts: Vec<Stop> =
                    ai.users::<Team>(subject.handle).flat_map(|team| ai.starts_of(team)).collect();
                controls::route_picture(ui, cx, &starts, &ai.route(script));
            }
            AiObject::Tag(_) => {}
        }
        links::users(ui, cx, subject.handle);
    }
}

fn head(ui: &mut Ui, subject: &Subject<'_>) {
    widgets::spread(ui, |ui| name_field(ui, subject), |ui| actions(ui, subject));
    widgets::spread(ui, |ui| identity(ui, subject), |ui| file_picker(ui, subject));
}

fn name_field(ui: &mut Ui, subject: &Subject<'_>) {
    widgets::heading_field(ui, &subject.cx.ai().head(subject.handle).name, |typed| {
        let typed = typed.to_owned();
        subject.try_change(move |editor, object, destination| {
            editor.set_name_throughout(object, &typed, destination)
        })
    });
}

fn actions(ui: &mut Ui, subject: &Subject<'_>) {
    let cx = subject.cx;
    let more = widgets::icon_button(ui, Icon::Ellipsis, "More actions");
    egui::Popup::menu(&more).show(|ui| object_menu(ui, cx));
    controls::command_icon(ui, cx, UiCommand::Delete, Icon::Trash2);
    controls::command_icon(ui, cx, UiCommand::Duplicate, Icon::Copy);
    if widgets::icon_button(ui, Icon::Layers, "Show in the layers grid").clicked() {
        cx.go(subject.name.in_grid());
    }
    if let Some(place) = cx.game().place(cx.ai().head(subject.handle).loc())
        && widgets::icon_button(ui, Icon::ExternalLink, "Open in text editor").clicked()
    {
        cx.send(Request::EditText { path: place.path, line: place.line });
    }
}

fn identity(ui: &mut Ui, subject: &Subject<'_>) {
    let head = subject.cx.ai().head(subject.handle);
    ui.add_space(GAP - 2.0);
    for layer in head.layers().iter() {
        widgets::layer_chip(ui, subject.cx.game(), layer);
    }
    widgets::id(ui, &head.id);
    links::uses_elsewhere(ui, subject.cx, &subject.name);
}

fn file_picker(ui: &mut Ui, subject: &Subject<'_>) {
    let cx = subject.cx;
    let choices = || {
        let layers = cx.analysis.editable_layers(Stack::Ai);
        let files = layers.map(|layer| Choice::new(layer, cx.game().name(layer)));
        widgets::optional("Each object's own file", files)
    };
    let current = cx.game().name(cx.layer_for_object(subject.handle));
    if let Some(edited_layer) = Picker::new("File to edit", current).width(140.0).show(ui, choices)
    {
        cx.send(Request::Select(Whereabouts { edited_layer, ..cx.here.clone() }));
    }
    ui.weak("Edits go to");
}

fn problems(ui: &mut Ui, subject: &Subject<'_>, masked: &[LayerId]) {
    // The notice about masked files says what the hints would.
    let shows_hints = masked.is_empty();
    let all = subject.cx.problems.of_object(&subject.name);
    let shown = all.filter(|problem| shows_hints || problem.severity != Severity::Hint);
    for problem in shown.take(MOST_PROBLEMS) {
        controls::problem_callout(ui, subject.cx, problem);
    }
}

fn sharing_notice(ui: &mut Ui, subject: &Subject<'_>) {
    let ai = subject.cx.ai();
    let teams = ai.teams_around(subject.handle);
    if !subject.name.kind.has_slots() || teams.len() < 2 {
        return;
    }
    let choices = || {
        let mut choices = Vec::new();
        for &team in &teams {
            let head = &ai[team].head;
            choices.push(Choice::new(AiName::of(ai, team), &*head.name).note(&*head.id));
        }
        choices
    };
    widgets::callout(ui, Severity::Hint, |ui| {
        ui.label(format!("Shared: an edit here affects {}.", plural(teams.len(), "team")));
        let picker = Picker::new("Make a private copy for", "Make a private copy for…");
        if let Some(team) = picker.show(ui, choices) {
            subject.change(move |editor, shared, _| editor.private_copy(shared, &team));
        }
    });
}
