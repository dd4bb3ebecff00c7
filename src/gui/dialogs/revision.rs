//! Asking for a git revision: typed, or one of the branches and tags.

use eframe::egui::Ui;

use super::parts::{FirstField, Footer};
use crate::gui::cache::Job;
use crate::gui::context::{Cx, Dialog};
use crate::gui::widgets;
use crate::insight::check::Severity;
use crate::sync::Task;
use crate::workspace::{self, revision_names};

type UseRevision = dyn Fn(&Cx<'_>, String);

/// A field for a revision's name.
pub(crate) struct RevisionPrompt {
    text: String,
    field: FirstField,
    names: Job<(), workspace::Result<Vec<String>>>,
    use_revision: Box<UseRevision>,
}

impl RevisionPrompt {
    /// It starts with the last commit.
    pub(crate) fn new(use_revision: impl Fn(&Cx<'_>, String) + 'static) -> RevisionPrompt {
        RevisionPrompt {
            text: "HEAD".into(),
            field: FirstField::default(),
            names: Job::default(),
            use_revision: Box::new(use_revision),
        }
    }
}

impl Dialog for RevisionPrompt {
    fn title(&self) -> String {
        "The revision to compare with".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.field.show(ui, "Revision", &mut self.text, "A tag, a branch or a commit");
        let names = self.names.current(cx.workers, (), || {
            let folder = cx.workspace.root().to_owned();
            move |_: &Task| revision_names(&folder)
        });
        let mut chosen = None;
        match names {
            Some(Ok(names)) => {
                ui.horizontal_wrapped(|ui| {
                    for name in names {
                        if ui.small_button(name).clicked() {
                            chosen = Some(name.clone());
                        }
                    }
                });
            }
            Some(Err(error)) => {
                widgets::callout(ui, Severity::Error, |ui| ui.label(error.to_string()));
            }
            None => {}
        }
        let typed = self.text.trim();
        if Footer::new("Compare").ready_if(!typed.is_empty()).show(ui, cx) {
            chosen = Some(typed.into());
        }
        if let Some(name) = chosen {
            (self.use_revision)(cx, name);
            cx.close_dialog();
        }
    }
}
