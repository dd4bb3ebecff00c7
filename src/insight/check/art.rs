//! Names of art sections, sequences, animations and sounds that lead nowhere.

use super::declaration::checks;
use super::fix::set_key;
use super::report::Report;
use super::{Fix, Severity};
use crate::engine::{Among, Kind, MediaKind, ValueType, keys};
use crate::format::ini::{trim, value};
use crate::model::art_files::{Mounts, TheaterFiles};
use crate::model::game::{LayerId, LayerSet, Loc};
use crate::model::references::Site;
use crate::model::rules::{Fidelity, Ignored, Object, Origin, Setting};

checks! {
    NO_ART_SECTION {
        code: "no-art-section",
        severity: Warning,
        title: "An image without a section in the art",
        explanation: "A type's art is the section of its Image, or else of its ID, in exactly that \
            letter case. Without one it has no cameo, is no voxel, and covers one cell.",
    }
    NO_SEQUENCE {
        code: "no-sequence",
        severity: Warning,
        title: "Infantry without its sequence",
        explanation: "Without a Sequence key, some builds of the engine crash. With one that names \
            no section, the soldier stays on its first frame and starts no action.",
    }
    AIRCRAFT_WITHOUT_VOXEL {
        code: "aircraft-without-voxel",
        severity: Warning,
        title: "An aircraft that is no voxel",
        explanation: "Aircraft are never drawn from sprites, so it is invisible.",
    }
    NO_BUILDUP {
        code: "no-buildup",
        severity: Hint,
        title: "A building without a Buildup",
        explanation: "A player can build it, but cannot sell it.",
    }
    UNKNOWN_ANIMATION {
        code: "unknown-animation",
        severity: Warning,
        title: "An animation that nothing defines",
        explanation: "The game makes an animation of any name, and plays the sprite of that name \
            if there is one. A building's animations are only looked up in [Animations].",
    }
    UNKNOWN_SOUND {
        code: "unknown-sound",
        severity: Warning,
        title: "A sound that is not listed",
        explanation: "A name that [SoundList] lacks leaves the earlier sound, and so does none. A \
            list drops it. Without a sound file, no name is checked.",
    }
    UNREADABLE_LETTERS {
        code: "names-in-code-page",
        severity: Hint,
        title: "Names that the game shows in the wrong alphabet",
        explanation: "OpenTS reads a line as UTF-8 or as Windows-1252, whatever code page the mod \
            names. The Files view converts a file to UTF-8.",
    }
}

pub(super) fn run(report: &mut Report<'_>) {
    check_code_page(report);
    if report.lacks_rules {
        return;
    }
    check_sounds(report);
    if report.lacks_art || !report.analysis.rules().art().is_loaded() {
        return;
    }
    for object in report.objects() {
        if Kind::TECHNOS.contains(&object.kind) && !object.read_in.is_empty() {
            check_unit(report, object);
        } else if object.kind == Kind::Animation {
            check_named_animation(report, object);
        }
    }
}

fn did_you_mean(meant: Option<&str>) -> String {
    meant.map(|meant| format!(" Did you mean {meant}?")).unwrap_or_default()
}

/// Replaces one name on a line.
fn correction(report: &Report<'_>, loc: Loc, name: &str, meant: Option<&str>) -> Option<Fix> {
    let field = value::items(report.text_at(loc)).position(|item| item == name)?;
    Some(Fix::write_field(loc, field, meant?))
}

fn check_code_page(report: &mut Report<'_>) {
    let game = &report.analysis.game;
    let Some(code_page) = game.code_page else { return };
    for layer in report.layers(LayerSet::RULES).filter(|layer| layer.source.has_8_bit_lines()) {
        for name in
            layer.document.sections().filter_map(|section| section.get(keys::object::NAME.name()))
        {
            let loc = layer.loc(name.line);
            let meant = game.as_meant(loc, name.value);
            if meant != name.value {
                let message = format!(
                    "This line is in {code_page}, so OpenTS shows {meant} as {}.",
                    name.value
                );
                report.at(&UNREADABLE_LETTERS, loc, message).caused_by_habit();
            }
        }
    }
}

fn check_sounds(report: &mut Report<'_>) {
    let rules = report.analysis.rules();
    if !rules.media().is_known(MediaKind::Sound) {
        return;
    }
    let mut lines = Vec::new();
    for (loc, reason) in rules.ignored_lines() {
        if *reason == Ignored::NoSuchSound {
            lines.push(loc);
        }
    }
    for object in report.objects() {
        let has_lost_sounds = |setting: &&Setting| {
            setting.key.value_type.names_sounds() && setting.fidelity == Fidelity::Adjusted
        };
        let settings = object.log().iter().filter(has_lost_sounds);
        lines.extend(
            settings
                .filter(|setting| setting.is_written() && object.wins(setting))
                .map(|setting| setting.source.loc()),
        );
    }
    for layer in report.layers(LayerSet::ART) {
        for reference in
            layer.references().iter().filter(|reference| reference.site == Site::ArtKey)
        {
            let loc = layer.loc(reference.line);
            if reference.among == Among::media(MediaKind::Sound)
                && rules.media().lacks_sound(reference.text(&layer.document))
                && let Some((section, entry)) = report.analysis.game.line(loc)
                && rules.art_reader_of(section, entry.key).is_some()
            {
                lines.push(loc);
            }
        }
    }
    lines.sort_unstable();
    for loc in lines {
        check_sound_line(report, loc);
    }
}

fn check_sound_line(report: &mut Report<'_>, loc: Loc) {
    let media = report.analysis.rules().media();
    let mut names = value::items(report.text_at(loc));
    let Some(name) = names.find(|name| !value::is_none(name) && media.lacks_sound(name)) else {
        return;
    };
    let meant = match media.position(MediaKind::Sound, trim(name)) {
        Some(_) => Some(trim(name)),
        None => report.guess(name, media.all(MediaKind::Sound).iter().map(|sound| &*sound.id)),
    };
    let message = format!(
        "[SoundList] has no sound \"{name}\", so the game drops the name.{}",
        did_you_mean(meant)
    );
    let fix = correction(report, loc, name, meant);
    let problem = report.at(&UNKNOWN_SOUND, loc, message);
    problem.fix = fix;
    problem.caused_by(name);
}

fn check_unit(report: &mut Report<'_>, unit: &Object) {
    let art = report.analysis.rules().art();
    let Some(header) = art.header(&unit.image()) else {
        report_missing_section(report, unit);
        return;
    };
    match unit.kind {
        Kind::Infantry => check_sequence(report, unit, header),
        Kind::Aircraft if !unit.flag(keys::art::VOXEL) => {
            let message =
                format!("{} has no Voxel=yes in its art, so it is invisible.", unit.name());
            let repair = set_key(header.layer, &unit.image(), keys::art::VOXEL.name(), "yes");
            report.at(&AIRCRAFT_WITHOUT_VOXEL, header, message).fix =
                Some(Fix::new("Write Voxel=yes", repair));
        }
        Kind::Building => check_building(report, unit, header),
        _ => {}
    }
}

fn report_missing_section(report: &mut Report<'_>, unit: &Object) {
    let image = unit.image();
    let image_line = unit.loc_of(keys::object::IMAGE);
    let Some(loc) = image_line.or_else(|| report.header_of(unit)) else { return };
    // Image=none and its like stand for no picture at all.
    if report.is_name_explained(&image) || (value::is_none(&image) && unit.kind != Kind::Infantry) {
        return;
    }
    let rules = report.analysis.rules();
    let meant = report.guess(&image, rules.art().section_names());
    // By its ID, a type resembles its whole family. Only an unused section can have been meant.
    let meant =
        meant.filter(|&meant| image_line.is_some() || rules.art_readers(meant).next().is_none());
    let lacks_sequence =
        unit.kind == Kind::Infantry && unit.text(keys::infantry_art::SEQUENCE).is_empty();
    let (check, consequence) = match unit.kind {
        _ if lacks_sequence => (&NO_SEQUENCE, "has no Sequence, which may crash the game"),
        _ if unit.images().iter().any(|earlier| rules.art().header(earlier).is_some()) => {
            (&NO_ART_SECTION, "keeps the art of its earlier Image")
        }
        Kind::Aircraft => (&NO_ART_SECTION, "is no voxel, and invisible"),
        _ => (&NO_ART_SECTION, "has no cameo, and only defaults for its picture"),
    };
    let message = format!(
        "The art has no section [{image}], so {} {consequence}.{}",
        unit.id,
        did_you_mean(meant)
    );
    let problem = report.at(check, loc, message);
    if let (Some(line), Some(meant)) = (image_line, meant) {
        problem.fix = Some(Fix::write_value(line, meant));
    } else if !lacks_sequence && meant.is_none() && (image_line.is_none() || !unit.is_buildable()) {
        problem.lower_to(Severity::Hint);
        problem.caused_by_habit();
    }
    report.explain_name(&image);
}

fn check_sequence(report: &mut Report<'_>, infantry: &Object, header: Loc) {
    let art = report.analysis.rules().art();
    let key = keys::infantry_art::SEQUENCE;
    let Some(line) = infantry.loc_of(key) else {
        if !report.is_key_explained(&infantry.image(), key.name()) {
            let message =
                format!("[{}] has no Sequence, which may crash the game.", infantry.image());
            report.at(&NO_SEQUENCE, header, message).about_key(key.name());
        }
        return;
    };
    let name = infantry.text(key);
    if art.header(name).is_none() {
        let meant = report.guess(name, art.section_names());
        let message = format!(
            "The art has no section [{name}], so {} never leaves its first frame.{}",
            infantry.image(),
            did_you_mean(meant)
        );
        report.at(&NO_SEQUENCE, line, message).fix =
            meant.map(|meant| Fix::write_value(line, meant));
    }
}

fn check_building(report: &mut Report<'_>, building: &Object, header: Loc) {
    let rules = report.analysis.rules();
    let is_placed_otherwise = building.flag(keys::building::WALL)
        || !building.text(keys::building::POWERS_UP_BUILDING).is_empty()
        || !building.text(keys::building::TO_TILE).is_empty()
        || building.flag(keys::building::FIRESTORM_WALL);
    if building.is_buildable()
        && !is_placed_otherwise
        && building.loc_of(keys::building_art::BUILDUP).is_none()
    {
        let message =
            format!("{} has no Buildup in its art, so it cannot be sold.", building.name());
        report.at(&NO_BUILDUP, header, message).caused_by_habit();
    }

    for setting in building.art_log().iter().filter(|setting| building.wins(setting)) {
        if let (ValueType::Lookup(_), [name]) = (&setting.key.value_type, setting.value.names())
            && rules.find(Kind::Animation, name).is_none()
        {
            report_unlisted_animation(report, setting.source.loc(), name);
        }
    }
    let has_voxel = building.flag(keys::building::TURRET_ANIM_IS_VOXEL)
        || building.flag(keys::building::BARREL_ANIM_IS_VOXEL);
    let turret = building.text(keys::building::TURRET_ANIM);
    if let Some(line) = building.loc_of(keys::building::TURRET_ANIM)
        && !has_voxel
        && !value::is_none(turret)
        && rules.find(Kind::Animation, turret).is_none()
    {
        report_unlisted_animation(report, line, turret);
    }
}

/// The defined animation that a name resembles.
fn resembling_animation<'a>(report: &mut Report<'a>, name: &str) -> Option<&'a str> {
    let rules = report.analysis.rules();
    let is_defined = |other: &&Object| {
        matches!(other.origin, Origin::Registered(_)) || rules.art().header(&other.id).is_some()
    };
    report.guess(name, rules.of_kind(Kind::Animation).filter(is_defined).map(|other| &*other.id))
}

fn report_unlisted_animation(report: &mut Report<'_>, loc: Loc, name: &str) {
    let has_section = report.analysis.rules().art().header(name).is_some();
    let meant = if has_section { None } else { resembling_animation(report, name) };
    let message = format!(
        "{name} is not in [Animations], so the building shows nothing here.{}",
        did_you_mean(meant)
    );
    let fix = match Kind::Animation.registry() {
        Some(registry) if has_section => {
            Some(Fix::register("List it", LayerId::Rules, registry, name))
        }
        _ => correction(report, loc, name, meant),
    };
    report.at(&UNKNOWN_ANIMATION, loc, message).fix = fix;
}

/// Whether the game finds the sprite that an animation without a section plays.
fn has_sprite(report: &Report<'_>, id: &str) -> bool {
    let analysis = report.analysis;
    let Some(source) = &analysis.game.art_source else { return false };
    let theater = TheaterFiles::all(analysis.rules()).swap_remove(0);
    let mounts = Mounts::new(&**source, theater, 0, analysis.scenario.firestorm);
    mounts.find(&format!("{id}.SHP")).used(true).is_some()
}

fn check_named_animation(report: &mut Report<'_>, animation: &Object) {
    let Origin::Named(loc) = animation.origin else { return };
    let id = &animation.id;
    if report.analysis.rules().art().header(id).is_some()
        || report.is_name_explained(id)
        || has_sprite(report, id)
    {
        return;
    }
    let meant = resembling_animation(report, id);
    let message = format!(
        "{id} is neither in [Animations] nor in the art, so nothing plays unless a sprite has that name.{}",
        did_you_mean(meant)
    );
    let fix = correction(report, loc, id, meant);
    let problem = report.at(&UNKNOWN_ANIMATION, loc, message);
    problem.fix = fix;
    if meant.is_none() {
        problem.lower_to(Severity::Hint);
        problem.caused_by_habit();
    }
    report.explain_name(id);
}
