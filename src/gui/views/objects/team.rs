//! The form with a team's keys.

use std::sync::Arc;

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::subject::{Subject, pick_or_make};
use crate::edit::{Editor, StepEdit, TriggerEdit};
use crate::engine::{AiKind, Argument, Kind, TeamGroup, TeamKey, TeamKeyType};
use crate::format::ini::value::yes_no;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::theme::{Colors, TIGHT};
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::choices::start_houses;
use crate::insight::fields::{NO_LINK, TeamKeyText, waypoint_text};
use crate::model::ai::{Ai, Arrival, Slot, Team, waypoint_letters};
use crate::model::analysis::{AiName, Field, Target};
use crate::model::scripting::StepList;
use crate::workspace;

const LABEL: f32 = 186.0;
const CONTROL: f32 = 216.0;
const LINK: f32 = 32.0;
const SOURCE: f32 = 66.0;

fn as_texts(choices: Vec<Choice<Arc<str>>>) -> Vec<Choice<String>> {
    choices.into_iter().map(|choice| choice.map(|id| id.to_string())).collect()
}

/// The texts that a key with a dropdown can hold.
fn choices(ai: &Ai, key: TeamKey) -> Vec<Choice<String>> {
    if let Some(kind) = key.linked_kind() {
        return as_texts(widgets::object_choices(ai, kind));
    }
    if key == TeamKey::House {
        let mut houses = as_texts(widgets::type_choices(&ai.rules, &[Kind::Country]));
        for house in start_houses() {
            if let Some(id) = house.id() {
                houses.push(Choice::new(id, ai.house_text(&house)));
            }
        }
        return houses;
    }
    let waypoints = widgets::argument_choices(ai, Argument::Waypoint);
    waypoints.into_iter().map(|choice| choice.map(waypoint_letters)).collect()
}

/// The control that fits a key. `set` gets the text that the user chose, and may refuse it. The
/// dropdown of one `team` also offers a new part.
pub(super) fn control(
    ui: &mut Ui,
    cx: &Cx<'_>,
    key: TeamKey,
    value: &TeamKeyText,
    width: f32,
    team: Option<&AiName>,
    set: impl FnOnce(&str) -> Result<(), String>,
) {
    let chosen = match key.key_type() {
        TeamKeyType::Number => {
            widgets::text_field(ui, key.name(), &value.written, 72.0, set);
            return;
        }
        TeamKeyType::Flag => {
            let is_on = key.read_number(&value.written) == Some(1);
            let clicked = widgets::check(ui, key.name(), yes_no(is_on), is_on);
            clicked.map(|is_on| yes_no(is_on).to_owned())
        }
        TeamKeyType::Other => {
            let picker = Picker::new(key.name(), &value.shown).width(width).broken(value.is_broken);
            let owner = team.filter(|_| key.linked_kind().is_some_and(AiKind::is_editable));
            let picked = pick_or_make(ui, cx, picker, owner, Field::Team(key), || {
                widgets::optional("none", choices(cx.ai(), key))
            });
            picked.map(|id| id.unwrap_or(NO_LINK.into()))
        }
    };
    if let Some(text) = chosen
        && let Err(refusal) = set(&text)
    {
        cx.run(move |_| Err(workspace::Error(refusal)));
    }
}

pub(super) fn form(ui: &mut Ui, subject: &Subject<'_>, team: &Team) {
    for group in TeamGroup::iter() {
        widgets::subheading(ui, &group.to_string());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            for key in TeamKey::iter().filter(|&key| key.group() == group && key != TeamKey::Name) {
                subject.row(ui, Field::Team(key), |ui| key_row(ui, subject, team, key));
                if key == TeamKey::Waypoint {
                    for (number, arrival) in (1..).zip(subject.cx.ai().arrivals(subject.handle)) {
                        arrival_row(ui, subject.cx, &arrival, number);
                    }
                }
            }
        });
    }
}

/// A map action that brings the team in at a waypoint of its own.
fn arrival_row(ui: &mut Ui, cx: &Cx<'_>, arrival: &Arrival, number: usize) {
    let ai = cx.ai();
    let action = arrival.action;
    widgets::labelled(ui, "Arrives at", LABEL, |ui| {
        widgets::cell(ui, CONTROL + LINK, |ui| {
            let name = format!("Arrival {number}");
            let picker = Picker::new(&name, waypoint_text(ai, arrival.waypoint)).width(CONTROL);
            let trigger: Arc<str> = ai.game.entry(action.loc).map_or("", |row| row.key).into();
            let at = arrival.position;
            let set = move |editor: Editor<'_>, number| {
                let edit = StepEdit::Number { at, slot: Slot::Last, number };
                editor.edit_map_trigger(&trigger, &TriggerEdit::Step(StepList::Actions, edit))
            };
            if let Some(waypoint) =
                picker.show(ui, || widgets::argument_choices(ai, Argument::Waypoint))
            {
                let set = set.clone();
                cx.change(move |editor| set(editor, waypoint));
            }
            controls::waypoint_pin(ui, cx, &name, arrival.waypoint, set);
        });
        widgets::cell(ui, SOURCE, |ui| widgets::layer_chip(ui, cx.game(), action.loc.layer));
        let trigger = ai.user_text(&action);
        widgets::help(ui, &format!("{trigger}, here rather than at the team's own waypoint."));
    });
}

fn key_row(ui: &mut Ui, subject: &Subject<'_>, team: &Team, key: TeamKey) {
    let cx = subject.cx;
    widgets::cell(ui, LABEL, |ui| key_label(ui, subject, key));
    widgets::cell(ui, CONTROL + LINK, |ui| {
        let value = TeamKeyText::of(cx.ai(), team, key);
        control(ui, cx, key, &value, CONTROL, Some(&subject.name), |text| {
            subject.try_set_key(key, text)
        });
        if key == TeamKey::Waypoint {
            let (teams, destination) = ([subject.name.clone()], subject.destination.clone());
            controls::waypoint_pin(ui, cx, key.name(), team.waypoint, move |editor, number| {
                editor.set_team_key(&teams, key, &waypoint_letters(number), &destination)
            });
        }
        if let Some(linked) = team.link(key)
            && widgets::icon_button(ui, Icon::ArrowRight, &format!("Go to {}", key.name()))
                .clicked()
        {
            cx.go(Target::ai(cx.ai(), linked));
        }
    });
    widgets::cell(ui, SOURCE, |ui| source(ui, subject, team, key));
    if team.loc_of(key).is_some() && key.group() != TeamGroup::Links {
        widgets::help(ui, &format!("{} Default: {}.", key.help(), key.default_text()));
    } else {
        widgets::help(ui, key.help());
    }
}

fn key_label(ui: &mut Ui, subject: &Subject<'_>, key: TeamKey) {
    let colors = Colors::of(ui);
    let color = if key.group() == TeamGroup::NoEffect { colors.weak } else { colors.text };
    widgets::clipped(ui, RichText::new(key.name()).color(color));
    subject.problem_mark(ui, Field::Team(key));
    if subject.cx.was_key_changed_outside(&subject.name.id, key.name()) {
        widgets::changed_mark(ui);
    }
}

/// The file that sets the key, with a button that removes its line.
fn source(ui: &mut Ui, subject: &Subject<'_>, team: &Team, key: TeamKey) {
    let Some(loc) = team.loc_of(key) else {
        widgets::clipped(ui, RichText::new("default").small().weak());
        return;
    };
    widgets::layer_chip(ui, subject.cx.game(), loc.layer);
    let name = format!("{}: back to inherited", key.name());
    if widgets::icon_button(ui, Icon::RotateCcw, &name).clicked() {
        subject.change(move |editor, team, _| editor.unset_object_key(team, key.name(), loc.layer));
    }
}
