//! What keeps the computer from building a working base.

use insta::assert_snapshot;

use super::case::*;

#[test]
fn broken_defense_weapon() {
    let case = Case {
        code: "broken-defense-weapon",
        setup: &[],
        mistake: replace(RULES, "ROF=20", "ROF=0"),
        near_miss: replace(RULES, "ROF=20", "ROF=1"),
    };
    assert_snapshot!(case.run(), @"
    error[broken-defense-weapon]: After RULES.INI, the weapon Gun of the base defense TOWER has
        ROF=0, so the game crashes rating it.
    at RULES.INI:62: ROF=0
    ");
}

#[test]
fn broken_defense_weapon_with_a_typo() {
    let case = Case {
        code: "broken-defense-weapon",
        setup: &[
            append(RULES, "[Cannon]\nDamage=9\nROF=9\nProjectile=Slug\nWarhead=Blast"),
            replace(RULES, "Strength=100", "Secondary=Cannon"),
        ],
        mistake: replace(RULES, "South\nPrimary=Gun", "South\nPrimary=Cannno"),
        near_miss: replace(RULES, "South\nPrimary=Gun", "South\nPrimary=Cannon"),
    };
    assert_snapshot!(case.run(), @"
    error[broken-defense-weapon]: After RULES.INI, the weapon Cannno of the base defense TOWER
        has no projectile or no warhead, so the game crashes rating it.
    at RULES.INI:58: Primary=Cannno
    unsafe fix: Write Cannon
      @@ RULES.INI:57
       Owner=North,South
      -Primary=Cannno
      +Primary=Cannon
    ");
}

#[test]
fn defense_rated_zero() {
    let case = Case {
        code: "defense-rated-zero",
        setup: &[],
        mistake: replace(RULES, "AA=no", "AG=no"),
        near_miss: replace(RULES, "AA=no", "AG=no\nAA=yes"),
    };
    assert_snapshot!(case.run(), @"
    warning[defense-rated-zero]: All three ratings of TOWER are 0, so the computer never chooses
        it as a defense.
    at RULES.INI:56: IsBaseDefense=yes
    ");
}

#[test]
fn no_war_factory() {
    let case = Case {
        code: "no-war-factory",
        setup: &[],
        mistake: replace(RULES, "WORKS,FORGE", "WORKS"),
        near_miss: replace(RULES, "WORKS,FORGE", "FORGE,WORKS"),
    };
    assert_snapshot!(case.run(), @"
    warning[no-war-factory]: South may own no war factory in BuildWeapons, so nothing that needs
        FACTORY can enter its base plan.
    at RULES.INI:8: BuildWeapons=WORKS
    ");
}
