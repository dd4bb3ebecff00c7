//! The form with a trigger's fields.

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::page::Subject;
use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField as F, Condition, Difficulty, Kind, Operator};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::theme::{Palette, TIGHT, WIDE};
use crate::gui::widgets::{self, Choice, Picker, optional, type_choices};
use crate::insight::preview::weight_history;
use crate::model::ai::{AiTrigger, Comparator};
use crate::model::analysis::{Field, Target};

const GROUPS: [(&str, &[F]); 5] = [
    ("Sends", &[F::FirstTeam, F::SecondTeam]),
    ("When", &[F::Condition, F::Comparator, F::Object]),
    ("For whom", &[F::Side, F::Owner, F::Easy, F::Skirmish]),
    ("How often", &[F::StartWeight, F::MinimumWeight, F::MaximumWeight]),
    ("Without effect", &[F::TechLevel, F::BaseDefense, F::Unused]),
];
const PLOTTED_RESULTS: usize = 12;
const LABEL: f32 = 130.0;
const CONTROL: f32 = 280.0;

/// Shows a value, and gives the one that the user chose instead.
pub fn control(
    ui: &mut Ui,
    cx: &Cx<'_>,
    value: &AiTriggerEdit,
    width: f32,
) -> Option<AiTriggerEdit> {
    let (ai, field) = (cx.ai(), value.field());
    let name = field.to_string();
    let picker = |text: String| Picker::new(&name, text).width(width);
    match value {
        AiTriggerEdit::Text(_, id) => {
            let kinds: &[Kind] = if field == F::Owner { &[Kind::Country] } else { &Kind::TECHNOS };
            let is_team = field.team_slot().is_some();
            let none = if field == F::Owner { "Any country" } else { "none" };
            let known = id.as_ref().map_or(Some(none), |id| {
                if is_team {
                    ai.team_called(id).map(|team| &*ai[team].head.name)
                } else {
                    ai.rules.find_among(kinds, id).map(|object| object.name())
                }
            });
            let choices = || {
                optional(
                    none,
                    if is_team {
                        widgets::object_choices(ai, AiKind::Team)
                    } else {
                        type_choices(&ai.rules, kinds, |_| true)
                    },
                )
            };
            let picker =
                picker(known.or(id.as_deref()).unwrap_or_default().into()).broken(known.is_none());
            picker.show(ui, choices).map(|id| AiTriggerEdit::Text(field, id))
        }
        &AiTriggerEdit::Comparator(old) => {
            let operators = || {
                Operator::iter()
                    .map(|operator| {
                        Choice::new(operator as i32, operator.to_string()).note(operator.symbol())
                    })
                    .collect()
            };
            let text = old
                .known_operator()
                .map_or(format!("operator {}", old.operator), |operator| operator.to_string());
            let operator = picker(text)
                .width(width - 72.0)
                .broken(old.known_operator().is_none())
                .show(ui, operators);
            let amount = widgets::number(ui, "Amount", old.amount, 0..=i32::MAX);
            let new = Comparator {
                amount: amount.unwrap_or(old.amount),
                operator: operator.unwrap_or(old.operator),
            };
            (new != old).then_some(AiTriggerEdit::Comparator(new))
        }
        &AiTriggerEdit::Number(_, number) => match field {
            F::Condition => {
                let known = Condition::iter().find(|&condition| condition as i32 == number);
                let picker = picker(
                    known.map_or(format!("condition {number}"), |condition| condition.to_string()),
                )
                .broken(known.is_none());
                widgets::plain_picker(ui, picker, Condition::iter())
                    .map(|condition| condition as i32)
            }
            F::Side => picker(ai.side_text(number))
                .show(ui, || optional(&ai.side_text(0), widgets::side_choices(ai)))
                .map(Option::unwrap_or_default),
            F::Easy | F::Normal | F::Hard | F::Skirmish | F::BaseDefense => {
                widgets::check(ui, &name, value::yes_no(number != 0), number != 0).map(i32::from)
            }
            _ => widgets::number(ui, &name, number, 0..=1_000_000),
        }
        .map(|number| AiTriggerEdit::Number(field, number)),
    }
}

pub fn form(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger) {
    let cx = subject.cx;
    if cx.analysis.game.map().is_some() {
        ui.horizontal(|ui| map_switch(ui, subject, trigger));
    }
    for (heading, fields) in GROUPS {
        widgets::subheading(ui, heading);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            for &field in fields {
                subject.row(ui, Field::AiTrigger(field), |ui| row(ui, subject, trigger, field));
            }
        });
        if fields.contains(&F::StartWeight) {
            weight_plot(ui, cx, trigger);
        }
    }
}

fn row(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger, field: F) {
    let (cx, ai) = (subject.cx, subject.cx.ai());
    widgets::cell(ui, LABEL, |ui| {
        widgets::clipped(
            ui,
            if field == F::Easy { "Difficulty".into() } else { field.to_string() },
        );
        subject.mark(ui, Field::AiTrigger(field));
    });
    let is_read = trigger.known_condition().is_none_or(|condition| match field {
        F::Comparator => condition.compares(),
        F::Object => condition.counts_objects(),
        _ => true,
    });
    widgets::cell(ui, CONTROL + 34.0, |ui| {
        ui.multiply_opacity(if is_read { 1.0 } else { 0.5 });
        let edit = match field {
            F::Easy => difficulties(ui, trigger),
            _ => control(ui, cx, &ai.trigger_value(trigger, field), CONTROL),
        };
        if let Some(edit) = edit {
            let edits = [edit];
            cx.change(subject.plan(move |editor, name, layers| {
                editor.edit_triggers(std::slice::from_ref(name), &edits, layers)
            }));
        }
        let target = match field {
            F::Object => trigger.object.map(|object| Target::rules(&ai.rules[object].id, None)),
            _ => trigger.team_in(field).map(|team| Target::ai(ai, team)),
        };
        if let Some(target) = target.filter(|_| {
            widgets::icon_button(ui, Icon::ArrowRight, &format!("Go to {field}")).clicked()
        }) {
            cx.go(target);
        }
    });
    widgets::help(ui, if is_read { field.help() } else { "This condition does not read it." });
}

fn difficulties(ui: &mut Ui, trigger: &AiTrigger) -> Option<AiTriggerEdit> {
    ui.spacing_mut().item_spacing.x = WIDE;
    let check = |level: Difficulty| {
        let is_on =
            widgets::check(ui, &level.to_string(), &level.to_string(), trigger.is_for(level))?;
        Some(AiTriggerEdit::Number(level.field(), is_on.into()))
    };
    Difficulty::ALL.map(check).into_iter().flatten().next()
}

/// A map can switch a trigger on or off, and can ignore all that are not its own.
fn map_switch(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger) {
    let (cx, label) = (subject.cx, "Enabled in this map");
    if !trigger.is_local && cx.ai().ignores_global_triggers().is_some() {
        ui.weak("This map ignores global triggers:");
        cx.link(ui, "IgnoreGlobalAITriggers", || {
            Target::rules("Basic", Some("IgnoreGlobalAITriggers"))
        });
    } else if let Some(is_enabled) = widgets::check(ui, label, label, trigger.is_enabled) {
        cx.change(subject.plan(move |editor, name, _| editor.enable_trigger(name, is_enabled)));
    }
}

fn weight_plot(ui: &mut Ui, cx: &Cx<'_>, trigger: &AiTrigger) {
    let palette = Palette::of(ui);
    let legend = egui_plot::Legend::default().follow_insertion_order(true);
    widgets::plot(ui, "Weight", 150.0)
        .legend(legend)
        .x_axis_label("Results in a row")
        .include_y(f64::from(trigger.weights.start.max(trigger.weights.maximum)) * 1.2)
        .custom_y_axes(vec![widgets::y_axis("Weight")])
        .show(ui, |plot| {
            for (side, name) in ["Successes", "Failures"].into_iter().enumerate() {
                let weights = weight_history(
                    cx.analysis.rules(),
                    trigger.weights,
                    [side == 0; PLOTTED_RESULTS],
                );
                plot.line(
                    egui_plot::Line::new(name, egui_plot::PlotPoints::from_ys_f64(&weights))
                        .color(palette.series(side))
                        .width(2.0),
                );
            }
        })
        .response
        .accessible_name("Plot of the weight after successes and after failures");
}
