//! Lists and pages with a cameo for every type, from an archive that is made for the purpose.

use eframe::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, pos2, vec2,
};
use rulestack::engine::{Kind, keys};
use rulestack::insight::picture::{Face, Portrait};
use rulestack::insight::type_page::TypePage;
use rulestack::model::rules::Object;

use crate::archive::{archive, sprite};
use crate::games::Bench;
use crate::window::Window;
use crate::{Figures, median, milliseconds, time};

fn write_cameos(bench: &Bench) {
    let workspace = bench.open();
    let units = workspace.analysis().rules().of_kinds(&Kind::TECHNOS);
    let mut names: Vec<String> =
        units.map(|unit| format!("{}.SHP", unit.text(keys::techno_art::CAMEO))).collect();
    names.sort();
    names.dedup();
    let cameo = sprite(64, &[7; 64 * 48]);
    let mut members: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &*cameo)).collect();
    members.push(("CAMEO.PAL", &[9; 768]));
    std::fs::write(bench.root.join("ECACHE99.MIX"), archive(&members)).unwrap();
}

/// Every frame brings new rows into sight, down and up again.
pub(crate) fn scroll(window: &mut Window, x: f32) -> f64 {
    window.frame(vec![Event::PointerMoved(pos2(x, 500.0))]);
    let mut frames = 0;
    median(|| {
        frames += 1;
        let wheel = Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, if frames > 25 { 200.0 } else { -200.0 }),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        };
        milliseconds(|| window.frame(vec![wheel]))
    })
}

pub(crate) fn measure(bench: &Bench) -> Figures {
    write_cameos(bench);
    let workspace = bench.open();
    let analysis = workspace.analysis().clone();
    let rules = analysis.rules();
    let is_telling =
        |unit: &&Object| unit.is_buildable() && unit.reference(keys::techno::PRIMARY).is_some();
    let unit = rules.of_kind(Kind::Vehicle).find(is_telling).unwrap();
    let face = Face::of(rules, unit, None).unwrap();

    let mut window = Window::new(workspace);
    window.find(&unit.id);
    let page = scroll(&mut window, 800.0);
    window.ctrl(Key::Num2);
    let teams = scroll(&mut window, 200.0);
    let figures = vec![
        ("Read one cameo", time(|| Portrait::of(&analysis, &face).unwrap().unwrap())),
        ("Work out a unit's page", time(|| TypePage::of(&analysis, unit))),
        ("One frame of that page, scrolling", page),
        ("One frame of the teams, scrolling", teams),
    ];
    std::fs::remove_file(bench.root.join("ECACHE99.MIX")).unwrap();
    figures
}
