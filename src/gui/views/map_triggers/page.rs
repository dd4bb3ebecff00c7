//! One map trigger: its sentence, its flow, its settings and its tag.

use eframe::egui::{self, RichText, Ui, vec2};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::list::trigger_menu;
use super::steps::{self, TriggerForm};
use crate::edit::{Spot, TriggerEdit};
use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::controls::{self, Gesture, MapCanvas};
use crate::gui::theme::{Colors, GAP};
use crate::gui::widgets::{self, Picker};
use crate::insight::check::Severity;
use crate::insight::mission::{Flow, FlowNode, cells_of, holder_text, remarks_on};
use crate::model::ai::{Firing, Persistence, Presence, TriggerField, TriggerId};
use crate::model::analysis::Target;
use crate::model::scripting::StepList;

const MOST_WIDTH: f32 = 1100.0;
const MOST_PROBLEMS: usize = 4;
const LABEL: f32 = 110.0;
const CONTROL: f32 = 220.0;

/// The page of whichever trigger is on show.
#[derive(Default)]
pub(super) struct TriggerPage {
    flow: Memo<(Revision, TriggerId), Flow>,
}

impl TriggerPage {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, id: TriggerId) {
        let ai = cx.ai();
        let trigger = &ai.logic()[id];
        let form = TriggerForm { cx, trigger };
        widgets::toolbar(ui, |ui| {
            ui.push_id(&trigger.id, |ui| {
                widgets::spread(ui, |ui| name_field(ui, &form), |ui| actions(ui, &form));
            });
        });
        widgets::notices(ui, |ui| {
            for problem in cx.problems.of_map_trigger(&trigger.id).take(MOST_PROBLEMS) {
                controls::problem_callout(ui, cx, problem);
            }
        });
        widgets::scrolling_page(ui, &trigger.id, |ui| {
            ui.set_max_width(ui.available_width().min(MOST_WIDTH));
            widgets::card(ui, |ui| {
                let sentence = RichText::new(ai.map_trigger_sentence(trigger)).size(15.0);
                ui.label(sentence.color(Colors::of(ui).strong));
                prospects(ui, cx, id);
            });
            let flow =
                self.flow.get((cx.revision, id), || Flow::around(ai, FlowNode::MapTrigger(id)));
            ui.push_id(&trigger.id, |ui| {
                if !flow.causes.is_empty() || !flow.effects.is_empty() {
                    ui.add_space(GAP);
                    controls::flow_diagram(ui, cx, flow);
                }
                widgets::tab_starts_here(ui);
                for list in StepList::BOTH {
                    steps::show(ui, &form, list);
                }
                settings(ui, &form);
                tag(ui, &form);
                on_the_map(ui, &form);
            });
        });
    }
}

fn name_field(ui: &mut Ui, form: &TriggerForm<'_>) {
    widgets::heading_field(ui, &form.trigger.name, |typed| {
        form.try_change(TriggerEdit::Text(TriggerField::Name, Some(typed.into())))
    });
}

fn actions(ui: &mut Ui, form: &TriggerForm<'_>) {
    let cx = form.cx;
    let more = widgets::icon_button(ui, Icon::Ellipsis, "More actions");
    egui::Popup::menu(&more).show(|ui| trigger_menu(ui, cx));
    controls::command_icon(ui, cx, UiCommand::Delete, Icon::Trash2);
    controls::command_icon(ui, cx, UiCommand::Duplicate, Icon::Copy);
    if let Some(place) = cx.game().place(form.trigger.loc)
        && widgets::icon_button(ui, Icon::ExternalLink, "Open in text editor").clicked()
    {
        cx.send(Request::EditText { path: place.path, line: place.line });
    }
    widgets::layer_chip(ui, cx.game(), form.trigger.loc.layer);
    widgets::id(ui, &form.trigger.id);
}

/// Whether it fires, on each difficulty.
fn prospects(ui: &mut Ui, cx: &Cx<'_>, id: TriggerId) {
    let ai = cx.ai();
    let colors = Colors::of(ui);
    ui.horizontal_wrapped(|ui| {
        for level in Difficulty::ALL {
            let (word, color, reason) = match ai.logic().firing(id, level) {
                Firing::Certain => ("fires", colors.good, "It waits for nothing but time.".into()),
                Firing::IfInPlay => {
                    ("can fire", colors.good, "It depends on which houses are in the game.".into())
                }
                Firing::Possible => {
                    ("can fire", colors.good, "It depends on how the game goes.".into())
                }
                Firing::Never(blocker) => (
                    "never",
                    colors.weak,
                    format!("Never, since {}.", ai.blocker_text(&ai.logic()[id], blocker)),
                ),
            };
            widgets::chip(ui, &format!("{level}: {word}"), color).on_hover_text(reason);
        }
        if let Some(blocker) = ai.logic().blocker(id) {
            widgets::note(
                ui,
                format!("It never fires: {}.", ai.blocker_text(&ai.logic()[id], blocker)),
            );
        }
    });
}

fn settings(ui: &mut Ui, form: &TriggerForm<'_>) {
    let ai = form.cx.ai();
    let trigger = form.trigger;
    let flag = |ui: &mut Ui, field: TriggerField, text: &str, is_on: bool| {
        if let Some(is_on) = widgets::check(ui, text, text, is_on) {
            form.change(TriggerEdit::Flag(field, is_on));
        }
    };
    widgets::subheading(ui, "Settings");
    widgets::labelled(ui, "Owner", LABEL, |ui| {
        let is_absent = ai.presence(&trigger.owner) == Presence::Absent;
        let picker =
            Picker::new("Owner", ai.house_text(&trigger.owner)).width(CONTROL).broken(is_absent);
        let houses = || widgets::owner_choices(ai);
        if let Some(owner) = picker.show(ui, houses) {
            form.change(TriggerEdit::Text(TriggerField::Owner, owner));
        }
        widgets::help(ui, "Events and actions that name no house are about this one.");
    });
    widgets::labelled(ui, "Difficulty", LABEL, |ui| {
        for level in Difficulty::ALL {
            flag(ui, TriggerField::On(level), &level.to_string(), trigger.is_on[level]);
        }
    });
    widgets::labelled(ui, "At the start", LABEL, |ui| {
        flag(
            ui,
            TriggerField::Disabled,
            "Disabled until another trigger enables it",
            trigger.is_disabled,
        );
    });
}

fn tag(ui: &mut Ui, form: &TriggerForm<'_>) {
    let cx = form.cx;
    let ai = cx.ai();
    let logic = ai.logic();
    let trigger = form.trigger;
    let first = logic.tags_of(trigger).next();
    widgets::subheading(ui, "Tag");
    widgets::labelled(ui, "Fires", LABEL, |ui| {
        let persistence = first.and_then(|tag| tag.persistence);
        let text =
            persistence.map_or_else(|| "Never".into(), |persistence| persistence.to_string());
        let picker = Picker::new("Fires", text).width(CONTROL).broken(persistence.is_none());
        if let Some(picked) = widgets::plain_picker(ui, picker, Persistence::iter()) {
            form.change(TriggerEdit::Persistence(picked));
        }
    });
    widgets::labelled(ui, "Shared with", LABEL, |ui| {
        let text = trigger.link.map_or("none", |link| &logic[link].name);
        let choices = || widgets::optional("none", widgets::map_trigger_choices(ai));
        if let Some(link) = Picker::new("Link", text).width(CONTROL).show(ui, choices) {
            form.change(TriggerEdit::Text(TriggerField::Link, link.map(|id| id.to_string())));
        }
        if let Some(link) = trigger.link
            && widgets::icon_button(ui, Icon::ArrowRight, "Go to the linked trigger").clicked()
        {
            cx.go(Target::map_trigger(ai, link));
        }
    });
    widgets::labelled(ui, "", LABEL, |ui| {
        let text = "Passes to a surviving crew or a capturer";
        if let Some(is_on) = widgets::check(ui, text, text, trigger.is_transferable) {
            form.change(TriggerEdit::Flag(TriggerField::Transferable, is_on));
        }
    });
    for tag in logic.tags_of(trigger) {
        widgets::labelled(ui, "", LABEL, |ui| {
            widgets::clipped(ui, format!("{}: {}.", tag.name, holder_text(ai, tag)));
            widgets::id(ui, &tag.id);
        });
    }
    for remark in remarks_on(ai, trigger) {
        widgets::callout(ui, Severity::Hint, |ui| ui.label(remark));
    }
}

fn on_the_map(ui: &mut Ui, form: &TriggerForm<'_>) {
    let marked = cells_of(form.cx.ai(), form.trigger);
    if marked.is_empty() {
        return;
    }
    widgets::subheading(ui, "Its holders and waypoints");
    let size = vec2(ui.available_width(), 260.0);
    let canvas = MapCanvas {
        name: "The trigger on the map",
        size,
        marked: &marked,
        begins_close: true,
        ..MapCanvas::default()
    };
    if let Some(Gesture::Clicked(Spot::Waypoint(number))) = canvas.show(ui, form.cx) {
        form.cx.go(Target::Waypoint(number));
    }
}
