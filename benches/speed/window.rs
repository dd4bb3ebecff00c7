//! From a key to the updated view: our code and egui's layout, without painting.

use std::sync::Arc;

use eframe::App as _;
use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use rulestack::game::LayerId;
use rulestack::gui::App;

use crate::games::Bench;
use crate::{Figures, median, milliseconds, time};

const VIEWS: [Key; 10] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::E];

struct Window {
    ctx: Context,
    app: App,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) {
        let input = RawInput {
            screen_rect: Some(Rect::from_two_pos(pos2(0.0, 0.0), pos2(1280.0, 720.0))),
            events,
            ..RawInput::default()
        };
        self.ctx.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest())).drop_without_applying_deltas();
    }

    fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(Vec::new()));
        while self.app.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.frame(Vec::new());
        }
    }

    /// A command reaches the views in the second frame, and its result is drawn in the third.
    fn ctrl(&mut self, key: Key) -> f64 {
        let taken = milliseconds(|| {
            self.frame(vec![Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: Modifiers::COMMAND,
            }]);
            (0..2).for_each(|_| self.frame(Vec::new()));
        });
        self.settle();
        taken
    }

    fn after(&mut self, view: Key, key: Key) -> f64 {
        self.ctrl(view);
        median(|| self.ctrl(key))
    }

    fn undo_and_redo(&mut self, view: Key) -> f64 {
        self.ctrl(view);
        median(|| self.ctrl(Key::Z).max(self.ctrl(Key::Y)))
    }

    fn outside_change(&mut self, bench: &Bench) -> f64 {
        let (before, path) = (self.app.workspace().analysis().clone(), bench.path(LayerId::Firestorm));
        std::fs::write(&path, [std::fs::read(&path).unwrap(), b"\r\n".into()].concat()).unwrap();
        let taken = milliseconds(|| {
            while Arc::ptr_eq(&before, self.app.workspace().analysis()) {
                std::thread::sleep(std::time::Duration::from_millis(1));
                self.frame(Vec::new());
            }
        });
        self.settle();
        taken
    }
}

pub fn measure(bench: &Bench) -> Figures {
    let (ctx, mut workspace) = (Context::default(), bench.open());
    let change = workspace.editor().set(LayerId::Rules, &Bench::weapon(&workspace), "Damage", "77").unwrap();
    workspace.apply(&change).unwrap();
    let mut window = Window { app: App::new(&ctx, workspace), ctx };
    window.settle();
    let frames = VIEWS.map(|view| (window.ctrl(view), time(|| window.frame(Vec::new()))));
    let slowest = |pick: fn(&(f64, f64)) -> f64| frames.iter().map(pick).fold(0.0, f64::max);
    vec![
        ("One frame, slowest view", slowest(|view| view.1)),
        ("First visit, slowest view", slowest(|view| view.0)),
        ("Undo or redo a rule, in Layers", window.undo_and_redo(Key::Num1)),
        ("Undo or redo a rule, in Balance", window.undo_and_redo(Key::Num7)),
        ("Switch mode, in Layers", window.after(Key::Num1, Key::M)),
        ("Switch mode, in Teams", window.after(Key::Num2, Key::M)),
        ("Switch mode, in Balance", window.after(Key::Num7, Key::M)),
        ("Duplicate a team", window.after(Key::Num2, Key::D)),
        ("Undo or redo that", window.undo_and_redo(Key::Num2)),
        ("From an outside save to the view", median(|| window.outside_change(bench))),
    ]
}
