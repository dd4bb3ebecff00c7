//! A map trigger's events and actions, each with the controls that fit its fields.

use std::sync::Arc;

use eframe::egui::{Button, Ui};
use lucide_icons::Icon;

use crate::edit::{StepEdit, TriggerEdit};
use crate::engine::{AiKind, Engine, Parameter};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::mission::parameter_choices;
use crate::model::ai::{Slot, Step, Trigger};
use crate::model::analysis::Target;
use crate::model::scripting::StepList;

const NAME: f32 = 200.0;
const TARGET: f32 = 230.0;
const WAYPOINT: f32 = 130.0;
/// What a row keeps for its last button.
const BUTTON: f32 = 40.0;

/// The trigger on show, as its form sees it.
pub(super) struct TriggerForm<'a> {
    pub cx: &'a Cx<'a>,
    pub trigger: &'a Trigger,
}

impl TriggerForm<'_> {
    pub(super) fn change(&self, edit: TriggerEdit) {
        let id = self.trigger.id.clone();
        self.cx.change(move |editor| editor.edit_map_trigger(&id, &edit));
    }

    pub(super) fn try_change(&self, edit: TriggerEdit) -> Result<(), String> {
        let id = self.trigger.id.clone();
        self.cx.try_change(move |editor| editor.edit_map_trigger(&id, &edit))
    }
}

fn step_choices(engine: &Engine, list: StepList) -> Vec<Choice<i32>> {
    let known = (0..).map_while(|number| Some((number, list.known(engine, number)?)));
    known
        .map(|(number, step)| {
            Choice::new(number, step.name).note(number.to_string()).detail(step.help)
        })
        .collect()
}

pub(super) fn show(ui: &mut Ui, form: &TriggerForm<'_>, list: StepList) {
    let engine = form.cx.ai().engine();
    let steps = form.trigger.steps(list);
    let (heading, adding) = match list {
        StepList::Events => ("When all of these hold", "Add event"),
        StepList::Actions => ("Do these, in order", "Add action"),
    };
    widgets::subheading(ui, heading);
    let mut help = "";
    ui.push_id(list, |ui| {
        for step in steps {
            let row = ui.horizontal(|ui| StepRow { form, step }.show(ui)).response;
            if row.contains_pointer() {
                help = step.known.map_or("Unknown to OpenTS; kept as it is.", |known| known.help);
            }
            if let Some(from) = widgets::dropped_on(ui, &row, step.position, list.noun()) {
                form.change(TriggerEdit::Step(list, StepEdit::Move { from, to: step.position }));
            }
        }
        ui.horizontal(|ui| {
            if let Some(number) =
                Picker::adding(adding).width(130.0).show(ui, || step_choices(engine, list))
            {
                form.change(TriggerEdit::Step(list, StepEdit::Add(number)));
            }
            if list == StepList::Actions {
                let command = UiCommand::DelayActions;
                controls::command_button(ui, form.cx, command, Button::new(command.label()));
            }
            widgets::aside(ui, help);
        });
    });
}

/// One event or action, while it is drawn.
struct StepRow<'a> {
    form: &'a TriggerForm<'a>,
    step: &'a Step,
}

impl StepRow<'_> {
    fn edit(&self, edit: StepEdit) -> TriggerEdit {
        TriggerEdit::Step(self.step.list, edit)
    }

    fn number_edit(&self, slot: Slot, number: i32) -> TriggerEdit {
        self.edit(StepEdit::Number { at: self.step.position, slot, number })
    }

    /// "action 2"
    fn name(&self) -> String {
        format!("{} {}", self.step.list.noun(), self.step.position + 1)
    }

    fn show(&self, ui: &mut Ui) {
        let StepRow { form, step } = *self;
        let at = step.position;
        if let Some(to) =
            widgets::grip(ui, at, form.trigger.steps(step.list).len(), step.list.noun())
        {
            form.change(self.edit(StepEdit::Move { from: at, to }));
        }
        let name = format!("Kind of {}", self.name());
        let picker = Picker::new(&name, step.name()).width(NAME).broken(step.known.is_none());
        if let Some(number) = picker.show(ui, || step_choices(form.cx.ai().engine(), step.list))
            && number != step.number
        {
            form.change(self.edit(StepEdit::Replace { at, number }));
        }
        widgets::cell(ui, ui.available_width() - BUTTON, |ui| {
            for slot in step.slots() {
                self.field(ui, slot);
            }
            if step.known.is_none() {
                widgets::id(ui, step.text(form.cx.ai(), Slot::Parameter));
            }
        });
        if widgets::icon_button(ui, Icon::X, &format!("Remove {}", self.name())).clicked() {
            form.change(self.edit(StepEdit::Remove(at)));
        }
    }

    fn field(&self, ui: &mut Ui, slot: Slot) {
        let StepRow { form, step } = *self;
        let ai = form.cx.ai();
        let meaning = step.meaning(slot);
        let label = match (slot, step.known) {
            (Slot::Extra(position), Some(known)) => known.extras[position].label,
            _ if meaning.is_waypoint() => "Waypoint",
            (Slot::Last, _) => "Detail",
            _ => "Parameter",
        };
        if let Slot::Extra(_) = slot {
            ui.weak(label);
        }
        let name = format!("{label} of {}", self.name());
        let text = ai.slot_text(step, slot);
        let value = step.value(ai, slot);
        let is_placed = !meaning.is_waypoint() || ai.logic().waypoint(value).is_some();
        let width = if meaning.is_waypoint() || step.slots().len() > 2 { WAYPOINT } else { TARGET };
        let picker = Picker::new(&name, &text)
            .width(width.min(ui.available_width() - BUTTON).max(BUTTON))
            .broken(ai.known_slot_text(step, slot).is_none() || !is_placed);

        let numbers = parameter_choices(ai, meaning);
        let picked = match meaning {
            Parameter::Team | Parameter::Trigger | Parameter::Tag => {
                return self.target(ui, picker, meaning);
            }
            Parameter::FloatBits => return self.fraction(ui, &name, &text),
            _ if numbers.is_empty() && !meaning.is_waypoint() => {
                let typed = widgets::number(ui, &name, value, i32::MIN..=i32::MAX);
                if text != value.to_string() {
                    widgets::aside(ui, text);
                }
                typed
            }
            _ => picker.show(ui, || {
                let choice = |&number: &i32| {
                    Choice::new(number, ai.parameter_text(meaning, number).unwrap_or_default())
                        .note(number.to_string())
                };
                numbers.iter().map(choice).collect()
            }),
        };
        if let Some(number) = picked {
            form.change(self.number_edit(slot, number));
        }
        if meaning.is_waypoint() {
            let (id, list, at) = (form.trigger.id.clone(), step.list, step.position);
            controls::waypoint_pin(ui, form.cx, &name, Some(value), move |editor, number| {
                editor.edit_map_trigger(
                    &id,
                    &TriggerEdit::Step(list, StepEdit::Number { at, slot, number }),
                )
            });
        }
    }

    /// The row holds the bits of the number, and the user sees the number.
    fn fraction(&self, ui: &mut Ui, name: &str, text: &str) {
        widgets::text_field(ui, name, text, 90.0, |typed| {
            let number = typed.trim().parse::<f32>().ok().filter(|number| number.is_finite());
            let bits = number.ok_or("That is no number, such as 0.5.")?.to_bits();
            self.form.try_change(self.number_edit(Slot::Parameter, bits as i32))
        });
    }

    fn target(&self, ui: &mut Ui, picker: Picker<'_>, meaning: Parameter) {
        let StepRow { form, step } = *self;
        let ai = form.cx.ai();
        let choices = || -> Vec<Choice<Arc<str>>> {
            match meaning {
                Parameter::Team => widgets::team_choices_of_map_first(ai),
                Parameter::Tag => widgets::object_choices(ai, AiKind::Tag),
                _ => widgets::map_trigger_choices(ai),
            }
        };
        if let Some(id) = picker.show(ui, choices) {
            form.change(self.edit(StepEdit::Target { at: step.position, id: id.to_string() }));
        }
        let trigger = step.trigger.or_else(|| ai.logic()[step.tag?].chain.first().copied());
        let target = step
            .team
            .map(|team| Target::ai(ai, team))
            .or(trigger.map(|id| Target::map_trigger(ai, id)));
        if let Some(target) = target
            && widgets::icon_button(
                ui,
                Icon::ArrowRight,
                &format!("Go to the target of {}", self.name()),
            )
            .clicked()
        {
            form.cx.go(target);
        }
    }
}
