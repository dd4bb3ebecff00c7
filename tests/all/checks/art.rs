//! Names of art sections, sequences, animations and sounds.

use insta::assert_snapshot;

use super::case::*;

const WITH_SOLDIER: GameStep = append(RULES, "[InfantryTypes]\n0=RIFLE\n\n[RIFLE]\nCost=1");
const WITH_SOUNDS: GameStep = append("SOUND.INI", "[SoundList]\n0=BANG1\n1=UP\n2=DOWN");
const WITH_BOOM: GameStep = append(RULES, "[Animations]\n0=CHUNK\n1=BOOM26");

#[test]
fn mistyped_image() {
    let case = Case {
        code: "no-art-section",
        setup: &[],
        mistake: replace(RULES, "[BUGGY]", "[BUGGY]\nImage=TANKK"),
        near_miss: replace(RULES, "[BUGGY]", "[BUGGY]\nImage=TANK"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-art-section]: The art has no section [TANKK], so BUGGY has no cameo, and only
        defaults for its picture. Did you mean TANK?
    at RULES.INI:42: Image=TANKK
    unsafe fix: Write TANK
      @@ RULES.INI:41
       [BUGGY]
      -Image=TANKK
      +Image=TANK
       Owner=South
    ");
}

#[test]
fn infantry_without_art() {
    let case = Case {
        code: "no-sequence",
        setup: &[],
        mistake: WITH_SOLDIER,
        near_miss: append(RULES, "[InfantryTypes]\n0=RIFLE"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-sequence]: The art has no section [RIFLE], so RIFLE has no Sequence, which may
        crash the game.
    at RULES.INI:74: [RIFLE]
    also reported: small-visceroid-unset
    ");
}

#[test]
fn mistyped_sequence() {
    let case = Case {
        code: "no-sequence",
        setup: &[WITH_SOLDIER, append(ART, "[Walker]\nReady=0,1,1")],
        mistake: append(ART, "[RIFLE]\nSequence=Walkr"),
        near_miss: append(ART, "[RIFLE]\nSequence=Walker"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-sequence]: The art has no section [Walkr], so RIFLE never leaves its first frame.
        Did you mean Walker?
    at ART.INI:18: Sequence=Walkr
    unsafe fix: Write Walker
      @@ ART.INI:17
       [RIFLE]
      -Sequence=Walkr
      +Sequence=Walker
    reported after the fix: small-visceroid-unset
    also reported: small-visceroid-unset
    ");
}

#[test]
fn aircraft_without_voxel() {
    let case = Case {
        code: "aircraft-without-voxel",
        setup: &[append(RULES, "[AircraftTypes]\n0=JET\n\n[JET]\nCost=1")],
        mistake: append(ART, "[JET]\nCameo=JETICON"),
        near_miss: append(ART, "[JET]\nVoxel=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[aircraft-without-voxel]: JET has no Voxel=yes in its art, so it is invisible.
    at ART.INI:15: [JET]
    unsafe fix: Write Voxel=yes
      @@ ART.INI:16
       Cameo=JETICON
      +Voxel=yes
    ");
}

#[test]
fn no_buildup() {
    let case = Case {
        code: "no-buildup",
        setup: &[],
        mistake: replace(ART, "Buildup=WORKSMK", "Height=2"),
        near_miss: replace(ART, "Buildup=TOWERMK", "Height=2"),
    };
    assert_snapshot!(case.run(), @"
    hint[no-buildup]: WORKS has no Buildup in its art, so it cannot be sold.
    at ART.INI:7: [WORKS]
    ");
}

#[test]
fn mistyped_animation() {
    let case = Case {
        code: "unknown-animation",
        setup: &[WITH_BOOM],
        mistake: append(ART, "[CHUNK]\nExpireAnim=BOOM24"),
        near_miss: append(ART, "[CHUNK]\nExpireAnim=boom26"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-animation]: BOOM24 is neither in [Animations] nor in the art, so nothing
        plays unless a sprite has that name. Did you mean BOOM26?
    at ART.INI:16: ExpireAnim=BOOM24
    unsafe fix: Write BOOM26
      @@ ART.INI:15
       [CHUNK]
      -ExpireAnim=BOOM24
      +ExpireAnim=BOOM26
    ");
}

#[test]
fn unlisted_animation_of_a_building() {
    let case = Case {
        code: "unknown-animation",
        setup: &[WITH_BOOM, append(ART, "[FAN]\nRate=200")],
        mistake: replace(ART, "[WORKS]", "[WORKS]\nActiveAnim=FAN"),
        near_miss: replace(ART, "[WORKS]", "[WORKS]\nActiveAnim=CHUNK"),
    };
    assert_snapshot!(case.run(), @"
    warning[unknown-animation]: FAN is not in [Animations], so the building shows nothing here.
    at ART.INI:8: ActiveAnim=FAN
    unsafe fix: List it
      @@ RULES.INI:73
       1=BOOM26
      +2=FAN
    ");
}

#[test]
fn mistyped_sound() {
    let case = Case {
        code: "unknown-sound",
        setup: &[WITH_SOUNDS],
        mistake: replace(RULES, "ROF=20", "ROF=20\nReport=BANG1,BANGG1"),
        near_miss: replace(RULES, "ROF=20", "ROF=20\nReport=bang1"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[unknown-sound]: [SoundList] has no sound "BANGG1", so the game drops the name. Did
        you mean BANG1?
    at RULES.INI:63: Report=BANG1,BANGG1
    unsafe fix: Write BANG1
      @@ RULES.INI:62
       ROF=20
      -Report=BANG1,BANGG1
      +Report=BANG1,BANG1
       Projectile=Slug
    "#);
}

#[test]
fn mistyped_sound_in_the_art() {
    let case = Case {
        code: "unknown-sound",
        setup: &[WITH_SOUNDS, WITH_BOOM],
        mistake: append(ART, "[CHUNK]\nReport=BANGG1"),
        near_miss: append(ART, "[UNUSED]\nReport=BANGG1"),
    };
    assert_snapshot!(case.run(), @r#"
    warning[unknown-sound]: [SoundList] has no sound "BANGG1", so the game drops the name. Did
        you mean BANG1?
    at ART.INI:16: Report=BANGG1
    unsafe fix: Write BANG1
      @@ ART.INI:15
       [CHUNK]
      -Report=BANGG1
      +Report=BANG1
    "#);
}

#[test]
fn mistyped_art_key() {
    let case = Case {
        code: "key-typo",
        setup: &[],
        mistake: replace(ART, "Buildup=TOWERMK", "Cameoo=TOWRICON"),
        near_miss: replace(ART, "Buildup=TOWERMK", "Cameo=TOWRICON"),
    };
    assert_snapshot!(case.run(), @"
    warning[key-typo]: This looks like a typo: the game reads Cameo, so it skips
        Cameoo=TOWRICON.
    at ART.INI:14: Cameoo=TOWRICON
    unsafe fix: Write Cameo
      @@ ART.INI:13
       [TOWER]
      -Cameoo=TOWRICON
      +Cameo=TOWRICON
    ");
}

#[test]
fn names_in_code_page() {
    let case = Case {
        code: "names-in-code-page",
        setup: &[append("rulestack.ini", "[Rulestack]\nCodePage=1251")],
        mistake: write(FIRESTRM, b"[TANK]\nName=\xd2\xe0\xed\xea\n"),
        near_miss: append(FIRESTRM, "[TANK]\nName=Танк"),
    };
    assert_snapshot!(case.run(), @r"
    hint[names-in-code-page]: This line is in Cyrillic (1251), so OpenTS shows Танк as
        Òàíê.
    at FIRESTRM.INI:2: Name=\xc3\x92\xc3\xa0\xc3\xad\xc3\xaa
    ");
}
