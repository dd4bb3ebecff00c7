//! The form with a team's keys.

use std::sync::Arc;

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::page::Subject;
use crate::engine::{Argument, Kind, TeamGroup, TeamKey, TeamKeyType};
use crate::format::ini::value::yes_no;
use crate::gui::context::Cx;
use crate::gui::theme::{Palette, TIGHT};
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::ai::{Ai, Arrival, House, Team, waypoint_letters, waypoint_number};
use crate::model::analysis::{AiName, Field, Target};
use crate::workspace;

const NONE: &str = "<none>";
const LABEL: f32 = 186.0;
const CONTROL: f32 = 216.0;
const LINK: f32 = 32.0;
const SOURCE: f32 = 66.0;

/// A key's value as a file would hold it, and as a person reads it.
#[derive(Clone)]
pub struct Value {
    pub text: String,
    shown: String,
    is_broken: bool,
}

impl Value {
    pub fn of(ai: &Ai, team: &Team, key: TeamKey) -> Value {
        let unknown_house = if let (TeamKey::House, House::Unknown(name)) = (key, &team.house) {
            Some(name.to_string())
        } else {
            None
        };
        Value::typed(
            ai,
            key,
            &unknown_house.or_else(|| ai.team_value(team, key)).unwrap_or(NONE.into()),
        )
    }

    pub fn typed(ai: &Ai, key: TeamKey, text: &str) -> Value {
        let (shown, is_broken) = match (key, key.linked_kind().and_then(|kind| ai.find(kind, text)))
        {
            _ if text == NONE => ("none".into(), false),
            (_, Some(handle)) => (ai.head(handle).name.to_string(), !ai.head(handle).is_defined()),
            (TeamKey::House, _) => (
                ai.house_text(&ai.house_called(text)),
                matches!(ai.house_called(text), House::Unknown(_)),
            ),
            (TeamKey::Waypoint, _) => (
                waypoint_number(text)
                    .map_or("none".into(), |number| ai.argument_text(Argument::Waypoint, number)),
                false,
            ),
            _ => (text.into(), false),
        };
        Value { text: text.into(), shown, is_broken }
    }
}

fn choices(ai: &Ai, key: TeamKey) -> Vec<Choice<String>> {
    let by_id = |choices: Vec<Choice<Arc<str>>>| {
        choices.into_iter().map(|choice| choice.map(|id| id.to_string()))
    };
    let starts = (0..8)
        .map(House::Start)
        .filter_map(|house| Some(Choice::new(house.id()?, ai.house_text(&house))));
    match (key, key.linked_kind()) {
        (_, Some(kind)) => by_id(widgets::object_choices(ai, kind)).collect(),
        (TeamKey::House, _) => by_id(widgets::type_choices(&ai.rules, &[Kind::Country], |_| true))
            .chain(starts)
            .collect(),
        _ => widgets::argument_choices(ai, Argument::Waypoint)
            .into_iter()
            .map(|choice| choice.map(waypoint_letters))
            .collect(),
    }
}

pub fn control(
    ui: &mut Ui,
    cx: &Cx<'_>,
    key: TeamKey,
    value: &Value,
    width: f32,
    set: &mut dyn FnMut(&str) -> Result<(), String>,
) {
    let picked = match key.key_type() {
        TeamKeyType::Number => {
            return drop(widgets::text_field(ui, key.name(), &value.text, 72.0, set));
        }
        TeamKeyType::Flag => {
            let is_on = key.read_number(&value.text) == Some(1);
            widgets::check(ui, key.name(), yes_no(is_on), is_on)
                .map(|is_on| yes_no(is_on).to_string())
        }
        TeamKeyType::Other => {
            let picker = Picker::new(key.name(), &value.shown).width(width).broken(value.is_broken);
            picker
                .show(ui, || widgets::optional("none", choices(cx.ai(), key)))
                .map(|id| id.unwrap_or(NONE.into()))
        }
    };
    if let Some(Err(refusal)) = picked.map(|text| set(&text)) {
        cx.run(move |_| Err(workspace::Error(refusal)));
    }
}

pub fn form(ui: &mut Ui, subject: &Subject<'_>, team: &Team) {
    for group in TeamGroup::iter() {
        widgets::subheading(ui, &group.to_string());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            for key in TeamKey::iter().filter(|&key| key.group() == group && key != TeamKey::Name) {
                subject.row(ui, Field::Team(key), |ui| row(ui, subject, team, key));
                if key == TeamKey::Waypoint {
                    arrivals(ui, subject);
                }
            }
        });
    }
}

/// The map actions that bring the team in at a waypoint of their own.
fn arrivals(ui: &mut Ui, subject: &Subject<'_>) {
    let (cx, ai) = (subject.cx, subject.cx.ai());
    for (Arrival { action, waypoint, .. }, number) in
        ai.arrivals(subject.handle).into_iter().zip(1..)
    {
        widgets::labelled(ui, "Arrives at", LABEL, |ui| {
            let text = waypoint
                .map_or("none".into(), |waypoint| ai.argument_text(Argument::Waypoint, waypoint));
            let name = format!("Arrival {number}");
            let picker = Picker::new(&name, text).width(CONTROL);
            let choices = || widgets::argument_choices(ai, Argument::Waypoint);
            if let Some(waypoint) = widgets::cell(ui, CONTROL + LINK, |ui| picker.show(ui, choices))
            {
                cx.change(move |editor| editor.set_arrival(&action, waypoint));
            }
            widgets::cell(ui, SOURCE, |ui| widgets::layer_chip(ui, cx, action.loc.layer));
            widgets::help(
                ui,
                &format!("{}, here rather than at the team's own waypoint.", ai.user_text(&action)),
            );
        });
    }
}

fn row(ui: &mut Ui, subject: &Subject<'_>, team: &Team, key: TeamKey) {
    let cx = subject.cx;
    let ai = subject.cx.ai();
    widgets::cell(ui, LABEL, |ui| {
        let palette = Palette::of(ui);
        widgets::clipped(
            ui,
            RichText::new(key.name()).color(if key.group() == TeamGroup::NoEffect {
                palette.weak
            } else {
                palette.text
            }),
        );
        subject.mark(ui, Field::Team(key));
        if cx.was_changed_outside(&team.head.id, Some(key.name())) {
            widgets::changed_mark(ui);
        }
    });
    widgets::cell(ui, CONTROL + LINK, |ui| {
        let set = &mut |text: &str| {
            let text = text.to_owned();
            cx.try_change(subject.plan(move |editor, name, layers| {
                editor.set_team_key(std::slice::from_ref(name), key, &text, layers)
            }))
        };
        control(ui, cx, key, &Value::of(ai, team, key), CONTROL, set);
        if let Some(target) = team.link(key).filter(|_| {
            widgets::icon_button(ui, Icon::ArrowRight, &format!("Go to {}", key.name())).clicked()
        }) {
            cx.go(Target::Ai(AiName::of(ai, target), None));
        }
    });
    widgets::cell(ui, SOURCE, |ui| {
        let Some(loc) = team.loc_of(key) else {
            return widgets::clipped(ui, RichText::new("default").small().weak());
        };
        widgets::layer_chip(ui, cx, loc.layer);
        if widgets::icon_button(ui, Icon::RotateCcw, &format!("{}: back to inherited", key.name()))
            .clicked()
        {
            cx.change(
                subject.plan(move |editor, name, _| {
                    editor.unset_object_key(name, key.name(), loc.layer)
                }),
            );
        }
    });
    let default = team
        .loc_of(key)
        .filter(|_| key.group() != TeamGroup::Links)
        .map(|_| format!(" Default: {}.", key.default_text()));
    widgets::help(ui, &format!("{}{}", key.help(), default.unwrap_or_default()));
}
