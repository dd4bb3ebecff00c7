//! Who uses an object, over the whole mod. It is worked out in the background.

use std::sync::Arc;

use eframe::egui::Ui;

use super::cache::Job;
use super::context::Cx;
use super::editing::ModRevision;
use super::requests::Request;
use super::widgets;
use crate::insight::uses::{By, Use, uses};
use crate::model::analysis::ObjectName;
use crate::model::game::MapSource;
use crate::model::wording::plural;

/// The uses of some objects, with how many files could not be looked into.
pub struct Uses {
    objects: Vec<ObjectName>,
    pub all: Vec<Use>,
    pub files: usize,
    pub unreadable: usize,
}

impl Uses {
    /// "12 uses in 3 files"
    pub fn summary(&self) -> String {
        let known = match self.all.len() {
            0 => "No line of the mod or its maps uses it".into(),
            count => format!("{} in {}", plural(count, "use"), plural(self.files, "file")),
        };
        match self.unreadable {
            0 => known,
            count => format!("{known}, apart from {} that cannot be read", plural(count, "file")),
        }
    }

    pub fn table(&self, ui: &mut Ui, cx: &Cx<'_>, most_height: f32) {
        let columns = [("User", 0.0), ("File", 180.0), ("Line", 210.0), ("By", 60.0)];
        let height = (super::theme::ROW * (self.all.len() + 2) as f32).min(most_height);
        ui.allocate_ui([ui.available_width(), height].into(), |ui| {
            widgets::simple_table(ui, "uses", &columns, self.all.len(), |ui, row, column| {
                let used = &self.all[row];
                match column {
                    0 => link(ui, cx, &used.user, used),
                    1 => widgets::clipped(ui, used.file()),
                    2 => widgets::id(
                        ui,
                        &format!("[{}] {}", used.section, used.key.as_deref().unwrap_or_default()),
                    ),
                    _ if used.by == By::Id => widgets::aside(ui, "ID"),
                    _ => widgets::aside(ui, used.by.to_string()),
                }
            });
        });
    }
}

pub fn link(ui: &mut Ui, cx: &Cx<'_>, text: &str, used: &Use) {
    if ui
        .link(text)
        .on_hover_text(format!("{}, at {}:{}", used.user, used.file(), used.line))
        .clicked()
    {
        cx.send(Request::Close);
        cx.send(Request::Reveal(Box::new(used.clone())));
    }
}

#[derive(Default)]
pub struct UsesJob(Job<(ModRevision, Vec<ObjectName>), Arc<Uses>>);

impl UsesJob {
    /// The answer for an earlier revision stays on show, so that nothing jumps with each edit.
    pub fn get(&mut self, cx: &Cx<'_>, objects: &[ObjectName]) -> Option<Arc<Uses>> {
        let (found, _) = self.0.get(cx.workers, (cx.mod_revision, objects.to_vec()), || {
            let (snapshot, objects) = (cx.workspace.snapshot(), objects.to_vec());
            move |task: &_| {
                let index = snapshot.maps.index();
                let mut all = Vec::new();
                for object in &objects {
                    all.extend(uses(&snapshot.analysis, &index, object, task));
                }
                let mut paths: Vec<_> = all.iter().map(|used| &used.path).collect();
                paths.sort();
                paths.dedup();
                let files = paths.len();
                Arc::new(Uses { objects, all, files, unreadable: index.unreadable.len() })
            }
        });
        found.filter(|found| found.objects == objects).cloned()
    }
}
