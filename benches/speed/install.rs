//! A game with 500 maps, which are varied copies of the corpus's.

use std::path::{Path, PathBuf};

use eframe::egui::Key;
use rulestack::edit::{Change, Editor, Outcome};
use rulestack::engine::{Kind, ObjectKind};
use rulestack::insight::check::Coverage;
use rulestack::model::analysis::ObjectName;
use rulestack::model::game::{LayerId, MapSource, is_map_name};
use rulestack::sync::Task;
use rulestack::workspace::{ProblemCache, Workspace};

use crate::games::Bench;
use crate::window::Window;
use crate::{Figures, median, milliseconds, processes, time};

const MAPS: usize = 500;
const MB_OF_MAPS: &str = "MB of maps";

fn corpus_maps() -> Vec<PathBuf> {
    let corpus = PathBuf::from(std::env::var_os("RULESTACK_CORPUS").unwrap());
    let mut maps = Vec::new();
    for folder in ["cncnet", "more-maps"] {
        for entry in walkdir::WalkDir::new(corpus.join(folder)).sort_by_file_name() {
            maps.push(entry.unwrap().into_path());
        }
    }
    maps.retain(|path| is_map_name(path));
    maps
}

/// Each copy has a trigger of its own, so no two are alike. Gives their size in MB.
fn write_maps(folder: &Path, count: usize) -> f64 {
    std::fs::create_dir_all(folder).unwrap();
    let mut total = 0;
    let sources = corpus_maps();
    for (number, source) in sources.iter().cycle().step_by(MAPS / count).take(count).enumerate() {
        let own_trigger = format!(
            "\r\n[Triggers]\r\nCOPY{number}=Neutral,<none>,Copy,0,1,1,1,0\r\n\
             [Events]\r\nCOPY{number}=1,32,0,{}\r\n",
            20 + number % 40
        );
        let bytes = [std::fs::read(source).unwrap(), own_trigger.into()].concat();
        total += bytes.len();
        std::fs::write(folder.join(format!("copy{number}.map")), bytes).unwrap();
    }
    total as f64 / 1e6
}

/// Shifts nearly the whole list of buildings, into which every map counts.
pub(crate) fn remove_building(editor: Editor<'_>) -> Outcome {
    let kind = ObjectKind::Type(Kind::Building);
    let at = |position| editor.analysis.at(kind, position).unwrap().object_name();
    editor.delete(&[at(2)], Some(&at(0)))
}

/// Rewrites most placed objects of every map.
pub(crate) fn rename_country(editor: Editor<'_>) -> Outcome {
    let neutral = ObjectName { kind: ObjectKind::Type(Kind::Country), id: "Neutral".into() };
    editor.change_id(&neutral, "Nobody")
}

fn indexed(bench: &Bench) -> Workspace {
    let workspace = bench.open();
    workspace.maps().index();
    workspace
}

/// From the edit to its being in force, unsaved.
fn edit_time(bench: &Bench, edit: impl Fn(Editor<'_>) -> Outcome, files: usize) -> f64 {
    median(|| {
        let mut workspace = indexed(bench);
        workspace.analysis().ai();
        milliseconds(|| {
            let change: Change = edit(workspace.editor()).unwrap();
            assert!(change.files.len() >= files, "{} files", change.files.len());
            workspace.apply(&change).unwrap();
            change
        })
    })
}

fn save_time(bench: &Bench) -> f64 {
    let mut workspace = indexed(bench);
    let change = remove_building(workspace.editor()).unwrap();
    workspace.apply(&change).unwrap();
    median(|| {
        let taken = milliseconds(|| workspace.save().unwrap());
        workspace.undo().unwrap();
        workspace.save().unwrap();
        workspace.redo().unwrap();
        taken
    })
}

/// From the reload to the new list.
fn recheck_time(bench: &Bench, folder: &Path) -> f64 {
    let mut workspace = indexed(bench);
    let cache = ProblemCache::default();
    let check = |workspace: &Workspace| {
        workspace.inspection().run(Coverage::WHOLE_MOD, &cache, &Task::new()).unwrap()
    };
    check(&workspace);
    let map = folder.join("copy7.map");
    median(|| {
        std::fs::write(&map, [std::fs::read(&map).unwrap(), b"\r\n".into()].concat()).unwrap();
        milliseconds(|| {
            workspace.reload().unwrap();
            check(&workspace)
        })
    })
}

/// The most that a time or a peak of memory grows by, for ten times the bytes of maps.
fn most_growth(few: &Figures, many: &Figures) -> f64 {
    let mut most = 0.0_f64;
    let mut size_factor = 10.0;
    for (&(measure, small), &(_, large)) in few.iter().zip(many) {
        if measure == MB_OF_MAPS {
            size_factor = large / small;
        } else if !measure.starts_with("… times") && !measure.starts_with("… lines") {
            most = most.max(large / small);
        }
    }
    most * 10.0 / size_factor
}

pub(crate) fn measure(bench: &Bench) -> Figures {
    let few = with_maps(bench, MAPS / 10);
    let mut figures = with_maps(bench, MAPS);
    figures.push(("Ten times the maps, the row that grows most", most_growth(&few, &figures)));
    figures
}

fn with_maps(bench: &Bench, count: usize) -> Figures {
    bench.forget_unsaved_edits();
    let folder = bench.root.join("Maps");
    let size = write_maps(&folder, count);
    let weapon = Bench::weapon(&bench.open());
    let set_rule = |editor: Editor<'_>| editor.set(LayerId::Rules, &weapon, "Damage", "78");
    let index_time = median(|| {
        let workspace = bench.open();
        milliseconds(|| workspace.maps().index())
    });
    let mut workspace = indexed(bench);
    let rescan_time = time(|| (workspace.reload().unwrap(), workspace.maps().index()));
    let mut window = Window::new(bench.open());
    let mut figures = vec![
        (MB_OF_MAPS, size),
        ("Index every map (in the background)", index_time),
        ("Look for changed maps (in the background)", rescan_time),
        ("Local: set a rule", edit_time(bench, set_rule, 1)),
        ("Local: duplicate a task force, in the window", window.edit(Key::Num3, Key::D)),
        ("Some maps: duplicate a team, in the window", window.edit(Key::Num2, Key::D)),
        ("Every map: remove a building", edit_time(bench, remove_building, count)),
        ("Every map: rename a country", edit_time(bench, rename_country, count)),
        ("Save every map", save_time(bench)),
    ];
    figures.push(("Whole-mod problems after one map is saved", recheck_time(bench, &folder)));
    figures.extend(processes::whole_install(bench, &folder));
    figures.extend(processes::install_memory(bench));
    std::fs::remove_dir_all(folder).unwrap();
    figures
}
