//! The form with an AI trigger's fields.

use std::sync::Arc;

use eframe::egui::Ui;
use lucide_icons::Icon;
use strum::IntoEnumIterator;

use super::subject::{Subject, pick_or_make};
use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField as F, Condition, Difficulty, Operator};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, Series, TIGHT, WIDE};
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::fields::{AiTriggerValue, condition_reads, linked_from, map_ban};
use crate::insight::preview::{TeamResult, weight_history};
use crate::model::ai::{Ai, AiTrigger, Comparator};
use crate::model::analysis::{AiName, Field, Target};

const PLOTTED_RESULTS: usize = 12;
const LABEL: f32 = 130.0;
const CONTROL: f32 = 280.0;
const LINK: f32 = 34.0;
const AMOUNT: f32 = 72.0;

pub(super) fn form(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger) {
    if subject.cx.game().map().is_some() {
        ui.horizontal(|ui| map_switch(ui, subject, trigger));
    }
    let group = |ui: &mut Ui, heading: &str, fields: &[F]| {
        widgets::subheading(ui, heading);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            for &field in fields {
                subject
                    .row(ui, Field::AiTrigger(field), |ui| field_row(ui, subject, trigger, field));
            }
        });
    };
    group(ui, "Sends", &[F::FirstTeam, F::SecondTeam]);
    group(ui, "When", &[F::Condition, F::Comparator, F::Object]);
    group(ui, "For whom", &[F::Side, F::Owner, F::Easy, F::Skirmish]);
    group(ui, "How often", &[F::StartWeight, F::MinimumWeight, F::MaximumWeight]);
    weight_plot(ui, subject.cx.ai(), trigger);
    group(ui, "Without effect", &[F::TechLevel, F::BaseDefense, F::Unused]);
}

fn field_row(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger, field: F) {
    let ai = subject.cx.ai();
    // The row of the first difficulty stands for all three.
    let is_difficulties = field == F::Easy;
    widgets::cell(ui, LABEL, |ui| {
        widgets::clipped(ui, if is_difficulties { "Difficulty".into() } else { field.to_string() });
        subject.problem_mark(ui, Field::AiTrigger(field));
    });
    let is_read = condition_reads(trigger.known_condition(), field);
    widgets::cell(ui, CONTROL + LINK, |ui| {
        if !is_read {
            ui.multiply_opacity(0.5);
        }
        let chosen = if is_difficulties {
            difficulty_switches(ui, trigger)
        } else {
            control(
                ui,
                subject.cx,
                &AiTriggerEdit::current(ai, trigger, field),
                CONTROL,
                Some(&subject.name),
            )
        };
        if let Some(edit) = chosen {
            let edits = [edit];
            subject.change(move |editor, name, destination| {
                editor.edit_triggers(std::slice::from_ref(name), &edits, destination)
            });
        }
        if let Some(target) = linked_from(ai, trigger, field)
            && widgets::icon_button(ui, Icon::ArrowRight, &format!("Go to {field}")).clicked()
        {
            subject.cx.go(target);
        }
    });
    widgets::help(ui, if is_read { field.help() } else { "This condition does not read it." });
}

/// Shows a field's value, and gives the one that the user chose instead.
pub(super) fn control(
    ui: &mut Ui,
    cx: &Cx<'_>,
    value: &AiTriggerEdit,
    width: f32,
    trigger: Option<&AiName>,
) -> Option<AiTriggerEdit> {
    let ai = cx.ai();
    match value {
        AiTriggerEdit::Text(field, id) => {
            let picked = id_picker(ui, cx, *field, id.as_deref(), width, trigger)?;
            Some(AiTriggerEdit::Text(*field, picked.id))
        }
        &AiTriggerEdit::Comparator(old) => {
            comparator_control(ui, old, width).map(AiTriggerEdit::Comparator)
        }
        &AiTriggerEdit::Number(field, old) => {
            let number = number_control(ui, ai, field, old, width)?;
            Some(AiTriggerEdit::Number(field, number))
        }
    }
}

/// A choice from a list that also offers "none".
struct PickedId {
    id: Option<Arc<str>>,
}

fn id_picker(
    ui: &mut Ui,
    cx: &Cx<'_>,
    field: F,
    id: Option<&str>,
    width: f32,
    trigger: Option<&AiName>,
) -> Option<PickedId> {
    let ai = cx.ai();
    let holds = AiTriggerValue::of(field);
    let none = if holds == AiTriggerValue::Country { "Any country" } else { "none" };
    let name = field.to_string();
    let picker = match id {
        None => Picker::new(&name, none),
        Some(id) => match holds.name_of(ai, id) {
            Some(known) => Picker::new(&name, known),
            None => Picker::new(&name, id).broken(true),
        },
    };
    let choices = || match holds {
        AiTriggerValue::Team => widgets::object_choices(ai, AiKind::Team),
        _ => widgets::type_choices(&ai.rules, holds.kinds()),
    };
    let owner = trigger.filter(|_| holds == AiTriggerValue::Team);
    let id = pick_or_make(ui, cx, picker.width(width), owner, Field::AiTrigger(field), || {
        widgets::optional(none, choices())
    })?;
    Some(PickedId { id })
}

fn operator_choices() -> Vec<Choice<i32>> {
    let choice = |operator: Operator| {
        Choice::new(operator as i32, operator.to_string()).note(operator.symbol())
    };
    Operator::iter().map(choice).collect()
}

fn comparator_control(ui: &mut Ui, old: Comparator, width: f32) -> Option<Comparator> {
    let name = F::Comparator.to_string();
    let picker = match old.known_operator() {
        Some(operator) => Picker::new(&name, operator.to_string()),
        None => Picker::new(&name, format!("operator {}", old.operator)).broken(true),
    };
    let mut new = old;
    if let Some(operator) = picker.width(width - AMOUNT).show(ui, operator_choices) {
        new.operator = operator;
    }
    if let Some(amount) = widgets::number(ui, "Amount", old.amount, 0..=i32::MAX) {
        new.amount = amount;
    }
    if new == old { None } else { Some(new) }
}

fn number_control(ui: &mut Ui, ai: &Ai, field: F, number: i32, width: f32) -> Option<i32> {
    const ANY_SIDE: i32 = 0;
    let name = field.to_string();
    match AiTriggerValue::of(field) {
        AiTriggerValue::Condition => {
            let picker = match Condition::iter().find(|&condition| condition as i32 == number) {
                Some(condition) => Picker::new(&name, condition.to_string()),
                None => Picker::new(&name, format!("condition {number}")).broken(true),
            };
            let condition = widgets::plain_picker(ui, picker.width(width), Condition::iter())?;
            Some(condition as i32)
        }
        AiTriggerValue::Side => {
            let choices = || widgets::optional(&ai.side_text(ANY_SIDE), widgets::side_choices(ai));
            let side = Picker::new(&name, ai.side_text(number)).width(width).show(ui, choices)?;
            Some(side.unwrap_or(ANY_SIDE))
        }
        AiTriggerValue::Flag => {
            let is_on = number != 0;
            widgets::check(ui, &name, value::yes_no(is_on), is_on).map(i32::from)
        }
        _ => widgets::number(ui, &name, number, 0..=1_000_000),
    }
}

fn difficulty_switches(ui: &mut Ui, trigger: &AiTrigger) -> Option<AiTriggerEdit> {
    ui.spacing_mut().item_spacing.x = WIDE;
    let mut edit = None;
    for level in Difficulty::ALL {
        let name = level.to_string();
        if let Some(is_on) = widgets::check(ui, &name, &name, trigger.is_for(level)) {
            edit = Some(AiTriggerEdit::Number(level.field(), is_on.into()));
        }
    }
    edit
}

/// A map can switch an AI trigger on or off, and can ignore all that are not its own.
fn map_switch(ui: &mut Ui, subject: &Subject<'_>, trigger: &AiTrigger) {
    let label = "Enabled in this map";
    if let Some(ban) = map_ban(subject.cx.ai(), trigger) {
        ui.weak("This map ignores global AI triggers:");
        subject.cx.link(ui, ban.key, || Target::rules(ban.section, Some(ban.key)));
    } else if let Some(is_enabled) = widgets::check(ui, label, label, trigger.is_enabled) {
        subject.change(move |editor, name, _| editor.enable_trigger(name, is_enabled));
    }
}

fn weight_plot(ui: &mut Ui, ai: &Ai, trigger: &AiTrigger) {
    let colors = Colors::of(ui);
    let line = |name: &str, result: TeamResult, series: Series| {
        let weights = weight_history(&ai.rules, trigger.weights, [result; PLOTTED_RESULTS]);
        let points = egui_plot::PlotPoints::from_ys_f64(&weights);
        egui_plot::Line::new(name, points).color(colors.series(series)).width(2.0)
    };
    let highest = trigger.weights.start.max(trigger.weights.maximum);
    let plot = widgets::plot(ui, "Weight", 150.0)
        .legend(egui_plot::Legend::default().follow_insertion_order(true))
        .x_axis_label("Results in a row")
        .include_y(f64::from(highest) * 1.2)
        .custom_y_axes(vec![widgets::y_axis("Weight")]);
    let shown = plot.show(ui, |plot| {
        plot.line(line("Successes", TeamResult::Success, Series::First));
        plot.line(line("Failures", TeamResult::Failure, Series::Second));
    });
    shown.response.accessible_name("Plot of the weight after successes and after failures");
}
