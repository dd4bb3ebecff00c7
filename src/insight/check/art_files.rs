//! Sprites, voxels and samples that the game does not find, or cannot use.

use rustc_hash::FxHashSet;

use super::declaration::checks;
use super::report::Report;
use super::{Fix, Severity};
use crate::engine::{Kind, MediaKind, keys};
use crate::format::ini::value;
use crate::format::sprite::{has_voxel_frames, is_whole_voxel};
use crate::model::art_files::{
    FoundFile, Mounts, NeededFile, Purpose, TheaterFiles, needed_files, why_files_unchecked,
};
use crate::model::game::{Holder, LayerSet, Loc};
use crate::model::rules::Object;

checks! {
    UNCACHED_SPRITE {
        code: "uncached-sprite",
        severity: Warning,
        title: "A sprite that is loose or in an uncached archive",
        explanation: "The game takes sprites and cameos only from cached archives, such as \
            ECACHE01.MIX. It ignores a loose one. One in EXPAND01.MIX or PATCH.MIX is not used \
            either, and hides the game's own. DemandLoad=yes lifts this for a building, an overlay \
            or an animation.",
    }
    MISSING_PICTURE {
        code: "missing-picture",
        severity: Warning,
        title: "A picture whose file is missing",
        explanation: "Without its sprite or voxel a type works, but is invisible. Without its cameo \
            it has a placeholder, and without its Buildup it cannot be sold. Files are called missing \
            only where CACHE, CONQUER, LOCAL, SIDEC01 and every theater's archives are there.",
    }
    BROKEN_VOXEL {
        code: "broken-voxel",
        severity: Error,
        title: "A voxel without its HVA, or a damaged one",
        explanation: "Without the HVA of any of its parts, the whole model is invisible. The game \
            crashes on an HVA without frames, a damaged VXL, debris without its VXL, and a sprite \
            vehicle's barrel without its HVA.",
    }
    MISSING_SAMPLE {
        code: "missing-sample",
        severity: Hint,
        title: "A sound without its sample",
        explanation: "It is silent. Samples are called missing only where SOUNDS.MIX and the \
            archives of the pictures are there.",
    }
}

/// In the order in which the game tries them.
const SAMPLE_EXTENSIONS: [&str; 5] = ["WAV", "OGG", "FLAC", "MP3", "AUD"];

/// The game's own archives, whose voxels are not read through.
const STOCK_ARCHIVES: [&str; 4] = ["TIBSUN.MIX", "CACHE.MIX", "LOCAL.MIX", "CONQUER.MIX"];

/// The files of every theater and side.
struct FileSearch<'a> {
    theaters: Vec<TheaterFiles>,
    /// By theater, then by side.
    mounts: Vec<Vec<Mounts<'a>>>,
    can_tell_missing: bool,
    /// The files that have been looked at, since many types can share one.
    seen: FxHashSet<String>,
}

/// One file of one type, with its copies wherever it is sought.
struct Sought<'s> {
    object: &'s Object,
    file: &'s NeededFile,
    loc: Loc,
    copies: Vec<FileCopy<'s>>,
}

struct FileCopy<'s> {
    name: &'s str,
    mounts: &'s Mounts<'s>,
    found: FoundFile<'s>,
}

pub(super) fn run(report: &mut Report<'_>) {
    let analysis = report.analysis;
    let rules = analysis.rules();
    let Some(source) = &analysis.game.art_source else { return };
    let mut objects = report.objects();
    // Most maps have sections for their houses, and for nothing that has a picture.
    objects
        .retain(|object| object.kind != Kind::Country && object.kind.fixed_sections().is_empty());
    if report.lacks_rules || report.lacks_art || !rules.art().is_loaded() || objects.is_empty() {
        return;
    }
    let theaters = TheaterFiles::all(rules);
    let mut mounts = Vec::new();
    for theater in &theaters {
        let sides = 0..rules.of_kind(Kind::Side).len().max(1);
        mounts.push(
            sides
                .map(|side| {
                    Mounts::new(&**source, theater.clone(), side, analysis.scenario.firestorm)
                })
                .collect(),
        );
    }
    let can_tell_missing = why_files_unchecked(&analysis.game, rules).is_none();
    let mut search = FileSearch { theaters, mounts, can_tell_missing, seen: FxHashSet::default() };
    for object in objects {
        search.check_type(report, object);
    }
    if can_tell_missing
        && !report.is_for_additions()
        && source.is_archive_whole("SOUNDS.MIX") == Some(true)
    {
        check_samples(report, &search.mounts[0][0]);
    }
}

impl FileSearch<'_> {
    fn check_type(&mut self, report: &mut Report<'_>, object: &Object) {
        let Some(header) = report.header_of(object).or(object.origin.loc()) else { return };
        let by_theater: Vec<Vec<NeededFile>> = self
            .theaters
            .iter()
            .map(|theater| needed_files(object, theater, &self.theaters))
            .collect();
        for (position, file) in by_theater[0].iter().enumerate() {
            if !self.seen.insert(file.names[0].clone()) {
                continue;
            }
            let mut copies = Vec::new();
            for (files, of_sides) in by_theater.iter().zip(&self.mounts) {
                for mounts in of_sides {
                    for name in &files[position].names {
                        let found = mounts.find(name);
                        if found.is_loose || found.first_archive.is_some() {
                            copies.push(FileCopy { name, mounts, found });
                        }
                    }
                }
            }
            let sought = Sought { object, file, loc: file.named_at.unwrap_or(header), copies };
            match sought.copies.first() {
                None if self.can_tell_missing => report_missing(report, &sought),
                None => {}
                Some(_) if file.needs_cache => check_cached(report, &sought),
                Some(copy) if matches!(file.purpose, Purpose::Voxel | Purpose::VoxelPart) => {
                    self.check_voxel(report, &sought, copy);
                }
                Some(_) => {}
            }
        }
    }

    fn check_voxel(&self, report: &mut Report<'_>, sought: &Sought<'_>, voxel: &FileCopy<'_>) {
        let Sought { object, loc, .. } = *sought;
        let name = voxel.name;
        if object.kind == Kind::VoxelAnim {
            return;
        }
        let hva = format!("{}.HVA", name.trim_end_matches(".VXL"));
        let Some(hva_holder) = voxel.mounts.find(&hva).used(false) else {
            let is_sprite = !object.flag(keys::art::VOXEL);
            if !self.can_tell_missing || (is_sprite && !name.ends_with("BARL.VXL")) {
                return;
            }
            let (severity, consequence) = if is_sprite {
                (Severity::Error, format!("the game crashes when it draws {}", object.name()))
            } else {
                (Severity::Warning, format!("{} is invisible", object.name()))
            };
            report
                .at(&BROKEN_VOXEL, loc, format!("{name} has no {hva}, so {consequence}."))
                .lower_to(severity);
            return;
        };
        let is_damaged =
            |holder: Option<Holder<'_>>, name: &str, is_good: fn(&[u8]) -> bool| match holder {
                Some(Holder::Archive(archive)) if STOCK_ARCHIVES.contains(&archive) => false,
                Some(holder) => {
                    voxel.mounts.source.read(holder, name).is_ok_and(|bytes| !is_good(&bytes))
                }
                None => false,
            };
        if is_damaged(Some(hva_holder), &hva, has_voxel_frames) {
            report.at(&BROKEN_VOXEL, loc, format!("{hva} has no frames, so the game crashes."));
        } else if is_damaged(voxel.found.used(false), name, is_whole_voxel) {
            report.at(
                &BROKEN_VOXEL,
                loc,
                format!("{name} is cut short or no voxel, so the game crashes."),
            );
        }
    }
}

fn check_cached(report: &mut Report<'_>, sought: &Sought<'_>) {
    for FileCopy { name, found, .. } in &sought.copies {
        let message = match (found.used(true), found.first_archive, found.first_cached) {
            (Some(_), ..) if !found.is_loose => continue,
            (Some(_), _, Some(cached)) => {
                format!("The game ignores the loose {name}, and shows the one in {cached}.")
            }
            (_, Some(first), Some(cached)) => {
                format!(
                    "{name} is in {first}, which is not cached. The game cannot use it, and it hides the one in {cached}."
                )
            }
            // The game's own archives have leftovers that it never asks for.
            (_, Some(first), None) if STOCK_ARCHIVES.contains(&first) && !found.is_loose => {
                continue;
            }
            (_, Some(first), None) => {
                format!("{name} is in {first}, which is not cached, so the game cannot use it.")
            }
            (_, None, _) => format!("{name} is a loose file, so the game ignores it."),
        };
        report.at(
            &UNCACHED_SPRITE,
            sought.loc,
            format!("{message} Put it into an ECACHE archive."),
        );
        return;
    }
}

fn report_missing(report: &mut Report<'_>, sought: &Sought<'_>) {
    let Sought { object, file, loc, .. } = *sought;
    let name = &file.names[0];
    let is_unit = Kind::TECHNOS.contains(&object.kind);
    let is_buildable = is_unit && object.is_buildable();
    if (report.is_name_explained(&object.image()) && file.purpose != Purpose::Cameo)
        || value::is_none(&object.image())
    {
        return;
    }
    if object.kind == Kind::VoxelAnim {
        let message = format!(
            "No archive or folder has {name}, so the game crashes when it draws {}.",
            object.id
        );
        report.at(&BROKEN_VOXEL, loc, message);
        return;
    }
    let consequence = match file.purpose {
        Purpose::VoxelPart => return,
        Purpose::Cameo if is_unit && !is_buildable => return,
        Purpose::Sprite | Purpose::Voxel => "is invisible",
        Purpose::Cameo => "has a placeholder in the sidebar",
        Purpose::Buildup => "cannot be sold",
        Purpose::Part => "lacks that part",
    };
    let meant = if file.purpose == Purpose::Cameo && is_unit {
        resembling_cameo(report, object)
    } else {
        None
    };
    let question = meant.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default();
    let message =
        format!("No archive or folder has {name}, so {} {consequence}.{question}", object.name());
    let problem = report.at(&MISSING_PICTURE, loc, message);
    problem.fix = meant.map(|meant| Fix::write_value(loc, meant));
    // Rules list much that no map uses, and that has never had a picture.
    if !is_buildable {
        problem.lower_to(Severity::Hint);
        problem.caused_by_habit();
    }
}

/// Archives hold no names, so a cameo can only be compared with those of other types.
fn resembling_cameo<'a>(report: &mut Report<'a>, unit: &Object) -> Option<&'a str> {
    let own = unit.text(keys::techno_art::CAMEO);
    let others = report
        .analysis
        .rules()
        .of_kinds(&Kind::TECHNOS)
        .map(|other| other.text(keys::techno_art::CAMEO));
    report.guess(own, others.filter(|other| !other.eq_ignore_ascii_case(own)))
}

fn check_samples(report: &mut Report<'_>, mounts: &Mounts<'_>) {
    let game = &report.analysis.game;
    for sound in report.analysis.rules().media().all(MediaKind::Sound) {
        let written = game
            .layers(LayerSet::SOUNDS)
            .rev()
            .find_map(|file| file.document.value(&sound.id, "Sounds"));
        let samples =
            written.unwrap_or(&sound.id).split([' ', ',']).filter(|sample| !sample.is_empty());
        for sample in samples {
            let is_there = |extension: &&str| {
                mounts.find(&format!("{sample}.{extension}")).used(false).is_some()
            };
            if !SAMPLE_EXTENSIONS.iter().any(is_there) {
                let message = format!(
                    "No archive or folder has the sample {sample}, which {} plays.",
                    sound.id
                );
                report.at(&MISSING_SAMPLE, sound.listed, message).caused_by_habit();
            }
        }
    }
}
