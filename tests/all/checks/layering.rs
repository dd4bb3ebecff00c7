//! What goes wrong between files, and between one game and the next.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn reset_by_omission() {
    let case = Case {
        code: "reset-by-omission",
        setup: &[],
        mistake: append(MPLAYER, "[Blast]\nSpread=2"),
        near_miss: append(MPLAYER, "[Blast]\nSpread=2\nVerses=90%,80%,70%,60%,50%"),
    };
    assert_snapshot!(case.run(), @"
    warning[reset-by-omission]: MPLAYER.INI has [Blast] without Verses, so that becomes
        100%,100%,100%,100%,100% instead of 90%,80%,70%,60%,50%.
    at MPLAYER.INI:1: [Blast]
    unsafe fix: Repeat the earlier values here
      @@ MPLAYER.INI:2
       Spread=2
      +Verses=90%,80%,70%,60%,50%
    ");
}

#[test]
fn key_not_settable() {
    let case = Case {
        code: "key-not-settable",
        setup: &[],
        mistake: append(FIRESTRM, "[MultiplayerDefaults]\nTechLevel=3"),
        near_miss: append(FIRESTRM, "[TANK]\nTechLevel=3"),
    };
    assert_snapshot!(case.run(), @"
    warning[key-not-settable]: TechLevel=3 is ignored: the lobby takes its starting values from
        the base and multiplayer rules only.
    at FIRESTRM.INI:2: TechLevel=3
    ");
}

#[test]
fn leak() {
    let case = Case {
        code: "leak",
        setup: &[],
        mistake: append(MPLAYER, "[CombatDamage]\nMinDamage=5"),
        near_miss: append(MPLAYER, "[Gun]\nRange=5"),
    };
    assert_snapshot!(case.run(), @"
    warning[leak]: [CombatDamage] MinDamage leaks (fresh campaign: 1; after a skirmish: 5).
    at MPLAYER.INI:2: MinDamage=5
    safe fix: Write MinDamage=1 into RULES.INI
      @@ RULES.INI:70
       Verses=90%,80%,70%,60%,50%
      +
      +[CombatDamage]
      +MinDamage=1
    ");
}

#[test]
fn leak_from_the_expansion() {
    let case = Case {
        code: "leak",
        setup: &[],
        mistake: append(FIRESTRM, "[CombatDamage]\nMinDamage=5"),
        near_miss: append(FIRESTRM, "[Gun]\nRange=5"),
    };
    assert_snapshot!(case.run(), @"
    warning[leak]: [CombatDamage] MinDamage leaks (fresh base game: 1; after a Firestorm game:
        5).
    at FIRESTRM.INI:2: MinDamage=5
    safe fix: Write MinDamage=1 into RULES.INI
      @@ RULES.INI:70
       Verses=90%,80%,70%,60%,50%
      +
      +[CombatDamage]
      +MinDamage=1
    ");
}

#[test]
fn leak_from_a_map() {
    let case = Case {
        code: "leak",
        setup: &[WITH_FIRESTORM, WITH_SKIRMISH_MAP],
        mistake: append(MAP, "[CombatDamage]\nMinDamage=5"),
        near_miss: append(MAP, "[Gun]\nRange=5"),
    };
    assert_snapshot!(case.run(), @"
    warning[leak]: [CombatDamage] MinDamage leaks (fresh game on another map: 1; after this map:
        5).
    at arena.map:8: MinDamage=5
    safe fix: Write MinDamage=1 into RULES.INI
      @@ RULES.INI:70
       Verses=90%,80%,70%,60%,50%
      +
      +[CombatDamage]
      +MinDamage=1
    ");
}

#[test]
fn masked_by_expansion() {
    let case = Case {
        code: "masked-by-expansion",
        setup: &[WITH_FIRESTORM],
        mistake: append(AIFS, "[ScriptTypes]\n0=ORDERS\n[ORDERS]\n0=0,2"),
        near_miss: append(AIFS, "[ScriptTypes]\n0=MORE\n[MORE]\n0=0,2"),
    };
    assert_snapshot!(case.run(), @"
    hint[masked-by-expansion]: AIFS.INI replaces the script ORDERS with other lines under
        Firestorm.
    at AI.INI:10: [ORDERS]
    also reported: never-succeeds
    ");
}
