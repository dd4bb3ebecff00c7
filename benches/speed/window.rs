//! From a key to the updated view: our code and egui's layout, without painting.

use std::sync::Arc;

use eframe::App as _;
use eframe::egui::{Context, Event, Key, Modifiers, RawInput, Rect, pos2};
use rulestack::gui::App;
use rulestack::model::game::LayerId;
use rulestack::workspace::Workspace;

use crate::games::Bench;
use crate::{Figures, median, milliseconds, time};

const VIEWS: [Key; 14] = [
    Key::H,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::E,
    Key::G,
    Key::L,
    Key::R,
];

pub(crate) struct Window {
    ctx: Context,
    app: App,
}

impl Window {
    pub(crate) fn new(workspace: Workspace) -> Window {
        let ctx = Context::default();
        let mut window = Window { app: App::new(&ctx, workspace), ctx };
        window.settle();
        let dialog = window.ctx.memory(|memory| memory.top_modal_layer());
        assert!(dialog.is_none(), "a dialog would take the keys that are meant for the views");
        window
    }

    pub(crate) fn frame(&mut self, events: Vec<Event>) {
        let input = RawInput {
            screen_rect: Some(Rect::from_two_pos(pos2(0.0, 0.0), pos2(1280.0, 720.0))),
            events,
            ..RawInput::default()
        };
        self.ctx
            .run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()))
            .drop_without_applying_deltas();
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.ctx.dragged_id().is_some()
    }

    fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(Vec::new()));
        while self.app.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.frame(Vec::new());
        }
    }

    /// A command reaches the views in the second frame, and its result is drawn in the third.
    pub(crate) fn ctrl(&mut self, key: Key) -> f64 {
        let taken = milliseconds(|| self.press_ctrl(key));
        self.settle();
        taken
    }

    /// From a view's key until its work in the background is done.
    pub(crate) fn slowest_frame_after(&mut self, key: Key) -> f64 {
        let mut slowest = milliseconds(|| self.press_ctrl(key));
        while self.app.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            slowest = slowest.max(milliseconds(|| self.frame(Vec::new())));
        }
        slowest
    }

    /// Goes to the best match of a search.
    pub(crate) fn find(&mut self, text: &str) {
        self.ctrl(Key::P);
        self.frame(vec![Event::Text(text.into())]);
        self.settle();
        self.press(Key::Enter);
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
        self.settle();
    }

    fn press_ctrl(&mut self, key: Key) {
        let modifiers = Modifiers::COMMAND;
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }]);
        (0..2).for_each(|_| self.frame(Vec::new()));
    }

    /// Waits for a proof that has gone into the background, and agrees to any preview.
    pub(crate) fn edit(&mut self, view: Key, key: Key) -> f64 {
        self.ctrl(view);
        median(|| {
            let before = self.app.workspace().analysis().clone();
            let taken = milliseconds(|| {
                let start = std::time::Instant::now();
                self.press_ctrl(key);
                while Arc::ptr_eq(&before, self.app.workspace().analysis()) {
                    assert!(start.elapsed().as_secs() < 30, "the key made no edit");
                    std::thread::sleep(std::time::Duration::from_millis(1));
                    self.press_ctrl(Key::Enter);
                }
            });
            self.settle();
            taken
        })
    }

    fn after(&mut self, view: Key, key: Key) -> f64 {
        self.ctrl(view);
        median(|| self.ctrl(key))
    }

    fn undo_and_redo(&mut self, view: Key) -> f64 {
        self.ctrl(view);
        median(|| self.ctrl(Key::Z).max(self.ctrl(Key::Y)))
    }

    fn reload_in_layers(&mut self, bench: &Bench) -> f64 {
        self.ctrl(Key::Num1);
        median(|| self.outside_change(bench, LayerId::Rules).1)
    }

    /// The time from the write to the view, and how much of it is our own work.
    fn outside_change(&mut self, bench: &Bench, layer: LayerId) -> (f64, f64) {
        let (before, path) = (self.app.workspace().analysis().clone(), bench.path(layer));
        std::fs::write(&path, [std::fs::read(&path).unwrap(), b"\r\n".into()].concat()).unwrap();
        let mut last_frame = 0.0;
        let taken = milliseconds(|| {
            while Arc::ptr_eq(&before, self.app.workspace().analysis()) {
                std::thread::sleep(std::time::Duration::from_millis(1));
                last_frame = milliseconds(|| self.frame(Vec::new()));
            }
        });
        self.settle();
        (taken, last_frame)
    }
}

pub(crate) fn measure(bench: &Bench) -> Figures {
    let mut workspace = bench.open();
    let change =
        workspace.editor().set(LayerId::Rules, &Bench::weapon(&workspace), "Damage", "77").unwrap();
    workspace.apply(&change).unwrap();
    let mut window = Window::new(workspace);
    // Every tab of every view, the lists as tables too, and the problems.
    let keys = VIEWS
        .into_iter()
        .flat_map(|view| [[view, Key::T, Key::T], [Key::PageDown; 3], [Key::PageDown; 3]])
        .flatten();
    let frames: Vec<_> = keys
        .chain([Key::J; 2])
        .map(|key| (window.ctrl(key), time(|| window.frame(Vec::new()))))
        .collect();
    let slowest = |pick: fn(&(f64, f64)) -> f64| frames.iter().map(pick).fold(0.0, f64::max);
    vec![
        ("One frame, slowest view", slowest(|view| view.1)),
        ("First visit, slowest view", slowest(|view| view.0)),
        ("Undo or redo a rule, in Layers", window.undo_and_redo(Key::Num1)),
        ("Undo or redo a rule, in Balance", window.undo_and_redo(Key::Num7)),
        ("Switch mode, in Layers", window.after(Key::Num1, Key::M)),
        ("Switch mode, in Teams", window.after(Key::Num2, Key::M)),
        ("Switch mode, in Balance", window.after(Key::Num7, Key::M)),
        ("Duplicate a team", window.edit(Key::Num2, Key::D)),
        ("Undo or redo that", window.undo_and_redo(Key::Num2)),
        ("Reload the AI, in Teams", median(|| window.outside_change(bench, LayerId::Ai).1)),
        ("Reload the rules, in Layers", window.reload_in_layers(bench)),
        (
            "From an outside save to the view",
            median(|| window.outside_change(bench, LayerId::Rules).0),
        ),
    ]
}
