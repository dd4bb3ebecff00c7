//! The window, driven by clicks and keys. Each flow ends with the files' bytes.

mod ai;
mod art;
mod comparing;
mod lobby;
mod looking;
mod missions;
mod monkey;
mod overview;
mod rules;
mod saving;
mod sheet;
mod whole_ai;
mod whole_mod;

use std::panic;
use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{By, NodeT, Queryable};
use rulestack::gui::App;
use rulestack::workspace::Workspace;

use crate::common::{Files, Mod};

pub(crate) struct Window<'a> {
    harness: Harness<'a, App>,
    game: &'a Mod,
    before: Files,
    /// Clicks and keys so far, besides typing.
    gestures: usize,
}

impl<'a> Window<'a> {
    fn open(game: &'a Mod) -> Window<'a> {
        Window::showing(game, game.open(), Harness::builder())
    }

    fn showing(
        game: &'a Mod,
        workspace: Workspace,
        builder: egui_kittest::HarnessBuilder<App>,
    ) -> Window<'a> {
        let harness = builder
            .with_size([1280.0, 720.0])
            .build_eframe(|context| App::new(&context.egui_ctx, workspace));
        let mut window = Window { harness, game, before: game.files(), gestures: 0 };
        window.settle();
        window.expect("What was found");
        // Most flows begin in the grid.
        window.ctrl(Key::Num1).gestures = 0;
        window
    }

    fn settle(&mut self) {
        self.harness.run_steps(3);
        self.wait_until(|window| !window.harness.state().is_busy());
        self.harness.run_steps(2);
    }

    /// The deadline only turns a hang into a failure.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happened: {:?}", self.texts());
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
    }

    fn texts(&self) -> Vec<String> {
        let nodes =
            self.harness.query_all(By::new().include_labels()).map(|node| node.accesskit_node());
        nodes
            .filter(|node| node.role() != Role::TextRun)
            .flat_map(|node| [node.label(), node.value()])
            .flatten()
            .collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "{text} is not among {:?}", self.texts());
        self
    }

    /// The last control of that name, which is the one in a dialog or a dropdown if there is one.
    #[track_caller]
    fn control<'w>(&'w self, name: &'w str) -> egui_kittest::Node<'w> {
        let named = || self.harness.query_all_by_label(name);
        let found = named()
            .rfind(|node| node.accesskit_node().role() != Role::Label)
            .or(named().next_back());
        found.unwrap_or_else(|| panic!("{name} is not among {:?}", self.texts()))
    }

    #[track_caller]
    fn click(&mut self, name: &str) -> &mut Self {
        if !(130.0..690.0).contains(&self.control(name).rect().bottom()) {
            self.control(name).scroll_to_me();
            self.harness.run_steps(4);
        }
        self.control(name).click();
        self.gestures += 1;
        self.settle();
        self
    }

    /// By the rail, where a view is under its area.
    #[track_caller]
    fn go_to(&mut self, view: &str) -> &mut Self {
        let area = match view {
            "Layers" | "Sheet" => "Rules",
            "Map view" | "Map triggers" => "Maps",
            "Teams" | "Task forces" | "Scripts" | "AI triggers" | "AI preview" | "Export" => "AI",
            _ => return self.click(view),
        };
        if self
            .harness
            .query_all_by_label(view)
            .all(|node| node.accesskit_node().role() != Role::Tab)
        {
            self.click_tab(area);
        }
        self.click_tab(view)
    }

    #[track_caller]
    fn click_tab(&mut self, name: &str) -> &mut Self {
        let is_tab = |node: &egui_kittest::Node<'_>| node.accesskit_node().role() == Role::Tab;
        let tab = self.harness.query_all_by_label(name).find(is_tab);
        tab.unwrap_or_else(|| panic!("no tab {name} is among {:?}", self.texts())).click();
        self.gestures += 1;
        self.settle();
        self
    }

    /// Down and up within one frame, as a touchpad or a quick finger does it.
    fn tap(&mut self, pos: Pos2) -> &mut Self {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(pos);
        self.harness.step();
        self.harness.input_mut().events.extend([true, false].map(button));
        self.harness.run_steps(3);
        self
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.harness.key_press_modifiers(modifiers, key);
        self.gestures += 1;
        self.settle();
        self
    }

    fn ctrl(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::COMMAND, key)
    }

    fn enter(&mut self) -> &mut Self {
        self.press(Modifiers::NONE, Key::Enter)
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle();
        self
    }

    /// Whatever is in the middle of the window.
    fn scroll_to_end(&mut self) -> &mut Self {
        self.harness.hover_at(Pos2::new(640.0, 360.0));
        self.send(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: Vec2::new(0.0, -1e6),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(20);
        self
    }

    fn type_text(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(text.into()))
    }

    #[track_caller]
    fn fill(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).ctrl(Key::A).type_text(text).enter()
    }

    #[track_caller]
    fn pick(&mut self, name: &str, text: &str) -> &mut Self {
        self.click(name).type_text(text).enter()
    }

    fn find(&mut self, text: &str) -> &mut Self {
        self.ctrl(Key::P).type_text(text).enter()
    }

    /// Saves, and gives the lines that have changed since the window opened.
    fn save(&mut self) -> Vec<String> {
        self.ctrl(Key::S);
        assert!(!self.harness.state().workspace().is_dirty(), "{:?}", self.texts());
        self.game.changes(&self.before)
    }

    #[track_caller]
    fn saves(&mut self, wanted: &[&str]) {
        let lines = self.save();
        for wanted in wanted {
            assert!(
                lines.iter().any(|line| line.contains(wanted)),
                "{wanted} is not in {lines:#?}"
            );
        }
    }
}
