//! A script's lines, each with the control that fits its argument.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::subject::Subject;
use crate::edit::ScriptEdit;
use crate::engine::{Argument, BUILDING_SELECTORS, Engine, Kind, Mission, Packed};
use crate::gui::controls;
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::ai::{Ai, Script, ScriptLine};
use crate::model::analysis::Field;

const MISSION: f32 = 190.0;
/// The room that a row needs besides its argument.
const REST: f32 = MISSION + 190.0;

fn mission_choices(engine: &Engine) -> Vec<Choice<i32>> {
    let mut choices = Vec::new();
    for mission in engine.missions() {
        let choice = Choice::new(mission.number, mission.name);
        choices.push(choice.note(mission.number.to_string()).detail(mission.help));
    }
    choices
}

fn edit(subject: &Subject<'_>, change: ScriptEdit) {
    subject
        .change(move |editor, script, destination| editor.edit_script(script, change, destination));
}

fn insert(subject: &Subject<'_>, at: usize, mission: i32) {
    let argument = ScriptEdit::first_argument(subject.cx.ai().engine(), mission);
    edit(subject, ScriptEdit::Insert { at, mission, argument });
}

pub(super) fn form(ui: &mut Ui, subject: &Subject<'_>, script: &Script) {
    let engine = subject.cx.ai().engine();
    let argument_width = (ui.available_width() - REST).clamp(200.0, 400.0);
    let mut help = "Point at a line to see what it does.";
    widgets::subheading(ui, "Lines");
    for (at, line) in script.lines.iter().enumerate() {
        let field = Field::Slot(line.slot);
        let row = subject.row(ui, field, |ui| line_row(ui, subject, script, at, argument_width));
        let is_linked_to = subject.cx.here.field == Some(field) && !ui.ui_contains_pointer();
        if row.contains_pointer() || is_linked_to {
            help = match engine.mission(line.mission) {
                Some(mission) => mission.help,
                None => "Unknown to OpenTS; kept as it is.",
            };
        }
        if let Some(from) = widgets::dropped_on(ui, &row, at, "line") {
            edit(subject, ScriptEdit::Move { from, to: at });
        }
    }
    ui.horizontal(|ui| {
        let count = script.lines.len();
        if let Some(mission) = Picker::adding("Add line").show(ui, || mission_choices(engine)) {
            insert(subject, count, mission);
        }
        let most = engine.limits.script_lines;
        widgets::help(
            ui,
            &format!("{count} of {most} lines. Jumps keep their targets when lines move."),
        );
    });
    widgets::card(ui, |ui| widgets::note(ui, help));
}

fn line_row(ui: &mut Ui, subject: &Subject<'_>, script: &Script, at: usize, argument_width: f32) {
    let ai = subject.cx.ai();
    let line = &script.lines[at];
    let number = at + 1;

    if let Some(to) = widgets::grip(ui, at, script.lines.len(), "line") {
        edit(subject, ScriptEdit::Move { from: at, to });
    }
    widgets::cell(ui, 18.0, |ui| ui.weak(number.to_string()));
    if let Some(mission) = mission_picker(ui, ai.engine(), line, &format!("Mission {number}"))
        && mission != line.mission
    {
        let argument = ScriptEdit::first_argument(ai.engine(), mission);
        edit(subject, ScriptEdit::Set { at, mission, argument });
    }
    widgets::cell(ui, argument_width, |ui| {
        let name = format!("Argument {number}");
        if line.argument_kind(ai.engine()) == Some(Argument::Waypoint) {
            let (script, destination, mission) =
                (subject.name.clone(), subject.destination.clone(), line.mission);
            controls::waypoint_pin(
                ui,
                subject.cx,
                &name,
                Some(line.argument),
                move |editor, argument| {
                    editor.edit_script(
                        &script,
                        ScriptEdit::Set { at, mission, argument },
                        &destination,
                    )
                },
            );
        }
        if let Some(argument) = argument_control(ui, ai, script, line, &name) {
            edit(subject, ScriptEdit::Set { at, mission: line.mission, argument });
        }
    });

    ui.spacing_mut().item_spacing.x = 0.0;
    if widgets::icon_button(
        ui,
        Icon::BetweenHorizontalStart,
        &format!("Insert above line {number}"),
    )
    .clicked()
    {
        insert(subject, at, Mission::ATTACK);
    }
    if widgets::icon_button(ui, Icon::Copy, &format!("Duplicate line {number}")).clicked() {
        edit(subject, ScriptEdit::Duplicate(at));
    }
    if widgets::icon_button(ui, Icon::X, &format!("Remove line {number}")).clicked() {
        edit(subject, ScriptEdit::Remove(at));
    }
    subject.problem_mark(ui, Field::Slot(line.slot));
}

fn mission_picker(ui: &mut Ui, engine: &Engine, line: &ScriptLine, name: &str) -> Option<i32> {
    let text = match engine.mission(line.mission) {
        Some(mission) => mission.name.into(),
        None => format!("Mission {}", line.mission),
    };
    Picker::new(name, text).width(MISSION).show(ui, || mission_choices(engine))
}

fn jump_choices(ai: &Ai, script: &Script) -> Vec<Choice<i32>> {
    let mut choices = Vec::new();
    for (number, line) in (1..).zip(&script.lines) {
        let choice = Choice::new(number, ai.argument_text(Argument::Line, number));
        choices.push(choice.note(ai.mission_text(line.mission, line.argument)));
    }
    choices
}

/// Gives the argument that the user chose.
fn argument_control(
    ui: &mut Ui,
    ai: &Ai,
    script: &Script,
    line: &ScriptLine,
    name: &str,
) -> Option<i32> {
    let kind = line.argument_kind(ai.engine()).unwrap_or(Argument::Number);
    let value = line.argument;
    let meaning = ai.argument_text(kind, value);
    let is_broken = ai.known_argument_text(kind, value).is_none();
    let picker = Picker::new(name, &meaning).width(ui.available_width()).broken(is_broken);
    match kind {
        Argument::None => None,
        Argument::Building => building_control(ui, ai, value, name),
        Argument::Line => picker.show(ui, || jump_choices(ai, script)),
        _ if ai.argument_choices(kind).is_empty() => {
            let number = widgets::number(ui, name, value, i32::MIN..=i32::MAX);
            if meaning != value.to_string() {
                widgets::aside(ui, meaning);
            }
            number
        }
        _ => picker.show(ui, || widgets::argument_choices(ai, kind)),
    }
}

/// One number holds both a building type and which building of that type is meant.
fn building_control(ui: &mut Ui, ai: &Ai, value: i32, name: &str) -> Option<i32> {
    let old = Packed::of(value);
    let mut chosen = None;

    let text = match BUILDING_SELECTORS.get(old.detail as usize) {
        Some(&text) => text.into(),
        None => format!("selector {}", old.detail),
    };
    let selectors =
        || (0..).zip(BUILDING_SELECTORS).map(|(detail, text)| Choice::new(detail, text)).collect();
    if let Some(detail) =
        Picker::new(&format!("{name} selector"), text).width(116.0).show(ui, selectors)
    {
        chosen = Some(Packed { detail, ..old });
    }

    let building = ai.rules.at(Kind::Building, old.position);
    let text = match building {
        Some(building) => building.name().into(),
        None => format!("building {}", old.position),
    };
    let picker = Picker::new(name, text).width(ui.available_width()).broken(building.is_none());
    if let Some(id) = picker.show(ui, || widgets::type_choices(&ai.rules, &[Kind::Building]))
        && let Some(picked) = ai.rules.find(Kind::Building, &id)
    {
        chosen = Some(Packed { position: picked.position, ..old });
    }
    chosen.map(Packed::argument)
}
