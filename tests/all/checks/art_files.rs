//! Sprites, voxels and samples.

use insta::assert_snapshot;

use super::case::*;
use crate::archive::archive;

/// The game's own archives, of which only one has anything in it.
fn with_archives<'a>(conquer: &'a [u8], empty: &'a [u8]) -> Vec<GameStep<'a>> {
    let mut steps = vec![write("CONQUER.MIX", conquer)];
    #[rustfmt::skip]
    let others = [
        "CACHE.MIX", "LOCAL.MIX", "SIDEC01.MIX", "SOUNDS.MIX",
        "TEMPERAT.MIX", "TEM.MIX", "ISOTEMP.MIX", "SNOW.MIX", "SNO.MIX", "ISOSNOW.MIX",
    ];
    steps.extend(others.map(|name| write(name, empty)));
    steps
}

/// An archive of files whose contents nothing reads.
fn named(names: &str) -> Vec<u8> {
    let members: Vec<(&str, &[u8])> = names.split(' ').map(|name| (name, &b"-"[..])).collect();
    archive(&members)
}

const PICTURES: &str = "TANK.VXL TANK.HVA BUGGY.VXL BUGGY.HVA WORKS.SHP WORKSMK.SHP FORGE.SHP \
    FORGEMK.SHP TOWER.SHP TOWERMK.SHP TANKICON.SHP FLASH.SHP FIRE.SHP WAKE.SHP SPLASH.SHP \
    BANG.SHP UP.AUD DOWN.AUD";

/// The text of a case in a game that has all its archives.
fn run(
    code: &str,
    setup: &[GameStep<'_>],
    mistake: GameStep<'_>,
    near_miss: GameStep<'_>,
) -> String {
    let [conquer, empty] = [PICTURES, "OTHER"].map(named);
    let setup = &[&with_archives(&conquer, &empty), setup].concat();
    Case { code, setup, mistake, near_miss }.run()
}

#[test]
fn a_whole_install_has_no_problem() {
    let [conquer, empty] = [PICTURES, "OTHER"].map(named);
    assert_eq!(game_after(&with_archives(&conquer, &empty)).codes(""), [""; 0]);
}

#[test]
fn loose_sprite() {
    let case = Case {
        code: "uncached-sprite",
        setup: &[],
        mistake: write("works.shp", b"-"),
        near_miss: write("tank.vxl", b"-"),
    };
    assert_snapshot!(case.run(), @"
    warning[uncached-sprite]: WORKS.SHP is a loose file, so the game ignores it. Put it into an
        ECACHE archive.
    at RULES.INI:45: [WORKS]
    ");
}

#[test]
fn sprite_that_hides_the_games_own() {
    let own = named("WORKS.SHP");
    assert_snapshot!(run("uncached-sprite", &[], write("EXPAND01.MIX", &own), write("ECACHE01.MIX", &own)), @"
    warning[uncached-sprite]: WORKS.SHP is in EXPAND01.MIX, which is not cached. The game cannot
        use it, and it hides the one in CONQUER.MIX. Put it into an ECACHE archive.
    at RULES.INI:45: [WORKS]
    ");
}

#[test]
fn mistyped_cameo() {
    let setup = [replace(ART, "[TANK]", "[TANK]\nCameo=TANKICON")];
    let mistake = replace(ART, "[BUGGY]", "[BUGGY]\nCameo=TNAKICON");
    assert_snapshot!(run("missing-picture", &setup, mistake, replace(ART, "[BUGGY]", "[BUGGY]\nCameo=tankicon")), @"
    warning[missing-picture]: No archive or folder has TNAKICON.SHP, so BUGGY has a placeholder
        in the sidebar. Did you mean TANKICON?
    at ART.INI:6: Cameo=TNAKICON
    unsafe fix: Write TANKICON
      @@ ART.INI:5
       [BUGGY]
      -Cameo=TNAKICON
      +Cameo=TANKICON
       Voxel=yes
    ");
}

#[test]
fn nothing_is_missing_while_an_archive_is() {
    let setup = [replace(ART, "Buildup=WORKSMK", "Buildup=GONE")];
    assert_snapshot!(run("missing-picture", &setup, append(ART, ""), delete("ISOSNOW.MIX")), @"
    warning[missing-picture]: No archive or folder has GONE.SHP, so WORKS cannot be sold.
    at ART.INI:8: Buildup=GONE
    ");
}

#[test]
fn voxel_without_its_hva() {
    let setup = [replace(RULES, "[TANK]", "[TANK]\nTurret=yes")];
    assert_snapshot!(run("broken-voxel", &setup, write("TANKTUR.VXL", b"-"), write("BUGGYTUR.VXL", b"-")), @"
    warning[broken-voxel]: TANKTUR.VXL has no TANKTUR.HVA, so TANK is invisible.
    at RULES.INI:35: [TANK]
    ");
}

#[test]
fn hva_without_frames() {
    assert_snapshot!(run("broken-voxel", &[], write("TANK.HVA", &[0; 24]), write("TANK.HVA", &[1; 24])), @"
    error[broken-voxel]: TANK.HVA has no frames, so the game crashes.
    at RULES.INI:35: [TANK]
    ");
}

#[test]
fn missing_sample() {
    let setup = [
        write("bang.ogg", b"-"),
        append("SOUND.INI", "[SoundList]\n0=BANG1\n1=UP\n2=DOWN\n\n[BANG1]"),
    ];
    assert_snapshot!(run("missing-sample", &setup, append("SOUND.INI", "Priority=5"), append("SOUND.INI", "Sounds=BANG")), @"
    hint[missing-sample]: No archive or folder has the sample BANG1, which BANG1 plays.
    at SOUND.INI:2: 0=BANG1
    ");
}
