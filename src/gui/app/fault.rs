//! What the window shows after a panic of its own. The unsaved edits are still there.

use eframe::egui::{self, Ui};

use super::state::App;
use crate::gui::navigation::View;
use crate::gui::theme::WIDE;
use crate::gui::views::Views;
use crate::gui::widgets;
use crate::insight::check::Severity;

impl App {
    /// It uses no view and no dialog, since any of them may be what failed.
    pub(super) fn show_fault(&mut self, ui: &mut Ui, fault: &str) {
        egui::CentralPanel::default().show(ui, |ui| {
            ui.add_space(WIDE);
            widgets::title(ui, "Something went wrong");
            widgets::callout(ui, Severity::Error, |ui| ui.label(fault));
            let is_dirty = self.workspace().is_dirty();
            if is_dirty {
                ui.label("No file was harmed, and your unsaved edits are still here.");
            } else {
                ui.label("No file was harmed, and nothing is unsaved.");
            }
            ui.horizontal(|ui| {
                if ui.add(widgets::primary(ui, "Go on")).clicked() {
                    self.start_afresh();
                }
                if is_dirty && ui.button("Save my edits").clicked() {
                    self.save_guarded();
                }
                if ui.button("Copy the log's path").clicked() {
                    let log = self.workspace().store().crash_log();
                    ui.ctx().copy_text(log.display().to_string());
                }
            });
        });
        // With unsaved edits the journal stays, so that they are offered at the next start.
        if ui.input(|input| input.viewport().close_requested()) && !self.workspace().is_dirty() {
            self.quit();
        }
    }

    /// Saving may be what panics. Its failure then takes the place of the first.
    fn save_guarded(&mut self) {
        let store = self.workspace().store().clone();
        if let Err(error) = store.guard(|| self.session.workspace.save()).flatten() {
            self.fault = Some(error.to_string());
        }
    }

    /// In a view that shows little, and with nothing remembered that may have led to the panic.
    fn start_afresh(&mut self) {
        self.fault = None;
        self.dialog = None;
        self.session.views = Views::default();
        self.session.slow_edits.clear();
        self.session.navigation.here.view = View::Files;
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::gui::context::{Cx, Dialog, Request};
    use crate::gui::editing::{AskFirst, Recipe};
    use crate::model::game::LayerId;
    use crate::workspace::{OpenOptions, Store, Workspace};

    struct Faulty;

    impl Dialog for Faulty {
        fn title(&self) -> String {
            "Faulty".into()
        }

        fn show(&mut self, _: &mut Ui, _: &Cx<'_>) {
            panic!("a view failed");
        }
    }

    /// A window with one unsaved edit.
    fn window(folder: &std::path::Path) -> Harness<'static, App> {
        std::fs::create_dir(folder.join("game")).unwrap();
        std::fs::write(folder.join("game/RULES.INI"), "[General]\nName=old\n").unwrap();
        let store = Store { root: folder.join("home") };
        let mut workspace =
            Workspace::open(&folder.join("game"), OpenOptions::default(), store).unwrap();
        let change = workspace.editor().set(LayerId::Rules, "General", "Name", "new").unwrap();
        workspace.apply(&change).unwrap();
        let builder = Harness::builder().with_size([1280.0, 720.0]);
        builder.build_eframe(|context| App::new(&context.egui_ctx, workspace))
    }

    fn settle(harness: &mut Harness<'_, App>) {
        harness.run_steps(3);
        while harness.state().is_busy() {
            std::thread::yield_now();
            harness.step();
        }
        harness.run_steps(3);
    }

    fn read(folder: &std::path::Path, name: &str) -> String {
        std::fs::read_to_string(folder.join(name)).unwrap()
    }

    #[test]
    fn a_panic_in_a_view_is_shown_and_logged_and_the_edits_can_be_saved() {
        let folder = tempfile::tempdir().unwrap();
        let mut harness = window(folder.path());
        harness.state_mut().open(Faulty);
        settle(&mut harness);
        harness.get_by_label_contains("a view failed");
        harness.get_by_label("Save my edits").click();
        settle(&mut harness);
        harness.get_by_label("Go on").click();
        settle(&mut harness);
        assert!(harness.query_by_label_contains("a view failed").is_none());
        assert!(read(folder.path(), "home/crash.log").contains("a view failed"));
        assert_eq!(read(folder.path(), "game/RULES.INI"), "[General]\nName=new\n");
    }

    #[test]
    fn a_panic_in_a_job_is_shown_and_does_not_look_busy() {
        let folder = tempfile::tempdir().unwrap();
        let mut harness = window(folder.path());
        let recipe = Recipe::new(AskFirst::Always, |editor| {
            editor.task.expect_long_work();
            assert!(editor.task.is_cancelled(), "a job failed");
            editor.repair("Nothing", [])
        });
        assert!(harness.state_mut().perform(Request::Edit(recipe)).is_ok());
        settle(&mut harness);
        harness.get_by_label_contains("a job failed");
        assert!(harness.state().workspace().is_dirty());
        assert!(read(folder.path(), "home/crash.log").contains("a job failed"));
    }

    #[test]
    fn a_slow_edit_can_be_cancelled() {
        let folder = tempfile::tempdir().unwrap();
        let mut harness = window(folder.path());
        let recipe = Recipe::new(AskFirst::IfSurprising, |editor| {
            editor.task.expect_long_work();
            while !editor.task.is_cancelled() {
                std::thread::yield_now();
            }
            editor.set(LayerId::Rules, "General", "Name", "never")
        });
        assert!(harness.state_mut().perform(Request::Edit(recipe)).is_ok());
        harness.run_steps(6);
        harness.get_by_label("Cancel").click();
        settle(&mut harness);
        assert!(harness.state_mut().save().is_ok());
        assert_eq!(read(folder.path(), "game/RULES.INI"), "[General]\nName=new\n");
    }
}
