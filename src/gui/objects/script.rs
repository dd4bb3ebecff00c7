//! A script's lines, each with the control that fits its argument.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::page::Subject;
use crate::edit::ScriptEdit;
use crate::engine::{Argument, BUILDING_SELECTORS, Engine, Kind, Mission, Packed};
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::ai::{Ai, Script, ScriptLine};
use crate::model::analysis::Field;

const MISSION: f32 = 190.0;
/// The room that a row needs besides its argument.
const REST: f32 = MISSION + 190.0;

fn mission_choices() -> Vec<Choice<i32>> {
    let engine = Engine::standard();
    engine
        .missions()
        .iter()
        .map(|mission| {
            Choice::new(mission.number, mission.name)
                .note(mission.number.to_string())
                .detail(mission.help)
        })
        .collect()
}

pub fn form(ui: &mut Ui, subject: &Subject<'_>, script: &Script) {
    let engine = subject.cx.analysis.engine();
    let script_lines = engine.limits.script_lines;
    let (cx, count) = (subject.cx, script.lines.len());
    let edit = |change| {
        cx.change(
            subject.plan(move |editor, name, layers| editor.edit_script(name, change, layers)),
        );
    };
    let insert = |at, mission| {
        edit(ScriptEdit::Insert { at, mission, argument: ScriptEdit::first_argument(mission) });
    };
    let argument_width = (ui.available_width() - REST).clamp(200.0, 400.0);
    let mut help = "Point at a line to see what it does.";
    widgets::subheading(ui, "Lines");
    for (at, line) in script.lines.iter().enumerate() {
        let (mission, number) = (engine.mission(line.mission), at + 1);
        let row = subject.row(ui, Field::Slot(line.slot), |ui| {
            widgets::grip(ui, at, count, "line", |to| edit(ScriptEdit::Move { from: at, to }));
            widgets::cell(ui, 18.0, |ui| ui.weak(number.to_string()));
            let name = format!("Mission {number}");
            let text =
                mission.map_or(format!("Mission {}", line.mission), |mission| mission.name.into());
            if let Some(mission) = Picker::new(&name, text)
                .width(MISSION)
                .show(ui, mission_choices)
                .filter(|&picked| picked != line.mission)
            {
                edit(ScriptEdit::Set {
                    at,
                    mission,
                    argument: ScriptEdit::first_argument(mission),
                });
            }
            if let Some(argument) = widgets::cell(ui, argument_width, |ui| {
                argument(ui, cx.ai(), script, line, &format!("Argument {number}"))
            }) {
                edit(ScriptEdit::Set { at, mission: line.mission, argument });
            }
            ui.spacing_mut().item_spacing.x = 0.0;
            if widgets::icon_button(
                ui,
                Icon::BetweenHorizontalStart,
                &format!("Insert above line {number}"),
            )
            .clicked()
            {
                insert(at, Mission::ATTACK);
            }
            for (icon, verb, change) in [
                (Icon::Copy, "Duplicate", ScriptEdit::Duplicate(at)),
                (Icon::X, "Remove", ScriptEdit::Remove(at)),
            ] {
                if widgets::icon_button(ui, icon, &format!("{verb} line {number}")).clicked() {
                    edit(change);
                }
            }
            subject.mark(ui, Field::Slot(line.slot));
        });
        if row.contains_pointer()
            || cx.place.field == Some(Field::Slot(line.slot)) && !ui.ui_contains_pointer()
        {
            help = mission.map_or("Unknown to OpenTS; kept as it is.", |mission| mission.help);
        }
        if let Some(from) = widgets::dropped_on(ui, &row, at) {
            edit(ScriptEdit::Move { from, to: at });
        }
    }
    ui.horizontal(|ui| {
        if let Some(mission) = Picker::new("Add line", widgets::with_icon(Icon::Plus, "Add line"))
            .show(ui, mission_choices)
        {
            insert(count, mission);
        }
        widgets::help(
            ui,
            &format!("{count} of {script_lines} lines. Jumps keep their targets when lines move."),
        );
    });
    widgets::card(ui, |ui| widgets::note(ui, help));
}

fn argument(ui: &mut Ui, ai: &Ai, script: &Script, line: &ScriptLine, name: &str) -> Option<i32> {
    let engine = ai.engine();
    let kind = line.argument_kind(engine).unwrap_or(Argument::Number);
    let value = line.argument;
    let width = ui.available_width();
    let picker = || {
        Picker::new(name, ai.argument_text(kind, value))
            .width(width)
            .broken(ai.known_argument_text(kind, value).is_none())
    };
    match kind {
        Argument::None => None,
        Argument::Building => building(ui, ai, value, name),
        Argument::Line => {
            let choice = |(line, number): (&ScriptLine, i32)| {
                Choice::new(number, ai.argument_text(kind, number))
                    .note(ai.mission_text(line.mission, line.argument))
            };
            picker().show(ui, || script.lines.iter().zip(1..).map(choice).collect())
        }
        _ if ai.argument_choices(kind).is_empty() => {
            let number = widgets::number(ui, name, value, i32::MIN..=i32::MAX);
            if let Some(text) =
                Some(ai.argument_text(kind, value)).filter(|text| *text != value.to_string())
            {
                widgets::aside(ui, text);
            }
            number
        }
        _ => picker().show(ui, || widgets::argument_choices(ai, kind)),
    }
}

fn building(ui: &mut Ui, ai: &Ai, value: i32, name: &str) -> Option<i32> {
    let Packed { position, detail: selector } = Packed::of(value);
    let text = BUILDING_SELECTORS
        .get(selector as usize)
        .map_or(format!("selector {selector}"), |text| text.to_string());
    let selectors = || {
        BUILDING_SELECTORS
            .into_iter()
            .zip(0..)
            .map(|(text, selector)| Choice::new(selector, text))
            .collect()
    };
    let new_selector =
        Picker::new(&format!("{name} selector"), text).width(116.0).show(ui, selectors);
    let building = ai.rules.at(Kind::Building, position);
    let picker = Picker::new(
        name,
        building.map_or(format!("building {position}"), |building| building.name().into()),
    )
    .width(ui.available_width());
    let picked = picker
        .broken(building.is_none())
        .show(ui, || widgets::type_choices(&ai.rules, &[Kind::Building], |_| true));
    let new_position =
        picked.and_then(|id| ai.rules.find(Kind::Building, &id)).map(|building| building.position);
    (new_selector.is_some() || new_position.is_some()).then(|| {
        Packed {
            position: new_position.unwrap_or(position),
            detail: new_selector.unwrap_or(selector),
        }
        .argument()
    })
}
